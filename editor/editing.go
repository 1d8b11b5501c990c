package editor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/undo"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

var errClosed = errors.New("the project is closed")

// Edit runs op on the newest content, and gives the new state and the place to show. It does not call onChange or
// wait for the disk: the save follows by itself. Edits in a row with the same group, unless that is empty, are
// one step to undo. If it fails, nothing has changed. The op may call Current, but must not edit or save.
func (p *Project) Edit(op edit.Op, group string) (State, content.Place, error) {
	p.editing.Lock()
	defer p.editing.Unlock()
	files, state := p.snapshot()
	if p.closed {
		return state, content.Place{}, errClosed
	}
	change, err := op(state.Content)
	if err != nil {
		return state, content.Place{}, err
	}
	var changes []undo.Change
	parsed := map[string]*source.File{}
	for _, c := range change.Files {
		if err := p.validateChange(files, c); err != nil {
			return state, content.Place{}, fmt.Errorf("cannot change %s: %w", c.Name, err)
		}
		if c.Before != nil && c.Before.FirstSides {
			c.After, err = applyAmongMarkers(c)
			if err != nil {
				return state, content.Place{}, err
			}
		}
		if before, after := files.text(c.Name), textOf(c.After); before != after {
			changes = append(changes, undo.Change{Name: c.Name, Before: before, After: after})
			parsed[c.Name] = c.After
		}
	}
	if len(changes) > 0 {
		p.undoHistory.Record(cmp.Or(change.Label, "Edit"), group, changes, files.text)
		state = p.apply(files, parsed)
	}
	return state, placeIn(state.Content, change.Focus), nil
}

// placeIn points a place at the content's own copy of its file, which is another if the edit left that file as it was.
func placeIn(linked *content.Project, place content.Place) content.Place {
	if place.File != nil {
		if own := linked.File(place.File.Name); own != nil && own.Text == place.File.Text {
			place.File = own
		}
	}
	return place
}

// apply puts new versions of files in memory, where nil deletes one. The caller holds p.editing.
func (p *Project) apply(older fileSet, parsed map[string]*source.File) State {
	newer := older.clone()
	var names []string
	for name, version := range parsed {
		f := older[name]
		if !f.present() && !f.onDisk() {
			if content.IsLocale(name) {
				f.bom = bomUTF8 // without it, Excel misreads every accent
			}
			f = f.inheritFromMoved(older, parsed, version)
		}
		newer[name], names = f.withParsed(version), append(names, name)
	}
	if len(names) > 1 {
		newer.saveTogether(names)
	}
	state := p.Current()
	state = state.next(newer.link(older, state.Content), newer)
	state.UndoLabel, state.RedoLabel = p.undoHistory.Labels()
	p.set(newer, state)
	p.autosave.runWithin(saveDelay)
	return state
}

// inheritFromMoved gives a new file the encoding and mode of the one that the same edit deletes, if it has its text.
func (f file) inheritFromMoved(older fileSet, parsed map[string]*source.File, version *source.File) file {
	for name, other := range parsed {
		if other == nil && older.text(name) == textOf(version) {
			f.bom, f.mode = older[name].bom, older[name].mode
		}
	}
	return f
}

// Undo takes back the last edit, and gives the place that changed, which may be in the layout or a journal.
// Where another program has since
// changed the same lines, it fails with a sentence that says so, and changes nothing.
func (p *Project) Undo() (State, content.Place, error) { return p.undoOrRedo(p.undoHistory.Undo) }

// Redo is the reverse of Undo.
func (p *Project) Redo() (State, content.Place, error) { return p.undoOrRedo(p.undoHistory.Redo) }

func (p *Project) undoOrRedo(step func(undo.Files) ([]undo.Change, error)) (State, content.Place, error) {
	p.editing.Lock()
	defer p.editing.Unlock()
	files, state := p.snapshot()
	if p.closed {
		return state, content.Place{}, errClosed
	}
	changes, err := step(func(name string) merge.Text {
		if files[name].unreadable {
			return merge.Text{}
		}
		return files.text(name)
	})
	if err != nil {
		return state, content.Place{}, err
	}
	parsed := map[string]*source.File{}
	var changed []string
	for _, c := range changes {
		if c.Before != c.After {
			parsed[c.Name] = parseText(c.Name, c.After)
			changed = append(changed, c.Name)
		}
	}
	state = p.apply(files, parsed)
	newer, _ := p.snapshot()
	if i := slices.IndexFunc(changed, func(name string) bool { return newer[name].present() }); i >= 0 {
		return state, placeIn(state.Content, changedPlace(files[changed[i]], newer[changed[i]])), nil
	}
	return state, content.Place{}, nil
}

// changedPlace gives the range of a file that holds every difference from its older self.
func changedPlace(older, newer file) content.Place {
	before, after := older.text().Body, newer.parsed
	if older.firstSides && newer.firstSides { // the views count in the stand-ins
		before, after = older.lastGood.Text, newer.lastGood
	}
	start, _, end := merge.Differing(before, after.Text)
	return content.Place{File: after, Start: start, End: end}
}
