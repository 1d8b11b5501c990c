package session

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/engine/story"
)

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

// Output is a story's output as plain data: what a transcript holds, and what other engines read.
type Output struct {
	Type story.OutputKind `json:"type"`
	Who  string           `json:"who,omitempty"`
	// Name is that of a line's speaker, an action or an external.
	Name    string            `json:"name,omitempty"`
	Text    *string           `json:"text,omitzero"`
	Marks   []Mark            `json:"marks,omitempty"`
	Args    jsontext.Value    `json:"args,omitzero"`
	ID      string            `json:"id,omitempty"`
	Parts   []string          `json:"parts,omitempty"` // the ids of a joined line's parts
	Tags    []string          `json:"tags,omitzero"`
	Options []Option          `json:"options,omitzero"`
	Locked  []Option          `json:"locked,omitzero"`
	Reason  story.AbortReason `json:"reason,omitempty"`
	Message string            `json:"message,omitempty"`
}

// Option is an option as plain data. A locked one has no Index.
type Option struct {
	Index *int     `json:"index,omitzero"`
	Text  string   `json:"text"`
	Marks []Mark   `json:"marks,omitempty"`
	ID    string   `json:"id,omitempty"`
	Tags  []string `json:"tags,omitzero"`
}

// Mark is a mark as plain data. Start and Length count Unicode code points.
type Mark struct {
	Name   string         `json:"name"`
	Start  int            `json:"start"`
	Length int            `json:"length"`
	Value  jsontext.Value `json:"value,omitzero"`
}
