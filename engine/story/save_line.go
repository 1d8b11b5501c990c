package story

import (
	"maps"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/stepref"
)

// This file saves and loads a line that is made of parts.

// SavedLine is the line that is being built, or one that was built and that the play stands on.
type SavedLine struct {
	Parts []SavedPart `json:"parts"`
	Given bool        `json:"given,omitzero"`
}

// SavedPart is a step of a line, with the values that it read as it ran.
type SavedPart struct {
	Step  stepref.Ref           `json:"step"`
	Reads map[string]expr.Value `json:"reads,omitempty"`
}

func (s *Story) savedLine() *SavedLine {
	parts, isGiven := s.line, s.current.parts() != nil
	if isGiven {
		parts = s.current.parts()
	}
	if parts == nil {
		return nil
	}
	line := &SavedLine{Given: isGiven}
	for _, p := range parts {
		line.Parts = append(line.Parts, SavedPart{s.program.refs.To(p.step), maps.Clone(p.reads)})
	}
	return line
}

func (line *SavedLine) refs() (refs []stepref.Ref) {
	if line != nil {
		for _, p := range line.Parts {
			refs = append(refs, p.Step)
		}
	}
	return refs
}

// loadLine comes after loadPlace. A part that a patch has deleted is left out, as a deleted line is.
func (l *restorer) loadLine() {
	saved := l.save.Line
	if saved == nil || !l.save.Status.InChain() {
		return
	}
	renames := &l.program.project.Renamed
	var parts []part
	for _, p := range saved.Parts {
		step := l.recalled.Match(p.Step).Step
		if step == nil || step.Verb != content.VerbSay {
			continue
		}
		reads := renamedIn(p.Reads, renames.Variables)
		for name, value := range reads {
			reads[name] = renames.Value(value)
		}
		parts = append(parts, part{step: step, reads: reads})
	}
	l.line = l.saidAgain(parts)
	if !saved.Given && !l.status.isTurnBoundary() {
		return
	}
	if place := l.current; l.giveLine() {
		l.isAhead = place.Kind != Line
		if place.Abort != nil {
			l.fault = place.Abort
		}
	}
}
