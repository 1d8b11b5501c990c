package editor

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/store"
)

// staleTempAge is the age at which a temporary file that no log names is taken to belong to no running program.
const staleTempAge = 10 * time.Second

// Unfinished names the files of a save that a killed program left half done. It changes nothing.
func Unfinished(path string) (names []string) {
	at, err := locate(path)
	if err != nil {
		return nil
	}
	for _, left := range store.For(at.path()).Leftovers() {
		if done := at.alreadySaved(left); left.Interrupted() && len(done) > 0 && len(done) < len(left.Edits) {
			for _, e := range left.Edits {
				names = append(names, e.Name)
			}
		}
		left.Release()
	}
	return names
}

// alreadySaved gives the edits of a log whose files hold exactly their result.
func (l location) alreadySaved(left store.Leftover) []store.Edit {
	return slices.DeleteFunc(slices.Clone(left.Edits), func(e store.Edit) bool {
		if !e.Mine.Exists && !e.Saved && readPath(e.Draft).missing() {
			return true // something else has deleted it
		}
		return !readPath(l.join(e.Name)).equals(byteOrderMark(e.Mark).encode(e.Mine))
	})
}

// editsToRestore gives the edits that a log calls for. A window's are the user's work, so they are finished. A
// command's are taken back unless all were made, and only in the files that are still as it left them: this may be
// another branch.
func (p *Project) editsToRestore(left store.Leftover, files fileSet) (edits []store.Edit) {
	if !left.ByCommand() {
		return slices.DeleteFunc(slices.Clone(left.Edits), func(e store.Edit) bool {
			return e.Saved || wasSwapped(e, files[e.Name])
		})
	}
	done := p.location.alreadySaved(left)
	if len(done) == len(left.Edits) {
		return nil
	}
	for _, e := range done {
		e.Base, e.Mine = e.Mine, e.Base
		edits = append(edits, e)
	}
	return edits
}

// recoverEdits takes up the edits that earlier runs did not get into the files. They become unsaved edits again,
// so they are merged with what has happened since, or are in conflict with it, like any others.
func (p *Project) recoverEdits(leftovers []store.Leftover) {
	p.trackJournals(journalsIn(leftovers))
	finished, reverted := p.restoreEdits(leftovers)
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
	p.removeStaleTempFiles(files)
	switch {
	case finished != "" && state.Unsaved:
		state.Notice = "Your unsaved edits to " + finished + " are back, but are not saved yet."
	case finished != "":
		state.Notice = "Your edits to " + finished +
			" had not been saved when the studio last ended. They are saved now."
	case reverted != "" && state.Unsaved:
		state.Notice = "A command was killed half way, and its changes to " + reverted + " could not be taken back yet."
	case reverted != "":
		state.Notice = "A command was killed half way. Its changes to " + reverted + " are now taken back."
	}
	p.set(files, state)
}

func journalsIn(leftovers []store.Leftover) (names []string) {
	for _, left := range leftovers {
		for _, e := range left.Edits {
			if IsJournal(e.Name) {
				names = append(names, e.Name)
			}
		}
	}
	return names
}

// restoreEdits puts the edits in memory. It lists the files of a window's edits, and those that a command had changed.
func (p *Project) restoreEdits(leftovers []store.Leftover) (finished, reverted string) {
	p.disk.Lock()
	defer p.disk.Unlock()
	p.editing.Lock()
	defer p.editing.Unlock()
	older, state := p.snapshot()
	files := older.clone()
	byCommand := map[bool][]string{}
	for _, left := range leftovers {
		var names []string
		for _, e := range p.editsToRestore(left, files) {
			if fs.ValidPath(e.Name) || IsJournal(e.Name) {
				files[e.Name] = p.restoreEdit(files[e.Name], e)
				names = append(names, e.Name)
			}
		}
		for _, e := range left.Edits {
			p.removeTempFiles(e)
		}
		if left.Interrupted() {
			files.saveTogether(names)
		}
		byCommand[left.ByCommand()] = append(byCommand[left.ByCommand()], names...)
	}
	if len(leftovers) > 0 {
		p.keepReplacedVersions(older, files)
		p.set(files, state.next(files.link(older, state.Content), files))
	}
	return ListNames(byCommand[false]), ListNames(byCommand[true])
}

// ListNames words a list of files for a message: the first few in order, and a count of the rest.
func ListNames(names []string) string {
	const most = 5
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// wasSwapped detects a save that was killed just after its swap: the old bytes are now in the temporary file.
func wasSwapped(e store.Edit, f file) bool {
	old := byteOrderMark(e.Mark).encode(e.Base)
	return e.Draft != "" && old.Body != "" && f.seen != old && readPath(e.Draft).equals(old)
}

func (p *Project) restoreEdit(f file, e store.Edit) file {
	if f.unsaved() { // two runs left edits to one file, and the later run's are in place
		p.localHistory.add(e.Name, byteOrderMark(e.Mark).encode(e.Mine), store.ConflictMine)
		return f
	}
	theirs := f.parsed
	if !f.seen.Exists {
		theirs, f.unreadable, f.bom, f.mode = nil, false, byteOrderMark(e.Mark), e.Mode
	}
	f.base = e.Base
	return f.withParsed(parseText(e.Name, e.Mine)).mergeDisk(theirs)
}

// removeTempFiles removes what a save left beside a file. If that is neither the old version nor a start of
// the new one, it is another program's work, which the save had displaced and was about to put back.
func (p *Project) removeTempFiles(e store.Edit) {
	if !tempName.MatchString(filepath.Base(e.Draft)) {
		return
	}
	for _, temp := range []string{e.Draft, e.Draft + "~"} {
		data, m := string(readPath(temp).data), byteOrderMark(e.Mark)
		if data != m.encode(e.Base).Body && !strings.HasPrefix(m.encode(e.Mine).Body, data) {
			p.localHistory.add(e.Name, merge.Of(data), store.Displaced)
			p.localHistory.flush()
		}
		_ = os.Remove(temp) // most were never made, or are gone
	}
}

// removeStaleTempFiles removes the temporary files that a killed program had no log for:
// those of exports, or all if it had no home folder.
func (p *Project) removeStaleTempFiles(files fileSet) {
	folders := map[string]bool{p.location.dir: true}
	for name := range files {
		folders[filepath.Dir(p.location.join(name))] = true
	}
	for folder := range folders {
		entries, _ := os.ReadDir(folder) // files that cannot be listed cannot be removed
		for _, entry := range entries {
			if !tempName.MatchString(entry.Name()) {
				continue
			}
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > staleTempAge {
				_ = os.Remove(filepath.Join(folder, entry.Name()))
			}
		}
	}
}
