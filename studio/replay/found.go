package replay

import "github.com/plotloom/plotloom/engine/session"

// Show shows a journal that is in no file, such as one that a search has found.
func (w *Workspace) Show(name string, journal *session.Journal) {
	r := newRecord(name, "", func() ([]byte, error) { return journal.Bytes(), nil })
	w.shelf.borrow(r)
	w.bringUp(r)
}
