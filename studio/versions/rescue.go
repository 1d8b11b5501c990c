package versions

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/plotloom/plotloom/studio/ui"
)

// isAtRisk reports whether some work would be lost if the program ended now.
func (t *SaveProblems) isAtRisk() bool {
	state := t.bench.State
	return state.LogError != nil || state.HistoryError != nil && t.bench.HasRefused()
}

// unsavedText gives all the work that is in no file: edits as a diff, and then text that was refused.
func (t *SaveProblems) unsavedText() string {
	return t.bench.Project.UnsavedDiff() + t.bench.RefusedText()
}

func (t *SaveProblems) isCopied() bool { return t.backupDir != "" && t.backedUpWork == t.unsavedText() }

// unsavedWorkMessage tells the user where the unsaved work is.
func (t *SaveProblems) unsavedWorkMessage() string {
	switch {
	case t.isCopied():
		return "Your unsaved work is in the copy at " + t.backupDir + "."
	case t.isAtRisk():
		return "Your unsaved work is only in this window, since the local history cannot be written. " +
			"If the window closes, it is lost."
	case t.bench.State.Unsaved:
		return "Your edits are kept outside the project, and come back when you open it again."
	}
	return "Some text that you typed was refused, and is marked “Not saved”. The local history has it."
}

func (t *SaveProblems) rescueButtons() []ui.Span {
	return []ui.Span{
		ui.Button("Save a copy…", t.AskCopy),
		ui.Button("Copy the edits", func() {
			t.bench.Flush()
			t.bench.Copy(t.unsavedText())
			t.bench.ShowMessage("Your unsaved edits are on the clipboard. Paste them somewhere before you quit.")
		}),
	}
}

// AskCopy offers to write the project, with all unsaved work, into another folder.
func (t *SaveProblems) AskCopy() {
	bench := t.bench
	home, _ := os.UserHomeDir() // with none, the path is relative
	folder := ui.NewPathField(filepath.Join(home, bench.Project.Name()+" copy"))
	bench.Overlay.Ask(ui.Form{
		Title: "Save a copy", Confirm: "Save the copy",
		Inputs: []ui.Input{folder.Folder(bench.Overlay, "A new or empty folder")},
		Intro: "The copy is the whole project, with your unsaved edits. " +
			"If the disk is full, pick a folder on another one.",
		Submit: func() error {
			if folder.Path() == "" {
				return errors.New("type or paste a path first")
			}
			bench.Flush()
			if err := bench.Project.SaveCopy(folder.Path(), bench.RefusedText()); err != nil {
				return err
			}
			t.backupDir, t.backedUpWork = folder.Path(), t.unsavedText()
			bench.FilesChanged.Send()
			bench.ShowMessage("Saved a copy in " + folder.Path() + ".")
			return nil
		},
	})
}

// BeforeLeaving saves, and then runs leave. If some work cannot be saved it asks first, and the default is to stay.
// verb starts the label of the button that leaves, as in "Quit".
func (t *SaveProblems) BeforeLeaving(verb string, leave func()) {
	bench := t.bench
	bench.Flush()
	bench.KeepRefused()
	err := bench.TrySave()
	if err == nil && !bench.HasRefused() {
		leave()
		return
	}
	intro, label := t.unsavedWorkMessage(), verb+" anyway"
	if err != nil {
		intro = ui.Sentence(err) + " " + intro
	}
	if t.isAtRisk() && !t.isCopied() {
		label = verb + " and lose it"
	}
	bench.Overlay.Ask(ui.Form{
		Title: "Not all of your edits are saved", Intro: intro, Dismiss: "Keep working", Width: 680,
		Others: append(t.rescueButtons(), closing(bench, ui.Button(label, leave).WithColor(ui.Red))),
	})
}
