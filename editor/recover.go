package editor

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/store"
	"github.com/plotloom/plotloom/engine/content"
)

// litterAge is the age at which a draft that no log names is taken to belong to no running program.
const litterAge = 10 * time.Second

// finishInterruptedSave keeps a reader from seeing half of an edit across several files.
func finishInterruptedSave(at location) {
	leftovers := store.For(at.path()).Leftovers()
	for _, left := range leftovers {
		left.Release()
	}
	if slices.ContainsFunc(leftovers, store.Leftover.Interrupted) {
		if p, err := Open(at.path()); err == nil {
			_ = p.Close() // what cannot be saved stays in the log, for the studio to show
		}
	}
}

// recoverEdits takes up the edits that earlier runs did not get into the files. They become unsaved edits again,
// so they are merged with what has happened since, or are in conflict with it, like any others.
func (p *Project) recoverEdits() {
	leftovers := p.store.Leftovers()
	notice := p.adopt(leftovers)
	if len(leftovers) > 0 {
		err := p.Save()
		p.disk.Lock()
		defer p.disk.Unlock()
		for _, left := range leftovers {
			if err == nil || p.logErr == nil {
				_ = left.Remove() // if it stays, its edits are found to be made already
			}
			left.Release()
		}
	}
	p.editing.Lock()
	defer p.editing.Unlock()
	files, state := p.snapshot()
	p.sweep(files)
	if notice != "" && state.Unsaved {
		state.Notice = "Your unsaved edits to " + notice + " are back, but are not saved yet."
	} else if notice != "" {
		state.Notice = "The last save of " + notice + " was cut short, and is now finished."
	}
	p.set(files, state)
}

// adopt puts the edits in memory, and gives the names of their files.
func (p *Project) adopt(leftovers []store.Leftover) string {
	p.disk.Lock()
	defer p.disk.Unlock()
	p.editing.Lock()
	defer p.editing.Unlock()
	older, state := p.snapshot()
	files := older.clone()
	var names []string
	for _, left := range leftovers {
		for _, e := range left.Edits {
			saved := e.Saved || swapped(e, files[e.Name])
			p.clearDrafts(e)
			if !saved && fs.ValidPath(e.Name) {
				files[e.Name], names = p.adoptEdit(files[e.Name], e), append(names, e.Name)
			}
		}
		if left.Interrupted() {
			files.tieTogether(names)
		}
	}
	if len(names) > 0 {
		p.noteLosses(older, files)
		p.set(files, state.next(content.Link(files.shown()), files))
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}

// swapped tells a save that was killed before it could note its success: the old bytes have left the file for the draft.
func swapped(e store.Edit, f file) bool {
	old := mark(e.Mark).encode(e.Base)
	return e.Draft != "" && old.Body != "" && f.seen != old && readPath(e.Draft).is(old)
}

func (p *Project) adoptEdit(f file, e store.Edit) file {
	if f.unsaved() { // two runs left edits to one file, and the later run's are in place
		p.keeper.note(e.Name, mark(e.Mark).encode(e.Mine), store.ConflictMine)
		return f
	}
	theirs := f.parsed
	if !f.seen.Exists {
		theirs, f.unreadable, f.mark, f.mode = nil, false, mark(e.Mark), e.Mode
	}
	f.base = e.Base
	return f.with(parseText(e.Name, e.Mine)).meet(theirs)
}

// clearDrafts removes what a save left beside a file. If that is neither the old version nor a start of
// the new one, it is another program's work, which the save had displaced and was about to put back.
func (p *Project) clearDrafts(e store.Edit) {
	if !draftName.MatchString(filepath.Base(e.Draft)) {
		return
	}
	for _, draft := range []string{e.Draft, e.Draft + "~"} {
		data, m := string(readPath(draft).data), mark(e.Mark)
		if data != m.encode(e.Base).Body && !strings.HasPrefix(m.encode(e.Mine).Body, data) {
			p.keeper.note(e.Name, merge.Of(data), store.Displaced)
			p.keeper.flush()
		}
		_ = os.Remove(draft) // most were never made, or are gone
	}
}

// sweep removes the drafts that a killed program had no log for: those of layout files, or all if it had no home folder.
func (p *Project) sweep(files fileSet) {
	folders := map[string]bool{p.at.dir: true}
	for name := range files {
		folders[filepath.Dir(p.at.join(name))] = true
	}
	for folder := range folders {
		entries, _ := os.ReadDir(folder) // litter that cannot be listed cannot be removed
		for _, entry := range entries {
			if !draftName.MatchString(entry.Name()) {
				continue
			}
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > litterAge {
				_ = os.Remove(filepath.Join(folder, entry.Name()))
			}
		}
	}
}
