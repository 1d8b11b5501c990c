// Package edit turns what a writer does into splices of a project's text. It
// touches no disk: an [Op] looks at a project and gives a [Change].
//
// Every change is checked. The new text is parsed once, and the change is refused
// unless the tree that comes back is the one that was meant. All other bytes stay as they were.
package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
)

// Splice replaces a range of bytes with Text.
type Splice struct {
	Start, End int
	Text       string
}

// FileChange is what a change does to one file.
type FileChange struct {
	Name string
	// Before is nil for a file that is created, and After for one that is deleted.
	Before, After *source.File
	// Splices are sorted, do not overlap, and count in Before.Text.
	Splices []Splice
}

// Change is one step of the undo history. With no Files, there is nothing to do.
type Change struct {
	Label string // as in "Add a line"
	Files []FileChange
	// Focus is what was made, changed or moved, in an After file.
	Focus content.Place
}

// Op works out a change to a project. Its error is a sentence for a writer.
type Op func(*content.Project) (Change, error)

// Applied gives the files as they are after the change, in path order.
func (c Change) Applied(files []*source.File) []*source.File {
	changed := make(map[string]bool, len(c.Files))
	var after []*source.File
	for _, file := range c.Files {
		if changed[file.Name] = true; file.After != nil {
			after = append(after, file.After)
		}
	}
	for _, file := range files {
		if !changed[file.Name] {
			after = append(after, file)
		}
	}
	slices.SortFunc(after, func(a, b *source.File) int { return cmp.Compare(a.Name, b.Name) })
	return after
}

func spliced(text string, splices []Splice) string {
	var out strings.Builder
	out.Grow(len(text))
	copied := 0
	for _, s := range splices {
		out.WriteString(text[copied:s.Start])
		out.WriteString(s.Text)
		copied = s.End
	}
	out.WriteString(text[copied:])
	return out.String()
}
