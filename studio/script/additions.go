package script

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
)

const (
	// editPrefix and removePrefix start the names of the items about a field that a step has already.
	editPrefix   = "edit "
	removePrefix = "remove "
	alreadyOn    = "it is on already"
	comeBack     = "come back"
	keepCallers  = "keep callers"
)

// additions lists what can be added to a step, and then how to change or remove what it has.
// An item that bears a field's own name never takes anything away.
func (s *Script) additions(step *content.Step) []ui.Item {
	m := additionMenu{script: s}
	for _, f := range content.StepFields.Where(isCondition) {
		m.addField(step, f)
	}
	m.addOwnFields(step)
	if step.Verb.IsInMenu() {
		m.addOwnFields(step.Parent)
	}
	if step.Verb == content.VerbReturn && !hasText(step) {
		m.add("result", "a value for the caller", func() { s.editResult(step) })
	}
	if step.Verb == content.VerbSay {
		m.add("speaker", "who says it", func() { s.pickSpeaker([]*content.Step{step}) })
	}
	for _, f := range slices.Backward(content.StepFields.Where(isAnnotation)) {
		m.addField(step, f)
	}
	m.add("comment", "for the team; // also makes one", func() { s.startComment(step) })
	on := edit.Subject{Sequence: s.sequence.Name, Step: step}
	m.add("status", "how finished it is", func() { s.pickStatusOf(on) })
	return append(m.items, m.changes...)
}

// additionMenu gathers the items that add a field, and apart from them those that change or remove one.
type additionMenu struct {
	script         *Script
	items, changes []ui.Item
}

func (m *additionMenu) add(name, detail string, take func()) {
	m.items = append(m.items, ui.Item{Name: name, Detail: detail, Run: take})
}

func (m *additionMenu) applying(op edit.Op) func() { return func() { m.script.bench.Apply(op) } }

// addOwnFields offers the fields that only some verbs take: the required ones first, and the flags last.
func (m *additionMenu) addOwnFields(step *content.Step) {
	rank := func(f *content.Field) int {
		switch {
		case f.Required != "":
			return -1
		case f.Shape == content.ShapeFlag:
			return 1
		}
		return 0
	}
	own := step.Verb.Fields().Where(func(f *content.Field) bool { return !f.IsCommon() })
	slices.SortStableFunc(own, func(a, b *content.Field) int { return rank(a) - rank(b) })
	for _, f := range own {
		m.addField(step, f)
	}
}

func (m *additionMenu) addField(step *content.Step, f *content.Field) {
	switch {
	case !m.script.takesField(step, f):
	case isTyped(f):
		m.addText(step, f)
	case f.Name == "leave" && !step.Leave && !step.Parent.Repeat: // it would do nothing
	case f.Shape == content.ShapeFlag:
		isSet, flipped := f.IsOn(step) != f.OnByDefault, edit.Field{Name: f.Name}
		if !isSet {
			flipped.Value = edit.Bool(!f.OnByDefault)
		}
		m.addToggle(cmp.Or(f.Label, f.Name), f.Hint, isSet, edit.Update(step, flipped))
	case f.Name == "join":
		m.addJoin(step, content.JoinAfter, "the next line continues it; <> at its end also does")
		m.addJoin(step, content.JoinBefore, "it continues the last line; <> at its start also does")
	case f.Shape == content.ShapeChoice:
		for _, choice := range f.Choices {
			if choice != f.Chosen(step) {
				m.add(choice.Name, choice.Caption, m.applying(edit.Update(step, form.Optional(f.Name, choice.Name))))
			}
		}
	case f.Name == "goto":
		m.addTarget(step)
	case f.Name == "else":
		m.items = append(m.items, m.script.elseItem(step))
	}
}

func (m *additionMenu) addText(step *content.Step, f *content.Field) {
	s, p, detail := m.script, part(f.Name), f.Hint
	if p.isAppendable(step) {
		detail = "add to what it has"
		reword := func() { s.edit(step, p) }
		m.changes = append(m.changes, ui.Item{Name: editPrefix + f.Name, Detail: p.read(step), Run: reword})
	}
	if p.passesParams(step.Verb) && p.read(step) == "" {
		detail = "values for its params"
	}
	m.add(f.Name, detail, func() { s.addTo(step, p) })
}

func (m *additionMenu) addToggle(name, detail string, on bool, flip edit.Op) {
	if !on {
		m.add(name, detail, m.applying(flip))
		return
	}
	m.add(name, alreadyOn, func() {
		m.script.bench.ShowMessage("“" + name + "” is on already. “" + removePrefix + name + "” turns it off.")
	})
	m.changes = append(m.changes, ui.Item{Name: removePrefix + name, Detail: "turn it off", Run: m.applying(flip)})
}

func (m *additionMenu) addJoin(line *content.Step, side content.Join, detail string) {
	m.addToggle("join "+side.String(), detail, line.Join&side != 0, edit.Update(line, edit.JoinField(line.Join^side)))
}

func (m *additionMenu) addTarget(option *content.Step) {
	m.add(string(target), "where it leads", func() { m.script.editTarget(option, target) })
	if leads := option.Target; leads != nil && !leads.IsEnd() {
		toggle := func(name, detail string, on bool, verb content.Verb) {
			if on {
				verb = content.VerbGoto
			}
			m.addToggle(name, detail, on, edit.LinkBy(option, verb))
		}
		toggle(comeBack, "call its target", leads.Call, content.VerbCall)
		toggle(keepCallers, "jump to its target", leads.Jump, content.VerbJump)
	}
}

func (s *Script) pickAddition() {
	s.bench.Overlay.Pick(ui.Picker{Prompt: "Add to this step", Items: s.additions(s.Step())})
}
