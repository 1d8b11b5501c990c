package mend

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// externalName is a kind of name that “renamed” has no table for.
const externalName content.NameKind = "external"

// mapNames gives an event with each of its names replaced. The name that it acts on comes last.
func mapNames(e session.Event, replace func(content.Name) string) session.Event {
	visit := func(kind content.NameKind, name *string) {
		if *name != "" {
			*name = replace(content.Name{Kind: kind, Text: *name})
		}
	}
	visit(content.SequenceName, &e.At)
	if e.To != content.End && !strings.HasPrefix(e.To, "$") {
		visit(content.SequenceName, &e.To)
	}
	if e.Value.Type() == expr.Sequence {
		name := e.Value.String()
		visit(content.SequenceName, &name)
		e.Value = expr.SequenceValue(name)
	}
	visit(content.SequenceName, &e.Sequence)
	visit(content.KeyName, &e.Key)
	visit(content.NodeName, &e.Node)
	if e.Type == session.Set {
		visit(content.VariableName, &e.Name)
	}
	return e
}

// has reports whether the project knows a name, perhaps through “renamed”.
func (m *mender) has(name content.Name) bool {
	p, renamed := m.project, &m.project.Renamed
	switch name.Kind {
	case content.SequenceName:
		return p.Sequence(renamed.Sequences.Current(name.Text)) != nil
	case content.VariableName:
		return p.Variable(renamed.Variables.Current(name.Text)) != nil
	case content.KeyName:
		return p.Key(renamed.Keys.Current(name.Text)) != nil
	default:
		now := renamed.Ranked(name.Text)
		return p.Node(renamed.Nodes.Current(name.Text)) != nil || p.Group(now) != nil || p.Tree(now) != nil
	}
}

// missingInput gives the name that an event acts on, if that is gone.
func (m *mender) missingInput(e session.Event) (missing content.Name) {
	if e.Type != session.Choice {
		mapNames(e, func(name content.Name) string {
			if !m.has(name) && name.Kind != content.KeyName {
				missing = name
			}
			return name.Text
		})
	}
	return missing
}

func (m *mender) presentName(name content.Name) string {
	if now, renamed := m.names[name]; renamed {
		return now
	}
	return name.Text
}

func (m *mender) withPresentNames(events []session.Event) []session.Event {
	if len(m.names) == 0 {
		return events
	}
	present := make([]session.Event, len(events))
	for i, e := range events {
		present[i] = mapNames(e, m.presentName)
	}
	return present
}

// renamesIn gives a repair for each name of an event that was changed by hand.
func (m *mender) renamesIn(e *session.Event) (repairs []Repair) {
	if len(m.names) > 0 {
		mapNames(*e, func(name content.Name) string {
			key := Key{Kind: Renamed, was: name.Text, now: m.presentName(name), nameKind: name.Kind}
			if key.now != key.was && !slices.ContainsFunc(repairs, func(r Repair) bool { return r.Key == key }) {
				repairs = append(repairs, Repair{Key: key})
			}
			return key.now
		})
	}
	return repairs
}

func externalsOf(project *content.Project) map[string]bool {
	names := map[string]bool{}
	for _, sequence := range project.Sequences {
		for step := range sequence.Walk() {
			if step.Verb == content.VerbAsk {
				names[expr.Normalize(step.Text.Source)] = true
			}
		}
	}
	return names
}

// asksFor reports whether the story waits for the external that an event answers.
func (s *search) asksFor(a attempt, e *session.Event) bool {
	return e.Type == session.External && a.story.Status() == story.Asking &&
		(e.Name == "" || expr.Normalize(e.Name) == expr.Normalize(a.pause().Text))
}

// mayBeRenamed reports whether an answer's external is gone, and the story asks a new one that would take its value.
func (s *search) mayBeRenamed(a attempt) bool {
	e, ask := s.events[a.next], a.pause()
	isAnswered := func(other session.Event) bool { return other.Type == session.External && other.Name == ask.Text }
	return e.Type == session.External && ask.Kind == story.Ask && !s.externals()[expr.Normalize(e.Name)] &&
		!slices.ContainsFunc(s.events, isAnswered) && a.story.Fork().Answer(e.Value) == nil
}

// renameExternal gives such an answer to the new external, if that has the same arguments and an old variable.
func (s *search) renameExternal(a attempt) (attempt, bool) {
	e, ask := s.events[a.next], a.pause()
	if s.isNewVariable(s.journal, ask.Step.Into.Name) {
		return a, false
	}
	repair := Repair{Key: Key{Kind: Renamed, was: e.Name, now: ask.Text, nameKind: externalName}}
	e.Name = ask.Text
	renamed := a.fork()
	now, warnings, mismatch := s.play(&renamed, e)
	if mismatch != nil || warnings != nil {
		return a, false
	}
	renamed.note(Replace, now, repair)
	renamed.next++
	renamed.fitted++
	return s.run(renamed), true
}

// isNewVariable reports whether a journal's checkpoint shows that a variable was not there under any name.
func (m *mender) isNewVariable(journal *session.Journal, name string) bool {
	if !journal.HasCheckpoint() {
		return false
	}
	for old := range journal.Checkpoint.Variables {
		now := m.presentName(content.Name{Kind: content.VariableName, Text: old})
		if m.project.Renamed.Variables.Current(now) == name {
			return false
		}
	}
	return true
}
