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
	// deepestChain is the most arms of an else-if chain that are written one inside the other.
	deepestChain = 6
	// mostTargets is the most sequences that a jump to a worked-out name is tried against.
	mostTargets = 50
)

func (c *compiler) steps(statements []*ir.Step) (steps []*ir.Step) {
	for _, s := range statements {
		if s.Verb == content.VerbIf {
			steps = append(steps, c.chain(s)...)
		} else {
			steps = append(steps, c.stepsOf(s)...)
		}
	}
	return steps
}

// stepsOf gives one statement's steps, after the rolls and the questions that it needs.
func (c *compiler) stepsOf(s *ir.Step) []*ir.Step {
	w := c.work(s)
	own := w.translate()
	return append(w.before, own...)
}

// translate gives the statement's own steps, with its fields on them.
func (w *work) translate() []*ir.Step {
	s := w.statement
	if w.OverLimit() {
		return []*ir.Step{ir.Note(s.At)}
	}
	when := w.rule(s.When)
	ahead := len(w.before)
	steps := w.verb()
	// The condition is asked once, so several steps under it become the body of one.
	if s.Verb != content.VerbOption && (when != "" || s.Once) && (len(steps) > 1 || len(w.before) > ahead) {
		block := w.newStep(content.VerbIf, "true")
		block.When, block.Once, block.Notes = ir.Code(when), s.Once, slices.Concat(s.Notes, w.notes)
		block.Body = slices.Concat(w.before[ahead:], steps)
		w.before = w.before[:ahead]
		return []*ir.Step{block}
	}
	if len(steps) == 0 {
		steps = []*ir.Step{w.newStep(content.VerbNone, "")}
	}
	for _, step := range steps {
		step.When = ir.Code(both(code{text: when}, code{text: step.When.Code(), level: levelAnd}).text)
		step.Once = s.Once
	}
	steps[0].Notes = slices.Concat(s.Notes, w.notes, steps[0].Notes)
	return steps
}

// verb lowers what follows the verb. A verb that takes no expression is written as it is.
func (w *work) verb() []*ir.Step {
	s := w.statement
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
			step.With = w.arguments(s.Term.Args)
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
			w.statement, w.notes = part, nil
			step.Body = append(step.Body, w.translate()...)
		}
		w.statement, w.notes = s, notes
	}
	return []*ir.Step{step}
}

// lines lowers a line or an option, to a step for each of its wordings.
func (w *work) lines() (steps []*ir.Step) {
	s, speaker := w.statement, ""
	if s.Name != "" {
		speaker = w.cast.ID(s.Name, w.files[s.At.File])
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
			step.When = ir.Code(wording.when.at(levelAnd))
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

// chain writes an if and its else-ifs. A long chain lies flat, with a variable that says whether an arm has run.
func (c *compiler) chain(first *ir.Step) (steps []*ir.Step) {
	arms := []*ir.Step{first}
	for last := first; len(last.Else) == 1 && last.Else[0].Verb == content.VerbIf && !last.Else[0].Once; arms = append(arms, last) {
		last = last.Else[0]
	}
	if len(arms) <= deepestChain {
		return c.stepsOf(first)
	}
	w := c.work(first)
	matched := w.scratchVariable("matched", expr.Bool)
	mark := func(value string) *ir.Step { return w.newStep(content.VerbSet, matched+" = "+value) }
	steps = append(steps, mark("false"))
	for i, arm := range arms {
		alone := *arm
		if i < len(arms)-1 {
			alone.Else = nil
		}
		own := c.chain(&alone)
		for _, step := range own {
			step.When = ir.Code("not " + matched)
		}
		// The mark comes last, since a chain inside the arm uses the same variable.
		if step := own[len(own)-1]; i < len(arms)-1 && !ir.Leaves(arm.Body) {
			step.Body = append(step.Body, mark("true"))
		}
		steps = append(steps, own...)
	}
	return steps
}

// jump writes a goto or a call. A nil target ends the chain.
func (w *work) jump(target *ir.Term) []*ir.Step {
	s := w.statement
	to := func(name string) []*ir.Step { return []*ir.Step{w.newStep(s.Verb, name)} }
	if target == nil {
		return to(content.End)
	}
	if name, ok := target.Words(); ok && sequenceName(name) != "" {
		return to(sequenceName(name))
	}
	if target.Op == ir.Select {
		step := w.newStep(content.VerbIf, cmp.Or(w.rule(target.Args[0]), "false"))
		step.Body, step.Else = w.jump(target.Args[1]), w.jump(target.Args[2])
		return []*ir.Step{step}
	}
	names := w.sequences
	if target.Op == ir.Var {
		v := w.variables[target.Text]
		if v.final == expr.Sequence {
			return to("$" + v.name)
		}
		if v.closed {
			names = v.targets
		}
	}
	name := w.try(func() string {
		if len(names) > mostTargets {
			w.fail("This name is worked out as the game runs, and could be that of more than %d sequences.", mostTargets)
		}
		return w.need(w.code(target), expr.String).text
	})
	if name == "" {
		return w.deadEnd()
	}
	// A copy, since the sequence that is called may change what the name was made of.
	if s.Verb == content.VerbCall || target.Op != ir.Var {
		held := w.scratchVariable(fmt.Sprintf("target_%d", s.At.Line), expr.String)
		w.before = append(w.before, w.newStep(content.VerbSet, held+" = "+name))
		name = held
	}
	var steps []*ir.Step
	for _, candidate := range names {
		step := w.newStep(s.Verb, sequenceName(candidate))
		step.When = ir.Code(name + " == " + quote(candidate))
		w.CountText(s.At, step.Term.Code()+step.When.Code())
		steps = append(steps, step)
	}
	return append(steps, w.deadEnd()...)
}

// deadEnd keeps a goto that leads nowhere from running on into the steps after it.
func (w *work) deadEnd() []*ir.Step {
	if w.statement.Verb == content.VerbCall {
		return nil
	}
	return w.jump(nil)
}

func (w *work) set() (steps []*ir.Step) {
	s := w.statement
	v, value := w.variables[s.Name], s.Term
	assign := func(operator string, value code) {
		steps = append(steps, w.newStep(content.VerbSet, v.name+" "+operator+"= "+value.text))
	}
	changes := len(value.Args) == 2 && value.Args[0].Same(ir.Leaf(ir.Var, s.Name))
	w.mayRoll = true
	if w.try(func() string {
		switch {
		case v.declaration != nil && v.declaration.Computed:
			w.fail("“%s” is computed, and cannot be set.", v.key)
		case value.Op == ir.Ask && w.answerType(value) == v.final:
			w.ask(value, v.name)
			if w.cause == "" {
				steps, w.before = w.before, nil
			}
		case v.final == expr.Sequence:
			assign("", w.sequence(value))
		case v.final == expr.List && value.Op == ir.Items:
			assign("", atom(expr.List, "%s", w.scratchVariable("no_items", expr.List)))
			for _, item := range value.Args {
				assign("+", w.need(w.code(item), expr.String))
			}
		case v.final == expr.List && changes && (value.Op == ir.Add || value.Op == ir.Subtract) && value.Args[1].Op == ir.Items:
			for _, item := range value.Args[1].Args {
				assign(string(value.Op), w.need(w.code(item), expr.String))
			}
		case changes && (v.final == expr.Int || v.final == expr.Float) && (value.Op == ir.Add || value.Op == ir.Subtract || value.Op == ir.Multiply):
			assign(string(value.Op), w.need(w.code(value.Args[1]), v.final))
		default:
			assign("", w.need(w.code(value), v.final))
		}
		return v.name
	}) == "" {
		return nil
	}
	return steps
}

func (w *work) sequence(t *ir.Term) code {
	switch t.Op {
	case ir.Text:
		return atom(expr.Sequence, "sequence(%s)", quote(sequenceName(t.Text)))
	case ir.Select:
		return w.selection(t, w.sequence)
	}
	return w.need(w.code(t), expr.Sequence)
}
