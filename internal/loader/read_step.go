package loader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// block reads steps that run one after another.
func (l *linker) block(n *source.Node) []*content.Step {
	steps := l.steps(n, content.VerbNone)
	if i := slices.IndexFunc(steps, (*content.Step).Leaves); i >= 0 && i+1 < len(steps) {
		l.report(content.DeadStep, steps[i+1].Source,
			"This step never runs, since the “%s” before it always leaves. Move it above that step, or remove it.",
			steps[i].Verb).Step = steps[i+1]
	}
	return steps
}

// steps reads a list of steps or, given VerbOption, of options.
func (l *linker) steps(n *source.Node, verb content.Verb) []*content.Step {
	what, depth := "steps", l.depth+1
	if verb == content.VerbOption {
		what, depth = "options", l.depth // an option and its steps are one level
	}
	items := l.items(n, what)
	if depth > MaxNesting && len(items) > 0 {
		l.report(content.Limit, n,
			"These steps are nested past the limit of %d levels. Move some to a sequence of their own.", MaxNesting)
		return nil
	}
	outer := l.readContext
	parent, made, steps := l.step, l.slabs.steps.Take(len(items)), l.slabs.stepLists.Take(len(items))
	for i := range items {
		s := &made[i]
		s.Verb, s.Sequence, s.Parent, s.Source, s.Top = verb, l.sequence, parent, &items[i], int32(i)
		if parent != nil {
			s.Top = parent.Top
		}
		steps[i] = s
		l.step, l.depth = s, depth
		l.readStep(s)
	}
	l.readContext = outer
	return steps
}

// readStep reads the fields that every step may have, then the verb's argument, and then the verb's own fields.
func (l *linker) readStep(s *content.Step) {
	if s.Source.Kind != source.Map {
		l.readBareStep(s)
		return
	}
	if l.isCutByComma(s.Source, content.BadValue) {
		return
	}
	var verb field
	fields := make([]field, 0, 4) // enough for most steps, with no allocation
	if s.Verb == content.VerbOption {
		verb, fields = l.optionFields(fields)
	} else {
		verb, fields = l.stepFields(fields)
	}
	for _, declared := range s.Verb.Fields() {
		if f := find(fields, declared); f.key != nil && f.IsCommon() {
			l.readField(f, s)
		}
	}
	if isListed(s) {
		l.body.listed = append(l.body.listed, s)
	}
	s.Returns = s.Verb == content.VerbOffer
	if s.Verb == content.VerbChoose && !l.body.hasMenu {
		l.body.hasMenu, s.IsHub = true, l.sequence.Topics != nil
	}
	l.readArgument(verb)
	l.readOwnFields(verb, fields)
	l.checkPassing(fields)
	l.checkSpeech(fields)
}

// checkSpeech reports a who or a capture that cannot work.
func (l *linker) checkSpeech(fields []field) {
	variable, name := l.step.Capture, "capture"
	if l.step.Who != nil {
		variable, name = l.step.Who, "who"
	}
	if variable == nil {
		return
	}
	switch f := find(fields, stepWords[name]); {
	case variable.Ref.Type != expr.String:
		l.report(content.BadValue, f.value, "“%s” is %s, but “%s” needs a variable that holds text.",
			variable.Name, variable.Ref.Type.Noun(), name)
	case l.step.Speaker != nil:
		l.report(content.BadValue, f.key,
			"This line has two speakers. Write “say” in place of “%s”, or remove “who”.", l.step.Speaker.ID)
	case variable == l.step.Into:
		l.report(content.BadValue, f.value, "“into” and “capture” need a variable each.")
	}
}

func (l *linker) readArgument(verb field) {
	switch s, declared := l.step, l.step.Verb.Argument(); {
	case verb.key != nil:
		l.readField(verb, s)
	case declared.Required != "" && !s.Broken:
		l.report(content.BadValue, s.Source, "This %s needs %s.", s.Verb, describeRequired(declared))
	}
}

// readOwnFields reads the fields that only some verbs take.
func (l *linker) readOwnFields(verb field, fields []field) {
	s := l.step
	var leads *source.Node // the key of the last field that said where an option leads
	for _, declared := range s.Verb.Fields() {
		switch f := find(fields, declared); {
		case f.IsCommon():
		case f.key == nil:
			// A mistake in the step, such as a wrong indent, often explains why its inner steps are missing.
			if f.Required != "" && (!s.Broken || !f.Shape.HoldsSteps()) {
				l.report(content.BadValue, verb.key, "This “%s” needs %s.", s.Verb, describeRequired(declared))
			}
		case f.LeadsOn():
			l.readOptionExit(f, leads)
			leads = f.key
		default:
			l.readField(f, s)
		}
	}
}

func describeRequired(f *content.Field) string {
	return article(f.Name) + " “" + f.Name + "”: " + f.Required
}

// readOptionExit reads an option's then, goto, call or jump. earlier is the key of another of them, or nil.
func (l *linker) readOptionExit(f field, earlier *source.Node) {
	switch n := f.value; {
	case earlier != nil:
		l.report(content.BadValue, f.key, "An option has only one of goto, call, jump and then, but this one has "+
			"“%s” and “%s”. Put the %[2]s under “then”, as a step.", earlier.Text, f.Name)
	case f.Shape == content.ShapeSteps && n.Kind == source.Scalar && !n.IsNull():
		l.report(content.BadValue, n,
			"An option's “then” is a list of steps. To go to a sequence, write: goto: %s", short(n.Text))
	default:
		l.readField(f, l.step)
	}
}

func (l *linker) readBareStep(s *content.Step) {
	n, lead := s.Source, cmp.Or(s.Verb, content.VerbSay).Argument().Name
	isKey := func(word string) bool { return content.IsStepWord(word) || word == lead || l.p.Character(word) != nil }
	switch bare := stepWords[n.Text]; {
	case n.Kind == source.Broken:
		l.breakStep()
	case bare != nil && bare.Shape == content.ShapeResult && s.Verb != content.VerbOption:
		s.Verb = bare.Verb
	case n.IsEmpty():
		l.report(content.BadValue, n, "There is nothing after this “-”. Write something there, or remove it.")
	case n.Text == content.End:
		l.report(content.BadValue, n, "To end the conversation, write: goto: END")
	case n.Kind == source.List && !n.Flow:
		l.report(content.BadValue, n, "This is a list inside a list. Remove one “- ”.")
	default:
		text := n.Text
		if n.Kind == source.List {
			text = l.place(n).Text()
		}
		if word, rest, cut := strings.Cut(text, ":"); cut && isKey(word) {
			l.report(content.BadValue, n, "A space is missing after the colon: %s: %s", word, short(rest))
		} else if word, rest, cut := strings.Cut(text, " "); cut && isKey(word) {
			l.report(content.BadValue, n, "A colon is missing after the first word: %s: %s", word, short(rest))
		} else {
			l.report(content.BadValue, n,
				"Text cannot stand alone here. Write “%s:” before it, and quotes around it: %[1]s: %s",
				lead, source.Quote(short(text)))
		}
	}
}

// stepID reads the id of the step being read, and claims it.
func (l *linker) stepID(n *source.Node) string {
	id, _ := l.word(n, "the id")
	first := l.claimID(id, l.step)
	if first != nil {
		l.reportDuplicate(l.place(n), first.Place(), "The id", id)
	}
	return id
}

// line reads the text of a line or an option, and counts it.
func (l *linker) line(n *source.Node) expr.Template {
	text := l.template(n)
	if n.Kind != source.Scalar {
		text.Source = l.place(n).Text()
	}
	l.sequence.Lines++
	l.sequence.Words += content.CountWords(&text)
	return text
}

// readBranch reads a list of steps, or else a target to go to.
func (l *linker) readBranch(f field, slot any) {
	n := f.value
	var arm content.Arm
	if n.Kind == source.Scalar && (!n.IsNull() || l.p.ByName.Sequences[n.Text] != nil) {
		arm.Target = l.target(n, f.Field)
	} else {
		arm.Steps = l.block(n)
	}
	switch slot := slot.(type) {
	case **content.Arm:
		*slot = new(arm)
	case **content.Target:
		*slot, l.step.Steps = arm.Target, arm.Steps
	}
}

// assignment compiles the argument of a set, whose text the step keeps too. It gives nil if that has an error.
func (l *linker) assignment(n *source.Node) *expr.Assignment {
	if n.Kind == source.Map {
		l.report(content.BadValue, n, "A set step is one line with “=” in it, as in: set: gold = 5")
		return nil
	}
	text, ok := l.expressionText(n, "What to set, as in gold += 5,")
	l.step.Text.Source = text
	if !ok {
		return nil
	}
	if same := l.compiledSets[text]; same != nil {
		return same
	}
	problems := l.reported
	assignment, err := expr.CompileAssignment(text, l)
	if err != nil {
		l.reportExpression(n, err)
		l.warnIfCutByComment(n)
		return nil
	}
	l.warnIfSuspicious(assignment.Value, n)
	if assignment.Variable.Type == expr.Sequence {
		l.assignments = append(l.assignments, assignment)
	}
	if l.reported == problems {
		l.compiledSets[text] = assignment
	}
	return assignment
}

func (l *linker) target(n *source.Node, f *content.Field) *content.Target {
	name, named := l.word(n, "the name of a sequence")
	if !named {
		return nil
	}
	t := l.slabs.targets.New(content.Target{Name: name, Call: f.Calls, Jump: f.Jumps, Step: l.step, Place: l.place(n)})
	switch {
	case t.IsEnd() && t.Call:
		l.report(content.BadValue, n, "END cannot be called, since nothing comes back from it. Write: goto: END")
	case t.IsEnd():
	case name[0] != '$':
		t.PointAt(l.findSequence(name, t.Place))
	default:
		t.Variable = l.findVariable(name[1:], t.Place)
		if t.Variable != nil && t.Variable.Ref.Type != expr.Sequence {
			l.report(content.BadExpression, n,
				"“%s” is %s, so it cannot say where to go. Give the variable the type sequence: {type: sequence, "+
					"start: …}.", name[1:], t.Variable.Ref.Type.Noun())
		}
	}
	l.sequence.Links = append(l.sequence.Links, t)
	return t
}
