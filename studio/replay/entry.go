package replay

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/mend"
	"github.com/plotloom/plotloom/internal/suite"
	"github.com/plotloom/plotloom/studio/ui"
)

// elsewhere is the sidebar's folder for the journals that are not the project's.
const elsewhere = "From elsewhere"

// journalEntry is one version of a journal. Only its summary changes, and only on the UI goroutine.
type journalEntry struct {
	name   string
	path   string // "" for one that was pasted
	folder string // in the sidebar, with "/"
	// file tells when the journal has changed. It has a Name only for one of the project's.
	file editor.JournalFile
	// read gives the journal, parsed once, and load its bytes as they are now. They may be called from any goroutine.
	read func() (parsedJournal, error)
	load func() ([]byte, error)
	summary
}

type parsedJournal struct {
	journal *session.Journal
	sum     uint64 // of the bytes, which are too many to keep
}

var (
	parser  suite.Parser
	sumSeed = maphash.MakeSeed()
)

// bytesOf gives the bytes that a journal was parsed from.
func (j *journalEntry) bytesOf(file parsedJournal) ([]byte, error) {
	data, err := j.load()
	if err == nil && maphash.Bytes(sumSeed, data) != file.sum {
		err = errors.New("it has changed since it was read")
	}
	return data, err
}

func newEntry(name, file string, load func() ([]byte, error)) *journalEntry {
	j := &journalEntry{name: name, path: file, folder: path.Join(elsewhere, path.Dir(name)), load: load}
	j.read = sync.OnceValues(func() (parsedJournal, error) {
		data, err := load()
		if err != nil {
			return parsedJournal{}, err
		}
		journal, err := parser.Parse(data)
		if err != nil {
			err = fmt.Errorf("“%s”: %w", filepath.Base(cmp.Or(file, name)), err)
		}
		return parsedJournal{journal, maphash.Bytes(sumSeed, data)}, err
	})
	return j
}

func fileEntry(name, path string, file editor.JournalFile) *journalEntry {
	j := newEntry(strings.TrimSuffix(name, editor.JournalSuffix), path, func() ([]byte, error) {
		return editor.ReadJournal(path)
	})
	j.file = file
	return j
}

func ownEntry(project *editor.Project, file editor.JournalFile) *journalEntry {
	j := fileEntry(strings.TrimPrefix(file.Name, editor.JournalFolder+"/"), project.PathOf(file.Name), file)
	j.folder = path.Dir(j.name)
	return j
}

func externalEntry(name, path string) *journalEntry { return fileEntry(name, path, stampOf(path)) }

// stampOf gives a file's size and time, or zeros if it cannot be found.
func stampOf(path string) editor.JournalFile {
	info, err := os.Stat(path)
	if err != nil {
		return editor.JournalFile{}
	}
	return editor.JournalFile{Size: info.Size(), ModTime: info.ModTime()}
}

// folderEntries gives the journals at any depth in a folder from elsewhere.
func folderEntries(dir string) ([]*journalEntry, error) {
	names, err := editor.ListJournals(os.DirFS(dir), ".")
	entries := make([]*journalEntry, len(names))
	for i, name := range names {
		entries[i] = externalEntry(path.Join(filepath.Base(dir), name), filepath.Join(dir, name))
	}
	if err == nil && len(entries) == 0 {
		err = fmt.Errorf("no file in %s is named *%s", dir, editor.JournalSuffix)
	}
	return entries, err
}

func (j *journalEntry) isOwn() bool { return j.file.Name != "" }

// id is the same for every version of a journal.
func (j *journalEntry) id() string { return cmp.Or(j.path, j.name) }

// outcome is how a journal replays, from best to worst.
type outcome uint8

const (
	notReplayed outcome = iota
	fits
	differs // from its approved transcript
	aborts
	diverges
	unreadable
)

// summary is what the lists show of a journal. It has only text, so it keeps no version of the project in memory.
type summary struct {
	outcome outcome
	// needs is known only once the repairs have been worked out.
	needs         mend.Outcome
	warned, stuck bool
	// isMidPlay says that it was saved before the story's end, and is no approved test.
	isMidPlay           bool
	events              int
	note, message, stop string
}

func summarize(j *journalEntry, r *suite.Result) summary {
	s := summary{outcome: outcomeOf(r), stuck: r.Stuck, events: r.Events, message: "Fits"}
	s.warned = s.outcome == fits && r.Warnings > 0
	if file, err := j.read(); err == nil {
		s.note = file.journal.Note
		s.isMidPlay = !r.Approved && file.journal.HasCheckpoint() && file.journal.Checkpoint.Status.InChain()
	}
	if r.Stop.Sequence != nil {
		s.stop = r.Stop.Sequence.Name
	}
	switch {
	case r.Failure != nil:
		s.message = r.Failure.Message
	case r.Stuck:
		s.message = "Stuck: no play can end from here"
	case s.warned:
		s.message = "Fits, with " + ui.Count(r.Warnings, "warning")
	case r.Approved:
		s.message = "Fits, as approved"
	}
	return s
}

func outcomeOf(r *suite.Result) outcome {
	switch {
	case r.Failure == nil:
		return fits
	case r.Failure.Reason == suite.BadJournal:
		return unreadable
	case r.Failure.Reason == suite.Differs:
		return differs
	case r.Stop.Status == suite.Diverged:
		return diverges
	}
	return aborts
}

func isBroken(j *journalEntry) bool { return j.outcome > fits }

// isOutdated reports whether a journal replays, but no longer says what the content does.
func isOutdated(j *journalEntry) bool {
	return j.outcome == fits && (j.warned || j.needs == mend.Mended)
}

func isFit(j *journalEntry) bool { return j.outcome == fits && !isOutdated(j) }

func (j *journalEntry) status() journalStatus {
	switch {
	case j.outcome == notReplayed:
		return unchecked
	case isBroken(j):
		return broken
	case isOutdated(j) || j.stuck:
		return hasWarnings
	}
	return passing
}
