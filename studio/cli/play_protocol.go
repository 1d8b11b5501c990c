package cli

import (
	"strings"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
)

// protocolPlayer plays for another engine: events in and outputs out, as lines of JSON.
type protocolPlayer struct {
	*app
	played *session.Session
}

func (p *protocolPlayer) session() *session.Session { return p.played }

func (p *protocolPlayer) begin() { show(p.played, true, p.output) }

func (p *protocolPlayer) end() {}

func (p *protocolPlayer) output(o story.Output) { p.send(session.Describe(o)) }

func (p *protocolPlayer) send(o session.Output) {
	_ = p.out.encode(&o) // only writing can fail, and the next flush tells
}

func (p *protocolPlayer) input(line string) bool {
	if strings.TrimSpace(line) == "" {
		return true
	}
	if err := p.applied(p.played.Send([]byte(line))); err != nil {
		p.send(session.Refusal(err))
	} else {
		show(p.played, false, p.output)
	}
	return true
}
