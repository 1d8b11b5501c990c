// Package protocol is how a program in another language plays a story: it sends events and queries, and reads outputs
// and results, all as JSON. The C library and "play --json" both serve it. docs/protocol.md describes it.
package protocol

import (
	"bytes"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/journalfile"
)

// Play is one play. It is not safe for concurrent use.
type Play struct {
	// Session is replaced by a restore.
	Session *session.Session
}

// Send applies one event. After an error, which [Refusal] describes, nothing has changed.
func (p *Play) Send(event []byte) ([]session.Warning, error) {
	var e session.Event
	if err := decode(event, &e); err != nil {
		return nil, err
	}
	if err := e.Validate(); err != nil {
		return nil, err
	}
	return p.Session.Apply(e)
}

// Next gives the next output, or nil at a pause whose output it has given.
func (p *Play) Next() *session.Output { return described(p.Session.Continue()) }

func described(output story.Output, exists bool) *session.Output {
	if !exists {
		return nil
	}
	return new(Describe(output))
}

// Result answers a query in a stream, where it must be told from the outputs around it.
type Result struct {
	Type  string    `json:"type"` // always "result"
	Query QueryType `json:"query"`
	Value any       `json:"value"`
}

// Handle serves one line of a stream, which is an event or a query. It writes the outputs up to the next pause,
// and then a query's [Result]; or else one [Refusal]. It gives an event's warnings.
func (p *Play) Handle(line []byte, write func(reply any)) (warnings []session.Warning) {
	var result *Result
	// Most lines are events, so that is tried first. A query is refused as one, which changes nothing.
	warnings, err := p.Send(line)
	if err != nil && isQuery(line) {
		result, err = p.answer(line)
	}
	if err != nil {
		write(Refusal(err))
		return nil
	}
	for output := p.Next(); output != nil; output = p.Next() {
		write(output)
	}
	if result != nil {
		write(result)
	}
	return warnings
}

func isQuery(line []byte) bool {
	var message struct {
		Type QueryType `json:"type"`
	}
	return decode(line, &message) == nil && queries[message.Type] != nil
}

func (p *Play) answer(line []byte) (*Result, error) {
	var q Query
	if err := decode(line, &q); err != nil {
		return nil, err
	}
	value, err := p.Query(q)
	return &Result{Type: "result", Query: q.Type, Value: value}, err
}

func decode(line []byte, into any) error {
	const byteOrderMark = "\uFEFF"
	if err := journalfile.Unmarshal(bytes.TrimPrefix(line, []byte(byteOrderMark)), into); err != nil {
		return journalfile.Cause(err)
	}
	return nil
}
