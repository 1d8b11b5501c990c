package story

import (
	"errors"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file builds lines from several steps, and captures what a call says.

// isOpen reports whether the next line continues the one that is being built.
func (s *Story) isOpen() bool { return s.line[len(s.line)-1].step.Join.After() }

// endsLine reports whether the line that is being built must be given before an instruction runs.
// A menu ends it too, if it has something to offer.
func (s *Story) endsLine(in *ir.Instruction) bool {
	continues := s.captures != nil || s.isOpen() || in.Op == ir.OpSay && in.Step.Join.Before()
	return in.Op == ir.OpWait || in.Shows() && !continues
}

// giveLine ends the line that is being built, and reports whether it is one to show. If it is, the instruction that
// the play is at has yet to run.
func (s *Story) giveLine() bool {
	parts := s.line
	s.line = nil
	if !isShown(parts) {
		return false
	}
	s.lastLine = lead(parts).step.Text.Source
	s.status, s.current, s.pending, s.isAhead = Running, s.lineOf(parts), true, true
	return true
}

// sayPart adds a step to the line that is being built, or starts one with it.
func (s *Story) sayPart(in *ir.Instruction) error {
	if s.captures != nil {
		return s.capturePart(in)
	}
	if s.line == nil {
		s.outputs, s.steps = s.outputs+1, 0
	}
	if s.outputs > MaxOutputs {
		s.abort(tooManyOutputs(in.Step))
		return nil
	}
	p, size, err := s.newPart(in.Step, nil)
	if err != nil {
		return err
	}
	s.line, s.text = append(s.line, p), s.text+size
	if !in.Holds && !s.isOpen() && s.giveLine() {
		s.isAhead = false
	} else {
		s.advance(in, in.Next)
	}
	return nil
}

// capture is what a call with a capture has said so far. It cannot pause, so no fork or save ever has one.
type capture struct {
	text []byte
	// The last line starts at lineStart with the line break before it, and at textStart without that.
	lineStart, textStart int
	// join is that of the last part, and isJoined says that some part of the last line has one.
	join               content.Join
	isJoined, hasLines bool
	hadLines           bool // before the last
}

var errNotCaptured = errors.New("this step cannot run inside a call with a “capture”, which takes only lines")

func (s *Story) capturePart(in *ir.Instruction) error {
	p, size, err := s.newPart(in.Step, nil)
	if err != nil {
		return err
	}
	c := &s.captures[len(s.captures)-1]
	c.add(in.Step.Join, p.text)
	if len(c.text) > expr.MaxStringBytes {
		return expr.ErrTooLong
	}
	s.text += size / storedPerShown
	s.advance(in, in.Next)
	return nil
}

func (c *capture) add(join content.Join, text string) {
	if !c.hasLines || !c.join.After() && !join.Before() {
		c.endLine()
		c.lineStart, c.hadLines, c.hasLines, c.isJoined = len(c.text), c.hasLines, true, false
		if c.hadLines {
			c.text = append(c.text, '\n')
		}
		c.textStart = len(c.text)
	}
	c.text, c.join, c.isJoined = append(c.text, text...), join, c.isJoined || join != content.JoinNone
}

// endLine drops a joined line that is empty.
func (c *capture) endLine() {
	if c.isJoined && len(c.text) == c.textStart {
		c.text, c.hasLines = c.text[:c.lineStart], c.hadLines
	}
}

// endCapture stores what the call that has just returned said.
func (s *Story) endCapture(call *content.Step) {
	last := len(s.captures) - 1
	if last < 0 { // a patch gave the call its capture while a saved play was inside it
		return
	}
	c := s.captures[last]
	s.captures = s.captures[:last]
	if last == 0 {
		s.captures = nil
	}
	c.endLine()
	s.running = call
	s.setVariable(call.Capture.Index, expr.StringValue(string(c.text)))
}
