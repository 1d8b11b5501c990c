package editor

import (
	"fmt"

	"github.com/plotloom/plotloom/editor/store"
	"github.com/plotloom/plotloom/editor/undo"
	"github.com/plotloom/plotloom/engine/content/source"
)

// Conflict is a file whose unsaved edits cannot be merged with what another program did to it.
// Mine is in the Content, and Theirs is on disk. The text of a side that deleted the file is empty.
type Conflict struct {
	Name, Mine, Theirs         string
	MineDeleted, TheirsDeleted bool
}

func (s fileSet) conflicts() []Conflict {
	var conflicts []Conflict
	for _, name := range s.names(file.inConflict) {
		mine, theirs := s.text(name), textOf(s[name].theirs)
		conflicts = append(conflicts, Conflict{name, mine.Body, theirs.Body, !mine.Exists, !theirs.Exists})
	}
	return conflicts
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
