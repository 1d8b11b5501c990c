package versions

import (
	"fmt"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// SaveProblems shows what keeps the user's work from being saved: failed saves, conflicts and unsaved text.
type SaveProblems struct {
	bench *workbench.Workbench
	// picks outlive a conflict's dialog, so that closing it loses no decision.
	picks   map[hunkKey]merge.Pick
	preview ui.Job
	// backupDir is the folder of the last copy, and backedUpWork the unsaved work that it holds.
	backupDir, backedUpWork string
}

// NewSaveProblems makes the banners for an open project.
func NewSaveProblems(bench *workbench.Workbench) *SaveProblems {
	return &SaveProblems{bench: bench, picks: map[hunkKey]merge.Pick{}}
}

func errorBanner(text string, buttons ...ui.Span) ui.Row {
	return ui.Line{
		Lead: []ui.Span{ui.Icon(paint.Warning, ui.Red)}, Spans: []ui.Span{ui.Text(text)}, Right: buttons,
		Tint: ui.Red, Pad: 3,
	}
}

// Rows gives a banner for each problem, with buttons to resolve it.
func (t *SaveProblems) Rows() (rows []ui.Row) {
	bench := t.bench
	if err := bench.State.SaveError; err != nil {
		text := ui.Sentence(err) + " " + t.unsavedWorkMessage()
		rows = append(rows, errorBanner(text, append(t.rescueButtons(), ui.Button("Try again", bench.Save))...))
	} else if t.isAtRisk() {
		rows = append(rows, errorBanner(t.unsavedWorkMessage(), t.rescueButtons()...))
	}
	var marked []string
	for _, conflict := range bench.State.Conflicts {
		if conflict.BlocksSave() {
			rows = append(rows, t.conflictRow(conflict))
		} else {
			marked = append(marked, conflict.Name)
		}
	}
	if marked != nil {
		text := "Git could not merge all of " + editor.ListNames(marked) +
			", and has marked where the two versions differ."
		rows = append(rows, errorBanner(text, ui.Button("Settle…", func() { t.pickFile(marked) })))
	}
	for _, unsaved := range bench.UnsavedTexts {
		text := fmt.Sprintf("Not saved: “%.200s”", unsaved.Text)
		if unsaved.Waits() {
			text += " It goes in as soon as its file is mended."
		} else if bench.State.HistoryError == nil {
			text += " It is kept in the local history."
		}
		rows = append(rows, errorBanner(text, ui.Button("Copy", func() { bench.Copy(unsaved.Text) }),
			ui.Button("Dismiss", func() { bench.Dismiss(unsaved) })))
	}
	return rows
}

func (t *SaveProblems) conflictRow(c editor.Conflict) ui.Row {
	compare := ui.Button("Compare…", func() { t.openConflict(c.Name) })
	mine := ui.Button("Keep mine", func() { t.resolveAll(c.Name, merge.First) })
	theirs := ui.Button("Take theirs", func() { t.resolveAll(c.Name, merge.Second) })
	switch c.Cause {
	case editor.DeletedByThem:
		return errorBanner("Another program deleted "+c.Name+" before your edits to it were saved.",
			compare, theirs, mine)
	case editor.DeletedByMe:
		return errorBanner("Another program changed "+c.Name+" just as you deleted it.", compare, theirs, mine)
	case editor.Damaged:
		return errorBanner("Another program has changed "+c.Name+
			" so that it would be empty or unreadable, and your edits to it are not saved. "+
			"“Keep mine” drops all of its changes.", compare, theirs, mine)
	}
	return errorBanner("Another program changed the same lines of "+c.Name+
		" as you did, so your edits to it are not saved. "+
		"Your pick is only for those lines: all other changes are merged.", compare, theirs, mine)
}

func (t *SaveProblems) pickFile(names []string) {
	if len(names) == 1 {
		t.openConflict(names[0])
		return
	}
	var items []ui.Item
	for _, name := range names {
		items = append(items, ui.Item{Name: name, Run: func() { t.openConflict(name) }})
	}
	t.bench.Overlay.Pick(ui.Picker{Prompt: "Settle which file?", Items: items})
}

// conflictIn flushes what was typed, and gives the file's conflict, if it has one.
func (t *SaveProblems) conflictIn(name string) (editor.Conflict, bool) {
	t.bench.Flush()
	for _, c := range t.bench.Project.Current().Conflicts {
		if c.Name == name {
			return c, true
		}
	}
	return editor.Conflict{}, false
}

func (t *SaveProblems) resolveAll(name string, pick merge.Pick) {
	c, found := t.conflictIn(name)
	if !found {
		return
	}
	if err := t.bench.Resolve(c, c.Merge().All(pick)); err != nil {
		t.bench.ShowError(err)
	}
}
