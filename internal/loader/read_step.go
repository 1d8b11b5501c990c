package loader

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// block reads steps that run one after another.
func (l *linker) block(n *source.Node, depth int) []*content.Step {
	steps := l.steps(n, content.VerbNone, depth)
	if i := slices.IndexFunc(steps, (*content.Step).Leaves); i >= 0 && i+1 < len(steps) {
		l.report(content.DeadStep, steps[i+1].Source, "This step never runs, since the “%s” before it always leaves. Move it above that step, or remove it.", steps[i].Verb).Step = steps[i+1]
	}
	return steps
}

// steps reads a list of steps or, given VerbOption, of options.
func (l *linker) steps(n *source.Node, verb content.Verb, depth int) []*content.Step {
	what := "steps"
	if verb == content.VerbOption {
		what = "options"
	}
	items := l.items(n, what)
	if depth > MaxNesting && len(items) > 0 {
		l.report(content.Limit, n, "These steps are nested past the limit of %d levels. Move some to a sequence of their own.", MaxNesting)
		return nil
	}
	parent, made, steps := l.step, l.slabs.steps.Take(len(items)), l.slabs.stepLists.Take(len(items))
	for i := range items {
		s := &made[i]
		s.Verb, s.Sequence, s.Parent, s.Source, s.Top = verb, l.sequence, parent, &items[i], int32(i)
		if parent != nil {
			s.Top = parent.Top
		}
		steps[i], l.step = s, s
		l.readStep(s, depth)
	}
	l.step = parent
	return steps
}

func (l *linker) readStep(s *content.Step, depth int) {
	if s.Source.Kind != source.Map {
		l.readBareStep(s)
		return
	}
	if l.isCutByComma(s.Source, content.BadValue) {
		return
	}
	var parts stepParts
	if s.Verb == content.VerbOption {
		l.sortOptionFields(&parts)
	} else {
		l.sortStepFields(&parts)
	}
	if l.readCommonFields(s, &parts); isListed(s) {
		l.body.listed = append(l.body.listed, s)
	}
	l.readVerb(s, &parts, depth)
}

func (l *linker) readBareStep(s *content.Step) {
	n, lead := s.Source, "say"
	if s.Verb == content.VerbOption {
		lead = "text"
	}
	switch {
	case n.Kind == source.Broken:
		l.breakStep()
	case n.Text == "return" && s.Verb != content.VerbOption:
		s.Verb = content.VerbReturn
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
		if word, rest, cut := strings.Cut(text, ":"); cut && (IsStepField(word) || word == lead || l.p.Character(word) != nil) {
			l.report(content.BadValue, n, "A space is missing after the colon: %s: %s", word, short(rest))
		} else if word, rest, cut = strings.Cut(text, " "); cut && (IsStepField(word) || word == lead || l.p.Character(word) != nil) {
			l.report(content.BadValue, n, "A colon is missing after the first word: %s: %s", word, short(rest))
		} else {
			l.report(content.BadValue, n, "Text cannot stand alone here. Write “%s:” before it, and quotes around it: %[1]s: %s", lead, source.Quote(short(text)))
		}
	}
}

func (l *linker) readCommonFields(s *content.Step, parts *stepParts) {
	if n := parts.values[fieldWhen]; n != nil {
		s.When = l.rule(n)
	}
	s.Once = parts.values[fieldOnce] != nil && l.flag(parts.values[fieldOnce])
	if n := parts.values[fieldID]; n != nil {
		s.ID, _ = l.word(n, "the id")
		if first := l.claimID(s); first != nil {
			l.reportDuplicate(l.place(n), first.Place(), "The id", s.ID)
		}
	}
	if n := parts.values[fieldTags]; n != nil {
		for _, tag := range oneOrMany(n) {
			s.Tags = append(s.Tags, l.prose(&tag))
		}
		if !n.Quoted && strings.Contains(n.Text, ",") {
			l.report(content.Misread, n, "This is read as one tag. Several go in brackets: tags: [%s]", short(n.Text))
		}
	}
	if n := parts.values[fieldNote]; n != nil {
		s.Note = l.prose(n)
	}
}

func (l *linker) readVerb(s *content.Step, parts *stepParts, depth int) {
	switch argument := parts.argument; s.Verb {
	case content.VerbSay:
		l.readText(s, argument)
	case content.VerbChoose:
		s.Repeat = parts.values[fieldRepeat] != nil && l.flag(parts.values[fieldRepeat])
		s.Steps = l.steps(argument, content.VerbOption, depth)
	case content.VerbOption:
		l.readOption(s, parts, depth)
	case content.VerbVary:
		l.readVary(s, parts, depth)
	case content.VerbGoto, content.VerbCall:
		s.Target = l.target(argument, s.Verb == content.VerbCall)
	case content.VerbReturn:
		if !argument.IsNull() {
			l.report(content.BadValue, argument, "“return” takes no value. Write it alone, or as “return:” beside other fields.")
		}
	case content.VerbIf:
		l.readIf(s, parts, depth)
	case content.VerbSet:
		l.readSet(s, argument)
	case content.VerbGrant, content.VerbRevoke:
		l.readKeys(s, argument)
	case content.VerbTake:
		var named bool
		if s.Text.Source, named = l.word(argument, "the id of a node"); named {
			s.Node = l.findNode(s.Text.Source, l.place(argument))
		}
		s.Broken = s.Broken || s.Node == nil
	case content.VerbDo, content.VerbAsk:
		l.readAction(s, parts)
	}
}

func (l *linker) readText(s *content.Step, n *source.Node) {
	if s.Text = l.template(n); n.Kind != source.Scalar {
		s.Text.Source = l.place(n).Text()
	}
	s.Sequence.Lines++
	s.Sequence.Words += countWords(s.Text.Source)
}

// countWords only counts the spaces where that is enough, which is many times faster.
func countWords(text string) int {
	if text = strings.TrimSpace(text); text == "" || strings.Contains(text, "  ") || strings.IndexByte(text, '\n') >= 0 {
		return len(strings.Fields(text))
	}
	return 1 + strings.Count(text, " ")
}

func (l *linker) readOption(s *content.Step, parts *stepParts, depth int) {
	if text := parts.values[fieldText]; text != nil {
		l.readText(s, text)
	} else if !s.Broken {
		l.report(content.BadValue, s.Source, "This option needs a “text”: what the player picks.")
	}
	if n := parts.values[fieldRequires]; n != nil {
		s.Rule = l.rule(n)
	}
	s.Leave = parts.values[fieldLeave] != nil && l.flag(parts.values[fieldLeave])
	var way *source.Node
	for _, field := range []stepField{fieldThen, fieldGoto, fieldCall} {
		switch key, n := parts.keys[field], parts.values[field]; {
		case n == nil:
			continue
		case way != nil:
			l.report(content.BadValue, key, "An option has only one of goto, call and then, but this one has “%s” and “%s”. Put the %[2]s under “then”, as a step.", way.Text, key.Text)
		case field != fieldThen:
			s.Target = l.target(n, field == fieldCall)
		case n.Kind == source.Scalar && !n.IsNull():
			l.report(content.BadValue, n, "An option's “then” is a list of steps. To go to a sequence, write: goto: %s", short(n.Text))
		default:
			s.Steps = l.block(n, depth+1)
		}
		way = parts.keys[field]
	}
}

func (l *linker) readVary(s *content.Step, parts *stepParts, depth int) {
	if n := parts.values[fieldOrder]; n != nil {
		order := slices.Index(content.OrderNames, n.Text)
		if s.Order = content.Order(max(0, order)); order < 0 {
			l.report(content.BadValue, n, "“%s” is not an order.", short(n.Text)).suggest(l.speller.nearest(n.Text, slices.Values(content.OrderNames)), "Write sequence, cycle or random.")
		}
	}
	s.Steps = l.steps(parts.argument, content.VerbNone, depth+1)
}

func (l *linker) readIf(s *content.Step, parts *stepParts, depth int) {
	s.Rule = l.rule(parts.argument)
	arm := func(n *source.Node) content.Arm {
		if n.Kind == source.Scalar && (!n.IsNull() || l.p.ByName.Sequences[n.Text] != nil) {
			return content.Arm{Target: l.target(n, false)}
		}
		return content.Arm{Steps: l.block(n, depth+1)}
	}
	if n := parts.values[fieldThen]; n != nil {
		then := arm(n)
		s.Steps, s.Target = then.Steps, then.Target
	} else if !s.Broken {
		l.report(content.BadValue, parts.verbKey, "This “if” needs a “then”: a list of steps, or a sequence to go to.")
	}
	if n := parts.values[fieldElse]; n != nil {
		s.Else = new(arm(n))
	}
}

func (l *linker) readSet(s *content.Step, n *source.Node) {
	if n.Kind == source.Map {
		l.report(content.BadValue, n, "A set step is one line with “=” in it, as in: set: gold = 5")
		return
	}
	var ok bool
	if s.Text.Source, ok = l.expressionText(n, "What to set, as in gold += 5,"); !ok {
		return
	}
	if s.Set = l.soundSets[s.Text.Source]; s.Set != nil {
		return
	}
	problems := l.reported
	assignment, err := expr.CompileAssignment(s.Text.Source, l)
	if err != nil {
		l.reportExpression(n, err)
		l.warnIfCutByComment(n)
		return
	}
	l.warnIfSuspicious(assignment.Value, n)
	if s.Set = assignment; assignment.Variable.Type == expr.Sequence {
		l.assignments = append(l.assignments, assignment)
	}
	if l.reported == problems {
		l.soundSets[s.Text.Source] = assignment
	}
}

func (l *linker) readKeys(s *content.Step, n *source.Node) {
	if n.IsEmpty() {
		l.report(content.BadValue, n, "The name of a key is missing here.")
	}
	s.Keys = l.storedKeys(n, s.Verb == content.VerbGrant)
}

func (l *linker) readAction(s *content.Step, parts *stepParts) {
	s.Text.Source, _ = l.word(parts.argument, "the name that the game knows this by")
	s.With = l.optionalData(parts.values[fieldWith], true)
	if s.Verb == content.VerbDo {
		return
	}
	if into := parts.values[fieldInto]; into == nil {
		l.report(content.BadValue, parts.verbKey, "This “ask” needs an “into”: the variable that takes the game's answer.")
	} else if name, named := l.word(into, "the name of a variable"); named {
		s.Into = l.findVariable(name, l.place(into))
	}
}

func (l *linker) target(n *source.Node, call bool) *content.Target {
	name, named := l.word(n, "the name of a sequence")
	if !named {
		return nil
	}
	t := l.slabs.targets.New(content.Target{Name: name, Call: call, Step: l.step, Place: l.place(n)})
	switch {
	case t.IsEnd() && call:
		l.report(content.BadValue, n, "END cannot be called, since nothing comes back from it. Write: goto: END")
	case t.IsEnd():
	case name[0] != '$':
		if t.Sequence = l.findSequence(name, t.Place); t.Sequence != nil {
			t.Name = t.Sequence.Name // the very same bytes compare at once
		}
	default:
		if t.Variable = l.findVariable(name[1:], t.Place); t.Variable != nil && t.Variable.Ref.Type != expr.Sequence {
			l.report(content.BadExpression, n, "“%s” is %s, so it cannot say where to go. Give the variable the type sequence: {type: sequence, start: …}.", name[1:], t.Variable.Ref.Type.Noun())
		}
	}
	l.sequence.Links = append(l.sequence.Links, t)
	return t
}
