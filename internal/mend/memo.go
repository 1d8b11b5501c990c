package mend

import (
	"encoding/binary"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/content"
)

// memo keeps what has been worked out, since thousands of journals make the same few choices.
// Each goroutine has its own.
type memo struct {
	menus   map[string]*recordedMenu
	holders map[[2]string][]*content.Step
	saved   map[[3]string]*content.Step
	inputs  map[inputKey]input
	key     []byte
}

// inputKey is a recorded choice at a pending menu.
type inputKey struct {
	menu   *content.Step
	choice string
}

// input is an event that has fitted, as a session records it now.
type input struct {
	event    *session.Event
	warnings []session.Warning
}

func newMemo() *memo {
	return &memo{
		menus: map[string]*recordedMenu{}, holders: map[[2]string][]*content.Step{},
		saved: map[[3]string]*content.Step{}, inputs: map[inputKey]input{},
	}
}

func (m *memo) add(texts ...string) {
	for _, text := range texts {
		m.key = append(binary.AppendUvarint(m.key, uint64(len(text))), text...)
	}
}

// menuKey has all that a choice says of its menu. Like choiceKey, it lasts until the next key is made.
func (m *memo) menuKey(e *session.Event) []byte {
	m.key = binary.AppendVarint(m.key[:0], int64(len(e.Offered)))
	m.add(e.Offered...)
	m.add(e.At, e.ID)
	if e.After != nil {
		m.add(*e.After)
	}
	return m.key
}

// choiceKey has all that decides which option a choice with an index means, and how it is recorded.
func (m *memo) choiceKey(e *session.Event, a attempt) []byte {
	m.menuKey(e)
	m.add(e.Text, e.To, e.Does, a.story.Inspect().LastLine())
	m.key = binary.AppendVarint(m.key, int64(*e.Index))
	for _, option := range a.pause().Options {
		m.key = binary.AppendVarint(m.key, int64(option.Position))
	}
	return m.key
}

// apply gives the story an input.
func (m *memo) apply(a attempt, e *session.Event) (input, error) {
	menu, key := a.pause(), inputKey{}
	// The key does not say what a menu has gathered.
	if e.Type == session.Choice && e.Index != nil && menu.Options != nil && a.story.Inspect().Gathered() == nil {
		choice := m.choiceKey(e, a)
		if known, has := m.inputs[inputKey{menu.Step, string(choice)}]; has {
			return known, a.story.Choose(*known.event.Index)
		}
		key = inputKey{menu.Step, string(choice)}
	}
	recorder := session.Wrap(a.story)
	warnings, err := recorder.Apply(*e)
	if err != nil {
		return input{}, err
	}
	fitted := input{&recorder.Events()[0], warnings}
	if key.menu != nil {
		m.inputs[key] = fitted
	}
	return fitted, nil
}
