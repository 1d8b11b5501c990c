package versions

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/plotloom/plotloom/studio/ui"
)

// isAtRisk reports whether some work would be lost if the program ended now.
func (t *Trouble) isAtRisk() bool {
	state := t.desk.State
	return state.LogError != nil || state.HistoryError != nil && t.desk.HasRefused()
}

// unsavedText gives all the work that is in no file: edits as a diff, and then text that was refused.
func (t *Trouble) unsavedText() string { return t.desk.Project.UnsavedDiff() + t.desk.RefusedText() }

func (t *Trouble) isCopied() bool { return t.copiedTo != "" && t.copied == t.unsavedText() }

// unsavedWorkMessage tells the user where the unsaved work is.
func (t *Trouble) unsavedWorkMessage() string {
	switch {
	case t.isCopied():
		return "Your unsaved work is in the copy at " + t.copiedTo + "."
	case t.isAtRisk():
		return "Your unsaved work is only in this window, since the local history cannot be written. If the window closes, it is lost."
	case t.desk.State.Unsaved:
		return "Your edits are kept outside the project, and come back when you open it again."
	}
	return "Some text that you typed was refused, and is marked “Not saved”. The local history has it."
}

func (t *Trouble) rescueButtons() []ui.Span {
	return []ui.Span{
		ui.Button("Save a copy…", t.AskCopy),
		ui.Button("Copy the edits", func() {
			t.desk.Flush()
			t.desk.Copy(t.unsavedText())
			t.desk.Say("Your unsaved edits are on the clipboard. Paste them somewhere before you quit.")
		}),
	}
}

// AskCopy offers to write the project, with all unsaved work, into another folder.
func (t *Trouble) AskCopy() {
	d := t.desk
	home, _ := os.UserHomeDir() // with none, the path is relative
	folder := ui.NewPathField(filepath.Join(home, d.Project.Name()+" copy"))
	d.Overlay.Ask(ui.Form{
		Title: "Save a copy", Confirm: "Save the copy", Inputs: []ui.Input{folder.Folder(d.Overlay, "A new or empty folder")},
		Intro: "The copy is the whole project, with your unsaved edits. If the disk is full, pick a folder on another one.",
		Submit: func() error {
			if folder.Path() == "" {
				return errors.New("type or paste a path first")
			}
			d.Flush()
			if err := d.Project.SaveCopy(folder.Path(), d.RefusedText()); err != nil {
				return err
			}
			t.copiedTo, t.copied = folder.Path(), t.unsavedText()
			d.FilesChanged.Send()
			d.Say("Saved a copy in " + folder.Path() + ".")
			return nil
		},
	})
}

// BeforeLeaving saves, and then runs leave. If some work cannot be saved it asks first, and the default is to stay.
// verb starts the label of the button that leaves, as in "Quit".
func (t *Trouble) BeforeLeaving(verb string, leave func()) {
	d := t.desk
	d.Flush()
	d.KeepRefused()
	err := d.TrySave()
	if err == nil && !d.HasRefused() {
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
	d.Overlay.Ask(ui.Form{
		Title: "Not all of your edits are saved", Intro: intro, Dismiss: "Keep working", Width: 680,
		Others: append(t.rescueButtons(), closing(d, ui.Button(label, leave).In(ui.Red))),
	})
}
