package session

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/playview"
)

// choose takes the option that a recorded choice meant, and never quietly another.
func (a *applier) choose(e *Event) error {
	if err := a.story.Inspect().Expect(a.story.Status() == story.Choosing, "A choice"); err != nil {
		return err
	}
	menu, _ := a.story.Current()
	m := matcher{Event: e, menu: menu}
	option := m.byID()
	matchedID := option != nil
	if option == nil {
		option = m.byText()
	}
	if _, hasText := m.text(); option == nil && hasText {
		option = matcher{Event: e, menu: menu, ignoresMarks: true}.byText()
	}
	if option == nil {
		option = m.reworded()
	}
	if option == nil {
		return &Mismatch{Reason: ChoiceGone, Message: m.goneMessage()}
	}
	index := m.indexOf(option)
	if index < 0 {
		message := fmt.Sprintf("The option “%s” is still there, but it is %s now.",
			option.Text.Source, playview.Withheld(a.story.Inspect(), option))
		return &Mismatch{Reason: ChoiceLocked, Message: message, Why: a.story.ExplainStep(option), Step: option}
	}
	a.warnOfChanges(m, option, index)
	if now := a.story.Inspect().LastLine(); !matchedID && e.After != nil && !sameWords(*e.After, now) {
		a.warn(ContextChanged, "“%s” came after “%s”, and now comes after “%s”.", option.Text.Source, *e.After, now)
	}
	return a.Choose(index)
}

func (a *applier) warnOfChanges(m matcher, option *content.Step, index int) {
	text := option.Text.Source
	if was, recorded := m.text(); recorded && !sameText(was, text) {
		a.warn(LabelDrift, "“%s” now reads “%s”.", was, text)
	}
	if m.Index != nil && *m.Index != index {
		a.warn(ChoiceMoved, "“%s” was option %d, and is now option %d.", text, *m.Index+1, index+1)
	}
	if !m.agreesOnAt() {
		a.warn(RouteChanged, "“%s” was in “%s”, and is now in “%s”.", text, m.At, option.Sequence.Name)
	} else if !m.agreesOnTo(option) {
		a.warn(RouteChanged, "“%s” led to %s, and now leads to %s.",
			text, cmp.Or(m.To, "the next step"), cmp.Or(leadsTo(option), "the next step"))
	}
}

// matcher is a recorded choice, and the pending one.
type matcher struct {
	*Event
	menu         story.Output
	ignoresMarks bool
}

// indexOf gives an option's place among those offered, or -1.
func (m matcher) indexOf(option *content.Step) int {
	return slices.IndexFunc(m.menu.Options, func(o story.Option) bool { return o.Step == option })
}

func (m matcher) agreesOnAt() bool { return m.At == "" || sameText(m.At, m.menu.Step.Sequence.Name) }

func (m matcher) agreesOnTo(option *content.Step) bool {
	return m.To == "" && !m.isRecorded() || sameText(m.To, leadsTo(option))
}

// isRecorded reports whether a session wrote the event. Only then does a missing “to” mean that there was no target.
func (m matcher) isRecorded() bool { return m.Index != nil && m.At != "" && m.Offered != nil }

// text gives the recorded text, if there is one. Offered has it too, and tells an empty text from none.
func (m matcher) text() (text string, recorded bool) {
	if m.Text == "" && m.Index != nil && *m.Index >= 0 && *m.Index < len(m.Offered) {
		return m.Offered[*m.Index], true
	}
	return m.Text, m.Text != ""
}

func (m matcher) byID() *content.Step {
	for _, option := range m.menu.Step.Steps {
		if m.ID != "" && sameText(option.ID, m.ID) {
			return option
		}
	}
	return nil
}

// byText prefers the option at the recorded index, and then the one of the highest rank.
func (m matcher) byText() (best *content.Step) {
	bestRank := -1
	if option := m.atIndex(); option != nil && m.hasText(option) {
		return option
	}
	for _, option := range m.menu.Step.Steps {
		if !m.hasText(option) {
			continue
		}
		if rank := m.rank(option); rank > bestRank {
			best, bestRank = option, rank
		}
	}
	return best
}

// hasText reports whether an option may be known by the recorded text.
func (m matcher) hasText(option *content.Step) bool {
	text, recorded := m.text()
	if !recorded || m.ID != "" && option.ID != "" {
		return false
	}
	same := sameText(option.Text.Source, text) || m.ignoresMarks && sameWords(option.Text.Source, text)
	return same && (m.agreesOnAt() || m.To != "" && m.agreesOnTo(option))
}

func sameWords(a, b string) bool { return a == b || sameText(expr.Plain(a), expr.Plain(b)) }

// atIndex gives the offered option at the recorded index, or nil.
func (m matcher) atIndex() *content.Step {
	if m.Index == nil || *m.Index < 0 || *m.Index >= len(m.menu.Options) {
		return nil
	}
	return m.menu.Options[*m.Index].Step
}

// rank orders options with the same text: an offered one, then one that leads the same way.
func (m matcher) rank(option *content.Step) (rank int) {
	for _, merit := range [...]bool{m.indexOf(option) >= 0, m.agreesOnTo(option)} {
		rank *= 2
		if merit {
			rank++
		}
	}
	return rank
}

func (m matcher) reworded() *content.Step {
	offered, option := m.menu.Options, m.atIndex()
	if option == nil || !m.agreesOnAt() || !m.agreesOnTo(option) || m.ID != "" ||
		m.Offered != nil && len(m.Offered) != len(offered) {
		return nil
	}
	if _, recorded := m.text(); !recorded {
		return option
	}
	if slices.ContainsFunc(m.Offered, func(text string) bool { return sameText(text, option.Text.Source) }) {
		return nil
	}
	othersUnchanged, routeIsItsOwn := m.Offered != nil, m.To != ""
	for i, other := range offered {
		if other.Step != option {
			othersUnchanged = othersUnchanged && sameText(m.Offered[i], other.Step.Text.Source)
			routeIsItsOwn = routeIsItsOwn && leadsTo(other.Step) != leadsTo(option)
		}
	}
	if othersUnchanged || routeIsItsOwn {
		return option
	}
	return nil
}

func (m matcher) goneMessage() string {
	const maxListed = 12
	var found []string
	for _, option := range m.menu.Options[:min(maxListed, len(m.menu.Options))] {
		found = append(found, "“"+option.Text+"”")
	}
	if len(m.menu.Options) > maxListed {
		found = append(found, "…")
	}
	expected := m.String()
	if m.At != "" {
		expected += " in “" + m.At + "”"
	}
	return fmt.Sprintf("There is no way to %s: “%s” offers %s.",
		expected, m.menu.Step.Sequence.Name, strings.Join(found, ", "))
}
