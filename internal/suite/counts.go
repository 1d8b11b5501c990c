package suite

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// Count says how often something happened, and in how many journals.
type Count struct{ Times, Journals int }

// Link is a jump that was made. By is the goto, the call, the if or the option that has the target.
type Link struct {
	By *content.Step
	To *content.Sequence
}

// Group is the journals that have something in common, by their indexes in the results.
type Group[T any] struct {
	Of       T
	Journals []int
}

// Counts is what some journals did together. A journal that fails counts as far as it went.
// What never happened is in none of the maps.
type Counts struct {
	// Unsettled counts the journals that may or may not be stuck.
	Journals, Unsettled int
	// Ran has each step that ran, and each option that was picked.
	Ran map[*content.Step]Count
	// Offered has each option that could be picked. One that was locked or hidden was not offered.
	Offered   map[*content.Step]Count
	Sequences map[*content.Sequence]Count
	Links     map[Link]Count
	Nodes     map[*content.Node]Count
	// Lines counts the project's lines, parts of lines and options.
	// NeverSeen has those never spoken or picked, in the text's order.
	Lines     int
	NeverSeen []*content.Step

	// Stops has a group for each sequence and status, with no Step. Stuck has one for each pause.
	// In these and in Failures, the largest group comes first.
	Stops, Stuck []Group[Stop]
	// Failures has a group for each cause, with the failure of its first journal.
	Failures []Group[*Failure]
	// Losses has a group for each code and subject, with the loss of its first save. A save may be in several.
	Losses []Group[story.Loss]
}

// Count adds up the results whose indexes keep accepts, or with nil all of them.
func (s *Suite) Count(results []*Result, keep func(i int) bool) *Counts {
	c := &Counts{
		Ran: map[*content.Step]Count{}, Offered: map[*content.Step]Count{}, Sequences: map[*content.Sequence]Count{},
		Links: map[Link]Count{}, Nodes: map[*content.Node]Count{},
	}
	var stops, stuck Grouper[Stop, Stop]
	var failures Grouper[Cause, *Failure]
	var losses Grouper[story.Loss, story.Loss]
	for i, r := range results {
		if keep != nil && !keep(i) {
			continue
		}
		c.Journals++
		r.ran.addTo(c.Ran)
		r.offered.addTo(c.Offered)
		r.sequences.addTo(c.Sequences)
		r.links.addTo(c.Links)
		r.nodes.addTo(c.Nodes)
		if inSequence := (Stop{Sequence: r.Stop.Sequence, Status: r.Stop.Status}); r.Stop.Sequence != nil {
			stops.Add(inSequence, inSequence, i)
		}
		if r.Stuck {
			stuck.Add(Stop{Sequence: r.Stop.Sequence, Step: r.Stop.Step}, r.Stop, i)
		}
		for _, loss := range r.Losses {
			losses.Add(story.Loss{Code: loss.Code, Subject: loss.Subject}, loss, i)
		}
		if r.Unsettled {
			c.Unsettled++
		}
		if r.Failure != nil {
			failures.Add(r.Failure.Cause, r.Failure, i)
		}
	}
	c.Stops, c.Stuck, c.Failures, c.Losses = stops.Groups(), stuck.Groups(), failures.Groups(), losses.Groups()
	c.countLines(s.program.Project())
	return c
}

func (c *Counts) countLines(project *content.Project) {
	for _, sequence := range project.Sequences {
		for step := range sequence.Walk() {
			onlyJoins := step.Join != content.JoinNone && strings.TrimSpace(step.Text.Source) == ""
			if !step.IsPhrase() || onlyJoins {
				continue
			}
			c.Lines++
			if c.Ran[step].Times == 0 {
				c.NeverSeen = append(c.NeverSeen, step)
			}
		}
	}
}

// Grouper sorts journals into groups by a key. Its zero value is ready to use.
type Grouper[K comparable, T any] struct {
	indexOf map[K]int
	groups  []Group[T]
}

// Add puts a journal in the group of a key, once. The first to have the key says what the group is of.
func (g *Grouper[K, T]) Add(key K, of T, journal int) {
	if g.indexOf == nil {
		g.indexOf = map[K]int{}
	}
	if _, known := g.indexOf[key]; !known {
		g.indexOf[key] = len(g.groups)
		g.groups = append(g.groups, Group[T]{Of: of})
	}
	group := &g.groups[g.indexOf[key]]
	if n := len(group.Journals); n == 0 || group.Journals[n-1] != journal {
		group.Journals = append(group.Journals, journal)
	}
}

// Groups gives the largest first, and those of one size in the order in which they were met.
func (g *Grouper[K, T]) Groups() []Group[T] {
	largestFirst := func(a, b Group[T]) int { return len(b.Journals) - len(a.Journals) }
	return slices.SortedStableFunc(slices.Values(g.groups), largestFirst)
}
