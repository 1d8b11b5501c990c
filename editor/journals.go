package editor

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/journalfile"
)

// JournalFolder is where a project has its journals.
const JournalFolder = "journals"

// JournalSuffix ends the name of each journal.
const JournalSuffix = ".journal.json"

// ReadJournal reads a journal's bytes, and no more than [session.ParseJournal] needs to refuse one that is too large.
func ReadJournal(path string) ([]byte, error) { return ReadUpTo(path, journalfile.MaxBytes+1) }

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

// unchangedJournals gives the names that have the same size and time in two lists, which are in order.
func unchangedJournals(older, newer []JournalFile) map[string]bool {
	unchanged := make(map[string]bool, len(newer))
	byName := func(a, b JournalFile) int { return strings.Compare(a.Name, b.Name) }
	for _, journal := range newer {
		i, found := slices.BinarySearchFunc(older, journal, byName)
		unchanged[journal.Name] = found && older[i].equal(journal)
	}
	return unchanged
}

// JournalChange turns the bytes of one journal into others. Nil stands for no file.
type JournalChange struct {
	Path          string
	Before, After []byte
}

// ChangeJournals gives the edit that rewrites, adds or deletes journals, also ones outside the project.
func (p *Project) ChangeJournals(label string, changes ...JournalChange) edit.Op {
	change := edit.Change{Label: label}
	var names []string
	for _, c := range changes {
		name := p.location.nameOf(c.Path)
		names = append(names, name)
		change.Files = append(change.Files, edit.FileChange{
			Name: name, Before: rawFile(name, c.Before), After: rawFile(name, c.After),
		})
	}
	p.trackJournals(names)
	return func(*content.Project) (edit.Change, error) { return change, nil }
}

// trackJournals takes the present bytes of some journals into the project's files.
func (p *Project) trackJournals(names []string) {
	p.disk.Lock()
	defer p.disk.Unlock()
	var findings []*scannedFile
	for _, name := range names {
		found := &scannedFile{readResult: readPath(p.location.join(name)), name: name}
		if !found.missing() {
			found.parsed = parseBytes(name, found.data)
		}
		findings = append(findings, found)
	}
	p.editing.Lock()
	defer p.editing.Unlock()
	files, state := p.snapshot()
	files = files.clone()
	for _, found := range findings {
		files[found.name] = files[found.name].afterScan(found, time.Time{})
	}
	p.set(files, state.next(state.Content, files))
}
