// Package mend brings journals up to date with edited content. It never changes what a player chose:
// where that cannot be helped, the journal is stuck until a person decides.
package mend

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/stepref"
)

// Outcome is what came of mending a journal.
type Outcome string

// The outcomes.
const (
	Fits   Outcome = "fits"
	Mended Outcome = "mended"
	Stuck  Outcome = "stuck"
)

// Report is what some journals need.
type Report struct {
	// Results has one for each journal, in their order.
	Results []*Result
	// Groups has the repairs of the mended journals, and then the causes of the stuck ones, the most common first.
	Groups []*Group
	// Renames are the names that were changed by hand, which belong under “renamed”.
	Renames []Rename
}

// Group is a repair, and the journals that need it.
type Group struct {
	// Repair is that of the first journal.
	Repair
	// Journals are indexes of [Report.Results]. Those that are Waiting need it too, but are stuck further on.
	Journals, Waiting []int
}

// WaitingNote says why a group counts fewer journals than it affects, or is empty.
func WaitingNote(waiting int) string {
	if waiting == 0 {
		return ""
	}
	return fmt.Sprintf(" It is also due in %d more, where a decision must come first.", waiting)
}

// Result is what one journal needs.
type Result struct {
	Outcome Outcome
	// Repairs are in the order of the events. The last of a stuck journal says where it is stuck.
	Repairs []Repair

	journal *session.Journal
	edits   []*edit
}

// mender has what all the journals share.
type mender struct {
	*memo
	ctx       context.Context
	program   *story.Program
	project   *content.Project
	steps     *stepref.Index
	decisions map[Key]Decision
	// names has the present name of each that was changed by hand, and suspects those that a missing one may have.
	names     map[content.Name]string
	suspects  map[content.Name][]string
	externals func() map[string]bool
	gathered  func() map[string][]string
}

// All works out what some journals need, in parallel, and changes none of them. It fails only if ctx ends.
// A decision applies to every journal that comes to its key.
func All(
	ctx context.Context, program *story.Program, journals []*session.Journal, decided ...Decision,
) (*Report, error) {
	project := program.Project()
	m := &mender{
		memo: newMemo(), ctx: ctx, program: program, project: project, steps: stepref.NewIndex(project),
		decisions: map[Key]Decision{}, names: map[content.Name]string{}, suspects: map[content.Name][]string{},
		externals: sync.OnceValue(func() map[string]bool { return externalsOf(project) }),
		gathered:  sync.OnceValue(func() map[string][]string { return gatheredOptions(project) }),
	}
	for _, decision := range decided {
		m.decisions[decision.key] = decision
	}
	report := &Report{Results: make([]*Result, len(journals)), Renames: m.findRenames(journals)}
	var workers errgroup.Group
	count := runtime.GOMAXPROCS(0)
	for first := range count {
		workers.Go(func() error {
			own := *m
			own.memo = newMemo()
			for i := first; i < len(journals) && ctx.Err() == nil; i += count {
				report.Results[i] = resultOf(journals[i], own.newSearch(journals[i]).start())
			}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	report.Groups = group(report.Results)
	return report, nil
}

func resultOf(journal *session.Journal, end attempt) *Result {
	r := &Result{Outcome: Fits, journal: journal}
	edits, repairs := 0, 0
	for link := end.edits; link != nil; link = link.earlier {
		r.Outcome, edits, repairs = Mended, edits+1, repairs+len(link.repairs)
	}
	r.edits, r.Repairs = make([]*edit, edits), make([]Repair, 0, repairs)
	for link := end.edits; link != nil; link = link.earlier {
		edits--
		r.edits[edits] = &link.edit
	}
	for _, e := range r.edits {
		first := len(r.Repairs)
		r.Repairs = append(r.Repairs, e.repairs...)
		e.repairs = r.Repairs[first:] // so that only one copy is kept
	}
	if end.stuck != nil {
		r.Outcome, r.Repairs = Stuck, append(r.Repairs, *end.stuck)
	}
	return r
}

// group counts a stuck journal only under the cause that it is stuck on.
func group(results []*Result) (groups []*Group) {
	byKey := map[Key]*Group{}
	for i, result := range results {
		for _, repair := range result.Repairs {
			g := byKey[repair.Key]
			if g == nil {
				g = &Group{Repair: repair}
				byKey[repair.Key], groups = g, append(groups, g)
			}
			list := &g.Journals
			if result.Outcome == Stuck && !repair.Kind.IsStuck() {
				list = &g.Waiting
			}
			if len(*list) == 0 || (*list)[len(*list)-1] != i {
				*list = append(*list, i)
			}
		}
	}
	groups = slices.DeleteFunc(groups, func(g *Group) bool { return g.Journals == nil })
	slices.SortStableFunc(groups, func(a, b *Group) int {
		return cmp.Or(falseFirst(a.Kind.IsStuck(), b.Kind.IsStuck()), len(b.Journals)-len(a.Journals))
	})
	return groups
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
