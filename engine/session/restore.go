package session

import (
	"errors"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/engine/story"
)

// Method is how a session was restored.
type Method string

// The methods.
const (
	ByCheckpoint Method = "checkpoint"
	ByReplay     Method = "replay"
	ByNames      Method = "names"
)

// ErrNoCheckpoint is the error for a journal that must be restored from a checkpoint, and has none.
var ErrNoCheckpoint = errors.New("the journal has no checkpoint, so the state that it ended in is not known")

// Restored is a session that has been brought back from a journal. It stands on
// the output that it was saved on, which [story.Story.Current] gives.
type Restored struct {
	Session *Session
	Method  Method
	// Result is that of the replay, if there was one.
	Result
	// Complete is false if a replay stopped before the journal's last event.
	Complete bool
	// Changed is the diff from the checkpoint to the end of a replay, or nil.
	Changed *story.Diff
	// Lost has a sentence for each thing that did not carry over by names, and Losses the same with codes.
	Lost   []string
	Losses []story.Loss
}

// Reached reports whether the session stands where the journal ended, if only at an abort that was recorded too.
func (r *Restored) Reached(j *Journal) bool {
	return r.Outcome == Replayed || r.Complete && j.HasCheckpoint() && j.Checkpoint.Status == story.Aborted
}

// Restore loads the checkpoint if the content means what it did, and otherwise
// replays. A truncated journal cannot be replayed to its end, so it is then loaded by names.
func Restore(program *story.Program, j *Journal) (*Restored, error) {
	if j.HasCheckpoint() && j.Content == program.Project().Hash() {
		s := New(program, j.Seed)
		if lost, err := s.story.Load(j.Checkpoint); err == nil && lost == nil {
			s.keepHistory(j)
			return &Restored{Session: s, Method: ByCheckpoint, Result: Result{Outcome: Replayed}, Complete: true}, nil
		}
	}
	if j.Truncated {
		return RestoreByNames(program, j)
	}
	r := NewReplay(program, j)
	r.Run()
	return &Restored{
		Session: r.Session, Method: ByReplay, Result: r.Result, Complete: r.Complete(), Changed: r.Changed(),
	}, nil
}

// RestoreByNames loads the checkpoint into the content as it is now, which is what a patched game wants
// for a player's save. If the content has changed, the old events may no longer lead there, so the new journal
// starts with a load.
func RestoreByNames(program *story.Program, j *Journal) (*Restored, error) {
	if !j.HasCheckpoint() {
		return nil, ErrNoCheckpoint
	}
	s := New(program, j.Seed)
	losses, err := s.story.LoadWithLosses(j.Checkpoint)
	if err != nil {
		return nil, err
	}
	// The hash of a large game takes longer than the load, and most patches show in the outlines.
	loaded, saved := s.story.Save(), j.Checkpoint.Outlines
	if losses == nil && (saved == nil || maps.Equal(saved, loaded.Outlines)) && j.Content == program.Project().Hash() {
		s.keepHistory(j)
	} else {
		s.Note = j.Note
		s.record(Event{Type: Load, State: loaded})
		s.skipRepeatedOutput(j)
	}
	return &Restored{
		Session: s, Method: ByNames, Result: Result{Outcome: Replayed}, Complete: true,
		Lost: story.Messages(losses), Losses: losses,
	}, nil
}

// keepHistory makes a session that has loaded a journal's checkpoint go on with that journal.
func (s *Session) keepHistory(j *Journal) {
	s.events, s.truncated, s.Note = slices.Clip(j.Events), j.Truncated, j.Note
	s.skipRepeatedOutput(j)
	if j.Shown != nil {
		s.shown = *j.Shown
	}
}

// skipRepeatedOutput passes over the output that a load gives again, unless the recording had yet to give it.
func (s *Session) skipRepeatedOutput(j *Journal) {
	if _, standsOnOne := s.story.Current(); standsOnOne && (j.Shown == nil || *j.Shown > 0) {
		s.Continue()
	}
}
