package session

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/stepref"
)

// choose takes the option that a recorded choice meant, and never quietly another.
func (a *applier) choose(e *Event) error {
	if err := a.story.Inspect().Expect(a.story.Status() == story.Choosing, "A choice"); err != nil {
		return err
	}
	menu, _ := a.story.Current()
	offered := make([]*content.Step, 0, 16)
	for _, option := range menu.Options {
		offered = append(offered, option.Step)
	}
	choice := stepref.Choice{
		Index: e.Index, Text: e.Text, ID: e.ID, At: e.At, To: e.To, After: e.After, Offered: e.Offered, Does: e.Does,
	}
	gathered := a.story.Inspect().Gathered()
	match := a.story.Inspect().Refs().MatchChoice(&choice, menu.Step, offered, gathered...)
	option := match.Step
	if option == nil {
		return &Mismatch{Reason: ChoiceGone, Message: goneMessage(e, menu, match), Candidates: match.Candidates}
	}
	index := slices.Index(offered, option)
	if index < 0 || gathered != nil {
		var err error
		index, err = a.indexOf(option, e, menu.Options)
		if err != nil {
			return err
		}
	}
	a.warnOfChanges(&choice, option, index)
	if now := a.story.Inspect().LastLine(); !match.Evidence.ID && e.After != nil && !sameWords(*e.After, now) {
		a.warn(ContextChanged, "“%s” came after “%s”, and now comes after “%s”.", option.Text.Source, *e.After, now)
	}
	return a.Choose(index)
}

// indexOf finds a matched option among those offered. Several calls may give it, which their params tell apart.
func (a *applier) indexOf(option *content.Step, e *Event, offered []story.Option) (int, error) {
	isCall := func(o story.Option) bool { return o.Step == option && maps.Equal(o.Params(), e.Params) }
	atIndex := e.Index != nil && *e.Index >= 0 && *e.Index < len(offered) && offered[*e.Index].Step == option
	if atIndex && isCall(offered[*e.Index]) {
		return *e.Index, nil
	}
	if index := slices.IndexFunc(offered, isCall); index >= 0 && (e.Params != nil || !atIndex) {
		return index, nil
	}
	calls := slices.DeleteFunc(a.story.PendingOptions(), func(o story.PendingOption) bool { return o.Step != option })
	found := slices.IndexFunc(calls, func(o story.PendingOption) bool { return isCall(o.Option) })
	hadTwin := slices.Contains(e.Offered[slices.Index(e.Offered, e.Text)+1:], e.Text)
	switch {
	case found >= 0 && calls[found].Index < 0:
	case atIndex && (e.Params == nil || len(e.Offered) == len(offered)):
		return *e.Index, nil
	case len(calls) == 1 && !hadTwin || e.Params == nil:
		found = max(0, slices.IndexFunc(calls, func(o story.PendingOption) bool { return o.Index >= 0 }))
	default:
		message := fmt.Sprintf("The option “%s” is still there, but not with the params that it was chosen with.",
			option.Text.Source)
		return 0, &Mismatch{Reason: ChoiceGone, Message: message, Candidates: []*content.Step{option}}
	}
	if call := calls[found]; call.Index < 0 {
		message := fmt.Sprintf("The option “%s” is still there, but it is %s now.", option.Text.Source, call.Withheld)
		if e.Text != "" && !sameWords(e.Text, option.Text.Source) {
			message = fmt.Sprintf("The option now reads “%s”, and it is %s.", option.Text.Source, call.Withheld)
		}
		return 0, &Mismatch{Reason: ChoiceLocked, Message: message, Why: call.Why, Step: option}
	}
	return calls[found].Index, nil
}

func sameWords(a, b string) bool { return a == b || stepref.SameText(expr.Plain(a), expr.Plain(b)) }

func (a *applier) warnOfChanges(c *stepref.Choice, option *content.Step, index int) {
	text := option.Text.Source
	if was, recorded := c.Wording(); recorded && !stepref.SameText(was, text) {
		a.warn(LabelDrift, "“%s” now reads “%s”.", was, text)
	}
	if c.Index != nil && *c.Index != index {
		a.warn(ChoiceMoved, "“%s” was option %d, and is now option %d.", text, *c.Index+1, index+1)
	}
	if !c.IsIn(option) {
		a.warn(RouteChanged, "“%s” was in “%s”, and is now in “%s”.", text, c.At, option.Sequence.Name)
	} else if !c.LeadsAs(option) {
		a.warn(RouteChanged, "“%s” led to %s, and now leads to %s.",
			text, cmp.Or(c.To, "the next step"), cmp.Or(stepref.LeadsTo(option), "the next step"))
	}
}

func goneMessage(e *Event, menu story.Output, match stepref.Match) string {
	const maxListed = 12
	var found []string
	for _, option := range menu.Options[:min(maxListed, len(menu.Options))] {
		found = append(found, "“"+option.Text+"”")
	}
	if len(menu.Options) > maxListed {
		found = append(found, "…")
	}
	expected, here := e.String(), menu.Step.Sequence.Name
	if e.At != "" {
		expected += " in “" + e.At + "”"
	}
	message := fmt.Sprintf("There is no way to %s: “%s” offers %s.", expected, here, strings.Join(found, ", "))
	readsSame := func(option story.Option) bool { return e.Text != "" && sameWords(option.Step.Text.Source, e.Text) }
	switch {
	case match.Unsure():
		message += fmt.Sprintf(" It may now be “%s”, but that is not clear.", match.Candidates[0].Text.Source)
	case slices.ContainsFunc(menu.Options, readsSame):
		const another = "The next event is to %s. The “%s” that “%s” offers now is another option that reads the same."
		return fmt.Sprintf(another, expected, e.Text, here)
	}
	return message
}
