package trees

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/draw"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/builds"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/numtext"
	"github.com/plotloom/plotloom/internal/sheet"
	"github.com/plotloom/plotloom/studio/ui"
)

const (
	budgetCount = 6
	// quickSteps bounds each search where there is one for every stat.
	quickSteps = builds.DefaultSteps / 8
	// mostListed is the most nodes that a build's row lists in full, unless it is the live play.
	mostListed = 20
)

// buildsTab is the Builds tab. One page has the best build for a stat at each budget, and the other the saved builds.
type buildsTab struct {
	w     *Workspace
	pages ui.Slot
	list  *ui.ListView
	chart *chartPane
	saved *savedBuilds
	best  fyne.CanvasObject // the page of list and chart

	job   ui.Job
	asked buildsQuestion // what the job answers
	stats []*content.Stat
	model *builds.Model // nil if the tree raises no stat
	last  builds.Budget
	// survey has no verdicts while the job runs.
	survey builds.Survey

	// handMade is the play that a build has taken the place of, if the user had made its takes.
	handMade *session.Journal
	// loaded is the build that was put in the play last, and loadedAs the play's count of resumes then.
	loaded   *session.Journal
	loadedAs int
}

// buildsQuestion is all that a survey depends on. The stat and the limit are as the user has chosen them, or "".
type buildsQuestion struct {
	project           *content.Project
	tree, stat, limit string
}

func newBuildsTab(w *Workspace) *buildsTab {
	b := &buildsTab{w: w, chart: w.newChartPane(""), saved: newSavedBuilds(w)}
	b.list = ui.NewListView(w.bench.Env, b.rows)
	b.list.Minimum.Width = 300
	b.best = ui.NewSplit(w.bench.Env, "trees.builds", ui.Right, 0.36, b.chart.ListView, b.list)
	b.pages = ui.NewSlot(b.best)
	b.chart.onTap = func(mark int) { b.loadBest(b.survey.Builds[mark]) }
	w.bench.FilesChanged.Listen(b.update)
	w.bench.Play.Changed.Listen(b.list.Invalidate)
	return b
}

func (b *buildsTab) tab() ui.Tab {
	return ui.Tab{Name: "Builds", Page: b.pages.Container, Actions: func() []ui.Span {
		table := b.table
		if b.showsSaved() {
			table = b.saved.table
		}
		export := func() { b.w.askToExport("Export the builds", "Builds.xlsx", tableFormats(table())...) }
		return b.w.tableActions(table, export)
	}}
}

func (b *buildsTab) showPage(page fyne.CanvasObject) {
	b.pages.Put(page)
	b.w.bottomTabs.Invalidate()
	b.list.Invalidate()
	b.update()
}

func (b *buildsTab) showsSaved() bool { return b.pages.Shows(b.saved.list) }

func (b *buildsTab) isBusy() bool { return b.job.Running() || b.saved.job.Running() }

// preference names something that is chosen for each tree.
func (b *buildsTab) preference(what string) string { return "builds." + what + "." + b.w.tree.Name }

func (b *buildsTab) choose(what, value string) {
	b.w.bench.SetPreference(b.preference(what), value)
	b.update()
}

// update starts the work of the page that is on screen, if its results are out of date, and stops all other.
func (b *buildsTab) update() {
	bench := b.w.bench
	isShown := b.w.visible && b.w.bottomTabs.Current() == "Builds"
	b.saved.update(isShown && b.showsSaved())
	var q buildsQuestion
	if project := bench.State.Playable; project != nil && b.w.tree != nil && project.Tree(b.w.tree.Name) != nil {
		q = buildsQuestion{
			project, b.w.tree.Name, bench.Preference(b.preference("stat")), bench.Preference(b.preference("limit")),
		}
	}
	isShown = isShown && !b.showsSaved()
	if q == b.asked && (isShown || !b.job.Running()) {
		return
	}
	b.job.Cancel()
	if !isShown || q.tree != b.asked.tree { // otherwise the old figures stay until new ones come
		b.stats, b.model, b.last = nil, nil, builds.Budget{}
		b.show(builds.Survey{})
	}
	b.asked = buildsQuestion{}
	if isShown && q.project != nil {
		b.asked = q
		b.job.Start(bench.Env, func(ctx context.Context) func() { return b.search(ctx, q) })
		b.list.Invalidate()
	}
}

// search runs off the UI goroutine, and reports each build as it is found.
func (b *buildsTab) search(ctx context.Context, q buildsQuestion) (apply func()) {
	tree := q.project.Tree(q.tree)
	stats, stat := builds.Stats(q.project, tree)
	if chosen := q.project.Stat(q.stat); slices.Contains(stats, chosen) {
		stat = chosen
	} else if stat == nil {
		return func() {
			b.stats, b.model, b.last = nil, nil, builds.Budget{}
			b.show(builds.Survey{})
		}
	}
	model := builds.New(q.project, tree, stat, 0)
	last := model.Usual(ctx)
	if limit, err := strconv.Atoi(q.limit); err == nil && last.Turn > 0 {
		last.Turn = limit
	} else if err == nil {
		last.Amount = float64(limit)
	}
	showing := func(survey builds.Survey) func() {
		return func() {
			b.stats, b.model, b.last = stats, model, last
			b.show(survey)
		}
	}
	b.w.bench.Report(ctx, showing(builds.Survey{}))
	survey, err := model.Survey(ctx, builds.Budgets(last, budgetCount), func(found []builds.Build) {
		b.w.bench.Report(ctx, showing(builds.Survey{Builds: found}))
	})
	if err != nil {
		return nil
	}
	return showing(survey)
}

func (b *buildsTab) show(survey builds.Survey) {
	b.survey = survey
	b.list.Invalidate()
	chart := &draw.Chart{}
	for _, build := range survey.Builds {
		chart.Title, chart.XName = "Best "+b.model.Stat.Name, b.unit()
		if math.IsNaN(build.Value) {
			break
		}
		chart.Marks = append(chart.Marks, draw.ChartMark{
			X: budgetSize(build.Budget), Y: max(build.Value, 0), Tone: graph.Link, FollowsLast: len(chart.Marks) > 0,
			Text: build.Budget.String() + ": " + numtext.Float(build.Value),
		})
	}
	b.chart.show(chart)
}

// unit says what the budgets count.
func (b *buildsTab) unit() string {
	if b.last.Turn > 0 || b.last.Resource == nil {
		return "turn"
	}
	return b.last.Resource.Name
}

func budgetSize(budget builds.Budget) float64 {
	if budget.Turn > 0 {
		return float64(budget.Turn)
	}
	return budget.Amount
}

func (b *buildsTab) loadBest(build builds.Build) { b.load(b.model, build, build.Budget.String()) }

// load makes a build the live play, which the canvas shows.
func (b *buildsTab) load(model *builds.Model, build builds.Build, budget string) {
	play := b.w.bench.Play
	if play.Timeline == nil || play.Program().Project().Tree(model.Tree.Name) != model.Tree {
		b.w.bench.ShowMessage("The tree has changed, and its builds are being worked out again.")
		return
	}
	journal, err := model.Journal(play.Program(), build)
	if err != nil {
		b.w.bench.ShowError(err)
		return
	}
	b.resume(journal)
	b.saved.suggested = model.Stat.Name + " at " + budget
	b.w.bench.ShowMessage("The play now has the best " + b.saved.suggested + ".")
}

// resume makes a journal the live play, and keeps what the user had made by hand for going back to.
func (b *buildsTab) resume(journal *session.Journal) {
	play := b.w.bench.Play
	if play.Timeline == nil {
		return
	}
	isAsLoaded := b.loaded != nil && play.Resumes == b.loadedAs && play.Len() == len(b.loaded.Events)
	if !isAsLoaded && takes(play.Story(), b.w.tree.Nodes) > 0 {
		b.handMade = play.Session().Journal()
	}
	play.Resume(journal)
	b.loaded, b.loadedAs = journal, play.Resumes
	b.list.Invalidate()
	b.saved.list.Invalidate()
}

func (b *buildsTab) backToHandMade() {
	journal := b.handMade
	b.handMade = nil
	b.resume(journal)
	b.loaded = nil
}

// isLive reports whether the live play has just the ranks of a build.
func (b *buildsTab) isLive(build builds.Build) bool {
	play := b.w.bench.Play
	isMissing := func(h builds.Holding) bool { return play.Story().Rank(h.Node.ID) != h.Ranks }
	return play.Timeline != nil && len(build.Route) > 0 &&
		takes(play.Story(), b.model.Tree.Nodes) == len(build.Route) &&
		!slices.ContainsFunc(builds.Holdings(build.Route), isMissing)
}

func (b *buildsTab) askLimit() {
	field := ui.NewField(b.asked.limit, numtext.Float(budgetSize(b.last)))
	b.w.bench.Overlay.Ask(ui.Form{
		Title: "The largest budget", Intro: "The others are spread evenly below it. Leave it empty for the usual one.",
		Inputs: []ui.Input{{Label: b.unit(), Field: field}}, Confirm: "Set",
		Submit: func() error {
			text := strings.ReplaceAll(strings.TrimSpace(field.Text()), ",", "")
			if limit, err := strconv.Atoi(text); text != "" && (err != nil || limit < 1) {
				return errors.New("write a whole number above 0")
			}
			b.choose("limit", text)
			return nil
		},
	})
}

// pageLine has the choice of page, which both pages begin with.
func (b *buildsTab) pageLine(more ...ui.Span) ui.Row {
	if b.handMade != nil {
		more = append(more, ui.Link("Back to my build", b.backToHandMade).WithFont(ui.Small))
	}
	return ui.Line{
		Pad: 3,
		Lead: []ui.Span{
			ui.Segment("Best", !b.showsSaved(), func() { b.showPage(b.best) }),
			ui.Segment("Saved", b.showsSaved(), func() { b.showPage(b.saved.list) }),
		},
		Spans: more,
		Right: []ui.Span{ui.Button("Save this build…", b.saved.askSave)},
	}
}

func (b *buildsTab) rows() ui.Rows {
	switch {
	case b.model == nil && b.job.Running():
		return ui.List(b.pageLine(), ui.Empty("Searching…"))
	case b.model == nil:
		return ui.List(b.pageLine(),
			ui.Empty("The best build for a stat shows here, once some node has an effect that raises one."))
	}
	pickStat := func() {
		var commands []ui.Command
		for _, stat := range b.stats {
			commands = append(commands, ui.Command{Name: stat.Name, Run: func() { b.choose("stat", stat.Name) }})
		}
		b.list.DropDown(commands)
	}
	rows := []ui.Row{
		b.pageLine(ui.Action(paint.ChevronDown, "for "+b.model.Stat.Name, pickStat),
			ui.Action(paint.ChevronDown, "up to "+b.last.String(), b.askLimit)),
		buildLine(ui.Capitals("Budget", ui.Muted), ui.Capitals(b.model.Stat.Name, ui.Muted),
			ui.Capitals("Best?", ui.Muted), ui.Capitals("Takes", ui.Muted)),
	}
	for _, build := range b.survey.Builds {
		proof := ui.Note("best found").WithColor(ui.Amber)
		if build.Exact {
			proof = ui.Note("proved").WithColor(ui.Green)
		}
		line := buildLine(ui.Text(build.Budget.String()), ui.Text(numtext.Float(build.Value)).WithFont(ui.Strong),
			proof, ui.Note(holdingsText(build)))
		line.Selected, line.Tap = b.isLive(build), func() { b.loadBest(build) }
		line.Cut = !line.Selected && len(builds.Holdings(build.Route)) > mostListed
		rows = append(rows, line)
	}
	if b.job.Running() {
		return ui.List(append(rows, ui.Paragraph(ui.Note("Searching…")))...)
	}
	name := b.model.Stat.Name
	traps, others := b.survey.SplitTraps()
	return ui.List(append(rows,
		b.verdictRows("Taxes", "in every best build", b.survey.Taxes, ui.Amber),
		b.verdictRows("Traps", "raise "+name+", but are in no best build", traps, ui.Red),
		b.verdictRows("Unused", "in no best build, and not meant for "+name, others, ui.Muted))...)
}

func buildLine(budget, value, proof, ranks ui.Span) ui.Line {
	return ui.Line{
		Lead: []ui.Span{budget.Column(88), value.Column(76), proof.Column(70)}, Spans: []ui.Span{ranks}, Pad: 1,
	}
}

// holdingsText writes a build as "Ember ×3, Blaze", after what it assumes.
func holdingsText(build builds.Build) string {
	var names []string
	for _, h := range builds.Holdings(build.Route) {
		name := h.Node.Title
		if h.Ranks > 1 {
			name += " ×" + ui.Number(h.Ranks)
		}
		names = append(names, name)
	}
	if len(build.Assumes) > 0 {
		return "(assumes " + strings.Join(build.Assumes, ", ") + ") " + strings.Join(names, ", ")
	}
	return strings.Join(names, ", ")
}

func (b *buildsTab) verdictRows(heading, meaning string, verdicts []builds.Verdict, color ui.ThemeColor) ui.Row {
	var chips []ui.Span
	doubt := ""
	for _, v := range verdicts {
		chip := ui.Chip(v.Node.Title, color).WithFont(ui.Small).WithTap(func() { b.w.ShowNode(v.Node.ID) })
		if !v.Exact {
			chip.Text, doubt = "~"+chip.Text, "~ is not proved"
		}
		chips = append(chips, chip)
	}
	if len(chips) == 0 {
		chips = append(chips, ui.Text("None"))
	}
	return ui.Stack{ui.Gap(8), ui.Line{
		Lead:  []ui.Span{ui.Capitals(heading, ui.Muted)},
		Spans: []ui.Span{ui.Note(meaning)}, Right: []ui.Span{ui.Note(doubt)},
	}, ui.Paragraph(chips...)}
}

// table has a column for each budget, and a row for each figure and each node.
func (b *buildsTab) table() sheet.Table {
	t := sheet.Table{Name: "Best builds", Columns: sheet.Columns("")}
	if b.model == nil {
		return t
	}
	for _, build := range b.survey.Builds {
		t.Columns = append(t.Columns, sheet.Column{Heading: build.Budget.String()})
	}
	t.Columns = append(t.Columns, sheet.Column{Heading: "finding"})
	add := func(name string, cell func(builds.Build) sheet.Cell, more ...sheet.Cell) {
		row := []sheet.Cell{sheet.Text(name)}
		for _, build := range b.survey.Builds {
			row = append(row, cell(build))
		}
		t.Rows = append(t.Rows, append(row, more...))
	}
	add(b.model.Stat.Name, func(build builds.Build) sheet.Cell { return sheet.Number(decimal.Round(build.Value)) })
	add("best?", func(build builds.Build) sheet.Cell { return sheet.Text(build.ProofText()) })
	for r, resource := range b.model.Resources {
		add(resource.Name+" spent", func(build builds.Build) sheet.Cell { return sheet.Number(build.Spent[r]) })
	}
	findings := map[*content.Node]string{}
	traps, others := b.survey.SplitTraps()
	for name, verdicts := range map[string][]builds.Verdict{"tax": b.survey.Taxes, "trap": traps, "unused": others} {
		for _, v := range verdicts {
			findings[v.Node] = name
			if !v.Exact {
				findings[v.Node] += ", not proved"
			}
		}
	}
	for _, node := range b.model.Tree.Nodes {
		add(node.Title, func(build builds.Build) sheet.Cell { return sheet.Number(build.Rank(node)) },
			sheet.Text(findings[node]))
	}
	return t
}
