package edit

import "github.com/plotloom/plotloom/internal/content"

// RememberRename adds to “renamed” a name that was changed by hand.
func RememberRename(old content.Name, name string) Op {
	return newOp("Add “"+old.Text+"” to “renamed”", func(wc *workingCopy) error {
		return wc.recordRename(old, name, true)
	})
}
