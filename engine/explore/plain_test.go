package explore_test

import (
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
	"github.com/plotloom/plotloom/internal/playview"
)

// plainSearch visits every state of a story, and shares nothing with the explorer but the interpreter.
type plainSearch struct {
	project *content.Project
	states  []*story.Story
	numbers map[string]int
	ahead   [][]int
	// ran has the steps that ran, aborted those that failed, and empty the menus that had nothing to offer.
	ran, aborted, empty map[*content.Step]bool
	runsAway            bool
}

// searchPlainly reports whether it has seen all the states.
func searchPlainly(program *story.Program, most int) (*plainSearch, bool) {
	p := &plainSearch{
		project: program.Project(), numbers: map[string]int{},
		ran: map[*content.Step]bool{}, aborted: map[*content.Step]bool{}, empty: map[*content.Step]bool{},
	}
	p.number(story.New(program, 0))
	for i := 0; i < len(p.states); i++ {
		for _, input := range p.inputs(p.states[i]) {
			if !p.try(i, input) || len(p.states) > most {
				return p, false
			}
		}
	}
	return p, true
}

func (p *plainSearch) key(s *story.Story) string {
	pause, _ := s.Current()
	key := fmt.Appendf(nil, "%s %p %v", s.Status(), pause.Step, s.Snapshot().Keys)
	key = appendFrames(key, s.Inspect().Frames())
	if p.project.Variable("mood") != nil {
		key = fmt.Append(key, min(s.Inspect().Read(ir.Location{Kind: ir.Turns}).Int(), 2))
	}
	for i := range p.project.Variables {
		key = append(key, s.Inspect().Variable(i).Quoted()...)
	}
	for _, mark := range p.project.Marks {
		key = fmt.Append(key, s.Inspect().IsSpent(mark))
	}
	for _, vary := range p.project.Varies {
		key = fmt.Append(key, s.Inspect().Deck(vary))
		key = fmt.Append(key,
			map[content.Order]int{content.OrderSequence: min(int(s.Inspect().Read(ir.VaryCounter(vary)).Int()),
				2), content.OrderCycle: int(s.Inspect().Read(ir.VaryCounter(vary)).Int()) % 2}[vary.Order])
	}
	visits, _ := s.Inspect().Visits("s1")
	_, since := s.Inspect().Visits("s0")
	for _, node := range p.project.Nodes {
		key = fmt.Append(key, s.Rank(node.ID), " ")
		if slices.ContainsFunc(node.Cost, func(price content.Amount) bool { return !price.IsPlain() }) {
			for _, paid := range s.Inspect().Paid(node) {
				key = fmt.Append(key, content.AmountsText(paid))
			}
		}
		for _, granted := range node.Grants {
			key = fmt.Append(key, s.Inspect().HasReason(granted, 0),
				s.Inspect().HasReason(granted, 1+slices.Index(granted.Nodes, node)))
		}
	}
	return string(fmt.Append(key, min(visits, 2), min(since, 1)))
}

func appendFrames(key []byte, frames []playview.Frame) []byte {
	for _, frame := range frames {
		key = fmt.Append(key, "(", frame.At, frame.Params)
		for _, gathered := range frame.Gathered {
			key = appendFrames(fmt.Append(key, gathered.Arm), gathered.Frames)
		}
		key = append(key, ')')
	}
	return key
}

func (p *plainSearch) number(s *story.Story) int {
	key := p.key(s)
	if _, known := p.numbers[key]; !known {
		p.numbers[key] = len(p.states)
		p.states = append(p.states, s)
		p.ahead = append(p.ahead, nil)
	}
	return p.numbers[key]
}

type input func(*story.Story) error

func (p *plainSearch) inputs(s *story.Story) (inputs []input) {
	pause, _ := s.Current()
	for _, value := range []expr.Value{
		expr.IntValue(0), expr.IntValue(1), expr.IntValue(2), expr.StringValue(""), expr.StringValue("yes"),
	} {
		inputs = append(inputs, func(s *story.Story) error { return s.Answer(value) })
	}
	for i := range pause.Options {
		inputs = append(inputs, func(s *story.Story) error { return s.Choose(i) })
	}
	starts := p.project.Entries
	if s.Status() == story.Idle {
		starts = []*content.Target{p.project.Start}
	}
	for _, start := range starts {
		inputs = append(inputs, func(s *story.Story) error { return s.Start(start.Name) })
	}
	for _, node := range p.project.Nodes {
		inputs = append(inputs, func(s *story.Story) error { return s.Take(node.ID) })
		if !node.Tree.Refunds {
			continue
		}
		for _, name := range []string{node.ID, node.Tree.Name, "fire"} {
			inputs = append(inputs, func(s *story.Story) error { return s.Refund(name) })
		}
	}
	if p.project.Variable("hour") == nil && p.project.Variable("mood") == nil {
		return inputs
	}
	return append(inputs,
		func(s *story.Story) error { return s.Set("hour", expr.IntValue(0)) }, func(s *story.Story) error {
			return s.Set("hour", expr.IntValue(2))
		},
		func(s *story.Story) error { return s.Grant("night") }, func(s *story.Story) error { return s.Revoke("night") })
}

// try gives an input with every result of its rolls. It gives false where those are too many.
func (p *plainSearch) try(from int, give input) bool {
	scripts := [][]int64{nil}
	for i := 0; i < len(scripts) && len(scripts) < 100; i++ {
		s, rolled := p.states[from].Fork(), []int64(nil)
		s.Observer = story.Observer{
			Ran:   func(step *content.Step) { p.ran[step] = true },
			Empty: func(step *content.Step) { p.empty[step] = true },
		}
		s.Dice = func(_ *content.Step, low, high int64) int64 {
			if len(rolled) < len(scripts[i]) {
				low, high = scripts[i][len(rolled)], low
			}
			for other := low + 1; other <= high && len(scripts) < 100; other++ {
				scripts = append(scripts, append(slices.Clone(rolled), other))
			}
			rolled = append(rolled, low)
			return low
		}
		if give(s) != nil {
			return true
		}
		for output := range s.Outputs() {
			if abort := output.Abort; abort != nil && isRunaway(abort) {
				p.runsAway = true
				return false // where it stops hangs on a count that the key lacks, and each costs ten thousand steps
			} else if abort != nil {
				p.aborted[abort.Step] = true
			}
		}
		to := p.number(s)
		p.ahead[from] = append(p.ahead[from], to)
	}
	return len(scripts) < 100
}

func isRunaway(abort *story.Abort) bool {
	return abort.Reason == story.StepLimit || abort.Reason == story.TurnLimit
}

// onFrom gives the states that can follow one, itself included, and whether the chain is over in any.
func (p *plainSearch) onFrom(state int) (after []int, ends bool) {
	after, met := []int{state}, map[int]bool{state: true}
	for i := 0; i < len(after); i++ {
		if status := p.states[after[i]].Status(); status == story.Ended || status == story.Aborted {
			return after, true
		}
		for _, next := range p.ahead[after[i]] {
			if !met[next] {
				met[next] = true
				after = append(after, next)
			}
		}
	}
	return after, false
}
