// Package versions shows other versions of a project's files: its local history, and the two sides of a conflict.
package versions

import (
	"strings"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// AskHistory lets the user pick an earlier version of a file, compare it with the present one, and restore it.
func AskHistory(bench *workbench.Workbench) {
	bench.Save()
	var items []ui.Item
	for _, name := range bench.Project.HistoryFiles() {
		f := historyFile{bench, name}
		item := ui.Item{Name: name, Detail: ui.Count(len(bench.Project.Versions(name)), "version"), Run: f.askVersion}
		if _, exists := f.now(); !exists && name != editor.UnsavedTextName {
			item.Detail += ", deleted"
		}
		items = append(items, item)
	}
	if items == nil {
		bench.Overlay.Tell("Local history",
			"Earlier versions of each file are kept here, outside the project, once it has changed. None has yet.")
		return
	}
	bench.Overlay.Pick(ui.Picker{Prompt: "Local history of which file?", Items: items})
}

// historyFile is a file in the local history: content, a table, a journal, or the unsaved text.
type historyFile struct {
	*workbench.Workbench
	name string
}

func (f historyFile) now() (text string, exists bool) {
	now := f.Project.Text(f.name)
	return now.Body, now.Exists
}

func (f historyFile) askVersion() {
	const maxPreviewBytes = 16 << 20 // so that the list opens at once
	var items []ui.Item
	newer, _ := f.now()
	read := 0
	for _, version := range f.Project.Versions(f.name) {
		item := ui.Item{Name: version.Time.Local().Format("Mon 2 Jan 2006, 15:04:05"), Detail: version.Why.String()}
		when := item.Name
		read += version.Size
		if read < maxPreviewBytes {
			older, _ := f.Project.ReadVersion(f.name, version) // a failure is reported if it is picked
			item.Hint = firstChange(older, newer)
			if f.name != editor.UnsavedTextName { // its entries are unrelated
				newer = older
			}
		}
		item.Run = func() { f.show(version, when) }
		items = append(items, item)
	}
	f.Overlay.Pick(ui.Picker{Prompt: "Which version of " + f.name + "?", Items: items})
}

// firstChange gives the first line in which a version differs from the next.
func firstChange(older, newer string) string {
	start, olderEnd, newerEnd := merge.Differing(older, newer)
	if newerEnd-start > olderEnd-start {
		older = newer
	}
	for line := range strings.Lines(older[strings.LastIndexByte(older[:start], '\n')+1:]) {
		line = strings.TrimSpace(line)
		if line != "" {
			return strings.ToValidUTF8(line[:min(len(line), 200)], "")
		}
	}
	return ""
}

func (f historyFile) show(version editor.Version, when string) {
	old, err := f.Project.ReadVersion(f.name, version)
	if err != nil {
		f.Overlay.Tell("That version cannot be read", ui.Sentence(err))
		return
	}
	now, _ := f.now()
	intro, act := "Lines with − go if you restore it, and lines with + come back. It can be undone.",
		ui.Primary("Restore", func() {
			f.Apply(f.Project.Restore(f.name, old))
			f.Save()
		})
	if f.name == editor.UnsavedTextName {
		intro, act = "No file could take this when you typed it.", ui.Primary("Copy", func() { f.Copy(old) })
	}
	showDiff(f.Workbench, f.name+", "+when, intro, now, old, ui.Button("Other versions", f.askVersion),
		closing(f.Workbench, act))
}
