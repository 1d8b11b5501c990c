// Package explore is the Explore workspace: what a search of all plays finds, and what the journals cover.
package explore

import (
	"context"
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/board"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

const (
	randomPlayers = 2000
	// The random players run for randomPlayTime after a search, but only for afterStop once it is stopped.
	randomPlayTime = 3 * time.Second
	afterStop      = 200 * time.Millisecond
)

var budgets = []time.Duration{10 * time.Second, time.Minute, 10 * time.Minute}

// Workspace is the Explore workspace.
type Workspace struct {
	bench *workbench.Workbench
	// activate makes this the workspace on screen.
	activate func()
	visible  bool

	root                              fyne.CanvasObject
	sidebar, findings, endings, lines *ui.ListView
	board                             *board.Board
	bottomTabs                        *ui.Tabs

	// searched is the content that the search is of, and stop ends that search early but keeps its result.
	searched     *content.Project
	stop         context.CancelFunc
	budget       time.Duration
	job          ui.Job
	explorer     *explore.Explorer
	prepareError error // why there is no explorer
	result       *explore.Result
	tally        *explore.Tally
	coverage

	byJournals bool // the cards show what the journals cover, and not what any play can reach
	sequence   string
}

// New makes the workspace. activate puts it on screen.
func New(bench *workbench.Workbench, activate func()) *Workspace {
	w := &Workspace{bench: bench, activate: activate, budget: budgets[0]}
	w.sidebar, w.findings = ui.NewListView(bench.Env, w.sidebarRows), ui.NewListView(bench.Env, w.findingRows)
	w.endings, w.lines = ui.NewListView(bench.Env, w.endingRows), ui.NewListView(bench.Env, w.lineRows)
	w.sidebar.PadX, w.sidebar.Minimum.Width, w.lines.PadX, w.lines.Minimum.Width = 14, 140, 20, 260
	w.bottomTabs = ui.NewTabs(bench.Env, ui.Tab{Name: "Findings", Page: w.findings, Badge: w.findingCount},
		ui.Tab{Name: "Endings", Page: w.endings})
	w.board = board.NewFlow(bench, "explore")
	w.board.OnSelect = func(ids []string) {
		if len(ids) > 0 && bench.Content().Sequence(ids[len(ids)-1]) != nil {
			w.show(ids[len(ids)-1], nil)
		}
	}
	middle := w.bottomTabs.Below("explore.below", 0.36, false, w.board.Canvas)
	right := ui.NewTabs(bench.Env, ui.Tab{Name: "Lines", Page: w.lines})
	w.root = ui.NewSplit(bench.Env, "sidebar", ui.Left, 0.14, w.sidebar,
		ui.NewSplit(bench.Env, "explore.right", ui.Right, 0.28, right.Container, middle))
	bench.ContentChanged.Listen(w.board.Update, w.contentChanged)
	bench.Play.Changed.Listen(w.searchIfChanged)
	bench.FilesChanged.Listen(w.updateCoverage)
	return w
}

// Name is what the workspace is called.
func (w *Workspace) Name() string { return "Explore" }

// Root gives the workspace's panes.
func (w *Workspace) Root() fyne.CanvasObject { return w.root }

// Tabs gives the panes that have several pages.
func (w *Workspace) Tabs() []*ui.Tabs { return []*ui.Tabs{w.bottomTabs} }

// Board gives the workspace's canvas.
func (w *Workspace) Board() *board.Board { return w.board }

// Subject gives the name that commands such as Rename act on: the selected sequence.
func (w *Workspace) Subject() content.Name {
	return content.Name{Kind: content.SequenceName, Text: w.sequence}
}

// Busy reports whether a search is under way.
func (w *Workspace) Busy() bool { return w.job.Running() || w.coverJob.Running() || w.addJob.Running() }

// SetVisible says whether the workspace is on screen. While it is, each change of the content starts a search.
func (w *Workspace) SetVisible(visible bool) {
	w.visible = visible
	w.board.Lead(visible)
	if visible {
		w.searchIfChanged()
		w.updateCoverage()
		w.refresh()
	}
}

// Status gives the workspace's line for the status bar.
func (w *Workspace) Status() string {
	if w.result == nil {
		return ""
	}
	lines := w.result.Lines
	return fmt.Sprintf("%s of %s reached · %s unreachable · %s not found",
		ui.Number(lines.Reached), ui.Count(lines.Total, "line"), ui.Number(lines.Unreachable), ui.Number(lines.Open))
}

// Commands gives the workspace's menu commands.
func (w *Workspace) Commands() []ui.Command {
	here := func(name string, run func()) ui.Command {
		return ui.Command{Menu: "Journal", Name: name, Run: func() {
			w.activate()
			run()
		}}
	}
	return []ui.Command{
		here("Search all plays again", w.search).WithSeparator(), here("Stop the search", w.cancel),
		here("Add journals for the lines not covered…", w.askToAdd),
	}
}

// contentChanged ends an outdated search at once. The next begins when the live play has followed the edit.
func (w *Workspace) contentChanged() {
	if w.searched != w.bench.State.Playable {
		w.clearSearch()
	}
	w.refresh()
}

func (w *Workspace) searchIfChanged() {
	if play := w.bench.Play; play.Timeline == nil || play.Program().Project() == w.searched {
		return
	}
	w.clearSearch()
	if w.visible {
		w.search()
	}
}

// clearSearch drops a search and its results, each of which keeps a whole version of the project in memory.
func (w *Workspace) clearSearch() {
	w.job.Cancel()
	w.coverJob.Cancel()
	w.searched, w.explorer, w.result, w.tally, w.prepareError = nil, nil, nil, nil, nil
	w.covered, w.coveredWith = nil, nil
	w.invalidate()
}

func (w *Workspace) cancel() {
	if w.job.Running() {
		w.stop()
	}
}

func (w *Workspace) search() {
	if w.bench.Play.Timeline == nil {
		return
	}
	program, budget := w.bench.Play.Program().In(nil), w.budget
	stopped, stop := context.WithCancel(context.Background())
	journals := readJournals(stopped, w.bench.Project.Dir(), w.bench.State.Journals)
	w.clearSearch()
	w.searched, w.stop = program.Project(), stop
	w.job.Start(w.bench.Env, func(ctx context.Context) func() {
		defer stop()
		defer context.AfterFunc(ctx, stop)()
		report := func(show func()) {
			w.bench.Report(ctx, func() {
				show()
				w.refresh()
			})
		}
		explorer, err := explore.Prepare(ctx, program)
		if err != nil {
			return func() {
				w.prepareError = err
				w.refresh()
			}
		}
		report(func() {
			w.explorer = explorer
			w.updateCoverage()
		})
		progress := func(partial *explore.Result) { report(func() { w.result = partial }) }
		options := explore.Options{
			Time: budget, Memory: workbench.SearchMemory(program.Project()), Journals: journals, Progress: progress,
		}
		result := explorer.Run(stopped, options)
		report(func() { w.result = result })
		briefly, done := context.WithTimeout(ctx, randomPlayTime)
		defer done()
		context.AfterFunc(stopped, func() { time.AfterFunc(afterStop, done) })
		tally := explorer.Endings(briefly, randomPlayers, 1)
		return func() {
			w.tally = tally
			w.refresh()
		}
	})
	w.refresh()
}

func (w *Workspace) refresh() {
	if !w.visible {
		return
	}
	w.invalidate()
	w.board.Mark(graph.Marks{Tints: w.tints()})
	w.bench.StatusChanged.Send()
}

func (w *Workspace) invalidate() {
	for _, view := range []*ui.ListView{w.sidebar, w.findings, w.endings, w.lines} {
		view.Invalidate()
	}
	w.bottomTabs.Invalidate()
}

// shown gives the coverage that the cards and the lines show, or nil.
func (w *Workspace) shown() *explore.Coverage {
	if w.byJournals {
		return w.covered
	} else if w.result != nil {
		return &w.result.Coverage
	}
	return nil
}

func (w *Workspace) tints() map[string]graph.Tint {
	coverage := w.shown()
	if coverage == nil || w.searched == nil {
		return nil
	}
	tints := make(map[string]graph.Tint, len(w.searched.Sequences))
	for _, sequence := range w.searched.Sequences {
		entered, lines := coverage.In(sequence)
		tint := graph.Tint{Tone: graph.Good, Strength: 0.25, Text: "reached"}
		switch {
		case entered == explore.Never:
			tint = graph.Tint{Tone: graph.Broken, Strength: 0.8, Text: "unreachable"}
		case lines.Unreachable > 0:
			tint = graph.Tint{Tone: graph.Broken, Strength: 0.45, Text: ui.Number(lines.Unreachable) + " dead"}
		case entered == explore.Open || lines.Open > 0:
			tint = graph.Tint{
				Tone: graph.Conditional, Strength: 0.3 + 0.5*float32(lines.Open)/float32(max(lines.Total, 1)),
				Text: ui.Number(lines.Reached) + " of " + ui.Number(lines.Total),
			}
		}
		tints[sequence.Name] = tint
	}
	for i := 0; !w.byJournals && i < len(w.result.Findings); i++ {
		if f := w.result.Findings[i]; f.Step != nil && f.Code != explore.Unreachable && f.Code != explore.NotReached {
			tints[f.Step.Sequence.Name] = graph.Tint{Tone: graph.Broken, Strength: 1, Text: string(f.Code)}
		}
	}
	return tints
}
