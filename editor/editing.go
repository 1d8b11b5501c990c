package editor

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/store"
	"github.com/plotloom/plotloom/editor/undo"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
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
		if err := p.admits(files, c); err != nil {
			return state, content.Place{}, fmt.Errorf("cannot change %s: %w", c.Name, err)
		}
		if before, after := files.text(c.Name), textOf(c.After); before != after {
			changes, parsed[c.Name] = append(changes, undo.Change{Name: c.Name, Before: before, After: after}), c.After
		}
	}
	if len(changes) > 0 {
		p.history.Record(cmp.Or(change.Label, "Edit"), group, changes, files.text)
		state = p.apply(files, parsed)
	}
	return state, placeIn(state.Content, change.Focus), nil
}

// EditAndClose makes one edit, saves it and closes the project, as a command does. It gives the
// content as the edit left it. An edit that cannot be saved is dropped, and not left for the studio to finish later.
func (p *Project) EditAndClose(op edit.Op) (*content.Project, error) {
	state, _, err := p.Edit(op, "")
	if err != nil {
		return state.Content, errors.Join(err, p.Close())
	}
	if err := p.Save(); err != nil {
		_, _, _ = p.Undo()
		_ = p.Close() // it can only repeat why the save failed
		return state.Content, err
	}
	return state.Content, p.Close()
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

func (p *Project) admits(files fileSet, c edit.FileChange) error {
	f := files[c.Name]
	switch {
	case f.unreadable:
		return errors.New("it cannot be read")
	case c.Before == nil && f.present():
		return errors.New("there is a file of that name already")
	case textOf(c.Before) != f.text():
		return errors.New("it has changed since the edit was made")
	case p.at.file != "" && !content.IsLocale(c.Name) && (c.Name != p.at.file || c.After == nil):
		return errors.New("this project is one file; open its folder to add or delete files")
	case len(textOf(c.After).Body) > source.MaxBytes || c.After != nil && c.After.Text == "" && len(c.After.Faults) > 0:
		return errors.New("it would be past the limit of 64 MB")
	case f.present() || p.at.file != "":
		return nil
	case !fs.ValidPath(c.Name) || !filepath.IsLocal(c.Name) || !content.IsContent(c.Name) && !content.IsLocale(c.Name):
		return errors.New("a file must be inside the project, not hidden, and named *.yaml or *.yml")
	}
	for _, other := range files.names(file.present) {
		if strings.EqualFold(other, c.Name) {
			return fmt.Errorf("on Windows and macOS it would be the same file as %s", other)
		}
	}
	return nil
}

// apply puts new versions of files in memory, where nil deletes one. The caller holds p.editing.
func (p *Project) apply(older fileSet, parsed map[string]*source.File) State {
	newer := older.clone()
	var names []string
	for name, version := range parsed {
		f := older[name]
		if !f.present() && !f.onDisk() {
			if content.IsLocale(name) {
				f.mark = markUTF8 // without it, Excel misreads every accent
			}
			f = f.movedFrom(older, parsed, version)
		}
		newer[name], names = f.with(version), append(names, name)
	}
	if len(names) > 1 {
		newer.tieTogether(names)
	}
	state := p.Current().next(content.Link(newer.shown()), newer)
	state.UndoLabel, state.RedoLabel = p.history.Labels()
	p.set(newer, state)
	p.autosave.within(saveDelay)
	return state
}

// movedFrom gives a new file the encoding and mode of the one that the same edit deletes, if it has its text.
func (f file) movedFrom(older fileSet, parsed map[string]*source.File, version *source.File) file {
	for name, other := range parsed {
		if other == nil && older.text(name) == textOf(version) {
			f.mark, f.mode = older[name].mark, older[name].mode
		}
	}
	return f
}

// Undo takes back the last edit, and gives the place that changed. Where another program has since
// changed the same lines, it fails with a sentence that says so, and changes nothing.
func (p *Project) Undo() (State, content.Place, error) { return p.travel(p.history.Undo) }

// Redo is the reverse of Undo.
func (p *Project) Redo() (State, content.Place, error) { return p.travel(p.history.Redo) }

func (p *Project) travel(step func(undo.Files) ([]undo.Change, error)) (State, content.Place, error) {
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
	var place content.Place
	parsed := map[string]*source.File{}
	for _, c := range slices.Backward(changes) {
		if c.Before == c.After {
			continue
		}
		if parsed[c.Name] = parseText(c.Name, c.After); c.After.Exists {
			start, _, end := merge.Differing(c.Before.Body, c.After.Body)
			place = content.Place{File: parsed[c.Name], Start: start, End: end}
		}
	}
	return p.apply(files, parsed), place, nil
}

// Resolve ends a conflict with one side's version of the whole file. The other goes to the local history,
// and taking theirs is a step that can be undone.
func (p *Project) Resolve(name string, keepMine bool) (State, error) {
	p.disk.Lock()
	defer p.disk.Unlock()
	p.editing.Lock()
	defer p.editing.Unlock()
	files, state := p.snapshot()
	f := files[name]
	if p.closed {
		return state, errClosed
	} else if !f.conflict {
		return state, fmt.Errorf("%s has no conflict any more", name)
	}
	chosen := f.parsed
	if keepMine {
		p.keeper.note(name, f.seen, store.ConflictOther)
	} else {
		chosen = f.theirs
		p.keeper.note(name, f.mark.encode(f.text()), store.ConflictMine)
		p.history.Record("Take the other version of "+name, "", []undo.Change{{Name: name, Before: f.text(), After: textOf(chosen)}}, files.text)
	}
	f.base, f.conflict, f.theirs = textOf(f.theirs), false, nil
	files = files.clone()
	files[name] = f
	return p.apply(files, map[string]*source.File{name: chosen}), nil
}
