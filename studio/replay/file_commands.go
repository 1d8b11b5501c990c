package replay

import (
	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// fileCommands are in the Journal menu and in the sidebar's context menu.
func (w *Workspace) fileCommands() []ui.Command {
	return []ui.Command{
		{Menu: "Journal", Name: "Rename the journal…", Run: w.onProjectJournal(w.askRename), Separator: true},
		{Menu: "Journal", Name: "Delete the journal", Run: w.onProjectJournal(w.delete)},
	}
}

// onProjectJournal gives an action on the open journal, if that is one of the project's. It need not parse.
func (w *Workspace) onProjectJournal(run func(j *journalEntry, data []byte)) func() {
	return func() {
		w.activate()
		if w.open == nil || !w.open.isOwn() {
			w.bench.ShowMessage("Select one of the project's journals first.")
		} else if data, err := editor.ReadJournal(w.open.path); err != nil {
			w.bench.ShowError(err)
		} else {
			run(w.open, data)
		}
	}
}

func (w *Workspace) askRename(j *journalEntry, data []byte) {
	w.bench.AskName("Rename the journal", "A slash puts it in a folder.", j.name, "Rename", func(name string) error {
		path, err := w.bench.JournalPath(name)
		if err != nil || path == j.path {
			return err
		}
		err = w.bench.ChangeJournals("Rename "+j.name, editor.JournalChange{Path: path, After: data},
			editor.JournalChange{Path: j.path, Before: data})
		if err == nil {
			w.OpenFile(path)
		}
		return err
	})
}

func (w *Workspace) delete(j *journalEntry, data []byte) {
	if err := w.bench.ChangeJournals("Delete "+j.name, editor.JournalChange{Path: j.path, Before: data}); err != nil {
		w.bench.ShowError(err)
	} else {
		w.bench.ShowMessage("Deleted " + j.name + ". " + workbench.UndoHint)
	}
}
