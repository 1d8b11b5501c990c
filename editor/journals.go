package editor

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/plotloom/plotloom/engine/session"
)

const journalFolder = "journals"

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

func isJournal(name string) bool { return strings.HasSuffix(strings.ToLower(name), JournalSuffix) }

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
		case !entry.IsDir() && isJournal(name):
			names = append(names, name)
		}
		return nil
	})
	return names, failed
}

func findJournals(disk fs.FS) (journals []JournalFile) {
	names, _ := ListJournals(disk, journalFolder) // a folder that is missing or cannot be read has none to offer
	slices.Sort(names)
	for _, name := range names {
		if info, err := fs.Stat(disk, name); err == nil && info.Mode().IsRegular() {
			journals = append(journals, JournalFile{name, info.Size(), info.ModTime()})
		}
	}
	return journals
}
