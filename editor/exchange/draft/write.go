package draft

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

func field(name string, value edit.Value) edit.Field { return edit.Field{Name: name, Value: value} }

// Optional is a field of text that is left out if it is empty.
func Optional(name, text string) edit.Field {
	if text == "" {
		return edit.Field{Name: name}
	}
	return field(name, edit.Text(text))
}

func flag(name string, on bool) edit.Field {
	if !on {
		return edit.Field{}
	}
	return field(name, edit.Bool(true))
}

// List is a field of texts that is left out if they are nil.
func List(name string, texts []string) edit.Field {
	if texts == nil {
		return edit.Field{Name: name}
	}
	items := make([]edit.Value, len(texts))
	for i, text := range texts {
		items[i] = edit.Text(text)
	}
	return field(name, edit.List(items...))
}

func section[T any](name string, items []T, layout func(...edit.Field) edit.Value, spell func(T) edit.Field) edit.Field {
	if len(items) == 0 {
		return edit.Field{}
	}
	fields := make([]edit.Field, len(items))
	for i, item := range items {
		fields[i] = spell(item)
	}
	return field(name, layout(fields...))
}

func (f *File) yaml(header edit.Value) string {
	return edit.Document(field("project", header),
		section("characters", f.Characters, edit.Lines, Character.field),
		section("variables", f.Variables, edit.Lines, Variable.field),
		section("keys", f.Keys, edit.Lines, Key.field),
		section("sequences", f.Sequences, edit.Paragraphs, (*Sequence).field),
		section("trees", f.Trees, edit.Paragraphs, (*Tree).field))
}

func (c Character) field() edit.Field {
	if c.Name == "" || c.Name == c.ID {
		return field(c.ID, edit.Map())
	}
	return field(c.ID, edit.Map(Optional("name", c.Name)))
}

func (v Variable) field() edit.Field {
	start, typ := edit.Of(v.Start), edit.Field{}
	if v.Start.Type() == expr.Sequence {
		typ = Optional("type", "sequence")
	} else if v.Note == "" {
		return field(v.Name, start)
	}
	return field(v.Name, definition(v.Note, typ, field("start", start)))
}

func (k Key) field() edit.Field {
	return field(k.Name, definition(k.Note, Optional("computed", k.Computed), flag("external", k.External)))
}

// definition stays on one line unless it has a note.
func definition(note string, fields ...edit.Field) edit.Value {
	if note == "" {
		return edit.Map(fields...)
	}
	return edit.Lines(append(fields, Optional("note", note))...)
}

func (t *Tree) field() edit.Field {
	return field(t.Name, edit.Lines(section("nodes", t.Nodes, edit.Lines, func(n *Node) edit.Field {
		return field(n.ID, edit.Lines(Optional("title", n.Title), Optional("note", strings.Join(n.Notes, "\n")),
			Optional("requires", n.Requires), List("grants", n.Grants)))
	})))
}

func (s *Sequence) field() edit.Field { return field(s.Name, edit.Steps(values(s.Steps)...)) }

func values(steps []*Step) []edit.Value {
	all := make([]edit.Value, len(steps))
	for i, s := range steps {
		all[i] = s.value()
	}
	return all
}

func (s *Step) value() edit.Value {
	verb, argument := s.Verb.String(), edit.Text(s.Text)
	var below []edit.Field
	switch s.Verb {
	case content.VerbSay:
		if s.Speaker != "" {
			verb = s.Speaker
		}
	case content.VerbOption:
		if verb = "text"; isLone(s.Steps, content.VerbGoto) || isLone(s.Steps, content.VerbCall) {
			below = append(below, Optional(s.Steps[0].Verb.String(), s.Steps[0].Text))
		} else if len(s.Steps) > 0 {
			below = append(below, field("then", edit.List(values(s.Steps)...)))
		}
	case content.VerbIf:
		if below = append(below, arm("then", s.Steps)); len(s.Else) > 0 {
			below = append(below, arm("else", s.Else))
		}
	case content.VerbChoose, content.VerbVary:
		if argument = edit.List(values(s.Steps)...); s.Order != content.OrderSequence {
			below = append(below, Optional("order", s.Order.String()))
		}
	}
	return edit.Map(append([]edit.Field{field(verb, argument), field("with", s.With), Optional("into", s.Into),
		Optional("when", s.When), Optional("requires", s.Requires), flag("once", s.Once), flag("repeat", s.Repeat), Optional("id", s.ID),
		List("tags", s.Tags), Optional("note", strings.Join(s.Notes, "\n"))}, below...)...)
}

func arm(name string, steps []*Step) edit.Field {
	if isLone(steps, content.VerbGoto) {
		return Optional(name, steps[0].Text)
	}
	return field(name, edit.List(values(steps)...))
}

// isLone reports whether the steps are one of this verb, with no other field.
func isLone(steps []*Step, verb content.Verb) bool {
	if len(steps) != 1 {
		return false
	}
	s := steps[0]
	return s.Verb == verb && s.When == "" && !s.Once && s.ID == "" && len(s.Tags)+len(s.Notes) == 0
}

// settleNotes hands each note that stands alone to the step after it, or else the one before.
// Where there is no step, an empty vary holds it.
func settleNotes(steps []*Step) []*Step {
	var settled []*Step
	var waiting []string
	for _, s := range steps {
		if s.Verb == content.VerbNone {
			waiting = append(waiting, s.Notes...)
			continue
		}
		s.Notes, waiting = slices.Concat(waiting, s.Notes), nil
		s.Steps, s.Else = settleNotes(s.Steps), settleNotes(s.Else)
		settled = append(settled, s)
	}
	if len(waiting) > 0 {
		if len(settled) == 0 {
			settled = []*Step{{At: steps[0].At, Verb: content.VerbVary}}
		}
		last := settled[len(settled)-1]
		last.Notes = append(last.Notes, waiting...)
	}
	return settled
}
