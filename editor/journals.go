package editor

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/store"
	"github.com/plotloom/plotloom/engine/session"
)

// JournalFolder is where a project has its journals.
const JournalFolder = "journals"

// JournalSuffix ends the name of each journal.
const JournalSuffix = ".journal.json"

// ReadJournal reads a journal's bytes, and no more than [session.ParseJournal] needs to refuse one that is too large.
func ReadJournal(path string) ([]byte, error) { return ReadUpTo(path, session.MaxJournalBytes+1) }

// JournalFile is a file named *.journal.json, at any depth in the folder journals.
type JournalFile struct {
	Name    string // relative to the project's Dir, with "/"
	Size    int64
	ModTime time.Time
}

func (j JournalFile) equal(other JournalFile) bool {
	return j.Name == other.Name && j.Size == other.Size && j.ModTime.Equal(other.ModTime)
}

// IsJournal reports whether a file is named as a journal.
func IsJournal(name string) bool { return strings.HasSuffix(strings.ToLower(name), JournalSuffix) }

// ListJournals names the journals at any depth in a folder, but not hidden ones.
// It goes on past a folder that cannot be read, and gives the first such error too.
func ListJournals(disk fs.FS, folder string) (names []string, failed error) {
	_ = fs.WalkDir(disk, folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			failed = cmp.Or(failed, err)
		case name != folder && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && IsJournal(name):
			names = append(names, name)
		}
		return nil
	})
	return names, failed
}

func findJournals(disk fs.FS) (journals []JournalFile) {
	names, _ := ListJournals(disk, JournalFolder) // a folder that is missing or cannot be read has none to offer
	slices.Sort(names)
	for _, name := range names {
		if info, err := fs.Stat(disk, name); err == nil && info.Mode().IsRegular() {
			journals = append(journals, JournalFile{name, info.Size(), info.ModTime()})
		}
	}
	return journals
}

// JournalChange turns the bytes of one journal into others. Nil stands for no file.
type JournalChange struct {
	Path          string
	Before, After []byte
}

// ChangeJournals makes changes in order, and keeps what they replace in the local history. It stops at one
// that fails, or whose file is not as it was.
func (p *Project) ChangeJournals(changes ...JournalChange) error {
	p.disk.Lock()
	defer p.disk.Unlock()
	for _, c := range changes {
		if err := p.changeJournal(c); err != nil {
			return err
		}
	}
	return nil
}

func (p *Project) changeJournal(c JournalChange) error {
	if c.Before == nil {
		return WriteFile(c.Path, c.After, false)
	}
	if onDisk, err := ReadJournal(c.Path); err != nil || !bytes.Equal(onDisk, c.Before) {
		return fmt.Errorf("%s has changed in the meantime, so it was left alone", filepath.Base(c.Path))
	}
	name, why := c.Path, store.BeforeSave
	if inside, err := filepath.Rel(p.Dir(), c.Path); err == nil && filepath.IsLocal(inside) {
		name = filepath.ToSlash(inside)
	}
	if c.After == nil {
		why = store.BeforeDelete
	}
	p.keeper.note(name, merge.Of(string(c.Before)), why)
	if p.keeper.flush(); c.After == nil {
		return Cannot("delete", c.Path, os.Remove(c.Path))
	}
	return WriteFile(c.Path, c.After, true)
}
