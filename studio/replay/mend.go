package replay

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/mend"
	"github.com/plotloom/plotloom/studio/ui"
)

// mendRun is what the journals of a run need. Its indexes are the run's.
type mendRun struct {
	*suiteRun
	results []*mend.Result
	groups  []*mend.Group
	renames []mend.Rename
}

// decisions are about the steps of one program.
type decisions struct {
	program *story.Program
	made    []mend.Decision
}

// journalsOf gives an empty journal for one that cannot be read, so that the indexes stay the same.
func journalsOf(entries []*journalEntry) []*session.Journal {
	journals := make([]*session.Journal, len(entries))
	for i, j := range entries {
		file, err := j.read()
		if err != nil {
			file.journal = &session.Journal{}
		}
		journals[i] = file.journal
	}
	return journals
}

// updateMends works out the repairs of the last run in the background, while the workspace is on screen.
func (w *Workspace) updateMends() {
	if w.decided.program != w.journals.program {
		w.decided = decisions{}
	}
	run := w.journals.run
	if w.mends != nil && w.mends.suiteRun == run {
		return
	}
	w.mends = nil
	if run == nil || !w.visible || w.journals.job.Running() {
		w.mending.Cancel()
		return
	}
	decided := w.decided.made
	w.mending.Start(w.bench.Env, func(ctx context.Context) func() {
		found, err := mend.All(ctx, run.program, journalsOf(run.entries), decided...)
		if err != nil {
			return nil
		}
		return func() {
			for i, j := range run.entries {
				j.needs = found.Results[i].Outcome
			}
			w.mends = &mendRun{run, found.Results, found.Groups, found.Renames}
			w.showJournals()
		}
	})
}

// mend makes the repairs of some journals, or with a key only that one.
func (w *Workspace) mend(m *mendRun, indexes []int, only *mend.Key) {
	w.rewrite(mending, m.program, m.pick(indexes), func(context.Context) (rewriter, error) {
		return func(i int, _ *session.Journal, data []byte) ([]byte, error) {
			result := m.results[indexes[i]]
			if only != nil {
				result = result.Only(*only)
			}
			return result.Rewrite(data)
		}, nil
	})
}

// decideForAll also offers the decision to the journals that come to the same place later.
func (w *Workspace) decideForAll(m *mendRun, indexes []int, about *mend.Repair, decision mend.Decision) {
	w.decide(m, indexes, about, decision)
	w.decided = decisions{m.program, append(w.decided.made, decision)}
}

// decide mends some journals with a decision about a repair. One that is then stuck later on keeps the decision.
func (w *Workspace) decide(m *mendRun, indexes []int, about *mend.Repair, decision mend.Decision) {
	entries, decided, v := m.pick(indexes), append(slices.Clone(w.decided.made), decision), mending
	v.undecided = new(atomic.Int64)
	w.rewrite(v, m.program, entries, func(ctx context.Context) (rewriter, error) {
		found, err := mend.All(ctx, m.program, journalsOf(entries), decided...)
		return func(i int, _ *session.Journal, data []byte) ([]byte, error) {
			result := found.Results[i]
			if result.Outcome == mend.Stuck && (!about.Kind.IsStuck() || stuckOn(result).Key == about.Key) {
				return data, nil
			}
			if result.Outcome == mend.Stuck {
				v.undecided.Add(1)
			}
			return result.Rewrite(data)
		}, err
	})
}

func stuckOn(result *mend.Result) mend.Repair { return result.Repairs[len(result.Repairs)-1] }

// askDecision offers what could take the place of an event, or come before it.
func (w *Workspace) askDecision(repair *mend.Repair, decide func(mend.Decision)) {
	var replacing, inserting, last []ui.Item
	item := func(kind string, d mend.Decision) ui.Item {
		return ui.Item{Name: d.Text(), Kind: kind, Run: func() { decide(d) }}
	}
	for _, candidate := range repair.Candidates() {
		switch {
		case repair.Kind == mend.NewMenu:
			inserting = append(inserting, item("insert", candidate))
		case candidate.Option == nil:
			replacing = append(replacing, item("instead", candidate))
		default:
			replacing = append(replacing, item("instead", repair.Replacing(candidate.Option)))
			inserting = append(inserting, item("before it", repair.Inserting(candidate.Option)))
		}
	}
	if repair.Kind.IsStuck() {
		last = []ui.Item{{Name: "Leave this event out", Kind: "or", Run: func() { decide(repair.LeaveOut()) }}}
	}
	w.bench.Overlay.Pick(ui.Picker{Prompt: repair.Title(), Items: slices.Concat(replacing, inserting, last)})
}

// openNeeds gives what the open journal needs and its index, or nil while that is not known.
func (w *Workspace) openNeeds() (*mend.Result, int) {
	if w.mends == nil || w.live {
		return nil, 0
	}
	i := slices.Index(w.mends.entries, w.open)
	if i < 0 {
		return nil, 0
	}
	return w.mends.results[i], i
}

func takesDecision(r mend.Repair) bool { return r.Kind == mend.NewMenu || r.Kind.IsStuck() }

func (w *Workspace) mendOpen() {
	if needs, i := w.openNeeds(); needs != nil && needs.Outcome == mend.Mended {
		w.mend(w.mends, []int{i}, nil)
	} else {
		w.bench.ShowMessage("There is no repair to make without a decision.")
	}
}

// pickAnother asks for a decision about the open journal, and offers it to the others that need the same.
func (w *Workspace) pickAnother() {
	needs, index := w.openNeeds()
	if needs == nil || !slices.ContainsFunc(needs.Repairs, takesDecision) {
		w.bench.ShowMessage("This journal needs no decision.")
		return
	}
	m, repair, alike := w.mends, needs.Repairs[slices.IndexFunc(needs.Repairs, takesDecision)], []int{index}
	if needs.Outcome == mend.Stuck {
		repair = stuckOn(needs)
	}
	for _, group := range m.groups {
		if group.Key == repair.Key {
			alike = group.Journals
		}
	}
	w.askDecision(&repair, func(d mend.Decision) {
		if len(alike) == 1 {
			w.decideForAll(m, alike, &repair, d)
			return
		}
		onlyThis := ui.Button("Only this one", func() {
			w.bench.Overlay.Close()
			w.decide(m, []int{index}, &repair, d)
		})
		w.bench.Overlay.Ask(ui.Form{
			Title: ui.Count(len(alike), "journal") + " need this decision", Intro: repair.Title() + ".",
			Others: []ui.Span{onlyThis}, Confirm: "Use it for all",
			Submit: func() error {
				w.decideForAll(m, alike, &repair, d)
				return nil
			},
		})
	})
}
