package session

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// EventType says which input an event is.
type EventType string

// The types.
const (
	Start    EventType = "start"
	Choice   EventType = "choice"
	External EventType = "external"
	Set      EventType = "set"
	Grant    EventType = "grant"
	Revoke   EventType = "revoke"
	Take     EventType = "take"
	Refund   EventType = "refund"
	Roll     EventType = "roll"
	Goto     EventType = "goto"
	Call     EventType = "call"
	Load     EventType = "load"
)

// Event is one input of a play. Only the fields of its type are set.
type Event struct {
	Type EventType `json:"type"`

	Sequence string `json:"sequence,omitempty"` // start, goto, call
	Name     string `json:"name,omitempty"`     // set, external
	Key      string `json:"key,omitempty"`      // grant, revoke
	Node     string `json:"node,omitempty"`     // take; refund, where it may also be a group or a tree

	// A choice needs one of Index, Text and ID. The rest say what it meant, as authored.
	Index *int   `json:"index,omitzero"`
	Text  string `json:"text,omitempty"`
	ID    string `json:"id,omitempty"`
	At    string `json:"at,omitempty"`
	To    string `json:"to,omitempty"`
	// After is the last line spoken. It is empty, and not nil, where there was none.
	After   *string  `json:"after,omitzero"`
	Offered []string `json:"offered,omitempty"`
	// Does is a hash of what the option writes and says. It tells a rewording from another option in the same place.
	Does string `json:"does,omitempty"`
	// Params are those of a gathered option's call. They tell apart the calls that offer the same option.
	Params map[string]expr.Value `json:"params,omitempty"`

	Args   jsontext.Value `json:"args,omitzero"`   // external
	Value  expr.Value     `json:"value,omitzero"`  // set, external
	Result *int64         `json:"result,omitzero"` // roll
	State  *story.Save    `json:"state,omitzero"`  // load
}

// Validate says what an event lacks for its type.
func (e *Event) Validate() error {
	needs := func(has bool, what string) error {
		if has {
			return nil
		}
		return fmt.Errorf("an event of type “%s” needs %s", e.Type, what)
	}
	hasValue := e.Value.Type() != expr.Invalid
	switch e.Type {
	case Start:
		return nil
	case Choice:
		return needs(e.Index != nil || e.Text != "" || e.ID != "", "an “index”, a “text” or an “id”")
	case External:
		return needs(hasValue, `a “value”, such as {"int": 4}`)
	case Set:
		return needs(e.Name != "" && hasValue, `a “name” and a “value”, such as {"int": 4}`)
	case Grant, Revoke:
		return needs(e.Key != "", "a “key”")
	case Take, Refund:
		return needs(e.Node != "", "a “node”")
	case Roll:
		return needs(e.Result != nil, "a “result”")
	case Goto, Call:
		return needs(e.Sequence != "", "a “sequence”")
	case Load:
		return needs(e.State != nil, "a “state”")
	case "":
		return errors.New("an event needs a “type”")
	}
	return fmt.Errorf("“%.40s” is not a type of event", e.Type)
}

// renamed gives the event under the present names. A load's state is renamed as it is loaded.
func (e Event) renamed(renames *content.Renames) Event {
	if renames.IsEmpty() {
		return e
	}
	e.Sequence, e.At, e.To = renames.Sequences.Current(e.Sequence), renames.Sequences.Current(e.At),
		renames.Target(e.To)
	e.Key, e.Value, e.Text = renames.Keys.Current(e.Key), renames.Value(e.Value), renames.InText(e.Text)
	if e.Type == Refund {
		e.Node = renames.Ranked(e.Node)
	} else {
		e.Node = renames.Nodes.Current(e.Node)
	}
	if e.Type == Set {
		e.Name = renames.Variables.Current(e.Name)
	}
	if e.After != nil {
		e.After = new(renames.InText(*e.After))
	}
	e.Params = maps.Clone(e.Params)
	for name, value := range e.Params {
		e.Params[name] = renames.Value(value)
	}
	if offered := e.Offered; offered != nil {
		e.Offered = make([]string, len(offered))
		for i, text := range offered {
			e.Offered[i] = renames.InText(text)
		}
	}
	return e
}

// ParamsText gives those of a gathered option's call, as in " (price: 3)", or "" if it has none.
func (e Event) ParamsText() string {
	if len(e.Params) == 0 {
		return ""
	}
	var texts []string
	for _, name := range slices.Sorted(maps.Keys(e.Params)) {
		texts = append(texts, name+": "+e.Params[name].Quoted())
	}
	return " (" + strings.Join(texts, ", ") + ")"
}

// String describes the event for people, as a step to reproduce.
func (e Event) String() string {
	switch {
	case e.Type == Start && e.Sequence == "":
		return "start"
	case e.Type == Choice && e.Text != "":
		return "choose “" + e.Text + "”" + e.ParamsText()
	case e.Type == Choice && e.ID != "":
		return "choose the option " + e.ID
	case e.Type == Choice && e.Index != nil:
		return fmt.Sprintf("choose option %d", *e.Index+1)
	case e.Type == External:
		return "answer " + e.Name + " with " + e.Value.Quoted()
	case e.Type == Set:
		return "set " + e.Name + " to " + e.Value.Quoted()
	case e.Type == Roll && e.Result != nil:
		return fmt.Sprintf("force a roll of %d", *e.Result)
	case e.Type == Load:
		return "load a save"
	}
	return string(e.Type) + " " + e.Sequence + e.Key + e.Node
}
