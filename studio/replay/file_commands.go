package replay

import (
	"context"
	"errors"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/transcript"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/ui"
)

func (w *Workspace) approve() {
	j, program := w.open, w.journals.program
	if w.live {
		w.desk.Say("Approving goes by the recorded answers. Turn off “Answer them live” first.")
		return
	} else if j.path == "" {
		w.saveToProject()
		return
	}
	w.withJournal(j, func(_ context.Context, file parsedJournal) (func(), error) {
		var recorder transcript.Recorder
		replay := session.NewReplay(program, file.journal)
		replay.OnOutput = recorder.Add
		if replay.Run(); replay.Mismatch != nil {
			return nil, errors.New("only a journal that replays to its end can be approved. " + replay.Mismatch.Message)
		}
		approved, err := transcript.Approve(file.data, replay, recorder.Outputs)
		return func() {
			change := editor.JournalChange{Path: j.path, Before: file.data, After: approved}
			if err := w.desk.ChangeJournals("Approve "+j.name, change); err != nil {
				w.desk.Complain(err)
				return
			}
			if j.file.Name == "" { // no watcher follows it
				w.OpenFile(j.path)
			}
			w.desk.Say("Approved " + j.name + ". " + desk.UndoHint)
		}, err
	})
}

// fileCommands are in the Journal menu and in the sidebar's context menu.
func (w *Workspace) fileCommands() []ui.Command {
	return []ui.Command{{Menu: "Journal", Name: "Rename the journal…", Run: w.onProjectJournal(w.askRename), Apart: true}, {Menu: "Journal", Name: "Delete the journal", Run: w.onProjectJournal(w.delete)}}
}

// onProjectJournal gives an action on the open journal, if that is one of the project's. It need not parse.
func (w *Workspace) onProjectJournal(run func(j *journalEntry, data []byte)) func() {
	return func() {
		if w.activate(); w.open == nil || w.open.file.Name == "" {
			w.desk.Say("Select one of the project's journals first.")
		} else if data, err := editor.ReadJournal(w.open.path); err != nil {
			w.desk.Complain(err)
		} else {
			run(w.open, data)
		}
	}
}

func (w *Workspace) askRename(j *journalEntry, data []byte) {
	w.desk.AskName("Rename the journal", "A slash puts it in a folder.", j.name, "Rename", func(name string) error {
		path, err := w.desk.JournalPath(name)
		if err != nil || path == j.path {
			return err
		}
		err = w.desk.ChangeJournals("Rename "+j.name, editor.JournalChange{Path: path, After: data}, editor.JournalChange{Path: j.path, Before: data})
		if err == nil {
			w.OpenFile(path)
		}
		return err
	})
}

func (w *Workspace) delete(j *journalEntry, data []byte) {
	if err := w.desk.ChangeJournals("Delete "+j.name, editor.JournalChange{Path: j.path, Before: data}); err != nil {
		w.desk.Complain(err)
	} else {
		w.desk.Say("Deleted " + j.name + ". " + desk.UndoHint)
	}
}
