package stepref

import (
	"fmt"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Choice is what a journal says of a picked option, under the present names. One written by hand may lack any part.
type Choice struct {
	Index            *int
	Text, ID, At, To string
	After            *string
	Offered          []string
	// Does is what [Index.Does] gave. Journals of the first release have none.
	Does string
}

// Does describes, by hashes, what an option writes and the first line in it.
func (x *Index) Does(option *content.Step) string {
	if len(option.Steps) == 0 {
		return noSteps
	}
	if does, known := x.does.Load(option); known {
		return does.(string)
	}
	reply := x.reply(option)
	does := fmt.Sprintf(doesFormat, x.names.writes(option), reply.head, reply.tail)
	x.does.Store(option, does)
	return does
}

const noSteps, doesFormat = "-", "%04x%04x%04x"

// reply gives the ends of the first line in an option, which are 0 if it has none.
func (x *Index) reply(option *content.Step) (reply sketch) {
	for step := range content.Walk(option.Steps) {
		if step.Verb == content.VerbSay {
			return x.names.node(step.Verb, step.Text.Source).sketch
		}
	}
	return reply
}

// SameText ignores how accents are encoded.
func SameText(a, b string) bool { return a == b || expr.Normalize(a) == expr.Normalize(b) }

// Wording gives the recorded text, if there is one. Offered has it too, and tells an empty text from none.
func (c *Choice) Wording() (text string, recorded bool) {
	if c.Text == "" && c.Index != nil && *c.Index >= 0 && *c.Index < len(c.Offered) {
		return c.Offered[*c.Index], true
	}
	return c.Text, c.Text != ""
}

// IsIn reports whether the choice was made in a step's sequence, as far as the journal says.
func (c *Choice) IsIn(step *content.Step) bool {
	return c.At == "" || SameText(c.At, step.Sequence.Name)
}

// LeadsAs reports whether the choice led where an option does, as far as the journal says.
// Only in an event that a session wrote does a missing To mean that there was no target.
func (c *Choice) LeadsAs(option *content.Step) bool {
	isRecorded := c.Index != nil && c.At != "" && c.Offered != nil
	return c.To == "" && !isRecorded || SameText(c.To, LeadsTo(option))
}

// MatchChoice says which option of a pending menu a recorded choice meant. That may be one that is not offered now.
// If the menu gathers, gathered has all of its options, its own too.
func (x *Index) MatchChoice(c *Choice, menu *content.Step, offered []*content.Step, gathered ...*content.Step) Match {
	options := menu.Steps
	if gathered != nil {
		options = gathered
	}
	for _, option := range options {
		if c.ID != "" && SameText(option.ID, c.ID) {
			return Match{Step: option, Evidence: Evidence{ID: true}}
		}
	}
	if option := c.atIndex(offered); option != nil && c.isAsRecorded(option, offered) &&
		(c.Does == "" || c.Does == x.Does(option) && c.LeadsAs(option)) {
		return Match{Step: option, Evidence: unchanged}
	}
	// The copies keep the arguments off the heap in the usual case. Thousands of journals make the same few choices.
	m := choiceMatcher{x, new(*c), menu, options, append([]*content.Step(nil), offered...)}
	if gathered != nil {
		return m.matchGathered()
	}
	key := m.key()
	if match, known := x.choices.Load(key); known {
		return match.(Match)
	}
	match := m.match(m.withSameText())
	x.choices.Store(key, match)
	return match
}

// choiceMatcher has a recorded choice, and the pending one.
type choiceMatcher struct {
	index *Index
	*Choice
	menu             *content.Step
	options, offered []*content.Step
}

// matchGathered weighs a choice as one of the menu that it was recorded in, if that is among those gathered.
// Topics often share a text, so it does not take another sequence's option for one that was or is still there.
func (m choiceMatcher) matchGathered() Match {
	if i := slices.IndexFunc(m.options, m.IsIn); i >= 0 && !m.IsIn(m.menu) {
		m.menu = m.options[i].Parent
	}
	text, _ := m.Wording()
	hasTwin := slices.Contains(m.Offered[slices.Index(m.Offered, text)+1:], text)
	if home := m.index.sequence(m.At); home != nil {
		for step := range home.Walk() {
			hasTwin = hasTwin || step.Verb == content.VerbOption && SameText(step.Text.Source, text)
		}
	}
	sameText := m.withSameText()
	if hasTwin && sameText != nil && !m.IsIn(sameText) {
		sameText = nil
	}
	match := m.match(sameText)
	if hasTwin && match.Step != nil && !m.IsIn(match.Step) {
		return Match{}
	}
	return match
}

type choiceKey struct {
	menu                                       *content.Step
	index                                      int
	text, id, at, to, does, after, was, offers string
}

func (m choiceMatcher) key() choiceKey {
	key := choiceKey{menu: m.menu, index: -1, text: m.Text, id: m.ID, at: m.At, to: m.To, does: m.Does}
	if m.Index != nil {
		key.index = max(-2, *m.Index) + 3
	}
	if m.After != nil {
		key.after = "\n" + *m.After
	}
	if m.Offered != nil {
		key.was = "\x00" + strings.Join(m.Offered, "\x00")
	}
	offers, rest := make([]byte, len(m.menu.Steps)), m.offered
	for i, option := range m.menu.Steps {
		if len(rest) > 0 && rest[0] == option {
			offers[i], rest = 1, rest[1:]
		}
	}
	key.offers = string(offers)
	return key
}

// atIndex gives the offered option at the recorded index, or nil.
func (c *Choice) atIndex(offered []*content.Step) *content.Step {
	if c.Index == nil || *c.Index < 0 || *c.Index >= len(offered) {
		return nil
	}
	return offered[*c.Index]
}

// isAsRecorded reports whether an option and its menu read as they did, so that there is nothing to weigh.
func (c *Choice) isAsRecorded(option *content.Step, offered []*content.Step) bool {
	hasText := func(text string, option *content.Step) bool { return text == option.Text.Source }
	return c.ID == "" && hasText(c.Text, option) && c.IsIn(option) && slices.EqualFunc(c.Offered, offered, hasText)
}

// withSameText ranks the options that have the recorded text: by its sequence, then an offered one, then by what it
// does, then by its place.
func (m choiceMatcher) withSameText() (best *content.Step) {
	text, recorded := m.Wording()
	bestRank := -1
	for _, option := range m.options {
		if !recorded || m.ID != "" && option.ID != "" || !SameText(option.Text.Source, text) {
			continue
		}
		if best == nil {
			best = option
			continue
		}
		bestRank = max(bestRank, m.rank(best))
		if m.rank(option) > bestRank {
			best = option
		}
	}
	return best
}

func (m choiceMatcher) rank(option *content.Step) (rank int) {
	for _, merit := range [...]bool{
		m.IsIn(option), slices.Contains(m.offered, option), m.Does != "" && m.LeadsAs(option),
		m.Does == m.index.Does(option), option == m.atIndex(m.offered), m.LeadsAs(option),
	} {
		rank = 2*rank + int(weight(merit, 1))
	}
	return rank
}

// match weighs a choice whose menu has changed or moved. sameText is the option with the recorded text, if any.
func (m choiceMatcher) match(sameText *content.Step) Match {
	match := Match{Step: sameText, Evidence: Evidence{Words: 1}}
	if _, recorded := m.Wording(); sameText == nil && recorded {
		match = m.alignOptions(m.recordedMenu())
	}
	if option := m.byPosition(); match.Step == nil && option != nil {
		isAlike := match.Unsure() && match.Candidates[0] == option && match.Evidence.Words >= alike
		if isAlike && !m.repliesOtherwise(option) {
			match = Match{Step: option, Evidence: match.Evidence}
		} else if m.mayBeReworded(option) {
			match = Match{Step: option, Evidence: Evidence{Does: m.Does != "", Before: true, After: true}}
		}
	}
	if option := m.withheldInPlace(); match.Step == nil && option != nil {
		match = Match{Step: option, Evidence: Evidence{Does: true, Before: true, After: true}}
	}
	switch {
	case match.Unsure() && match.Evidence.Words < faint && !m.isSameMenu(match.Candidates[0], false):
		return Match{}
	case match.Step == nil:
	case !m.isSameMenu(match.Step, sameText != nil):
		return Match{}
	case match.Evidence.Words < alike && !m.mayBeReworded(match.Step):
		return Match{Candidates: []*content.Step{match.Step}, Evidence: match.Evidence}
	}
	return match
}

// recordedMenu gives the nodes of the menu as it was offered, and of the picked option if its text is known.
func (m choiceMatcher) recordedMenu() (menu, picked *node) {
	names, t := m.index.names, &tree{name: m.At, partial: true}
	menu = t.add(names.node(content.VerbChoose, ""), nil)
	text, recorded := m.Wording()
	for i, offered := range m.Offered {
		option := t.add(names.node(content.VerbOption, offered), menu)
		if offered == text && (picked == nil || m.Index != nil && *m.Index == i) {
			picked = option
		}
	}
	if picked == nil && recorded {
		picked = t.add(names.node(content.VerbOption, text), menu)
	}
	t.countTwins()
	return menu, picked
}

// recordedDoes reads Does. It gives false if the journal has none.
func (m choiceMatcher) recordedDoes() (writes uint16, reply sketch, known bool) {
	_, err := fmt.Sscanf(m.Does, doesFormat, &writes, &reply.head, &reply.tail)
	return writes, reply, err == nil || m.Does == noSteps
}

// alignOptions matches the recorded options with the menu's, so that none takes the place of another.
func (m choiceMatcher) alignOptions(menu, picked *node) Match {
	names, now := m.index.names, &tree{}
	pending := now.add(names.node(content.VerbChoose, ""), nil)
	writes, reply, known := m.recordedDoes()
	picked.id, picked.reply, picked.does = m.ID, reply, names.does(m.To, writes)
	for _, step := range m.options {
		option := now.add(names.stepNode(step), pending)
		option.hidden, option.reply = !slices.Contains(m.offered, step), m.index.reply(step)
		option.does = m.comparableDoes(step, known)
	}
	now.countTwins()
	menu.tree.settle(now)
	link(menu, pending, Evidence{})
	a := &aligner{Index: m.index, olds: []*tree{menu.tree}, pool: map[*content.Sequence]*tree{m.menu.Sequence: now}}
	matchUnique(menu.tree)
	a.sweep(certain, likely)
	match := a.result(picked)
	// With no menu to compare, shared words may be chance.
	if match.Step != nil && m.Offered == nil && match.Evidence.Words < strong && !match.Evidence.Does {
		return Match{Candidates: []*content.Step{match.Step}, Evidence: match.Evidence}
	}
	doesSame := func(n *node) bool { return n != picked.match && n.does == picked.does && n.match == nil }
	if match.Step != nil && match.Evidence.Words < alike &&
		(!known || !match.Evidence.Nested && slices.ContainsFunc(pending.children, doesSame)) {
		return Match{Candidates: []*content.Step{match.Step}, Evidence: match.Evidence}
	}
	return match
}

// comparableDoes leaves out of what an option does all that the journal cannot tell.
func (m choiceMatcher) comparableDoes(option *content.Step, knowsWrites bool) uint16 {
	target, writes := LeadsTo(option), uint16(0)
	if m.LeadsAs(option) || m.isTargetGone() && target != "" {
		target = m.To
	}
	if knowsWrites {
		writes = m.index.names.writes(option)
	}
	return m.index.names.does(target, writes)
}

// isTargetGone reports whether the recorded target is no sequence now, as after a rename by hand.
func (m choiceMatcher) isTargetGone() bool {
	return m.To != "" && m.To != content.End && m.To[0] != '$' && m.index.sequence(m.To) == nil
}

// byPosition gives the option at the recorded index, if all else is as it was or no other option leads its way.
func (m choiceMatcher) byPosition() *content.Step {
	option := m.atIndex(m.offered)
	if option == nil || !m.IsIn(option) || !m.LeadsAs(option) || m.ID != "" ||
		m.Offered != nil && len(m.Offered) != len(m.offered) {
		return nil
	}
	if _, recorded := m.Wording(); !recorded {
		return option
	}
	if slices.ContainsFunc(m.Offered, func(text string) bool { return SameText(text, option.Text.Source) }) {
		return nil
	}
	othersUnchanged, routeIsItsOwn := m.Offered != nil, m.To != ""
	for i, other := range m.offered {
		if other != option {
			othersUnchanged = othersUnchanged && SameText(m.Offered[i], other.Text.Source)
			routeIsItsOwn = routeIsItsOwn && LeadsTo(other) != LeadsTo(option)
		}
	}
	if othersUnchanged || routeIsItsOwn {
		return option
	}
	return nil
}

// withheldInPlace gives the one option that does just what was recorded, and would stand at the recorded index if a
// rule did not keep it back.
func (m choiceMatcher) withheldInPlace() (found *content.Step) {
	if len(m.offered) >= len(m.Offered) {
		return nil
	}
	index := 0
	for _, option := range m.options {
		switch {
		case slices.Contains(m.offered, option) || slices.Contains(m.Offered, option.Text.Source):
			index++
		case m.Index == nil || *m.Index != index || m.ID != "" || option.Rule == nil && option.When == nil:
		case m.Does != m.index.Does(option) || !m.LeadsAs(option) || !m.IsIn(option):
		case found != nil:
			return nil
		default:
			found = option
		}
	}
	return found
}

// mayBeReworded reports whether an option with other words still does what was recorded, if that was.
// One with no target and no writes does nothing but give its reply.
func (m choiceMatcher) mayBeReworded(option *content.Step) bool {
	writes, _, known := m.recordedDoes()
	return !known || writes == m.index.names.writes(option) && (m.LeadsAs(option) || m.isTargetGone()) &&
		(writes != 0 || m.To != "" || !m.repliesOtherwise(option))
}

func (m choiceMatcher) repliesOtherwise(option *content.Step) bool {
	_, was, known := m.recordedDoes()
	now := m.index.reply(option)
	return known && was.head != now.head && was.tail != now.tail
}

// isSameMenu reports whether the pending menu is the recorded one, and not another question with a like answer.
func (m choiceMatcher) isSameMenu(option *content.Step, hasSameText bool) bool {
	isMoved := !m.IsIn(option)
	if hasSameText && (!isMoved || m.To != "" && m.LeadsAs(option)) {
		return true
	}
	if m.Offered == nil {
		return !isMoved
	}
	fit, isLong := m.fit(m.options)
	home := m.index.sequence(m.At)
	rival := m.bestOtherFit(home)
	if rival >= max(strong, fit+0.1) || isMoved && rival >= fit && !m.followsRecordedLine() {
		return false
	}
	if !isMoved {
		return true
	}
	isSplit, follows, doesSame := m.isSplitFrom(home), m.followsRecordedLine(), m.Does == m.index.Does(option)
	if fit >= alike {
		return isLong || isSplit || follows || home == nil && doesSame
	}
	// Once most options are used up, one that is replaced is much of what was offered. The place must then tell.
	isKnown := hasSameText && (doesSame || m.Does == "") || doesSame && m.Does != noSteps
	return isKnown && m.LeadsAs(option) && follows && (isSplit || isLong)
}

// bestOtherFit gives the best fit of any other menu in the recorded sequence. If the pending menu is still in that
// sequence, it may be a new one in front of a split, so the sequences that it leads to count too.
func (m choiceMatcher) bestOtherFit(home *content.Sequence) (best float64) {
	if home == nil {
		return 0
	}
	steps := slices.Collect(home.Walk())
	for _, link := range home.Links[:min(len(home.Links), mostTried)] {
		if named := m.index.project.Destination(link); named != nil && home == m.menu.Sequence {
			steps = slices.AppendSeq(steps, named.Walk())
		}
	}
	for _, step := range steps {
		if step.Verb == content.VerbChoose && step != m.menu {
			fit, _ := m.fit(step.Steps)
			best = max(best, fit)
		}
	}
	return best
}

// fit says how much of what was offered a menu has, and whether any of that is unlikely to be there by chance.
func (m choiceMatcher) fit(menu []*content.Step) (share float64, long bool) {
	was, _ := m.recordedMenu()
	var options []*node
	for _, option := range menu {
		options = append(options, m.index.names.node(option.Verb, option.Text.Source))
	}
	sample := was.children[:min(len(was.children), mostTried)]
	for _, offered := range sample {
		best := 0.0
		for _, option := range options {
			best = max(best, likeness(offered, option))
		}
		if best >= alike {
			share, long = share+best/float64(len(sample)), long || offered.long
		}
	}
	return share, long
}

// isSplitFrom reports whether a sequence leads straight to that of the pending menu, by a step of its own.
func (m choiceMatcher) isSplitFrom(home *content.Sequence) bool {
	return home != nil && slices.ContainsFunc(home.Links, func(link *content.Target) bool {
		return link.Step.Verb != content.VerbOption && m.index.project.Destination(link) == m.menu.Sequence
	})
}

// followsRecordedLine reports whether the line before the pending menu is the recorded one.
// A menu that repeats also follows its own lines.
func (m choiceMatcher) followsRecordedLine() bool {
	if m.After == nil {
		return false
	}
	lines := []string{m.index.To(m.menu).After}
	for step := range content.Walk(m.menu.Steps) {
		if m.menu.Repeat && step.Verb == content.VerbSay {
			lines = append(lines, step.Text.Source)
		}
	}
	recorded := m.index.names.node(content.VerbSay, *m.After)
	return slices.ContainsFunc(lines, func(line string) bool {
		return line != "" && likeness(recorded, m.index.names.node(content.VerbSay, line)) >= alike
	})
}
