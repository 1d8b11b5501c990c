package trees

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/graph/report"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// comparison is the Compare tab: how the routes differ from those of another version of the project.
type comparison struct {
	w         *Workspace
	bar, view *ui.ListView

	// against is the other version. One that is as opened or pinned may be nil until there are routes to compare.
	against *content.Project
	label   string
	// firsts stand in for the project as it was opened, by tree, if that lacks the tree or an income for it.
	firsts  map[string]*content.Project
	hasPin  bool // in the project's store
	job     ui.Job
	query   routeQuery
	before  *balance.Result // nil where the other version has no such tree
	solved  bool
	changes *report.Comparison // nil until both versions have figures
	// builds finds the best builds of searched, which is changes once that has been on screen.
	builds   ui.Job
	searched *report.Comparison
}

const (
	asOpened = "the project as it was opened"
	asPinned = "the pinned version"
)

// isUnplayed reports whether a version lacks the tree or an income for it, as is usual just before or after an import.
func isUnplayed(r *balance.Result) bool {
	return r == nil || !r.IsTimeless() && slices.ContainsFunc(r.Resources, func(resource balance.Resource) bool {
		return resource.Demand > 0 && resource.Start <= 0 && resource.Income <= 0
	})
}

func newComparison(w *Workspace) *comparison {
	c := &comparison{w: w, label: asOpened, hasPin: w.bench.Project.HasPin(), firsts: map[string]*content.Project{}}
	if c.hasPin {
		c.label = asPinned
	}
	c.bar, c.view = ui.NewBar(w.bench.Env, 38, c.barRow), ui.NewListView(w.bench.Env, c.rows)
	c.view.PadY = 0
	return c
}

func (c *comparison) tab() ui.Tab {
	return ui.Tab{
		Name: "Compare", Page: ui.VBox(c.view, c.bar, c.view),
		Badge: func() int {
			if c.shown() == nil {
				return 0
			}
			return len(c.shown().Nodes)
		},
		Actions: func() []ui.Span {
			if c.shown() == nil || !c.shown().Moved() {
				return nil
			}
			return c.w.tableActions(c.shown().Table, c.askExport)
		},
	}
}

// shown gives the preview of fitted costs while there is one, and otherwise the changes. It may give nil.
func (c *comparison) shown() *report.Comparison {
	if c.w.fit.isOpen() {
		return c.w.fit.preview
	}
	return c.changes
}

// version says what the other version is.
func (c *comparison) version() string {
	if tree := c.w.tree; c.label == asOpened && tree != nil && c.firsts[tree.Name] != nil {
		return "the first version that has “" + tree.Title + "” and pays for it"
	}
	return c.label
}

func (c *comparison) askExport() {
	shown, before, after := c.shown(), c.version(), "the present version"
	if shown == nil {
		c.w.bench.ShowMessage("There is nothing to compare yet.")
		return
	}
	if c.w.fit.isOpen() {
		before, after = after, "with fitted costs"
	}
	page := exportFormat{".html", func(out io.Writer) error { return shown.HTML(out, before, after) }}
	c.w.askToExport("Export the comparison", c.w.tree.Name+"-changes.html",
		append([]exportFormat{page}, tableFormats(shown.Table())...)...)
}

func (c *comparison) use(project *content.Project, label string) {
	c.w.fit.close()
	c.job.Cancel()
	c.against, c.label, c.query = project, label, routeQuery{}
	c.w.bottomTabs.Open("Compare")
	c.update()
}

func (c *comparison) invalidate() {
	c.bar.Invalidate()
	c.view.Invalidate()
	c.w.bottomTabs.Invalidate()
}

// release drops the project as it was opened, which can be linked again. A version that the user picked is kept.
func (c *comparison) release() {
	if c.label == asOpened {
		c.job.Cancel()
		c.builds.Cancel()
		c.against, c.query, c.before, c.solved, c.changes, c.searched = nil, routeQuery{}, nil, false, nil, nil
		c.invalidate()
	}
}

func (c *comparison) pin() {
	c.w.bench.Flush()
	version := c.w.bench.State.Playable
	if version == nil {
		return
	}
	c.use(version, asPinned)
	if err := c.w.bench.Project.Pin(version); err != nil {
		c.w.bench.ShowMessage("This pin lasts only until the project is closed. " + ui.Sentence(err))
		return
	}
	c.hasPin = true
}

func (c *comparison) unpin() {
	if err := c.w.bench.Project.Unpin(); err != nil {
		c.w.bench.ShowMessage(ui.Sentence(err))
		return
	}
	c.hasPin = false
	c.use(nil, asOpened)
}

// loadPin reads the pinned version from the project's store, unless that is under way.
func (c *comparison) loadPin() {
	if c.job.Running() {
		return
	}
	project := c.w.bench.Project
	c.job.Start(c.w.bench.Env, func(context.Context) func() {
		version, err := project.Pinned()
		return func() {
			c.against = version
			if err != nil {
				c.label, c.hasPin = asOpened, false
				c.w.bench.ShowMessage(ui.Sentence(err))
			}
			c.update()
		}
	})
}

func (c *comparison) askFolder() {
	bench, path := c.w.bench, ui.NewPathField("")
	bench.Overlay.Ask(ui.Form{Title: "Compare with another folder",
		Inputs: []ui.Input{path.Folder(bench.Overlay, "Another version of this project")}, Confirm: "Compare",
		Submit: func() error {
			other, err := editor.Load(path.Path())
			if err == nil && !other.Playable() {
				err = errors.New("that project has errors, so its routes cannot be worked out")
			}
			if err == nil {
				c.use(other, filepath.Base(path.Path()))
			}
			return err
		}})
}

// update works out the other version's figures once, and compares each new result with them.
func (c *comparison) update() {
	now := c.w.analysis.result
	if now != nil && now.Pacing == nil {
		return // the rest of its figures is about to come
	}
	c.changes, c.searched = nil, nil
	c.builds.Cancel()
	defer c.invalidate()
	if now == nil || !c.w.visible {
		return
	}
	if c.against == nil && c.label == asPinned {
		c.loadPin()
		return
	}
	if c.label == asOpened {
		c.against = c.firsts[now.Tree.Name]
	}
	if c.against == nil {
		c.against = c.w.bench.Opened()
	}
	q := routeQuery{c.against, now.Tree.Name, c.w.analysis.resource}
	switch {
	case !c.against.Playable():
	case c.against == now.Project:
		if !c.w.analysis.job.Running() { // so that the first edit need not solve this version again
			c.job.Cancel()
			c.query, c.before, c.solved = q, now, true
		}
	case q != c.query:
		c.query, c.before, c.solved = q, nil, false
		project, tree := now.Project, now.Tree
		c.w.startSolving(&c.job, func(ctx context.Context) *balance.Model {
			options := balance.Options{Resource: project.Variable(q.resource)}
			return balance.Counterpart(ctx, q.project, project, tree, options)
		}, func(before *balance.Result) {
			c.before, c.solved = before, true
			c.update()
		})
	case c.solved && c.label == asOpened && isUnplayed(c.before) && !isUnplayed(now):
		c.against, c.firsts[q.tree] = now.Project, now.Project
		c.query, c.before = routeQuery{now.Project, q.tree, q.resource}, now
	case c.solved:
		c.changes = c.w.compare(c.before, now, &c.job)
		c.findBuilds()
	}
}

// findBuilds adds the best builds to the changes, once they are on screen.
func (c *comparison) findBuilds() {
	changes := c.changes
	if changes == nil || changes == c.searched || c.w.bottomTabs.Current() != "Compare" {
		return
	}
	c.searched = changes
	c.builds.Start(c.w.bench.Env, func(ctx context.Context) func() {
		rows := changes.BestBuilds(ctx, quickSteps)
		return func() {
			changes.Builds = rows
			c.invalidate()
		}
	})
}

// compare is given the job that solves the other version.
func (w *Workspace) compare(before, after *balance.Result, other *ui.Job) *report.Comparison {
	changes := report.Compare(before, after)
	if w.analysis.job.Running() || other.Running() {
		changes.DropUnsettled()
	}
	return changes
}

// startSolving solves another version of the tree in a job. show gets each result that has its pacing, or nil.
func (w *Workspace) startSolving(job *ui.Job, model func(context.Context) *balance.Model, show func(*balance.Result)) {
	job.Start(w.bench.Env, func(ctx context.Context) func() {
		last := solveInSteps(ctx, model(ctx), func(p balance.Progress) {
			if p.Result != nil && p.Result.Pacing != nil {
				w.bench.Report(ctx, func() { show(p.Result) })
			}
		})
		return func() { show(last) }
	})
}

func (c *comparison) barRow() ui.Row {
	if c.w.fit.isOpen() {
		return c.w.fit.barRow()
	}
	links := []ui.Span{
		ui.Action(paint.Pin, "Pin this version", c.pin).WithColor(ui.Blue),
		ui.Link("Another folder…", c.askFolder).WithFont(ui.Small),
	}
	switch {
	case c.label == asPinned:
		links = append(links, ui.Link("Unpin", c.unpin).WithFont(ui.Small))
	case c.hasPin:
		links = append(links, ui.Link("As pinned", func() { c.use(nil, asPinned) }).WithFont(ui.Small))
	case c.label != asOpened:
		links = append(links, ui.Link("As opened", func() { c.use(nil, asOpened) }).WithFont(ui.Small))
	}
	text := "Against " + c.version()
	if c.changes != nil && (c.job.Running() || c.w.analysis.job.Running()) {
		text += " · refining routes…"
	}
	return ui.Line{Spans: []ui.Span{ui.Note(text)}, Right: links, Cut: true}
}

func (c *comparison) rows() ui.Rows {
	switch {
	case c.w.fit.isOpen():
		return c.w.fit.rows()
	case c.against != nil && !c.against.Playable():
		return ui.List(ui.Empty("That version had errors. Pin this one to compare with it from now on."))
	case c.changes == nil && c.job.Running():
		return ui.List(ui.Empty("Working out its routes…"))
	case c.changes == nil || !c.changes.Moved():
		return ui.List(
			ui.Empty("Nothing has moved. Change a cost or a rule, and each node that it bears on shows here."))
	}
	return c.w.changeRows(c.changes)
}
