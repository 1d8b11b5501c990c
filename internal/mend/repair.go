package mend

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/content"
)

// Kind says what has changed under a journal.
type Kind string

// The kinds that are repaired.
const (
	Reworded     Kind = "reworded"
	Moved        Kind = "moved"
	Rerouted     Kind = "rerouted"
	NewID        Kind = "new_id"
	Refreshed    Kind = "refreshed" // the order of a menu, the line before it, or the arguments of an external
	Renamed      Kind = "renamed"
	NewMenu      Kind = "new_menu"
	NewExternal  Kind = "new_external"
	MenuGone     Kind = "menu_gone"
	ExternalGone Kind = "external_gone"
	Decided      Kind = "decided"
)

// The kinds that a journal is stuck on.
const (
	OptionGone   Kind = "option_gone"
	OptionLocked Kind = "option_locked"
	NameGone     Kind = "name_gone"
	DoesNotFit   Kind = "does_not_fit"
)

// IsStuck reports whether it takes a [Decision] to go on.
func (k Kind) IsStuck() bool {
	return k == OptionGone || k == OptionLocked || k == NameGone || k == DoesNotFit
}

// Diverges reports whether a replay cannot get past such a change.
func (k Kind) Diverges() bool {
	return k.IsStuck() || k == NewMenu || k == NewExternal || k == MenuGone || k == ExternalGone
}

// Key is equal for all journals that need the same repair of the same program.
type Key struct {
	Kind Kind
	// Step is the place: an option, a menu or an external. It is nil for a name, and for what has no place now.
	Step *content.Step
	// was is what the journal has, and now what it gets.
	was, now string
	nameKind content.NameKind
}

// Repair is a change that a journal needs, or the reason that it is stuck.
type Repair struct {
	Key
	// AtEvent is the event that is rewritten, left out or stuck, or that an input is inserted before. It counts from 0.
	AtEvent int

	note    string // the detail, where the key does not give it
	choices []Decision
}

// Action is what a decision does with an event.
type Action string

// The actions.
const (
	Replace  Action = "replace"
	Insert   Action = "insert"
	LeaveOut Action = "leave_out"
)

// Decision is a person's answer to a repair. [Repair.Candidates] and [Repair.LeaveOut] give them.
type Decision struct {
	Action Action
	// Option is the one to pick. Where that is nil, Name stands in for a name that is gone, or for an external's.
	Option *content.Step
	Name   string

	key Key
}

// Text gives the words of the option, or the name.
func (d Decision) Text() string {
	if d.Option != nil {
		return expr.Plain(d.Option.Text.Source)
	}
	return d.Name
}

// Candidates are what could replace a stuck event, or come before it, the likeliest first.
// Those of a [NewMenu] are its options.
func (r Repair) Candidates() []Decision {
	if r.Kind == NewMenu {
		return decisionsOf(Key{Kind: NewMenu, Step: r.Step}, Insert, r.Step.Steps)
	}
	return r.choices
}

// LeaveOut is the decision to drop a stuck event.
func (r Repair) LeaveOut() Decision { return Decision{Action: LeaveOut, key: r.Key} }

// Inserting is the decision to pick an option of the menu that a journal is stuck at, and then try its event again.
func (r Repair) Inserting(option *content.Step) Decision {
	return Decision{Action: Insert, Option: option, key: r.Key}
}

// Replacing is the decision to pick an option of the menu that a journal is stuck at, in place of its event.
func (r Repair) Replacing(option *content.Step) Decision {
	return Decision{Action: Replace, Option: option, key: r.Key}
}

func decisionsOf(key Key, action Action, options []*content.Step) (all []Decision) {
	for _, option := range options {
		all = append(all, Decision{Action: action, Option: option, key: key})
	}
	return all
}

// Title says what has changed, in a line.
func (r Repair) Title() string {
	switch r.Kind {
	case Reworded:
		return quote(r.was) + " is reworded"
	case Moved:
		return fmt.Sprintf("The menu of %s has moved to %s", r.was, r.Step.Sequence.Name)
	case Rerouted:
		return quote(r.Step.Text.Source) + " leads elsewhere"
	case NewID:
		return "The ids of a menu of " + r.Step.Sequence.Name + " have changed"
	case Refreshed:
		if r.Step != nil {
			return "The external " + r.Step.Text.Source + " has other arguments"
		}
		return "Menus have another order, or follow other lines"
	case Renamed:
		return fmt.Sprintf("The %s %s is now %s", r.nameKind, r.was, r.now)
	case NewMenu:
		return "A new menu comes " + placeOf(r.Step)
	case NewExternal:
		return "A new external, " + r.Step.Text.Source + ", comes " + placeOf(r.Step)
	case MenuGone:
		return "A menu of " + r.was + " is gone"
	case ExternalGone:
		return "The external " + r.was + " is no longer asked here"
	case Decided:
		return "You have decided about the event to " + r.was
	case OptionGone:
		if r.now != "" {
			return quote(r.was) + " may be another option now"
		}
		return quote(r.was) + " is gone"
	case OptionLocked:
		return quote(r.Step.Text.Source) + " is no longer offered"
	case NameGone:
		return fmt.Sprintf("The %s %s is gone", r.nameKind, r.was)
	default:
		return "There is no way to " + r.was
	}
}

// Detail says what the repair does, or what stands in its way, in a sentence or two.
func (r Repair) Detail() string {
	switch r.Kind {
	case Reworded:
		return "It now reads " + quote(r.Step.Text.Source) + "."
	case Moved:
		return "The choices that were made there stay the same."
	case NewID, Refreshed:
		return "The events are rewritten, and mean what they did."
	case Rerouted:
		return fmt.Sprintf("It led to %s, and now leads to %s.", cmp.Or(r.was, nextStep), cmp.Or(r.now, nextStep))
	case Renamed:
		if r.nameKind == externalName {
			return "It is asked in the same place, with the same arguments."
		}
		return fmt.Sprintf("Add “%s: %s” to the %ss under “renamed”, so that saves follow too.",
			r.was, r.now, r.nameKind)
	case NewMenu:
		return "Insert " + quote(r.now) + r.note + "; the rest fits."
	case NewExternal:
		return "Answer it" + r.note + "; the rest fits."
	case MenuGone:
		return "Leave out the choice that was made there; the rest fits."
	case ExternalGone:
		return "Leave out its answer; the rest fits."
	default:
		return r.note
	}
}

const nextStep = "the next step"

func quote(text string) string { return "“" + expr.Plain(text) + "”" }

// placeOf names a step's place by the line that follows it, if one does.
func placeOf(step *content.Step) string {
	block := step.Sequence.Steps
	if step.Parent != nil {
		block = step.Parent.Steps
	}
	next := slices.Index(block, step) + 1
	if next > 0 && next < len(block) && block[next].Verb == content.VerbSay {
		return "before " + quote(block[next].Text.Source)
	}
	return "in " + step.Sequence.Name
}

// textOf gives the words of a recorded choice, or else what it has in their place.
func textOf(e *session.Event) string {
	return cmp.Or(e.Text, strings.TrimPrefix(e.String(), "choose "))
}

// Rename gives the entry that a repair offers for “renamed”, or nil.
func (k Key) Rename() *Rename {
	if k.Kind != Renamed || k.nameKind == externalName {
		return nil
	}
	return &Rename{k.nameKind, k.was, k.now}
}
