// Package timeline keeps all that happened in a play, so that a tool can show
// any moment of it: the transcript, the state, and the step behind each change.
package timeline

import (
	"context"
	"slices"
	"sort"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
)

// keyframeGap is the number of events between kept states. Any moment is at most so many from one.
const keyframeGap = 256

// Kind says what an [Entry] is.
type Kind uint8

// The kinds.
const (
	Input   Kind = iota // an event; for a choice, Step is the option
	Output              // a line, an action, a question or an end; options are in the state
	Wrote               // a change of a variable, a key or a node
	Entered             // a visit to a sequence; Step led there
)

// Entry is one thing that happened.
type Entry struct {
	Kind Kind
	// Event is the event that it followed from, counted from 0.
	Event int32
	Step  *content.Step
	// Type, Text and Args are an output's. Text is also a picked option's, and an abort's message.
	Type     story.OutputKind
	Text     string
	Args     *content.Data
	Write    *story.Write
	Sequence *content.Sequence
}

// Timeline is a play and its history. Moment n is the pause after its first n events.
// It is not safe for concurrent use.
type Timeline struct {
	// Result is what came of the journal. It counts events as the timeline does.
	session.Result

	program *story.Program
	journal *session.Journal
	replay  *session.Replay
	// events are those that have run, and tail those of the journal that have not.
	events, tail []session.Event
	entries      []Entry
	keyframes    []*story.Story // at moments 0, keyframeGap, and so on
	onOutput     func(story.Output)
}

// Options say how a journal is run.
type Options struct {
	// Live parks at each external, until [Timeline.Answer].
	Live bool
	// OnOutput sees each output.
	OnOutput func(story.Output)
}

// Run replays a journal as far as it goes. It fails only if ctx ends.
func Run(ctx context.Context, program *story.Program, journal *session.Journal, options Options) (*Timeline, error) {
	t := &Timeline{program: program, journal: journal, replay: session.NewReplay(program, journal), onOutput: options.OnOutput}
	t.events, t.entries = make([]session.Event, 0, len(journal.Events)), make([]Entry, 0, 4*len(journal.Events))
	if options.Live {
		t.replay.Live = func(string, *content.Data) (expr.Value, bool) { return expr.Value{}, false }
	}
	t.replay.OnOutput = t.noteOutput
	t.keyframes = []*story.Story{t.Story().Fork()}
	t.observe()
	return t, t.runOn(ctx)
}

// New starts a timeline with no events.
func New(program *story.Program, seed story.Seed) *Timeline {
	t, _ := Run(context.Background(), program, &session.Journal{Version: session.JournalVersion, Seed: seed}, Options{})
	return t
}

func (t *Timeline) runOn(ctx context.Context) error {
	for t.replay.Outcome == session.Replayed && !t.replay.Complete() && ctx.Err() == nil {
		before := t.replay.Applied()
		t.step(t.journal.Events[before], func() bool {
			t.replay.Step()
			return t.replay.Applied() > before
		})
	}
	t.Result, t.tail = t.replay.Result, t.journal.Events[t.replay.Applied():]
	return ctx.Err()
}

// step notes an event, unless apply refuses it.
func (t *Timeline) step(e session.Event, apply func() bool) bool {
	first := len(t.entries)
	menu, _ := t.Story().Current()
	t.note(Entry{Kind: Input})
	if !apply() {
		t.entries = t.entries[:first]
		return false
	}
	input := &t.entries[first]
	if i := slices.IndexFunc(menu.Options, func(o story.Option) bool { return o.Step == input.Step }); i >= 0 {
		input.Text = menu.Options[i].Text
	}
	if t.events = append(t.events, e); len(t.events)%keyframeGap == 0 {
		t.keyframes = append(t.keyframes, t.Story().Fork())
	}
	return true
}

func (t *Timeline) note(entry Entry) {
	entry.Event = int32(len(t.events))
	t.entries = append(t.entries, entry)
}

func (t *Timeline) observe() {
	t.Story().Observer = story.Observer{
		Ran: func(step *content.Step) {
			if step.Verb == content.VerbOption {
				t.entries[len(t.entries)-1].Step = step
			}
		},
		Entered: func(named *content.Sequence, by *content.Step) {
			t.note(Entry{Kind: Entered, Step: by, Sequence: named})
		},
		Wrote: func(w story.Write) { t.note(Entry{Kind: Wrote, Step: w.Step, Write: &w}) },
	}
}

func (t *Timeline) noteOutput(output story.Output) {
	if t.onOutput != nil {
		t.onOutput(output)
	}
	t.note(EntryOf(output))
}

// EntryOf gives an output as an entry.
func EntryOf(output story.Output) Entry {
	if output.Abort != nil {
		output.Text = output.Abort.Message
	}
	return Entry{Kind: Output, Step: output.Step, Type: output.Kind, Text: output.Text, Args: output.Args}
}

// Program gives what the play runs on.
func (t *Timeline) Program() *story.Program { return t.program }

// Journal gives the journal that the timeline was run from, for reading only.
func (t *Timeline) Journal() *session.Journal { return t.journal }

// Session gives the play at its last moment, for reading only.
func (t *Timeline) Session() *session.Session { return t.replay.Session }

// Story gives the state at the last moment, for reading only.
func (t *Timeline) Story() *story.Story { return t.replay.Session.Story() }

// Changed gives the diff from the journal's checkpoint to the replayed end, or nil.
func (t *Timeline) Changed() *story.Diff { return t.replay.Changed() }

// Len counts the events that have run, and so is the last moment.
func (t *Timeline) Len() int { return len(t.events) }

// Events gives the events that have run, and Tail those of the journal that could not. Both are for reading only.
func (t *Timeline) Events() []session.Event { return slices.Clip(t.events) }

// Tail is described with [Timeline.Events].
func (t *Timeline) Tail() []session.Event { return t.tail }

// Entries gives what happened up to a moment, for reading only.
func (t *Timeline) Entries(moment int) []Entry {
	return slices.Clip(t.entries[:sort.Search(len(t.entries), func(i int) bool { return int(t.entries[i].Event) >= moment })])
}

// At gives a story of its own, at a moment.
func (t *Timeline) At(moment int) *story.Story {
	if moment >= t.Len() {
		return t.Story().Fork()
	}
	keyframe := max(moment, 0) / keyframeGap
	s := session.Wrap(t.keyframes[keyframe].Fork())
	for _, e := range t.events[keyframe*keyframeGap : max(moment, 0)] {
		_, _ = s.Apply(e) // it has fitted this very state before
		for s.Story().CanContinue() {
			s.Continue()
		}
	}
	return s.Story()
}

// Play adds an event at the last moment, and runs to the next pause. What is left of the journal is dropped.
func (t *Timeline) Play(e session.Event) (err error) {
	t.Finish()
	if t.step(e, func() bool {
		if _, err = t.Session().Apply(e); err == nil {
			for output := range t.Session().Outputs() {
				t.noteOutput(output)
			}
		}
		return err == nil
	}) {
		t.Outcome, t.Mismatch, t.tail = session.Replayed, nil, nil
		// The session's own record says what a choice meant, and so survives edits.
		if recorded := t.Session().Events(); len(recorded) == len(t.events) {
			t.events[len(recorded)-1] = recorded[len(recorded)-1]
		}
	}
	return err
}

// Finish runs on to the pause, where the journal was saved in mid-turn.
func (t *Timeline) Finish() {
	first := len(t.entries)
	for output := range t.Session().Outputs() {
		t.noteOutput(output)
	}
	for i := first; i < len(t.entries); i++ {
		t.entries[i].Event--
	}
}

// Answer gives a timeline that is parked on a live external its value, and runs on with the rest of the journal.
func (t *Timeline) Answer(ctx context.Context, value expr.Value) (err error) {
	ask, _ := t.Story().Current()
	t.step(session.Event{Type: session.External, Name: ask.Text, Value: value}, func() bool {
		err = t.replay.Answer(value)
		return err == nil
	})
	if err != nil {
		return err
	}
	return t.runOn(ctx)
}

// History gives the entries that wrote a variable, a key or a node, in order.
func (t *Timeline) History(op expr.Op, name string) (history []Entry) {
	for _, entry := range t.entries {
		if entry.wrote(op, name) {
			history = append(history, entry)
		}
	}
	return history
}

// LastWrite gives the entry that last wrote a variable, a key or a node, up to a moment.
func (t *Timeline) LastWrite(op expr.Op, name string, moment int) (Entry, bool) {
	entries := t.Entries(moment)
	for i := len(entries) - 1; i >= 0; i-- {
		if entries[i].wrote(op, name) {
			return entries[i], true
		}
	}
	return Entry{}, false
}

func (e *Entry) wrote(op expr.Op, name string) bool {
	return e.Kind == Wrote && e.Write.Op == op && e.Write.Name == name
}

// Cut gives a timeline that ends at a moment, and can be played on from there.
func (t *Timeline) Cut(moment int) *Timeline {
	journal := &session.Journal{Version: session.JournalVersion, Seed: t.journal.Seed, Note: t.journal.Note, Events: t.Events()[:moment]}
	cut, _ := Run(context.Background(), t.program, journal, Options{})
	return cut
}
