package lower

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

const (
	// maxNestedElseIfs is the most arms of an else-if chain that are written one inside the other.
	maxNestedElseIfs = 6
	// maxTargets is the most sequences that a jump to a worked-out name is tried against.
	maxTargets = 50
)

func (c *lowerer) steps(source []*ir.Step) (steps []*ir.Step) {
	for _, s := range source {
		if s.Verb == content.VerbIf {
			steps = append(steps, c.ifChain(s)...)
		} else {
			steps = append(steps, c.stepsOf(s)...)
		}
	}
	return steps
}

// stepsOf lowers one step, after the rolls and the questions that it needs.
func (c *lowerer) stepsOf(s *ir.Step) []*ir.Step {
	w := c.forStep(s)
	own := w.lower()
	return append(w.prelude, own...)
}

// lower gives what the step becomes, with its fields, but without its prelude.
func (w *stepLowerer) lower() []*ir.Step {
	s := w.step
	if w.OverLimit() {
		return []*ir.Step{ir.Note(s.At)}
	}
	when := w.rule(s.When)
	ahead := len(w.prelude)
	steps := w.verb()
	// The condition is asked once, so several steps under it become the body of one.
	if s.Verb != content.VerbOption && (when != "" || s.Once) && (len(steps) > 1 || len(w.prelude) > ahead) {
		block := w.newStep(content.VerbIf, "true")
		block.When, block.Once, block.Notes = ir.Code(when), s.Once, slices.Concat(s.Notes, w.notes)
		block.Body = slices.Concat(w.prelude[ahead:], steps)
		w.prelude = w.prelude[:ahead]
		return []*ir.Step{block}
	}
	if len(steps) == 0 {
		steps = []*ir.Step{w.newStep(content.VerbNone, "")}
	}
	for _, step := range steps {
		step.When = ir.Code(conjoin(code{text: when}, code{text: step.When.Code(), level: levelAnd}).text)
		step.Once = s.Once
	}
	steps[0].Notes = slices.Concat(s.Notes, w.notes, steps[0].Notes)
	return steps
}

// verb lowers what follows the verb. A verb that takes no expression is written as it is.
func (w *stepLowerer) verb() []*ir.Step {
	s := w.step
	switch {
	case s.IsText():
		return w.lines()
	case s.IsJump():
		return w.jump(s.Term)
	case s.Verb == content.VerbSet:
		return w.set()
	}
	step := w.newStep(s.Verb, "")
	step.Tags, step.Order, step.Repeat = s.Tags, s.Order, s.Repeat
	switch {
	case s.Verb == content.VerbDo:
		step.Term = ir.Code(w.try(func() string {
			step.With = w.with(s.Term.Args)
			return s.Name
		}))
		if step.Term == nil {
			return nil
		}
	case s.Verb == content.VerbIf:
		step.Term = ir.Code(cmp.Or(w.rule(s.Term), "false"))
		step.Body, step.Else = w.steps(s.Body), w.steps(s.Else)
	case s.IsGroup():
		// The rules of all the parts are read at one moment, so they share what comes ahead.
		notes := w.notes
		for _, part := range s.Body {
			w.step, w.notes = part, nil
			step.Body = append(step.Body, w.lower()...)
		}
		w.step, w.notes = s, notes
	}
	return []*ir.Step{step}
}

// lines lowers a line or an option, to a step for each of its wordings.
func (w *stepLowerer) lines() (steps []*ir.Step) {
	s, speaker := w.step, ""
	if s.Name != "" {
		speaker = w.speakers.ID(s.Name, w.files[s.At.File])
	}
	wordings := w.wordings(s.Term)
	if len(wordings) > 1 && s.Verb == content.VerbOption && (s.Once || slices.ContainsFunc(s.Body, cannotBeCopied)) {
		w.lose("This option would have to be written once for each of its wordings.")
		wordings = []wording{{text: wordings[len(wordings)-1].text}}
	}
	for i, wording := range wordings {
		step := w.newStep(s.Verb, strings.TrimSpace(string(wording.text)))
		step.Name, step.ID, step.Tags, step.Body = speaker, s.ID, s.Tags, w.steps(s.Body)
		if wording.when.text != "" {
			step.When = ir.Code(wording.when.operand(levelAnd))
		}
		if i > 0 {
			w.CountText(s.At, step.Term.Code()+step.When.Code())
			w.CountTokens(s.At, len(s.Tags))
		}
		if i > 0 && s.ID != "" {
			step.ID = fmt.Sprintf("%s_%d", s.ID, i+1)
		}
		if step.Term != nil || s.Verb == content.VerbOption || s.ID != "" {
			steps = append(steps, step)
		}
	}
	return steps
}

func cannotBeCopied(s *ir.Step) bool { return s.ID != "" || s.Once || len(s.Body)+len(s.Else) > 0 }

// ifChain writes an if and its else-ifs. A long chain lies flat, with a variable that says whether an arm has run.
func (c *lowerer) ifChain(first *ir.Step) (steps []*ir.Step) {
	arms := []*ir.Step{first}
	for last := first; len(last.Else) == 1 && last.Else[0].Verb == content.VerbIf &&
		!last.Else[0].Once; arms = append(arms, last) {
		last = last.Else[0]
	}
	if len(arms) <= maxNestedElseIfs {
		return c.stepsOf(first)
	}
	w := c.forStep(first)
	matched := w.temporary("matched", expr.Bool)
	mark := func(value string) *ir.Step { return w.newStep(content.VerbSet, matched+" = "+value) }
	steps = append(steps, mark("false"))
	for i, arm := range arms {
		alone := *arm
		if i < len(arms)-1 {
			alone.Else = nil
		}
		own := c.ifChain(&alone)
		for _, step := range own {
			step.When = ir.Code("not " + matched)
		}
		// The mark comes last, since a chain inside the arm uses the same variable.
		if step := own[len(own)-1]; i < len(arms)-1 && !ir.AlwaysExits(arm.Body) {
			step.Body = append(step.Body, mark("true"))
		}
		steps = append(steps, own...)
	}
	return steps
}
