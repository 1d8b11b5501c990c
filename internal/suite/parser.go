package suite

import (
	"bytes"
	"slices"
	"sync"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/journalfile"
)

// Parser reads many journals of one game, several times as fast as [session.ParseJournal]. A journal is
// written with one event a line, and plays have most of those lines in common, so it decodes each only once.
// Its zero value is ready, and it is safe for concurrent use.
type Parser struct {
	// SkipCheckpoints lets it leave out the checkpoint, unless the journal was saved in mid-turn.
	SkipCheckpoints bool

	mu     sync.RWMutex
	events map[string]*session.Event
	size   int
}

const (
	maxSharedFile  = 1 << 20 // a file of this size is within every limit of a journal
	maxSharedLines = 16 << 20
)

// Parse gives a journal for reading only, since it shares parts of its events with others.
func (p *Parser) Parse(data []byte) (*session.Journal, error) {
	if journal := p.parseByLines(data); journal != nil {
		return journal, nil
	}
	return session.ParseJournal(data)
}

// parseByLines gives nil for a file that is laid out otherwise, or has any fault.
func (p *Parser) parseByLines(data []byte) *session.Journal {
	const opening = "\n  \"events\": ["
	head, rest, found := bytes.Cut(data, []byte(opening))
	if !found || len(data) > maxSharedFile || bytes.Count(head, []byte("{")) != 1 {
		return nil
	}
	const usualEvents = 64
	events, first := make([]*session.Event, 0, usualEvents), []byte(nil)
	rest, more := bytes.CutPrefix(bytes.TrimPrefix(rest, []byte("\r")), []byte("\n"))
	for more {
		var line []byte
		line, rest, _ = bytes.Cut(rest, []byte("\n"))
		line, more = bytes.CutSuffix(bytes.TrimSuffix(line, []byte("\r")), []byte(","))
		event := p.event(line)
		if event == nil {
			return nil
		}
		events = append(events, event)
		if first == nil {
			first = line
		}
	}
	if p.SkipCheckpoints {
		rest = withoutCheckpoint(rest)
	}
	// All else is read as usual, with one event standing in for the list.
	journal, err := session.ParseJournal(slices.Concat(head, []byte(opening), first, rest))
	if err != nil || first == nil || len(journal.Events) != 1 || p.SkipCheckpoints && journal.Shown != nil {
		return nil
	}
	journal.Events = make([]session.Event, len(events))
	for i, event := range events {
		journal.Events[i] = *event
	}
	return journal
}

// withoutCheckpoint takes the end of a journal, and empties a checkpoint that is on one line.
func withoutCheckpoint(text []byte) []byte {
	const name = "\n  \"checkpoint\": "
	before, rest, found := bytes.Cut(text, []byte(name+"{"))
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	line = bytes.TrimRight(line, ",\r")
	if !found || !bytes.HasSuffix(line, []byte("}")) {
		return text
	}
	return slices.Concat(before, []byte(name+"null"), rest[len(line):])
}

// event gives nil unless a line is one valid event.
func (p *Parser) event(line []byte) *session.Event {
	p.mu.RLock()
	event := p.events[string(line)]
	p.mu.RUnlock()
	if event != nil {
		return event
	}
	event = new(session.Event)
	if journalfile.Unmarshal(line, event) != nil || event.Validate() != nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.events == nil || p.size > maxSharedLines {
		p.events, p.size = map[string]*session.Event{}, 0
	}
	p.events[string(line)] = event
	p.size += len(line)
	return event
}
