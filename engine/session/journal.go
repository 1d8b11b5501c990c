package session

import "github.com/plotloom/plotloom/engine/story"

// JournalVersion is the newest version of the journal format that this package reads.
const JournalVersion = 1

// Journal is a recorded play: a save file, a bug report and a regression test.
type Journal struct {
	Version int `json:"version"`
	// Content is the hash of the project that it was recorded on.
	Content   string     `json:"content,omitempty"`
	Seed      story.Seed `json:"seed"`
	Truncated bool       `json:"truncated"`
	Note      string     `json:"note,omitempty"`
	Events    []Event    `json:"events"`
	// Shown counts the outputs since the last event, in a journal saved in mid-turn.
	Shown      *int        `json:"shown,omitzero"`
	Checkpoint *story.Save `json:"checkpoint,omitzero"`
	// Transcript is there once the journal has been approved as a test.
	Transcript []Output `json:"transcript,omitzero"`
}

// HasCheckpoint reports whether the journal holds the state that it ended in.
func (j *Journal) HasCheckpoint() bool { return j.Checkpoint != nil && j.Checkpoint.Status != "" }
