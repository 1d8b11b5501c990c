package workbench

import (
	"errors"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// Edit is something to do to the project.
type Edit struct {
	Op edit.Op
	// Group joins edits in a row into one step to undo.
	Group string
	// Done, if set, runs once the edit is made, before the views hear of it.
	Done func(content.Place)
	// Failed, if set, runs if the edit is refused, in place of the message.
	Failed func(error)
}

// Try makes an edit, and gives the reason if it is refused.
func (bench *Workbench) Try(e Edit) error {
	bench.Flush()
	state, place, err := bench.Project.Edit(e.Op, e.Group)
	return bench.edited(e, state, place, err)
}

func (bench *Workbench) edited(e Edit, state editor.State, place content.Place, err error) error {
	if err == nil {
		if bench.showsUndoMessage {
			bench.showsUndoMessage = false
			bench.ShowMessage("")
		}
		bench.update(state, func() {
			if e.Done != nil {
				e.Done(place)
			}
		})
	}
	return err
}

// Make makes an edit, and reports whether it was made. If not, it tells the user why.
func (bench *Workbench) Make(e Edit) bool {
	err := bench.Try(e)
	bench.report(e, err)
	return err == nil
}

// Apply is [Workbench.Make] for a bare operation.
func (bench *Workbench) Apply(op edit.Op) bool { return bench.Make(Edit{Op: op}) }

// ApplyAndShow makes an edit, and shows what it has made.
func (bench *Workbench) ApplyAndShow(op edit.Op) {
	var made content.Place
	if bench.Make(Edit{Op: op, Done: func(place content.Place) { made = place }}) {
		bench.ShowEdit(made)
	}
}

func (bench *Workbench) report(e Edit, err error) {
	switch alias, inAlias := errors.AsType[*edit.ErrInAlias](err); {
	case err == nil:
	case inAlias:
		e.Op = alias.Op
		bench.askToExpand(e, err)
	case e.Failed != nil:
		bench.refuse(e, err)
	default:
		bench.ShowError(err)
	}
}

// refuse hands a refusal to the field that the edit came from.
func (bench *Workbench) refuse(e Edit, why error) {
	e.Failed(why)
	bench.keepRefusedSoon()
	bench.StatusChanged.Send()
}

// askToExpand offers an edit that expands an alias.
// Declining it is a refusal, so that typed text does not pass for saved.
func (bench *Workbench) askToExpand(e Edit, why error) {
	bench.Overlay.Ask(ui.Form{
		Title: "Expand the alias?", Intro: ui.Sentence(why), Confirm: "Expand it, and edit",
		Submit: func() error {
			why = bench.Try(e)
			return why
		},
		OnClose: func() {
			if why != nil && e.Failed != nil {
				bench.refuse(e, why)
			}
		},
	})
}

// UndoHint ends the message of something that was done without asking.
var UndoHint = ui.With(ui.Ctrl, "Z").String() + " takes that back."

// Undo takes back the last edit, and shows where it was.
func (bench *Workbench) Undo() {
	bench.Flush()
	if buffer, is := bench.lastInput.(BufferedInput); is && bench.Discard(buffer) {
		return
	}
	bench.undoOrRedo("Undone: "+bench.State.UndoLabel, bench.Project.Undo)
}

// Redo makes the last undone edit again.
func (bench *Workbench) Redo() {
	bench.Flush()
	bench.undoOrRedo("Redone: "+bench.State.RedoLabel, bench.Project.Redo)
}

// undoOrRedo takes a step through the history, says what it was, and shows what it changed.
func (bench *Workbench) undoOrRedo(what string, step func() (editor.State, content.Place, error)) {
	before := bench.State
	state, place, err := step()
	if err != nil {
		bench.ShowError(err)
		return
	}
	bench.Undone = true
	bench.update(state, nil)
	bench.Undone = false
	bench.ShowUndone(before, place)
	bench.ShowMessage(what + ".")
	bench.showsUndoMessage = true
}

// Save writes every edit at once. A failure shows until it is mended.
func (bench *Workbench) Save() { _ = bench.TrySave() }

// TrySave is [Workbench.Save], and gives the reason if some edit is not in its file.
func (bench *Workbench) TrySave() error {
	bench.Flush()
	err := bench.Project.Save()
	bench.update(bench.Project.Current(), nil)
	return err
}

// Resolve ends a conflict with a pick for each of its hunks.
func (bench *Workbench) Resolve(c editor.Conflict, picks []merge.Pick) error {
	bench.Flush()
	state, err := bench.Project.Resolve(c, picks)
	return bench.edited(Edit{}, state, content.Place{}, err)
}

// FixesOf gives the evident fixes of a problem.
func (bench *Workbench) FixesOf(problem content.Problem) []edit.Fix {
	if bench.fixes == nil {
		bench.fixes = map[content.Problem][]edit.Fix{}
	}
	fixes, known := bench.fixes[problem]
	if !known {
		fixes = edit.Fixes(bench.Content(), problem)
		bench.fixes[problem] = fixes
	}
	return fixes
}
