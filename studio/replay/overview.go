package replay

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/internal/suite"
	"github.com/plotloom/plotloom/studio/board"
	"github.com/plotloom/plotloom/studio/ui"
)

// The overview's tabs.
const (
	flowTab      = "Where players go"
	treeTab      = "What they take"
	stopsTab     = "Where they stop"
	neverSeenTab = "Never seen"
	journalsTab  = "Journals"
)

// overview shows many journals at once: why they fail, and what they did.
type overview struct {
	w       *Workspace
	filter  filter
	visible bool
	job     ui.Job
	// report is nil until the filter's journals have been counted.
	report *report
	// subset, if it has a title, narrows the list of journals.
	subset subset
	order  listOrder
	// folded hides the cards, which leaves the room to the tabs.
	folded bool
	// clicked keeps the place of the last card that was used, so that no other slides under the pointer.
	clicked cause
	// selection is what was last clicked on a graph, or nil.
	selection *selection

	root                       *ui.Dock
	tabs                       *ui.Tabs
	flow, tree                 *board.Board
	flowDock, treeDock         *ui.Dock
	head, stops, unseen, table *ui.ListView
	tableHead                  *ui.Dock
}

// report is what the journals of a filter did in a run.
type report struct {
	*suiteRun
	*suite.Counts
	// included says, for each of the run's journals, whether the filter has it.
	included []bool
	areSaves bool
	traffic  *graph.Traffic
	causes   []cause
	mends    *mendRun // nil while they are being worked out
}

// subset is some journals that have something in common, by their ids.
type subset struct {
	title string
	ids   map[string]bool
}

func newOverview(w *Workspace) *overview {
	o, env := &overview{w: w}, w.bench.Env
	dock := func(rows func() ui.Rows, side ui.Side, pane fyne.CanvasObject) *ui.Dock {
		view := ui.NewListView(env, rows)
		view.PadX, view.PadY = 22, 4
		return ui.NewDock(view, side, 0.4, pane)
	}
	o.head, o.stops = ui.NewListView(env, o.causeRows), ui.NewListView(env, o.stopRows)
	o.unseen, o.table = ui.NewListView(env, o.neverSeenRows), ui.NewListView(env, o.tableRows)
	for _, view := range []*ui.ListView{o.head, o.stops, o.unseen, o.table} {
		view.Background, view.PadX = ui.Background, 22
	}
	o.makeBoards()
	o.flowDock = dock(o.selectionRows, ui.Bottom, o.flow.Canvas)
	o.treeDock = dock(o.selectionRows, ui.Bottom, o.tree.Canvas)
	o.tableHead = dock(o.tableHeadRows, ui.Top, o.table)
	o.tabs = ui.NewTabs(env,
		ui.Tab{Name: flowTab, Page: o.flowDock.Container, Actions: o.caveat},
		ui.Tab{Name: treeTab, Page: o.treeDock.Container, Actions: o.treeChoices},
		ui.Tab{Name: stopsTab, Page: o.stops},
		ui.Tab{Name: neverSeenTab, Page: o.unseen, Badge: o.neverSeen, Actions: o.caveat},
		ui.Tab{Name: journalsTab, Page: o.tableHead.Container})
	o.tabs.OnShow = func() {
		if w.open != nil {
			w.showOverview(o.filter)
		}
	}
	o.tabs.OnOpen = func() {
		o.selection = nil
		o.refresh()
	}
	o.root = ui.NewDock(o.head, ui.Top, 0.48, ui.VBox(o.tabs.Container, ui.NewBorder(env), o.tabs.Container))
	return o
}

func (o *overview) neverSeen() int {
	if o.report == nil {
		return 0
	}
	return len(o.report.NeverSeen)
}

// caveat warns that the counts lack what players did after their journals diverge.
func (o *overview) caveat() []ui.Span {
	n := count(o.filter.apply(o.w.journals.all()), has(diverges))
	if n == 0 {
		return nil
	}
	text := ui.Count(n, "journal") + agreeing(n, " counts only as far as it fits", " count only as far as they fit")
	return []ui.Span{ui.Note(text).WithColor(ui.Amber)}
}

// update counts the filter's journals in the background. Out of sight, it only lets go of the last count.
func (o *overview) update() {
	run, mends := o.w.journals.run, o.w.mends
	if !o.visible || run == nil {
		o.job.Cancel()
		o.setReport(nil)
		return
	}
	r := &report{suiteRun: run, included: make([]bool, len(run.entries))}
	if mends != nil && mends.suiteRun == run {
		r.mends = mends
	}
	for i, j := range run.entries {
		r.included[i] = o.filter.matches(j)
	}
	r.areSaves = areSaves(o.filter.apply(run.entries))
	o.job.Start(o.w.bench.Env, func(context.Context) func() {
		r.Counts = run.suite.Count(run.results, func(i int) bool { return r.included[i] })
		r.traffic, r.causes = trafficOf(r), causesOf(r)
		return func() { o.setReport(r) }
	})
	o.refresh()
}

func (o *overview) setReport(r *report) {
	old := o.report
	o.report, o.selection = r, nil
	o.refresh()
	if r == nil || old == nil || old.program != r.program {
		o.flow.Update()
		o.tree.Update()
	}
}

func (o *overview) refresh() {
	for _, view := range []*ui.ListView{o.stops, o.unseen, o.table} {
		view.Invalidate()
	}
	for _, dock := range []*ui.Dock{o.root, o.flowDock, o.treeDock, o.tableHead} {
		dock.Invalidate()
	}
	o.tabs.Invalidate()
	o.markBoards()
}

// where gives the indexes of the journals in the report whose results pass a test.
func (r *report) where(passes func(*suite.Result) bool) (indexes []int) {
	for i, result := range r.results {
		if r.included[i] && passes(result) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// list gives what shows some of the report's journals.
func (o *overview) list(title string, indexes []int) func() {
	run := o.report.suiteRun
	return func() { o.showList(title, run.pick(indexes)) }
}

// showList opens one journal, or else lists several.
func (o *overview) showList(title string, entries []*journalEntry) {
	if len(entries) == 1 && slices.Contains(o.w.journals.all(), entries[0]) {
		o.w.show(entries[0])
		return
	}
	o.tabs.Open(journalsTab)
	o.setSubset(subset{title, idsOf(entries)})
}

func (o *overview) setSubset(s subset) {
	o.subset = s
	o.table.ScrollTo(0)
	o.refresh()
}
