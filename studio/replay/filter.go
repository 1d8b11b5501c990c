package replay

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/studio/ui"
)

// filter is what the sidebar has selected. The zero filter has every journal.
type filter struct {
	folder string
	kind   *journalKind
	// text is in small letters. Each of its words must be in the name or the note.
	text string
}

// journalKind is an entry under Show.
type journalKind struct {
	name    string
	color   ui.ThemeColor
	matches func(*journalEntry) bool
}

func has(wanted outcome) func(*journalEntry) bool {
	return func(j *journalEntry) bool { return j.outcome == wanted }
}

var journalKinds = []*journalKind{
	{"Diverged", ui.Red, has(diverges)},
	{"Aborted", ui.Red, has(aborts)},
	{"Changed", ui.Red, has(differs)},
	{"Unreadable", ui.Red, has(unreadable)},
	{"Stuck players", ui.Amber, func(j *journalEntry) bool { return j.stuck }},
	{"Out of date", ui.Amber, isOutdated},
	{"Fit", ui.Green, isFit},
}

func (f filter) matches(j *journalEntry) bool {
	if f.folder != "" && j.folder != f.folder && !strings.HasPrefix(j.folder, f.folder+"/") ||
		f.kind != nil && !f.kind.matches(j) {
		return false
	}
	for word := range strings.FieldsSeq(f.text) {
		if !strings.Contains(strings.ToLower(j.name), word) && !strings.Contains(strings.ToLower(j.note), word) {
			return false
		}
	}
	return true
}

func (f filter) apply(entries []*journalEntry) []*journalEntry {
	return slices.DeleteFunc(slices.Clone(entries), func(j *journalEntry) bool { return !f.matches(j) })
}
