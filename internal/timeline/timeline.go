// Package timeline keeps all that happened in a play, so that a tool can show
// any moment of it: the transcript, the state, and the step behind each change.
// It also shrinks a journal, and writes a bug report.
package timeline

import (
	"context"
	"slices"
	"sort"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// keyframeGap is the number of events between kept states. Any moment is at most so many from one.
// A state is as large as the project has sequences, so a large one keeps fewer.
func (t *Timeline) keyframeGap() int {
	return min(max(len(t.program.Project().Sequences)/2, 256), 1024)
}

// keyframe is the state at a pause. It is only ever forked.
type keyframe struct {
	moment int
	story  *story.Story
}

// said is a line's step that has run, and the number of entries at that time.
type said struct {
	step *content.Step
	at   int
}

// Timeline is a play and its history. Moment n is the pause after its first n events.
// It is not safe for concurrent use.
type Timeline struct {
	// Result is what came of the play. It counts events as the timeline does, live answers included.
	session.Result

	program *story.Program
	journal *session.Journal
	session *session.Session
	replay  *session.Replay // nil once the play has left the journal
	changed *story.Diff
	// events are those that have run, and tail those of the journal that have not.
	events, tail []session.Event
	entries      []Entry
	said         []said // since the last output
	keyframes    []keyframe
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
	replay := session.NewReplay(program, journal)
	t := &Timeline{
		program: program, journal: journal, session: replay.Session, replay: replay, onOutput: options.OnOutput,
	}
	if options.Live {
		replay.Live = func(string, *content.Data) (expr.Value, bool) { return expr.Value{}, false }
	}
	replay.OnOutput = t.noteOutput
	t.keyframes = []keyframe{{0, t.Story().Fork()}}
	t.observe()
	return t, t.runJournal(ctx)
}

// New starts a timeline with no events.
func New(program *story.Program, seed story.Seed) *Timeline {
	t, _ := Run(context.Background(), program, &session.Journal{Version: session.JournalVersion, Seed: seed}, Options{})
	return t
}

func (t *Timeline) observe() {
	t.Story().Observer = story.Observer{
		Ran: func(step *content.Step) {
			if step.Verb == content.VerbOption {
				t.noteChoice(step)
			}
			if step.Verb == content.VerbSay {
				t.said = append(t.said, said{step, len(t.entries)})
			}
		},
		Entered: func(named *content.Sequence, by *content.Step) {
			t.note(Entry{Kind: Entered, Step: by, Sequence: named})
		},
		Wrote: func(w story.Write) { t.note(Entry{Kind: Wrote, Step: w.Step, Write: &w}) },
	}
}

func (t *Timeline) note(entry Entry) {
	entry.Event = int32(len(t.events))
	t.entries = append(t.entries, entry)
}

// noteChoice fills in the entry of an input. The story is in the option's own call, and still has its menu.
func (t *Timeline) noteChoice(option *content.Step) {
	var params map[string]expr.Value
	if option.Sequence.Params != nil {
		stack := t.Story().Inspect().Stack()
		params = stack[len(stack)-1].ByName()
	}
	menu, _ := t.Story().Current()
	input, picked := &t.entries[len(t.entries)-1], &menu.Options[indexOf(option, params, menu.Options)]
	input.Step, input.Text, input.Marks, input.Params = option, picked.Text, picked.Marks, picked.Params()
}

// noteOutput puts a line where it was said. The story may have held it back, in case another step joined it.
func (t *Timeline) noteOutput(output story.Output) {
	if t.onOutput != nil {
		t.onOutput(output)
	}
	entry, at := EntryOf(output), len(t.entries)
	entry.Event = int32(len(t.events))
	i := slices.IndexFunc(t.said, func(s said) bool { return s.step == output.Step })
	if i >= 0 && output.Kind == story.Line {
		at = t.said[i].at
	}
	t.entries, t.said = slices.Insert(t.entries, at, entry), t.said[:0]
}

// Program gives what the play runs on.
func (t *Timeline) Program() *story.Program { return t.program }

// Journal gives the journal that the timeline was run from, for reading only.
func (t *Timeline) Journal() *session.Journal { return t.journal }

// Session gives the play at its last moment, for reading only.
func (t *Timeline) Session() *session.Session { return t.session }

// Story gives the state at the last moment, for reading only.
func (t *Timeline) Story() *story.Story { return t.session.Story() }

// Changed gives the diff from the journal's checkpoint to the replayed end. It is
// nil if there is no checkpoint, if the replay stopped short, or once the play has gone on.
func (t *Timeline) Changed() *story.Diff { return t.changed }

// Len counts the events that have run, and so is the last moment.
func (t *Timeline) Len() int { return len(t.events) }

// Events gives the events that have run, for reading only.
func (t *Timeline) Events() []session.Event { return slices.Clip(t.events) }

// Tail gives the events of the journal that could not run, for reading only.
func (t *Timeline) Tail() []session.Event { return t.tail }

func (t *Timeline) clamp(moment int) int { return min(max(moment, 0), t.Len()) }

// keyframesTo gives the keyframes up to a moment. There is always one.
func (t *Timeline) keyframesTo(moment int) []keyframe {
	return slices.Clip(t.keyframes[:sort.Search(len(t.keyframes), func(i int) bool {
		return t.keyframes[i].moment > moment
	})])
}

// At gives a story of its own, at a moment. A moment out of range means the nearer end.
func (t *Timeline) At(moment int) *story.Story {
	moment = t.clamp(moment)
	if moment == t.Len() {
		return t.Story().Fork()
	}
	earlier := t.keyframesTo(moment)
	nearest := earlier[len(earlier)-1]
	s := session.Wrap(nearest.story.Fork())
	for _, e := range t.events[nearest.moment:moment] {
		_, _ = s.Apply(e) // it has fitted this very state before
		for s.Story().CanContinue() {
			s.Continue()
		}
	}
	return s.Story()
}

// Cut gives a timeline that ends at a moment, and can be played on from there. This one stays as it is.
func (t *Timeline) Cut(moment int) *Timeline {
	moment = t.clamp(moment)
	events := slices.Clip(t.events[:moment])
	cut := &Timeline{
		program: t.program, journal: t.journalOf(events), session: t.session.Rewound(moment, t.At(moment)),
		events: events, entries: t.Entries(moment), keyframes: t.keyframesTo(moment),
	}
	cut.observe()
	cut.Finish()
	cut.updateOutcome()
	for _, warning := range t.Warnings {
		nowTheEnd := warning.Code == session.AbortedEarlier && cut.Outcome == session.Failed &&
			warning.AtEvent == cut.AtEvent
		if warning.AtEvent < moment && warning.Code != session.CutShort && !nowTheEnd {
			cut.Warnings = append(cut.Warnings, warning)
		}
	}
	return cut
}

// journalOf has the play's seed and note, and nothing that other events would make untrue.
func (t *Timeline) journalOf(events []session.Event) *session.Journal {
	return &session.Journal{Version: session.JournalVersion, Seed: t.journal.Seed, Note: t.journal.Note, Events: events}
}
