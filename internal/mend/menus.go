package mend

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/stepref"
)

// recordedMenu is what has become of the menu that a choice was made at.
type recordedMenu struct {
	// words has its recorded options. It is empty for a choice that was written by hand, of which nothing is known.
	words string
	// step is nil if the menu is gone, or if it may be any of the candidates.
	step       *content.Step
	candidates []*content.Step
	// holders counts, for each menu, the recorded options that it may have.
	holders map[*content.Step]int
}

func (r *recordedMenu) isGone() bool { return r.words != "" && r.step == nil && len(r.candidates) == 0 }

func (r *recordedMenu) mayBe(menu *content.Step) bool {
	return menu != nil && r.step == menu || slices.Contains(r.candidates, menu)
}

func (m *mender) menuOf(e *session.Event) *recordedMenu {
	if e.Offered == nil {
		return &recordedMenu{}
	}
	key := m.menuKey(e)
	if known := m.menus[string(key)]; known != nil {
		return known
	}
	ref := stepref.Ref{Sequence: e.At, Verb: content.VerbChoose.String(), Texts: m.ownOptions(e)}
	if e.After != nil {
		ref.After = *e.After
	}
	if e.ID != "" {
		ref.IDs = []string{e.ID}
	}
	menu := m.matchMenu(ref)
	m.menus[string(key)] = menu
	return menu
}

// matchMenu also asks for each option, since a journal has only those that were on offer, which may be few of many.
func (m *mender) matchMenu(ref stepref.Ref) *recordedMenu {
	const maxOptions = 16
	match, texts := m.steps.Match(ref), ref.Texts[:min(len(ref.Texts), maxOptions)]
	words := strings.Join(ref.Texts, "\n") + "\n"
	menu := &recordedMenu{words, match.Step, match.Candidates, map[*content.Step]int{}}
	for _, text := range texts {
		for _, holder := range m.holdersOf(ref.Sequence, text) {
			menu.holders[holder]++
		}
	}
	for holder, count := range menu.holders {
		if 2*count > len(texts) && count > menu.holders[menu.step] && !slices.Contains(menu.candidates, holder) {
			menu.candidates = append(menu.candidates, holder)
		}
	}
	if menu.step != nil && menu.candidates != nil {
		menu.step, menu.candidates = nil, append(menu.candidates, menu.step)
	}
	return menu
}

// holdersOf gives the menus that may have a recorded option.
func (m *mender) holdersOf(sequence, text string) (menus []*content.Step) {
	key := [...]string{sequence, text}
	if known, has := m.holders[key]; has {
		return known
	}
	match := m.steps.Match(stepref.Ref{Sequence: sequence, Verb: content.VerbOption.String(), Texts: []string{text}})
	for _, option := range append(match.Candidates, match.Step) {
		if option != nil && !slices.Contains(menus, option.Parent) {
			menus = append(menus, option.Parent)
		}
	}
	m.holders[key] = menus
	return menus
}

// savedOn gives the step that a save stands on, or nil.
func (m *mender) savedOn(save *story.Save) *content.Step {
	if len(save.Frames) == 0 || save.Frames[len(save.Frames)-1].Step == nil {
		return nil
	}
	ref := *save.Frames[len(save.Frames)-1].Step
	outline := save.Outlines[ref.Sequence]
	key := [...]string{ref.String(), ref.After, outline}
	step, has := m.saved[key]
	if !has {
		recalled := m.steps.Recall([]stepref.Ref{ref}, nil, map[string]string{ref.Sequence: outline})
		step = recalled.Match(ref).Step
		m.saved[key] = step
	}
	return step
}

// isAsRecorded reports whether the story stands at a choice's very menu, after the same line, which needs no matching.
func isAsRecorded(e *session.Event, a attempt) bool {
	menu := a.pause()
	if menu.Kind != story.Choices || e.Offered == nil || e.After == nil || *e.After != a.story.Inspect().LastLine() {
		return false
	}
	if a.story.Inspect().Gathered() != nil {
		hasText := func(option story.Option, text string) bool { return option.Step.Text.Source == text }
		isHome := func(menu *content.Step) bool { return menu.Sequence.Name == e.At }
		return slices.EqualFunc(menu.Options, e.Offered, hasText) && slices.ContainsFunc(a.menus(), isHome)
	}
	unseen := e.Offered
	for _, option := range menu.Step.Steps {
		if len(unseen) > 0 && option.Text.Source == unseen[0] {
			unseen = unseen[1:]
		}
	}
	return len(unseen) == 0 && e.At == menu.Step.Sequence.Name
}

// nextMenu gives the menu that the next event was recorded at, or nil if that is not known.
// The host's changes of state leave the story at its menu, so the choice that follows them tells.
func (s *search) nextMenu(a attempt) *content.Step {
	const maxAhead = 256
	for i := a.next; i < min(len(s.events), a.next+maxAhead); i++ {
		switch e := &s.events[i]; e.Type {
		case session.Choice:
			if isAsRecorded(e, a) {
				return a.pause().Step
			}
			return s.menuOf(e).step
		case session.Start, session.External, session.Goto, session.Call, session.Load:
			return nil
		case session.Set, session.Grant, session.Revoke, session.Take, session.Refund, session.Roll:
		}
	}
	if a.next+maxAhead < len(s.events) || s.end == nil || s.end.Verb != content.VerbChoose {
		return nil
	}
	return s.end
}

// knows reports whether the player may have seen the pending menu.
func (s *search) knows(a attempt) bool {
	if s.picks == nil {
		s.picks = map[*content.Step][]string{s.end: nil}
		for i := range s.events {
			e := &s.events[i]
			recorded := s.menuOf(e)
			s.picks[recorded.step] = append(s.picks[recorded.step], e.Text)
			for _, step := range recorded.candidates {
				s.picks[step] = append(s.picks[step], e.Text)
			}
		}
	}
	return slices.ContainsFunc(a.menus(), func(menu *content.Step) bool {
		_, known := s.picks[menu]
		return known
	})
}

// standsInPlace reports whether the story waits at the menu that a choice was made at, or one that has replaced it.
func (s *search) standsInPlace(a attempt, e *session.Event) bool {
	pause, recorded := a.pause(), s.menuOf(e)
	switch {
	case pause.Kind != story.Choices:
		return false
	case isAsRecorded(e, a):
		return true
	case recorded.words == "":
		// With only its own words to go by, it belongs here unless it fits after some option.
		return e.Text == "" && e.ID == "" || !slices.ContainsFunc(pause.Options, func(o story.Option) bool {
			try := a.fork()
			s.pick(&try, o.Step)
			return try.pause().Step != pause.Step && s.hasArrived(try)
		})
	case !recorded.isGone():
		return slices.ContainsFunc(a.menus(), recorded.mayBe)
	case slices.ContainsFunc(a.menus(), func(menu *content.Step) bool { return recorded.holders[menu] > 0 }):
		return true
	case s.knows(a):
		return false
	}
	place := s.project.Sequence(s.project.Renamed.Sequences.Current(e.At))
	for _, frame := range a.story.Inspect().Stack() {
		if frame.Sequence == place {
			return true
		}
	}
	// Its sequence may have been renamed or split.
	isNew := !s.existed(content.Name{Kind: content.SequenceName, Text: pause.Step.Sequence.Name}, s.journal)
	return isNew && (place == nil || e.After != nil && *e.After == a.story.Inspect().LastLine())
}
