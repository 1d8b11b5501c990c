package editor

import (
	"os"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// IsLayout reports whether a file is named as a layout, which holds the places of cards.
func IsLayout(name string) bool { return strings.HasSuffix(name, layoutSuffix) }

// SetPins gives the edit that replaces the layout file, or removes it if text is empty.
func (s State) SetPins(label string, text []byte) edit.Op {
	if len(text) == 0 {
		text = nil
	}
	change := edit.FileChange{Name: s.layoutName, Before: s.layout, After: rawFile(s.layoutName, text)}
	return func(*content.Project) (edit.Change, error) {
		if merge.IsMarked(textOf(change.Before).Body) {
			return edit.Change{}, edit.InConflict{File: change.Name}
		}
		return edit.Change{Label: label, Files: []edit.FileChange{change}}, nil
	}
}

// WithPins gives an edit that also replaces the layout file, as one step. For nil it leaves that alone.
func (s State) WithPins(op edit.Op, text []byte) edit.Op {
	if text == nil {
		return op
	}
	return edit.Then("", op, s.SetPins("", text))
}

// LoadPins reads the layout file of a project, once. Its only problem is a merge conflict,
// since any other line that is not understood is passed over.
func LoadPins(path string) (text []byte, problems []content.Problem) {
	at, err := locate(path)
	if err != nil {
		return nil, nil
	}
	name := at.layoutName()
	text = read(os.DirFS(at.dir), name).data
	if merge.IsMarked(string(text)) {
		problems = loader.Link([]*source.File{parse.File(name, text)}).Problems
	}
	return text, problems
}
