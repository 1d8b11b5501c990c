package mend

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/stepref"
)

// diagnose says why an event does not fit, and what a person could do about it.
func (s *search) diagnose(a attempt, mismatch *session.Mismatch) Repair {
	e, pause := &s.events[a.next], a.pause()
	r := Repair{Key: Key{Kind: DoesNotFit, Step: pause.Step, was: e.String()}, AtEvent: a.next, note: mismatch.Message}
	gone, skipped := s.missingInput(*e), s.skippedOption(a, e)
	switch {
	case gone.Text != "" && mismatch.Reason != session.UnexpectedEvent:
		r.Key, r.note = Key{Kind: NameGone, was: gone.Text, nameKind: gone.Kind}, "Nothing shows that it was renamed."
		for _, name := range s.suspects[gone] {
			r.choices = append(r.choices, Decision{Action: Replace, Name: name, key: r.Key})
		}
		if r.choices != nil {
			r.note = "It may now be " + strings.Join(s.suspects[gone], " or ") + "."
		}
	case pause.Abort != nil:
		r.note = "The story aborts before that. " + pause.Abort.Message
	case e.Type == session.Choice && s.standsInPlace(a, e):
		explainOption(&r, e, pause, mismatch)
	case skipped != nil:
		r.Key = Key{Kind: OptionLocked, Step: skipped, now: "skipped"}
		r.note = whyWithheld(skipped, skipped.Rule != nil)
		if skipped.Rule != nil && skipped.When != nil {
			r.note = "It requires “" + skipped.Rule.Text + "”, and is shown only when “" + skipped.When.Text + "”."
		}
		r.note += " Its menu has nothing else to offer, and is skipped."
	case e.Type == session.External && pause.Kind == story.Ask:
		r.was = "answer " + e.Name
		if !s.asksFor(a, e) {
			r.choices = []Decision{{Action: Replace, Name: pause.Text, key: r.Key}}
		}
	case e.Type == session.Choice || e.Type == session.External || e.Type == session.Start:
		if e.Type == session.External {
			r.was = "answer " + e.Name
		}
		if pause.Kind == story.Choices {
			r.note = "The story is at another menu, in " + pause.Step.Sequence.Name + "."
			r.choices = decisionsOf(r.Key, Insert, offered(pause))
		}
	case mismatch.Why != nil:
		r.Step = nil
		r.note += " " + firstLine(mismatch.Why.String())
	}
	return r
}

// explainOption is for a choice that has come to its menu, and does not find its option on offer.
func explainOption(r *Repair, e *session.Event, menu story.Output, mismatch *session.Mismatch) {
	options := offered(menu)
	if mismatch.Reason == session.ChoiceLocked {
		isLocked := slices.ContainsFunc(menu.Locked, func(o story.Option) bool { return o.Step == mismatch.Step })
		r.Key, r.note = Key{Kind: OptionLocked, Step: mismatch.Step}, whyWithheld(mismatch.Step, isLocked)
		if e.Text != "" && e.Text != mismatch.Step.Text.Source {
			r.note += " It read " + quote(e.Text) + " before."
		}
		r.choices = decisionsOf(r.Key, Replace, options)
		return
	}
	isOld := func(option *content.Step) bool { return slices.Contains(e.Offered, option.Text.Source) }
	distance := func(option *content.Step) int {
		if e.Index == nil {
			return 0
		}
		return max(indexOf(option, menu)-*e.Index, *e.Index-indexOf(option, menu))
	}
	slices.SortStableFunc(options, func(a, b *content.Step) int {
		if order := falseFirst(isOld(a), isOld(b)); order != 0 {
			return order
		}
		return distance(a) - distance(b)
	})
	readsSame := func(option *content.Step) bool { return option.Text.Source == e.Text }
	slices.SortStableFunc(options, func(a, b *content.Step) int {
		return cmp.Or(falseFirst(!readsSame(a), !readsSame(b)),
			falseFirst(!slices.Contains(mismatch.Candidates, a), !slices.Contains(mismatch.Candidates, b)))
	})
	r.Key, r.note = Key{Kind: OptionGone, Step: menu.Step, was: textOf(e)}, "Nothing stands in its place."
	switch {
	case readsSame(options[0]):
		r.now, r.note = r.was, "An option with these words is offered, but too little shows that it is the same one."
	case slices.Contains(mismatch.Candidates, options[0]):
		r.note = "It may now be " + quote(options[0].Text.Source) + ", but too little shows that."
	case e.Offered == nil || len(options) < len(e.Offered) && !isOld(options[0]):
		r.note = "The nearest option is " + quote(options[0].Text.Source) + "."
	case !isOld(options[0]):
		r.note = "In its place stands " + quote(options[0].Text.Source) + ", which does something else."
	}
	r.choices = decisionsOf(r.Key, Replace, options)
}

// skippedOption gives the option that a choice meant, if its menu has just been skipped.
func (s *search) skippedOption(a attempt, e *session.Event) *content.Step {
	choice := stepref.Choice{
		Index: e.Index, Text: e.Text, ID: e.ID, At: e.At, To: e.To, Offered: e.Offered, Does: e.Does,
	}
	for _, menu := range a.skipped {
		if e.Type == session.Choice && s.menuOf(e).mayBe(menu) {
			return s.steps.MatchChoice(&choice, menu, nil).Step
		}
	}
	return nil
}

// whyWithheld words what keeps an option from being offered.
func whyWithheld(option *content.Step, isLocked bool) string {
	switch {
	case isLocked:
		return "It requires “" + option.Rule.Text + "”, which does not hold there."
	case option.When != nil && option.Once:
		return "It is shown once, and only when “" + option.When.Text + "”."
	case option.When != nil:
		return "It is shown only when “" + option.When.Text + "”, which does not hold there."
	}
	return "It has been used up."
}

func offered(menu story.Output) (options []*content.Step) {
	for _, option := range menu.Options {
		options = append(options, option.Step)
	}
	return options
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
