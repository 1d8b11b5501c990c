package cli

import (
	"strings"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/protocol"
)

// protocolPlayer serves the protocol to another program, as lines of JSON.
type protocolPlayer struct {
	*app
	protocol.Play
}

func (p *protocolPlayer) session() *session.Session { return p.Session }

func (p *protocolPlayer) begin() {
	show(p.Session, true, func(o story.Output) { p.write(protocol.Describe(o)) })
}

func (p *protocolPlayer) end() {}

func (p *protocolPlayer) write(reply any) {
	_ = p.out.encode(reply) // only writing can fail, and the next flush tells
}

func (p *protocolPlayer) input(line string) bool {
	if strings.TrimSpace(line) != "" {
		p.warn(p.Handle([]byte(line), p.write))
	}
	return true
}
