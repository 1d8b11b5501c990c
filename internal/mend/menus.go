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
}

func (r *recordedMenu) isGone() bool { return r.words != "" && r.step == nil && len(r.candidates) == 0 }

func (r *recordedMenu) mayBe(menu *content.Step) bool {
	return r.step == menu || slices.Contains(r.candidates, menu)
}

func (m *mender) menuOf(e *session.Event) *recordedMenu {
	if e.Offered == nil {
		return &recordedMenu{}
	}
	ref := stepref.Ref{Sequence: e.At, Verb: content.VerbChoose.String(), Texts: e.Offered}
	if e.After != nil {
		ref.After = *e.After
	}
	if e.ID != "" {
		ref.IDs = []string{e.ID}
	}
	words := strings.Join(e.Offered, "\n") + "\n"
	key := [...]string{e.At, e.ID, ref.After, words}
	menu, has := m.menus.Load(key)
	if !has {
		match := m.steps.Match(ref)
		menu, _ = m.menus.LoadOrStore(key, &recordedMenu{words, match.Step, match.Candidates})
	}
	return menu.(*recordedMenu)
}

func (m *mender) stepOf(ref *stepref.Ref) *content.Step {
	if ref == nil {
		return nil
	}
	return m.steps.Match(*ref).Step
}

// isAsRecorded reports whether the story stands at a choice's very menu, after the same line, which needs no matching.
func isAsRecorded(e *session.Event, a attempt) bool {
	menu := a.pause()
	if menu.Kind != story.Choices || e.At != menu.Step.Sequence.Name || e.Offered == nil || e.After == nil ||
		*e.After != a.story.Inspect().LastLine() {
		return false
	}
	unseen := e.Offered
	for _, option := range menu.Step.Steps {
		if len(unseen) > 0 && option.Text.Source == unseen[0] {
			unseen = unseen[1:]
		}
	}
	return len(unseen) == 0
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

// knows reports whether the player may have seen a menu.
func (s *search) knows(menu *content.Step) bool {
	if s.picks == nil {
		s.picks = map[*content.Step][]string{s.end: nil}
		for i := range s.events {
			e := &s.events[i]
			recorded := s.menuOf(e)
			for _, step := range append(slices.Clip(recorded.candidates), recorded.step) {
				s.picks[step] = append(s.picks[step], e.Text)
			}
		}
	}
	_, known := s.picks[menu]
	return known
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
		return recorded.mayBe(pause.Step)
	case s.knows(pause.Step):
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
