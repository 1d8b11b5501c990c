package logic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

const (
	// deepestChain is the most arms of an else-if chain that are written one inside the other.
	deepestChain = 6
	// mostTargets is the most sequences that a jump to a worked-out name is tried against.
	mostTargets = 50
)

func (c *compiler) steps(statements []*Statement) (steps []*draft.Step) {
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
func (c *compiler) stepsOf(s *Statement) []*draft.Step {
	w := c.work(s)
	own := w.translate()
	return append(w.before, own...)
}

// translate gives the statement's own steps, with its fields on them.
func (w *work) translate() []*draft.Step {
	s := w.statement
	if !w.Spend(s.At, draft.StepParts) {
		return []*draft.Step{draft.Note(s.At)}
	}
	when := w.rule(s.When)
	ahead := len(w.before)
	steps := w.verb()
	if s.Verb != content.VerbOption && (when != "" || s.Once) && (len(steps) > 1 || len(w.before) > ahead) {
		steps = slices.Concat(w.before[ahead:], steps)
		w.before = w.before[:ahead]
		return []*draft.Step{{At: s.At, Verb: content.VerbIf, Text: "true", When: when, Once: s.Once, Steps: steps, Notes: slices.Concat(s.Notes, w.notes)}}
	}
	if len(steps) == 0 {
		steps = []*draft.Step{draft.Note(s.At)}
	}
	for _, step := range steps {
		step.When, step.Once = both(code{text: when}, code{text: step.When, level: levelAnd}).text, s.Once
	}
	steps[0].Notes = slices.Concat(s.Notes, w.notes, steps[0].Notes)
	return steps
}

func (w *work) verb() []*draft.Step {
	s := w.statement
	step := &draft.Step{At: s.At, Verb: s.Verb, Tags: s.Tags, Order: s.Order, Repeat: s.Repeat}
	switch s.Verb {
	case content.VerbSay, content.VerbOption:
		return w.lines()
	case content.VerbGoto, content.VerbCall:
		return w.jump(s.Term)
	case content.VerbSet:
		return w.set()
	case content.VerbDo:
		if step.Text = w.try(func() string { step.With = w.arguments(s.Term.Args); return s.Name }); step.Text == "" {
			return nil
		}
	case content.VerbIf:
		step.Text, step.Steps, step.Else = cmp.Or(w.rule(s.Term), "false"), w.steps(s.Body), w.steps(s.Else)
	case content.VerbChoose, content.VerbVary:
		// The rules of all the parts are read at one moment, so they share what comes ahead.
		notes := w.notes
		for _, part := range s.Body {
			w.statement, w.notes = part, nil
			step.Steps = append(step.Steps, w.translate()...)
		}
		w.statement, w.notes = s, notes
	}
	return []*draft.Step{step}
}

func (w *work) lines() (steps []*draft.Step) {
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
		step := &draft.Step{At: s.At, Verb: s.Verb, Speaker: speaker, Text: strings.TrimSpace(string(wording.text)), ID: s.ID, Tags: s.Tags, Steps: w.steps(s.Body)}
		if step.When = wording.when.text; step.When != "" {
			step.When = wording.when.at(levelAnd)
		}
		w.Spend(s.At, draft.TextParts(step.Text)+min(i, 1)*(draft.StepParts+len(s.Tags)+len(step.When)/bytesOfCodeInAPart))
		if i > 0 && s.ID != "" {
			step.ID = fmt.Sprintf("%s_%d", s.ID, i+1)
		}
		if step.Text != "" || s.Verb == content.VerbOption || s.ID != "" {
			steps = append(steps, step)
		}
	}
	return steps
}

func cannotBeCopied(s *Statement) bool { return s.ID != "" || s.Once || len(s.Body)+len(s.Else) > 0 }

// chain writes an if and its else-ifs. A long chain lies flat, with a variable that says whether an arm has run.
func (c *compiler) chain(first *Statement) (steps []*draft.Step) {
	arms := []*Statement{first}
	for last := first; len(last.Else) == 1 && last.Else[0].Verb == content.VerbIf && !last.Else[0].Once; arms = append(arms, last) {
		last = last.Else[0]
	}
	if len(arms) <= deepestChain {
		return c.stepsOf(first)
	}
	matched := c.work(first).scratchVariable("matched", expr.Bool)
	mark := func(value string) *draft.Step {
		return &draft.Step{At: first.At, Verb: content.VerbSet, Text: matched + " = " + value}
	}
	steps = append(steps, mark("false"))
	for i, arm := range arms {
		alone := *arm
		if i < len(arms)-1 {
			alone.Else = nil
		}
		own := c.chain(&alone)
		for _, step := range own {
			step.When = "not " + matched
		}
		// The mark comes last, since a chain inside the arm uses the same variable.
		if step := own[len(own)-1]; i < len(arms)-1 && !Leaves(arm.Body) {
			step.Steps = append(step.Steps, mark("true"))
		}
		steps = append(steps, own...)
	}
	return steps
}

// Leaves reports whether the statements always end in a goto or a return.
func Leaves(statements []*Statement) bool {
	return slices.ContainsFunc(statements, func(s *Statement) bool {
		return s.When == nil && !s.Once && (s.Verb == content.VerbGoto || s.Verb == content.VerbReturn ||
			s.Verb == content.VerbIf && Leaves(s.Body) && Leaves(s.Else))
	})
}

// jump writes a goto or a call. A nil target ends the chain.
func (w *work) jump(target *Term) []*draft.Step {
	s := w.statement
	to := func(name string) []*draft.Step { return []*draft.Step{{At: s.At, Verb: s.Verb, Text: name}} }
	if target == nil {
		return to(content.End)
	}
	if name, ok := target.Words(); ok && sequenceName(name) != "" {
		return to(sequenceName(name))
	}
	if target.Op == Select {
		return []*draft.Step{{At: s.At, Verb: content.VerbIf, Text: cmp.Or(w.rule(target.Args[0]), "false"), Steps: w.jump(target.Args[1]), Else: w.jump(target.Args[2])}}
	}
	names := w.sequences
	if target.Op == Variable {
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
	if s.Verb == content.VerbCall || target.Op != Variable {
		held := w.scratchVariable(fmt.Sprintf("target_%d", s.At.Line), expr.String)
		w.before, name = append(w.before, &draft.Step{At: s.At, Verb: content.VerbSet, Text: held + " = " + name}), held
	}
	var steps []*draft.Step
	for _, candidate := range names {
		w.Spend(s.At, draft.StepParts+draft.TextParts(name+candidate+candidate))
		steps = append(steps, &draft.Step{At: s.At, Verb: s.Verb, Text: sequenceName(candidate), When: name + " == " + quote(candidate)})
	}
	return append(steps, w.deadEnd()...)
}

// deadEnd keeps a goto that leads nowhere from running on into the steps after it.
func (w *work) deadEnd() []*draft.Step {
	if w.statement.Verb == content.VerbCall {
		return nil
	}
	return w.jump(nil)
}

func (w *work) set() (steps []*draft.Step) {
	s := w.statement
	v, value := w.variables[s.Name], s.Term
	assign := func(operator string, value code) {
		w.Spend(s.At, min(len(steps), 1)*draft.StepParts+len(value.text)/bytesOfCodeInAPart)
		steps = append(steps, &draft.Step{At: s.At, Verb: content.VerbSet, Text: v.name + " " + operator + "= " + value.text})
	}
	changes := len(value.Args) == 2 && value.Args[0].Same(Leaf(Variable, s.Name))
	w.mayRoll = true
	if w.try(func() string {
		switch {
		case v.declaration != nil && v.declaration.Computed:
			w.fail("“%s” is computed, and cannot be set.", v.key)
		case value.Op == Ask && w.answerType(value) == v.final:
			w.ask(value, v.name)
			if w.cause == "" {
				steps, w.before = w.before, nil
			}
		case v.final == expr.Sequence:
			assign("", w.sequence(value))
		case v.final == expr.List && value.Op == Items:
			assign("", atom(expr.List, "%s", w.scratchVariable("no_items", expr.List)))
			for _, item := range value.Args {
				assign("+", w.need(w.code(item), expr.String))
			}
		case v.final == expr.List && changes && (value.Op == Add || value.Op == Subtract) && value.Args[1].Op == Items:
			for _, item := range value.Args[1].Args {
				assign(string(value.Op), w.need(w.code(item), expr.String))
			}
		case changes && (v.final == expr.Int || v.final == expr.Float) && (value.Op == Add || value.Op == Subtract || value.Op == Multiply):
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

func (w *work) sequence(t *Term) code {
	switch t.Op {
	case Text:
		return atom(expr.Sequence, "sequence(%s)", quote(sequenceName(t.Text)))
	case Select:
		return w.selection(t, w.sequence)
	}
	return w.need(w.code(t), expr.Sequence)
}
