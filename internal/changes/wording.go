package changes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
)

// Heading names the sequence or the declaration that a change is in.
func (c *Change) Heading() string {
	switch c.Name.Kind {
	case content.SequenceName:
		return c.Name.Text
	case Settings.Kind:
		return "project settings"
	}
	return string(c.Name.Kind) + " " + c.Name.Text
}

// Shown gives Before and After, without what the heading and the summary have said already.
func (c *Change) Shown() (before, after string) {
	switch {
	case c.IsMoveOfSteps() && len(c.New) > 1:
		return "", c.After + " … " + Quote(c.New[len(c.New)-1])
	case c.IsMoveOfSteps():
		return "", c.After
	case c.Kind == Moved, c.Step() == nil && c.Fields == nil:
		return "", ""
	}
	return c.Before, c.After
}

// Tally counts changes by kind, as in "2 added, 1 moved".
func Tally(all []*Change) string {
	counts := map[Kind]int{}
	for _, c := range all {
		counts[c.Kind]++
	}
	var parts []string
	for _, kind := range []Kind{Added, Removed, Reworded, Moved, Logic} {
		if counts[kind] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[kind], kind))
		}
	}
	return strings.Join(parts, ", ")
}

// Summary says in a few words what happened, as in "3 steps moved here from quay".
func (c *Change) Summary() string {
	switch {
	case c.Move == Renamed:
		return "Renamed from " + c.Before
	case c.Move == Split:
		return "Split off into " + c.After
	case c.Move == Merged:
		return "Merged in from " + c.Before
	case c.Kind == Logic:
		return "Logic changed"
	case c.Kind == Moved && c.Old == nil:
		return "Moved here from the tree " + c.Before
	case c.Kind == Moved && c.Home != nil && c.Home.Sequence == c.New[0].Sequence:
		return c.subject() + " moved here"
	case c.Kind == Moved:
		return c.subject() + " moved here from " + c.Old[0].Sequence.Name
	case c.Kind == Reworded && c.Fields[0] != Text:
		return capital(c.Fields[0]) + " changed"
	case c.Candidates != nil:
		return c.subject() + " removed, or perhaps changed"
	case c.Holds == 1:
		return fmt.Sprintf("%s %s, with 1 line", c.subject(), c.Kind)
	case c.Holds > 1:
		return fmt.Sprintf("%s %s, with %d lines", c.subject(), c.Kind, c.Holds)
	}
	return c.subject() + " " + string(c.Kind)
}

// Departure is the summary of a move of steps, for the place that they have left.
func (c *Change) Departure() string {
	if c.Home.Sequence == c.New[0].Sequence {
		return c.subject() + " moved from here"
	}
	return c.subject() + " moved to " + c.Name.Text
}

// subject names what the change is about, as in "Option" or "3 steps".
func (c *Change) subject() string {
	step, noun := c.Step(), "step"
	switch {
	case step == nil:
		noun = string(c.Name.Kind)
	case step.Verb == content.VerbOption:
		noun = "option"
	case step.Verb == content.VerbOffer:
		noun = "offer"
	case step.Verb == content.VerbChoose && len(c.New) < 2:
		noun = "choice"
	case step.IsPhrase() && !slices.ContainsFunc(c.New, func(s *content.Step) bool { return !s.IsPhrase() }):
		noun = "line"
	}
	if len(c.New) > 1 {
		return fmt.Sprintf("%d %ss", len(c.New), noun)
	}
	return capital(noun)
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// Quote gives a step on one line: a line's words, a choice's options, or any other verb with its argument.
func Quote(step *content.Step) string {
	switch {
	case step.IsPhrase():
		return step.Text.Source
	case step.Verb == content.VerbChoose || step.Verb == content.VerbVary:
		var inner []string
		for _, s := range step.Steps {
			inner = append(inner, Quote(s))
		}
		return strings.Join(inner, " / ")
	case step.Verb == content.VerbOtherwise && step.Target != nil:
		return "otherwise: " + step.Target.Name
	case step.Verb == content.VerbNone:
		return step.Source.Inline()
	}
	return strings.TrimSuffix(step.Verb.String()+": "+step.Argument(), ": ")
}
