// Package replay is the Replay workspace: a project's journals together, and any moment of one of them.
package replay

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/board"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/player"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// Workspace is the Replay workspace.
type Workspace struct {
	bench    *workbench.Workbench
	journals *journalList
	// activate makes this the workspace on screen.
	activate func()
	visible  bool

	// mends is nil until the repairs of the journals' last run are known.
	mends *mendRun
	// decided has the decisions that go for every journal, until an undo or an edit of the project.
	decided decisions
	// These work on many journals, and blaming on the open one.
	opening, mending, reviewing, rewriting, saving, blaming ui.Job

	// rewritten counts the journals that rewriting has done.
	rewritten *atomic.Int64
	toRewrite int

	root fyne.CanvasObject
	// body has the panes of the open journal, or else the overview.
	body                             ui.Slot
	overview                         *overview
	search                           *ui.Field
	sidebar, scrubber, events, lines *ui.ListView
	bannerView, diff, drift, history *ui.ListView
	banner                           *ui.Dock
	state                            *inspect.State
	flow, tree                       *board.Board
	middle, right                    *ui.Tabs

	open *journalEntry
	// hasBeenShown says that the first view has been chosen.
	hasBeenShown bool
	// result is nil until the open journal has been replayed, and failure says why it cannot be.
	result  *replayResult
	failure error
	job     ui.Job
	live    bool
	answer  *ui.Field

	// now is the moment shown, B. The diff is from base, A, or else from the moment before.
	now        workbench.Moment
	keptMoment *int // the index of now, while there is no result
	base       *diffBase
	transcript *player.Transcript
	historyOf  content.Name // whose history is shown
}

// diffBase is A, the moment to compare with: one of the open journal, or a snapshot of another.
type diffBase struct {
	moment   int
	other    string
	snapshot story.Snapshot
}

// New makes the workspace. activate puts it on screen.
func New(bench *workbench.Workbench, activate func()) *Workspace {
	w := &Workspace{bench: bench, activate: activate}
	w.journals = &journalList{bench: bench, changed: w.showJournals, progressed: w.showProgress}
	w.overview, w.search = newOverview(w), ui.NewField("", "Name or note")
	w.search.Font = ui.Control
	w.search.OnChange = func() {
		narrowed := w.overview.filter
		narrowed.text = strings.ToLower(w.search.Text())
		w.setFilter(narrowed)
	}
	newView := func(rows func() ui.Rows) *ui.ListView {
		s := ui.NewListView(bench.Env, rows)
		s.OnKey, s.Minimum.Width = w.press, 180
		return s
	}
	w.sidebar, w.events, w.lines, w.bannerView = newView(w.sidebarRows), newView(w.eventRows), newView(w.lineRows),
		newView(w.bannerRows)
	w.diff, w.drift, w.history = newView(w.diffRows), newView(w.driftRows), newView(w.historyRows)
	w.scrubber = ui.NewBar(bench.Env, scrubberHeight, func() ui.Row { return ui.RowFunc(w.drawScrubber) })
	w.sidebar.PadX, w.sidebar.Minimum.Width, w.lines.PadX, w.scrubber.Background, w.bannerView.Background = 14, 140, 20,
		ui.Background, ui.Background
	w.state = inspect.NewState(bench, func() workbench.Moment { return w.now }, false)
	w.state.OnName, w.state.OnKey = w.showHistory, w.press
	w.flow, w.tree = board.NewFlow(bench, "replay"), board.NewTree(bench, "replay", w.shownTree, nil)
	w.layOut()
	bench.FilesChanged.Listen(w.syncJournals)
	bench.Play.Changed.Listen(w.syncJournals)
	bench.ContentChanged.Listen(w.flow.Update, w.tree.Update, w.overview.tree.Update)
	w.syncJournals()
	return w
}

func (w *Workspace) layOut() {
	env := w.bench.Env
	w.middle = ui.NewTabs(env, ui.Tab{Name: "Transcript", Page: w.lines}, ui.Tab{Name: "Flow", Page: w.flow.Canvas},
		ui.Tab{Name: "Tree", Page: w.tree.Canvas})
	w.middle.OnOpen = w.updateBoardVisibility
	w.right = ui.NewTabs(env,
		ui.Tab{Name: "Diff A → B", Page: w.diff}, ui.Tab{Name: "Recorded → now", Page: w.drift},
		ui.Tab{Name: "State", Page: w.state.ListView}, ui.Tab{Name: "History", Page: w.history})
	panes := ui.NewSplit(env, "replay.events", ui.Left, 0.3,
		ui.NewTabs(env, ui.Tab{Name: "Events", Page: w.events}).Container,
		ui.NewSplit(env, "replay.right", ui.Right, 0.48, w.right.Container, w.middle.Container))
	w.banner = ui.NewDock(w.bannerView, ui.Top, 0.45, ui.VBox(panes, w.scrubber, ui.NewBorder(env), panes))
	drop := ui.NewListView(env, w.dropRows)
	drop.PadX, drop.Passive = 12, true
	w.body = ui.NewSlot(w.banner.Container)
	w.root = ui.NewSplit(env, "sidebar", ui.Left, 0.14, ui.NewDock(drop, ui.Bottom, 0.4, w.sidebar).Container,
		w.body.Container)
}

// shownTree is the one that Trees shows.
func (w *Workspace) shownTree() *content.Tree { return w.bench.TreeOrFirst(w.bench.Preference("tree")) }

// Name is what the workspace is called.
func (w *Workspace) Name() string { return "Replay" }

// Root gives the workspace's panes.
func (w *Workspace) Root() fyne.CanvasObject { return w.root }

// Tabs gives the panes that have several pages.
func (w *Workspace) Tabs() []*ui.Tabs { return []*ui.Tabs{w.middle, w.right, w.overview.tabs} }

// Board gives the canvas that is open, or else the flow's.
func (w *Workspace) Board() *board.Board {
	switch {
	case w.overview.visible && w.overview.tabs.Current() == treeTab:
		return w.overview.tree
	case w.overview.visible:
		return w.overview.flow
	case w.middle.Current() == "Tree":
		return w.tree
	}
	return w.flow
}

// Broken counts the project's journals that no longer replay as they should.
func (w *Workspace) Broken() int { return count(w.journals.own, isBroken) }

// SetVisible says whether the workspace is on screen.
func (w *Workspace) SetVisible(visible bool) {
	w.visible, w.journals.visible = visible, visible
	w.chooseFirstView()
	w.updateMends()
	w.switchBody()
	if !visible {
		return
	}
	w.focusBody()
	w.tree.Update()
	w.overview.tree.Update()
	if w.result == nil || w.result.Program() != w.journals.program {
		w.run()
	}
}

func (w *Workspace) updateBoardVisibility() {
	shown := w.visible && !w.overview.visible
	w.flow.SetVisible(shown && w.middle.Current() == "Flow")
	w.tree.SetVisible(shown && w.middle.Current() == "Tree")
	w.markBoards()
}

func (w *Workspace) syncJournals() {
	if w.journals.sync() {
		w.followOpen()
	}
}

// followOpen replays the newest version of the open journal, or closes it if it is gone.
func (w *Workspace) followOpen() {
	if w.open == nil {
		return
	}
	all := w.journals.all()
	i := slices.IndexFunc(all, func(j *journalEntry) bool { return j.id() == w.open.id() })
	if i < 0 {
		w.back()
		return
	}
	if all[i] != w.open {
		w.open = all[i]
		w.clearResult()
	}
	if w.visible {
		w.run()
	} else if w.result != nil && w.result.Program() != w.journals.program {
		// An outdated result keeps its version of the project in memory, and is replayed when next shown anyway.
		moment := w.momentToKeep()
		w.job.Cancel()
		w.clearResult()
		w.keptMoment = moment
	}
}

// momentToKeep gives the moment to show after the next run, or nil for the end.
func (w *Workspace) momentToKeep() *int {
	switch {
	case w.result == nil:
		return w.keptMoment
	case w.now.Index == w.result.Len():
		return nil
	}
	return new(w.now.Index)
}

// show opens a journal at its end.
func (w *Workspace) show(j *journalEntry) {
	if w.base != nil && w.base.other == "" {
		w.base = nil
	}
	w.open, w.hasBeenShown = j, true
	w.clearResult()
	w.run()
	w.switchBody()
}

// clearResult empties the panes until the next replay has ended.
func (w *Workspace) clearResult() {
	w.result, w.failure, w.now = nil, nil, workbench.Moment{}
	w.transcript, w.keptMoment = nil, nil
	w.blaming.Cancel()
	w.bannerView.Edit(nil)
	w.sidebar.Invalidate()
	w.refresh()
}

// run replays the open journal in the background. It stays at the moment shown, unless that was the last.
func (w *Workspace) run() {
	open, program, live := w.open, w.journals.program, w.live
	if open == nil || program == nil {
		w.refresh()
		return
	}
	w.job.Start(w.bench.Env, func(ctx context.Context) func() {
		var r *replayResult
		file, err := open.read()
		if err == nil {
			r, err = replayJournal(ctx, program, file.journal, live)
		}
		return func() {
			moment := w.momentToKeep()
			w.result, w.failure, w.answer = r, err, nil
			if r == nil {
				w.now = workbench.Moment{}
				w.refresh()
				return
			}
			w.updateAnswerField()
			w.goTo(*cmp.Or(moment, new(r.Len())))
		}
	})
}

// goTo shows the moment after a number of events.
func (w *Workspace) goTo(moment int) {
	if w.result == nil {
		return
	}
	moment = min(max(moment, 0), w.result.Len())
	w.now = workbench.Moment{Timeline: w.result.Timeline, Index: moment, Story: w.result.At(moment)}
	w.transcript = nil
	w.lines.ScrollToEnd()
	w.events.Reveal(moment - 1)
	if moment == w.result.Len() && len(w.result.Tail()) > 0 {
		w.events.Reveal(moment)
	}
	w.refresh()
}

func (w *Workspace) refresh() {
	for _, view := range []*ui.ListView{w.scrubber, w.events, w.lines, w.diff, w.drift, w.history, w.state.ListView} {
		view.Invalidate()
	}
	w.banner.Invalidate()
	w.markBoards()
}

func (w *Workspace) markBoards() {
	switch tree := w.shownTree(); {
	case w.middle.Current() == "Flow":
		marks := board.FlowMarks(w.now)
		w.flow.Mark(marks)
		if marks.Playing != "" {
			w.flow.Follow(marks.Playing)
		}
	case w.middle.Current() == "Tree" && tree != nil:
		w.tree.Mark(board.TreeMarks(w.now, tree.Name, false))
	}
}

func (w *Workspace) press(key ui.Key) bool {
	switch key {
	case ui.Bare(fyne.KeyLeft), ui.Bare(fyne.KeyUp):
		w.goTo(w.now.Index - 1)
	case ui.Bare(fyne.KeyRight), ui.Bare(fyne.KeyDown):
		w.goTo(w.now.Index + 1)
	case ui.Bare(fyne.KeyHome):
		w.goTo(0)
	case ui.Bare(fyne.KeyEnd):
		w.goTo(1 << 30)
	case ui.Bare(fyne.KeyA):
		w.setBase(w.now.Index)
	case ui.Bare(fyne.KeyEscape):
		w.back()
	case ui.With(ui.Ctrl, fyne.KeyV):
		w.paste()
	default:
		return false
	}
	return true
}

func (w *Workspace) setBase(moment int) {
	if w.result != nil {
		w.base = &diffBase{moment: min(max(moment, 0), w.result.Len())}
		w.refresh()
	}
}

// baseMoment gives A as a moment of the open journal.
func (w *Workspace) baseMoment() int {
	if w.base == nil || w.base.other != "" {
		return max(w.now.Index-1, 0)
	}
	return min(w.base.moment, w.result.Len())
}

// Busy reports whether journals are being replayed, counted or written.
func (w *Workspace) Busy() bool {
	return slices.ContainsFunc([]*ui.Job{
		&w.job, &w.journals.job, &w.overview.job, &w.opening, &w.mending, &w.reviewing, &w.rewriting, &w.saving,
		&w.blaming,
	}, (*ui.Job).Running)
}
