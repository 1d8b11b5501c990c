package desk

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
func (d *Desk) Try(e Edit) error {
	d.Flush()
	state, place, err := d.Project.Edit(e.Op, e.Group)
	return d.edited(e, state, place, err)
}

func (d *Desk) edited(e Edit, state editor.State, place content.Place, err error) error {
	if err == nil {
		if d.tellsOfUndo {
			d.tellsOfUndo = false
			d.Say("")
		}
		d.update(state, func() {
			if e.Done != nil {
				e.Done(place)
			}
		})
	}
	return err
}

// Make makes an edit, and reports whether it was made. If not, it tells the user why.
func (d *Desk) Make(e Edit) bool {
	err := d.Try(e)
	d.report(e, err)
	return err == nil
}

// Apply is [Desk.Make] for a bare operation.
func (d *Desk) Apply(op edit.Op) bool { return d.Make(Edit{Op: op}) }

// ApplyAndShow makes an edit, and shows what it has made.
func (d *Desk) ApplyAndShow(op edit.Op) {
	var made content.Place
	if d.Make(Edit{Op: op, Done: func(place content.Place) { made = place }}) {
		d.ShowEdit(made)
	}
}

func (d *Desk) report(e Edit, err error) {
	switch alias, inAlias := errors.AsType[*edit.ErrInAlias](err); {
	case err == nil:
	case inAlias:
		e.Op = alias.Op
		d.askToExpand(e, err)
	case e.Failed != nil:
		d.refuse(e, err)
	default:
		d.Complain(err)
	}
}

// refuse hands a refusal to the field that the edit came from.
func (d *Desk) refuse(e Edit, why error) {
	e.Failed(why)
	d.keepRefusedSoon()
	d.StatusChanged.Send()
}

// askToExpand offers an edit that expands an alias. Declining it is a refusal, so that typed text does not pass for saved.
func (d *Desk) askToExpand(e Edit, why error) {
	d.Overlay.Ask(ui.Form{
		Title: "Expand the alias?", Intro: ui.Sentence(why), Confirm: "Expand it, and edit",
		Submit: func() error {
			why = d.Try(e)
			return why
		},
		OnClose: func() {
			if why != nil && e.Failed != nil {
				d.refuse(e, why)
			}
		},
	})
}

// UndoHint ends the message of something that was done without asking.
var UndoHint = ui.With(ui.Ctrl, "Z").String() + " takes that back."

// Undo takes back the last edit, and shows where it was.
func (d *Desk) Undo() {
	d.Flush()
	if holder, is := d.last.(Holder); is && d.Discard(holder) {
		return
	}
	d.travel("Undone: "+d.State.UndoLabel, d.Project.Undo)
}

// Redo makes the last undone edit again.
func (d *Desk) Redo() {
	d.Flush()
	d.travel("Redone: "+d.State.RedoLabel, d.Project.Redo)
}

// travel takes a step through the history, says what it was, and shows what it changed.
func (d *Desk) travel(what string, step func() (editor.State, content.Place, error)) {
	before := d.State
	state, place, err := step()
	if err != nil {
		d.Complain(err)
		return
	}
	d.Undone = true
	d.update(state, nil)
	d.Undone = false
	if place.File != nil && editor.IsJournal(place.File.Name) {
		d.Save() // the views read journals from the disk
	}
	d.ShowUndone(before, place)
	d.Say(what + ".")
	d.tellsOfUndo = true
}

// Save writes every edit at once. A failure shows until it is mended.
func (d *Desk) Save() { _ = d.TrySave() }

// TrySave is [Desk.Save], and gives the reason if some edit is not in its file.
func (d *Desk) TrySave() error {
	d.Flush()
	err := d.Project.Save()
	d.update(d.Project.Current(), nil)
	return err
}

// Resolve ends a conflict with a pick for each of its hunks.
func (d *Desk) Resolve(c editor.Conflict, picks []merge.Pick) error {
	d.Flush()
	state, err := d.Project.Resolve(c, picks)
	return d.edited(Edit{}, state, content.Place{}, err)
}

// FixesOf gives the evident fixes of a problem.
func (d *Desk) FixesOf(problem content.Problem) []edit.Fix {
	if d.fixes == nil {
		d.fixes = map[content.Problem][]edit.Fix{}
	}
	fixes, known := d.fixes[problem]
	if !known {
		fixes = edit.Fixes(d.Content(), problem)
		d.fixes[problem] = fixes
	}
	return fixes
}
