// Package session records a play as a journal, and replays one: also into
// content that has been edited since, where a choice is matched by what it meant.
package session

import (
	"fmt"
	"iter"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/stepref"
)

// MaxEvents is the most events that a journal records.
const MaxEvents = 65_536

// Session wraps a story and records each input that it accepts. It is not safe for concurrent use.
type Session struct {
	// OnAsk, if set, may answer an external at once. The answer is recorded.
	OnAsk story.Handler
	// Note is free text for the journal.
	Note string

	story     *story.Story
	seed      story.Seed
	events    []Event
	truncated bool
	shown     int // outputs since the last event
}

// New starts recording a fresh play.
func New(program *story.Program, seed story.Seed) *Session {
	return &Session{story: story.New(program, seed), seed: seed}
}

// Story gives the wrapped story. What is done to it directly is not recorded.
func (s *Session) Story() *story.Story { return s.story }

// Events gives what has been recorded, for reading only.
func (s *Session) Events() []Event { return slices.Clip(s.events) }

// SetLocale changes the language at any time, also that of the output that the play stands on.
// An empty name is the source language. Journals are the same in every language.
func (s *Session) SetLocale(name string) error {
	locale := s.story.Program().Project().Locale(name)
	if locale == nil && name != "" {
		return fmt.Errorf("the project has no locale “%s”", name)
	}
	// This also matches the table with the content now, and not at the first line.
	if problems := locale.Problems(); locale != nil && len(locale.File.Faults) > 0 {
		return fmt.Errorf("the locale cannot be read: %v", problems[0])
	}
	s.story.Speak(locale)
	return nil
}

// Fork gives an independent session at the same point, with no handler and no observer.
func (s *Session) Fork() *Session {
	fork := *s
	fork.OnAsk, fork.story, fork.events = nil, s.story.Fork(), s.Events()
	return &fork
}

// Continue gives the next output, as [story.Story.Continue] does.
func (s *Session) Continue() (story.Output, bool) {
	if s.OnAsk != nil {
		return s.continueAnswering()
	}
	return s.advance()
}

func (s *Session) advance() (output story.Output, ok bool) {
	output, ok = s.story.Continue()
	if ok {
		s.shown++
	}
	return output, ok
}

// continueAnswering records the answer that OnAsk gives, if the story takes it.
func (s *Session) continueAnswering() (story.Output, bool) {
	var answer *Event
	defer func(previous story.Handler) { s.story.OnAsk = previous }(s.story.OnAsk)
	s.story.OnAsk = func(name string, args *content.Data) (expr.Value, bool) {
		value, answered := s.OnAsk(name, args)
		if answered {
			answer = &Event{Type: External, Name: name, Args: args.JSON(), Value: value}
		}
		return value, answered
	}
	output, ok := s.advance()
	if answer != nil && s.story.Status() != story.Asking {
		s.record(*answer)
	}
	return output, ok
}

// Outputs continues up to the next pause.
func (s *Session) Outputs() iter.Seq[story.Output] {
	return func(yield func(story.Output) bool) {
		for s.story.CanContinue() {
			if output, _ := s.Continue(); !yield(output) {
				return
			}
		}
	}
}

func (s *Session) record(e Event) {
	s.shown = 0
	if len(s.events) < MaxEvents && !s.truncated {
		s.events = append(s.events, e)
	} else {
		s.truncated = true
	}
}

// accept records the event if the story took it.
func (s *Session) accept(err error, e Event) error {
	if err == nil {
		s.record(e)
	}
	return err
}

// Start begins a chain. An empty name means the project's start.
func (s *Session) Start(sequence string) error {
	if start := s.story.Program().Project().Start; sequence == "" && start != nil {
		sequence = start.Name
	}
	return s.accept(s.story.Start(sequence), Event{Type: Start, Sequence: sequence})
}

// Choose picks an offered option, counted from 0.
func (s *Session) Choose(index int) error {
	menu, _ := s.story.Current()
	after := s.story.Inspect().LastLine()
	if err := s.story.Choose(index); err != nil {
		return err
	}
	option := menu.Options[index].Step
	e := Event{
		Type: Choice, Index: &index, Text: option.Text.Source, ID: option.ID, At: option.Sequence.Name,
		To: stepref.LeadsTo(option), Does: s.story.Inspect().Refs().Does(option),
		After: &after, Offered: s.textsOf(menu.Options), Params: menu.Options[index].Params(),
	}
	s.record(e)
	return nil
}

// textsOf shares a long list with a recent event that has the same, or a hub would take kilobytes for each visit.
func (s *Session) textsOf(options []story.Option) []string {
	const long, recent = 8, 16
	hasText := func(option story.Option, text string) bool { return option.Step.Text.Source == text }
	for i := len(s.events) - 1; len(options) >= long && i >= max(0, len(s.events)-recent); i-- {
		if texts := s.events[i].Offered; slices.EqualFunc(options, texts, hasText) {
			return texts
		}
	}
	texts := make([]string, len(options))
	for i, option := range options {
		texts[i] = option.Step.Text.Source
	}
	return texts
}

// Answer gives the pending external its value.
func (s *Session) Answer(value expr.Value) error {
	ask, _ := s.story.Current()
	if err := s.story.Answer(value); err != nil {
		return err
	}
	s.record(Event{Type: External, Name: ask.Text, Args: ask.Args.JSON(), Value: value})
	return nil
}

// Set changes a variable.
func (s *Session) Set(name string, value expr.Value) error {
	return s.accept(s.story.Set(name, value), Event{Type: Set, Name: name, Value: value})
}

// Grant gives the play a stored key.
func (s *Session) Grant(key string) error {
	return s.accept(s.story.Grant(key), Event{Type: Grant, Key: key})
}

// Revoke takes a stored key away.
func (s *Session) Revoke(key string) error {
	return s.accept(s.story.Revoke(key), Event{Type: Revoke, Key: key})
}

// Take pays for a node's next rank. The first also applies its grants.
func (s *Session) Take(node string) error {
	return s.accept(s.story.Take(node), Event{Type: Take, Node: node})
}

// Refund undoes the last take of a node, or every take of a group or a tree, and gives back what was paid.
func (s *Session) Refund(name string) error {
	return s.accept(s.story.Refund(name), Event{Type: Refund, Node: name})
}

// Roll queues the result of a coming random.
func (s *Session) Roll(result int64) error {
	return s.accept(s.story.Roll(result), Event{Type: Roll, Result: &result})
}

// Goto drops the chain, if there is one, and starts a sequence.
func (s *Session) Goto(sequence string) error {
	return s.accept(s.story.Goto(sequence), Event{Type: Goto, Sequence: sequence})
}

// Call runs a sequence, and then comes back to the pending choice.
func (s *Session) Call(sequence string) error {
	return s.accept(s.story.Call(sequence), Event{Type: Call, Sequence: sequence})
}

// Load replaces the state with a save's, as [story.Story.Load] does. The save must not change afterwards.
func (s *Session) Load(save *story.Save) (lost []string, err error) {
	lost, err = s.story.Load(save)
	return lost, s.accept(err, Event{Type: Load, State: save})
}

// Journal exports the play so far. It may be called in mid-turn.
func (s *Session) Journal() *Journal {
	j := &Journal{
		Version: JournalVersion, Content: s.story.Program().Project().Hash(), Seed: s.seed,
		Truncated: s.truncated, Note: s.Note, Events: s.Events(), Checkpoint: s.story.Save(),
	}
	if s.story.CanContinue() {
		j.Shown = new(s.shown)
	}
	return j
}

// Wrap gives a session for a story that is already under way.
// It can apply events, but its journal lacks what came before.
func Wrap(played *story.Story) *Session {
	return &Session{story: played, seed: story.Seed(played.Inspect().Seed())}
}

// Rewound gives an independent session with only the first n inputs.
// then is the story as it was at the pause after them.
func (s *Session) Rewound(n int, then *story.Story) *Session {
	kept := min(n, len(s.events))
	return &Session{Note: s.Note, story: then, seed: s.seed, events: s.events[:kept:kept], truncated: kept < n}
}
