package replay

import (
	"context"
	"errors"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/transcript"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

func (w *Workspace) approve() {
	j, program := w.open, w.journals.program
	if w.live {
		w.bench.ShowMessage("Approving goes by the recorded answers. Turn off “Answer them live” first.")
		return
	} else if j.path == "" {
		w.saveToProject()
		return
	}
	w.withJournal(j, func(_ context.Context, file parsedJournal) (func(), error) {
		var recorder transcript.Recorder
		replay := session.NewReplay(program, file.journal)
		replay.OnOutput = recorder.Add
		replay.Run()
		if replay.Mismatch != nil {
			return nil, errors.New("only a journal that replays to its end can be approved. " + replay.Mismatch.Message)
		}
		approved, err := transcript.Approve(file.data, replay, recorder.Outputs)
		return func() {
			change := editor.JournalChange{Path: j.path, Before: file.data, After: approved}
			if err := w.bench.ChangeJournals("Approve "+j.name, change); err != nil {
				w.bench.ShowError(err)
				return
			}
			if j.file.Name == "" { // no watcher follows it
				w.OpenFile(j.path)
			}
			w.bench.ShowMessage("Approved " + j.name + ". " + workbench.UndoHint)
		}, err
	})
}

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
		if w.open == nil || w.open.file.Name == "" {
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
