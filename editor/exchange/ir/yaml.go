package ir

// This file writes the representation as YAML.

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

func field(name string, value edit.Value) edit.Field { return edit.Field{Name: name, Value: value} }

func asItIs(f edit.Field) edit.Field { return f }

// optional is a field of text that is left out if it is empty.
func optional(name, text string) edit.Field {
	if text == "" {
		return edit.Field{Name: name}
	}
	return field(name, edit.Text(text))
}

// WholeNumber is a field with a whole number.
func WholeNumber(name string, n int) edit.Field { return field(name, edit.Of(expr.IntValue(int64(n)))) }

func note(lines []string) edit.Field { return optional("note", strings.Join(lines, "\n")) }

// optionalMap is left out if it has no fields, and has one to a line if it has many.
func optionalMap(name string, fields []edit.Field) edit.Field {
	const mostInBraces = 4
	switch {
	case len(fields) == 0:
		return edit.Field{Name: name}
	case len(fields) > mostInBraces:
		return field(name, edit.Lines(fields...))
	}
	return field(name, edit.Map(fields...))
}

func flag(name string, on bool) edit.Field {
	if !on {
		return edit.Field{}
	}
	return field(name, edit.Bool(true))
}

// list is a field of texts that is left out if they are nil.
func list(name string, texts []string) edit.Field {
	if texts == nil {
		return edit.Field{Name: name}
	}
	items := make([]edit.Value, len(texts))
	for i, text := range texts {
		items[i] = edit.Text(text)
	}
	return field(name, edit.List(items...))
}

func section[T any](name string, items []T, layout func(...edit.Field) edit.Value, spell func(
	T,
) edit.Field) edit.Field {
	if len(items) == 0 {
		return edit.Field{}
	}
	fields := make([]edit.Field, len(items))
	for i, item := range items {
		fields[i] = spell(item)
	}
	return field(name, layout(fields...))
}

// YAML gives the text of the file. header is its project section, or zero for none.
func (f *File) YAML(header edit.Value) string {
	return edit.Document(field("project", header),
		section("characters", f.Characters, edit.Lines, Character.field),
		section("lists", f.Lists, edit.Lines, asItIs),
		section("variables", f.Variables, edit.Lines, Variable.field),
		section("stats", f.Stats, edit.Lines, asItIs),
		section("keys", f.Keys, edit.Lines, Key.field),
		section("sequences", f.Sequences, edit.Paragraphs, (*Sequence).field),
		section("trees", f.Trees, edit.Paragraphs, (*Tree).field))
}

func (c Character) field() edit.Field {
	if c.Name == "" || c.Name == c.ID {
		return field(c.ID, edit.Map())
	}
	return field(c.ID, edit.Map(optional("name", c.Name)))
}

func (v Variable) field() edit.Field {
	start, typ := edit.Of(v.Start), edit.Field{}
	if v.Start.Type() == expr.Sequence {
		typ = optional("type", "sequence")
	} else if v.Note == "" {
		return field(v.Name, start)
	}
	return field(v.Name, definition(v.Note, typ, field("start", start)))
}

func (k Key) field() edit.Field {
	return field(k.Name, definition(k.Note, optional("computed", k.Computed), flag("external", k.External)))
}

// definition stays on one line unless it has a note.
func definition(note string, fields ...edit.Field) edit.Value {
	if note == "" {
		return edit.Map(fields...)
	}
	return edit.Lines(append(fields, optional("note", note))...)
}

func (t *Tree) field() edit.Field {
	nodes := section("nodes", t.Nodes, edit.Lines, func(n *Node) edit.Field {
		return field(n.ID, edit.Lines(n.Fields()...))
	})
	return field(t.Name, edit.Lines(
		note(t.Notes), optionalMap("income", t.Income), section("groups", t.Groups, edit.Lines, asItIs), nodes))
}

// Fields gives every field that a node can have, in their order. Those that it lacks have no value.
func (n *Node) Fields() []edit.Field {
	return []edit.Field{
		optional("title", n.Title), note(n.Notes), optional("icon", n.Icon), list("in", n.Groups),
		optional("requires", n.Requires), list("grants", n.Grants), field("ranks", n.Ranks),
		optionalMap("cost", n.Cost), optionalMap("effects", n.Effects), field("target", n.Target),
		field("fixed", n.Fixed), optionalMap("data", n.Data),
	}
}

func (s *Sequence) field() edit.Field {
	steps := edit.Steps(values(s.Body)...)
	if len(s.Params)+len(s.Comments) == 0 {
		return field(s.Name, steps)
	}
	params := section("params", s.Params, edit.Map, Variable.field)
	return field(s.Name, edit.Lines(params, comments(s.Comments), field("steps", steps)))
}

func comments(texts []string) edit.Field {
	if len(texts) == 0 {
		return edit.Field{}
	}
	return field("comments", edit.Steps(edit.Text(strings.Join(texts, "\n"))))
}

func join(j content.Join) edit.Field {
	if j == content.JoinNone {
		return edit.Field{}
	}
	return optional("join", j.String())
}

func values(steps []*Step) []edit.Value {
	all := make([]edit.Value, len(steps))
	for i, s := range steps {
		all[i] = s.value()
	}
	return all
}

func (s *Step) value() edit.Value {
	head := field(s.Verb.String(), edit.Text(s.Term.Code()))
	var below []edit.Field
	switch {
	case s.Verb == content.VerbSay && s.Name != "":
		head.Name = s.Name
	case s.Verb == content.VerbOption:
		head.Name = "text"
		if isLone(s.Body, content.VerbGoto) || isLone(s.Body, content.VerbCall) || isLone(s.Body, content.VerbJump) {
			below = append(below, optional(s.Body[0].Verb.String(), s.Body[0].Term.Code()))
		} else if len(s.Body) > 0 {
			below = append(below, field("then", edit.List(values(s.Body)...)))
		}
	case s.Verb == content.VerbOtherwise:
		head = arm(head.Name, s.Body)
	case s.Verb == content.VerbOffer && s.StaysAway:
		below = append(below, field("returns", edit.Bool(false)))
	case s.Verb == content.VerbIf:
		below = append(below, arm("then", s.Body))
		if len(s.Else) > 0 {
			below = append(below, arm("else", s.Else))
		}
	case s.IsGroup():
		head.Value = edit.List(values(s.Body)...)
		if s.Order != content.OrderSequence {
			below = append(below, optional("order", s.Order.String()))
		}
	}
	return edit.Map(append([]edit.Field{
		head, field("with", s.With), optional("into", s.Into), optional("capture", s.Capture),
		join(s.Join), optional("when", s.When.Code()), flag("once", s.Once), flag("repeat", s.Repeat),
		optional("id", s.ID), list("tags", s.Tags), note(s.Notes), comments(s.Comments),
	}, below...)...)
}

func arm(name string, steps []*Step) edit.Field {
	if isLone(steps, content.VerbGoto) {
		return optional(name, steps[0].Term.Code())
	}
	return field(name, edit.List(values(steps)...))
}

// isLone reports whether the steps are one of this verb, with no other field.
func isLone(steps []*Step, verb content.Verb) bool {
	if len(steps) != 1 {
		return false
	}
	s := steps[0]
	return s.Verb == verb && s.When == nil && !s.Once && s.ID == "" && s.With.IsZero() &&
		s.Into+s.Capture == "" && len(s.Tags)+len(s.Notes)+len(s.Comments) == 0
}

// attachNotes hands each note that stands alone to the step after it, or else the one before.
// Where there is no step, an empty vary holds it.
func attachNotes(steps []*Step) (kept []*Step) {
	var waiting []string
	for _, s := range steps {
		if s.Verb == content.VerbNone {
			waiting = append(waiting, s.Notes...)
			continue
		}
		s.Notes, waiting = slices.Concat(waiting, s.Notes), nil
		s.Body, s.Else = attachNotes(s.Body), attachNotes(s.Else)
		kept = append(kept, s)
	}
	if len(waiting) > 0 {
		if len(kept) == 0 {
			kept = []*Step{{At: steps[0].At, Verb: content.VerbVary}}
		}
		last := kept[len(kept)-1]
		last.Notes = append(last.Notes, waiting...)
	}
	return kept
}
