package editor

import (
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/engine/content"
)

// State is a project at one moment: its files, with the edits that are not saved yet. Nothing in it changes afterwards.
type State struct {
	// Version grows with each state, so that one that arrives late can be dropped.
	Version int
	// Content is the newest outline, broken or not.
	Content *content.Project
	// Playable is the last content that could run, or nil if none has yet.
	Playable *content.Project
	// Outside says that this state came of a change on disk. Only then do ChangedSequences
	// and ChangedNodes name those that are new since the previous state, or whose text differs.
	Outside                        bool
	ChangedSequences, ChangedNodes []string
	// Pins is the text of the layout file, or nil if there is none.
	Pins []byte
	// Journals are the recorded plays, by name.
	Journals []JournalFile

	// UndoLabel and RedoLabel name the steps that Undo and Redo would take, or are empty.
	UndoLabel, RedoLabel string
	// Unsaved says that some edit is not in its file yet.
	Unsaved bool
	// SaveError is why the last save failed. It is tried again until it succeeds.
	SaveError error
	// Conflicts are the files that wait for [Project.Resolve], by name.
	Conflicts []Conflict
	// Notice is a sentence to show once. The next state does not repeat it.
	Notice string
}

// Stale reports whether plays run on older content than the views show.
func (s State) Stale() bool { return s.Playable != nil && s.Playable != s.Content }

// next gives the state that follows s.
func (s State) next(linked *content.Project, files fileSet) State {
	s.Version++
	s.Outside, s.ChangedSequences, s.ChangedNodes, s.Notice = false, nil, nil, ""
	if linked != s.Content && linked.Playable() {
		s.Playable = linked
	}
	s.Content, s.Conflicts = linked, files.conflicts()
	if s.Unsaved = len(files.names(file.unsaved)) > 0; !s.Unsaved {
		s.SaveError = nil
	}
	return s
}

// savesAs reports whether two states say the same of saving.
func (s State) savesAs(other State) bool {
	return s.Unsaved == other.Unsaved && slices.Equal(s.Conflicts, other.Conflicts) &&
		fmt.Sprint(s.SaveError) == fmt.Sprint(other.SaveError)
}

// fromOutside marks what the disk has changed since older.
func (s State) fromOutside(older *content.Project) State {
	newer := s.Content
	if s.Outside = older != nil; older == nil || older == newer {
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
