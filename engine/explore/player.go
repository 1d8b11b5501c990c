package explore

import (
	"cmp"
	"context"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file drives the interpreter, and records its plays as traces.

type moveKind uint8

const (
	moveStart  moveKind = iota // index is a sequence, or -1 for the project's start
	moveChoose                 // index is the option's pick, and value counts the earlier ones with that pick
	moveAnswer
	moveTake   // index is a node
	moveRefund // index is a node
	moveSet    // index is the cell of an external key or variable
)

// move is one input, with the results of the rolls up to the next pause.
type move struct {
	kind  moveKind
	index int32
	value expr.Value
	rolls []int64

	// These are set once it is played, so that nobody has to replay a trace to learn how it ends.
	pause point
	abort *story.Abort
}

// trace is a play, as its last move and the play before that. Traces share their beginnings.
type trace struct {
	before *trace
	move
	moves, events int32
	kept          *story.Story // the state after it, now and then, so that it need not be played from the start
	counted       bool         // toward the memory cap
}

// traceBytes is about what a trace and its place in a search take.
const traceBytes = 256

func (t *trace) then(m move) *trace {
	return &trace{before: t, move: m, moves: t.moves + 1, events: t.events + 1 + int32(len(m.rolls))}
}

// fits reports whether a journal can hold the play.
func (t *trace) fits() bool { return t.events <= session.MaxEvents }

// since gives the traces that lead up to this one, from the last that has a property, or else the first.
func (t *trace) since(has func(*trace) bool) []*trace {
	path := []*trace{t}
	for ; t.before != nil && !has(t); t = t.before {
		path = append(path, t.before)
	}
	slices.Reverse(path)
	return path
}

func (t *trace) whole() []*trace { return t.since(func(*trace) bool { return false }) }

// host is what a story and a session have in common.
type host interface {
	Start(sequence string) error
	Choose(index int) error
	Answer(value expr.Value) error
	Take(node string) error
	Refund(name string) error
	Set(name string, value expr.Value) error
	Grant(key string) error
	Revoke(key string) error
}

// give hands a move's input to a story, or to the session around it.
func (f *flow) give(to host, s *story.Story, m move) error {
	switch p := f.project; {
	case m.kind == moveStart && m.index < 0:
		return to.Start("")
	case m.kind == moveStart:
		return to.Start(p.Sequences[m.index].Name)
	case m.kind == moveChoose:
		menu, _ := s.Current()
		earlier := m.value.Int()
		for i := range menu.Options {
			if menu.Options[i].Step != f.sites[m.index].Step {
				continue
			}
			if earlier == 0 {
				return to.Choose(i)
			}
			earlier--
		}
		return story.ErrNoSuchOption
	case m.kind == moveAnswer:
		return to.Answer(m.value)
	case m.kind == moveTake:
		return to.Take(p.Nodes[m.index].ID)
	case m.kind == moveRefund:
		return to.Refund(p.Nodes[m.index].ID)
	case f.cell[m.index].kind == ir.Variable:
		return to.Set(p.Variables[m.index].Name, m.value)
	case m.value.Bool():
		return to.Grant(p.Keys[f.cell[m.index].index].Name)
	default:
		return to.Revoke(p.Keys[f.cell[m.index].index].Name)
	}
}

// player makes moves on a story of its own, and notes the points that each one passes.
type player struct {
	*Explorer
	story  *story.Story
	passed []point
	// roll, if set, decides the rolls beyond those that a move has. Else they come out lowest.
	roll           func(step *content.Step, low, high int64) int64
	script, rolled []int64
	work           int // the points passed, in all
}

func (e *Explorer) newPlayer() *player {
	p := &player{Explorer: e, story: e.origin.kept.Fork()}
	p.story.Observer = e.observer(func(at point) { p.passed = append(p.passed, at) })
	p.story.Dice = func(step *content.Step, low, high int64) int64 {
		result := low
		if n := len(p.rolled); n < len(p.script) {
			result = min(max(p.script[n], low), high)
		} else if p.roll != nil {
			result = p.roll(step, low, high)
		}
		p.rolled = append(p.rolled, result)
		return result
	}
	return p
}

func (f *flow) observer(pass func(point)) story.Observer {
	return story.Observer{
		Ran:     func(step *content.Step) { pass(f.pointOfStep[step]) },
		Entered: func(sequence *content.Sequence, _ *content.Step) { pass(f.enter(sequence)) },
		Empty: func(choose *content.Step) {
			if after := f.sites[f.menuOf(choose)].Else; f.sites[after].Op == ir.OpDeadEnd {
				pass(after)
			}
		},
	}
}

// play runs a move up to the next pause, and gives it with all its rolls. It gives false if the story refuses it.
func (p *player) play(m move) (move, bool) {
	p.passed, p.script, p.rolled = p.passed[:0], m.rolls, nil
	if m.kind == moveStart && (m.index < 0) != (p.story.Status() == story.Idle) || p.give(p.story, p.story, m) != nil {
		return m, false
	}
	m.abort = nil
	for p.story.CanContinue() {
		output, _ := p.story.Continue()
		if output.Abort != nil {
			m.abort = output.Abort
			p.passed = append(p.passed, p.pointOf(output.Abort))
		}
	}
	m.rolls, m.pause = p.rolled, p.at()
	p.work += len(p.passed) + 1
	return m, true
}

func (f *flow) pointOf(abort *story.Abort) point {
	if abort.Reason != story.StepLimit && abort.Reason != story.TurnLimit {
		if abort.Step == nil {
			return f.sites[f.sites[idle].Next].Fault
		}
		return cmp.Or(f.sites[f.pointOfStep[abort.Step]].Fault, overrun)
	}
	// A jump out of an inline block is put down to the step around it.
	for step := abort.Step; step != nil; step = step.Parent {
		if loop := f.sites[f.pointOfStep[step]].runaway; loop != nowhere {
			return loop
		}
	}
	return overrun
}

// resume puts the story at the end of a trace. If ctx ends first, it fails and leaves the story part of the way.
func (p *player) resume(ctx context.Context, t *trace) error {
	path := t.since(func(t *trace) bool { return t.kept != nil })
	p.story.CopyFrom(path[0].kept)
	for _, next := range path[1:] {
		if ctx.Err() != nil {
			break
		}
		p.play(next.move)
	}
	return ctx.Err()
}

// at gives the point at which the story is paused.
func (p *player) at() point { return p.pauseOf(p.story) }

func (f *flow) pauseOf(play *story.Story) point {
	switch pause, _ := play.Current(); play.Status() {
	case story.Idle:
		return idle
	case story.Choosing:
		return f.menuOf(pause.Step)
	case story.Asking:
		return f.pointOfStep[pause.Step]
	default:
		return over
	}
}

// onward appends the starts or the choices that the pause allows.
func (p *player) onward(moves []move) []move {
	switch pause, _ := p.story.Current(); {
	case p.story.Status() == story.Idle && p.project.Start != nil:
		return append(moves, move{kind: moveStart, index: -1})
	case p.story.Status().InChain():
		earlier := map[point]int64{} // a menu may gather one option many times, with different params
		for _, option := range pause.Options {
			at := p.pointOfStep[option.Step]
			moves = append(moves, move{kind: moveChoose, index: int32(at), value: expr.IntValue(earlier[at])})
			if len(p.gatherers) > 0 {
				earlier[at]++
			}
		}
	default:
		for _, entry := range p.entries {
			moves = append(moves, move{kind: moveStart, index: int32(entry.Index)})
		}
	}
	return moves
}

// asked gives the variable that the story waits for an answer to.
func (p *player) asked() (cell, bool) {
	if p.story.Status() != story.Asking {
		return 0, false
	}
	ask, _ := p.story.Current()
	return cell(ask.Step.Into.Index), true
}
