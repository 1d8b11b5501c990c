package editor

import (
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/plotloom/plotloom/engine/content"
)

// State is a project as it was on disk at one moment. Nothing in it changes afterwards.
type State struct {
	// Content is the newest outline, broken or not.
	Content *content.Project
	// Playable is the last content that could run, or nil if none has yet.
	Playable *content.Project
	// ChangedSequences and ChangedNodes name those that are new since the previous state, or whose text differs.
	ChangedSequences, ChangedNodes []string
	// Pins is the text of the layout file, or nil if there is none.
	Pins []byte
	// Journals are the recorded plays, by name.
	Journals []JournalFile
}

// Stale reports whether plays run on older content than the views show.
func (s State) Stale() bool { return s.Playable != nil && s.Playable != s.Content }

// withContent gives the state that follows s.
func (s State) withContent(newer *content.Project) State {
	older := s.Content
	s.Content, s.ChangedSequences, s.ChangedNodes = newer, nil, nil
	if newer.Playable() {
		s.Playable = newer
	}
	if older == nil || older == newer {
		return s
	}
	for _, sequence := range newer.Sequences {
		if was := older.Sequence(sequence.Name); was == nil || was.Place.Text() != sequence.Place.Text() {
			s.ChangedSequences = append(s.ChangedSequences, sequence.Name)
		}
	}
	for _, node := range newer.Nodes {
		if was := older.Node(node.ID); was == nil || was.Place.Text() != node.Place.Text() {
			s.ChangedNodes = append(s.ChangedNodes, node.ID)
		}
	}
	return s
}

// JournalFile is a file named *.journal.json, at any depth in the folder journals.
type JournalFile struct {
	Name    string // relative to the project's Dir, with "/"
	Size    int64
	ModTime time.Time
}

func (j JournalFile) equal(other JournalFile) bool {
	return j.Name == other.Name && j.Size == other.Size && j.ModTime.Equal(other.ModTime)
}

func isJournal(name string) bool { return strings.HasSuffix(name, ".journal.json") }

func findJournals(disk fs.FS) []JournalFile {
	var journals []JournalFile
	// A folder that is missing or cannot be read has no journals to offer.
	_ = fs.WalkDir(disk, "journals", func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case isJournal(name):
			if info, err := fs.Stat(disk, name); err == nil && info.Mode().IsRegular() {
				journals = append(journals, JournalFile{name, info.Size(), info.ModTime()})
			}
		}
		return nil
	})
	slices.SortFunc(journals, func(a, b JournalFile) int { return strings.Compare(a.Name, b.Name) })
	return journals
}
