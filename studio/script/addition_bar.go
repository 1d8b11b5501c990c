package script

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

const offersHeight = 28

// seldomAdded are left to the full list, since the bar has one line.
var seldomAdded = []string{"id", "tags", comeBack, keepCallers, "who", "join before"}

// offersRow is the bar under the script: what can be added to the cursor's step, or taken from it.
// It is always there, so that no row moves when the cursor does.
func (s *Script) offersRow() ui.Row {
	c := s.cursor
	if c != nil && c.isEmptyRow() && c.text() == "" {
		return ui.Line{Spans: []ui.Span{ui.Note("/when, /once and /note add to the row above")}, Cut: true}
	}
	if c == nil || c.step == nil || c.isElse || c.step.Verb == content.VerbNone {
		return ui.Gap(0)
	}
	line := ui.Line{Right: []ui.Span{ui.Note(addKey.String()).WithTap(s.onStep(s.pickAddition))}, Cut: true}
	for _, item := range s.additions(c.step) {
		take := func() {
			s.Focus()
			item.Run()
		}
		switch flag, removes := strings.CutPrefix(item.Name, removePrefix); {
		case removes:
			line.Spans = append(line.Spans, ui.Note("− "+flag).WithTap(take))
		case item.Detail == alreadyOn || strings.HasPrefix(item.Name, editPrefix):
		case c.step.Source.Get(item.Name) == nil && !slices.Contains(seldomAdded, item.Name):
			line.Spans = append(line.Spans, ui.Note("+ "+item.Name).WithTap(take))
		}
	}
	if name := id.read(c.step); name != "" {
		line.Spans = append(line.Spans, ui.Chip("id "+name, ui.Muted).WithTap(func() {
			s.Focus()
			s.edit(c.step, id)
		}))
	}
	return line
}
