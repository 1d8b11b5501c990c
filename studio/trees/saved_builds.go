package trees

import (
	"cmp"
	"context"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/graph/report"
	"github.com/plotloom/plotloom/internal/builds"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/numtext"
	"github.com/plotloom/plotloom/internal/sheet"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// buildsFolder is the folder, among the journals, whose journals are saved builds.
const buildsFolder = "builds/"

// IsBuildFile reports whether a file of the project is among the saved builds.
func IsBuildFile(name string) bool {
	return strings.HasPrefix(name, editor.JournalFolder+"/"+buildsFolder)
}

// savedBuilds is the page that puts saved builds side by side.
type savedBuilds struct {
	w         *Workspace
	list      *ui.ListView
	suggested string // name for the next build

	job     ui.Job
	tree    *content.Tree // of the playable project that the job reads the files for
	files   []editor.JournalFile
	builds  []savedBuild
	figures []savedFigure
	// unread says which files are no journals, and why.
	unread []string
}

type savedBuild struct {
	builds.Saved
	name, path string
	text       []byte
	journal    *session.Journal
}

// savedFigure is a row of the page, with a value for each build.
type savedFigure struct {
	section, name string
	node          *content.Node // if the values are its ranks
	values        []float64
	// These are set if the values are those of best builds.
	model *builds.Model
	bests []builds.Build
}

func newSavedBuilds(w *Workspace) *savedBuilds {
	s := &savedBuilds{w: w}
	s.list = ui.NewListView(w.bench.Env, s.rows)
	return s
}

func (s *savedBuilds) update(isShown bool) {
	state := s.w.bench.State
	var tree *content.Tree
	if isShown && state.Playable != nil && s.w.tree != nil {
		tree = state.Playable.Tree(s.w.tree.Name)
	}
	if tree == s.tree && slices.Equal(state.Journals, s.files) {
		return
	}
	s.tree, s.files = tree, state.Journals
	s.list.Invalidate()
	if tree == nil {
		s.job.Cancel()
		s.builds, s.figures, s.unread = nil, nil, nil
		return
	}
	dir := s.w.bench.Project.Dir()
	s.job.Start(s.w.bench.Env, func(ctx context.Context) func() {
		saved, unread := readBuilds(ctx, dir, state, tree)
		figures := figuresOfBuilds(state.Playable, tree, saved)
		showing := func(figures []savedFigure) func() {
			return func() {
				s.builds, s.figures, s.unread = saved, figures, unread
				s.list.Invalidate()
			}
		}
		s.w.bench.Report(ctx, showing(figures))
		bests := bestAtSameCost(ctx, state.Playable, tree, saved) // as many as the stats, which come first
		return showing(slices.Concat(figures[:len(bests)], bests, figures[len(bests):]))
	})
}

// bestAtSameCost gives, for each stat, the highest value that the cost of each saved build can buy.
func bestAtSameCost(
	ctx context.Context, project *content.Project, tree *content.Tree, saved []savedBuild,
) (figures []savedFigure) {
	stats, _ := builds.Stats(project, tree)
	for i := 0; i < len(stats) && len(saved) > 0; i++ {
		model := builds.New(project, tree, stats[i], quickSteps)
		figure := savedFigure{section: "The best at the same cost", name: "best " + stats[i].Name, model: model}
		for _, b := range saved {
			best, _ := model.Best(ctx, model.BudgetOf(b.Spent)) // it fails only when it is cancelled
			figure.values = append(figure.values, best.Value)
			figure.bests = append(figure.bests, best)
		}
		figures = append(figures, figure)
	}
	return figures
}

// readBuilds leaves out those that are only of other trees.
func readBuilds(
	ctx context.Context, dir string, state editor.State, tree *content.Tree,
) (saved []savedBuild, unread []string) {
	program, err := story.Compile(state.Playable)
	if err != nil {
		return nil, []string{ui.Sentence(err)}
	}
	for _, file := range state.Journals {
		name, isBuild := strings.CutPrefix(file.Name, editor.JournalFolder+"/"+buildsFolder)
		if !isBuild {
			continue
		}
		b := savedBuild{name: strings.TrimSuffix(name, editor.JournalSuffix), path: filepath.Join(dir, file.Name)}
		b.text, err = editor.ReadJournal(b.path)
		if err == nil {
			b.journal, err = session.ParseJournal(b.text)
		}
		if err == nil {
			b.Saved, err = builds.Review(ctx, program, tree, b.journal)
			b.Fault = workbench.WithTitles(state.Playable, b.Fault)
		}
		if err != nil {
			unread = append(unread, file.Name+": "+err.Error())
		} else if takes(b.Story, tree.Nodes) > 0 || takes(b.Story, state.Playable.Nodes) == 0 {
			saved = append(saved, b)
		}
	}
	return saved, unread
}

func takes(play *story.Story, nodes []*content.Node) (sum int) {
	for _, node := range nodes {
		sum += play.Rank(node.ID)
	}
	return sum
}

// figuresOfBuilds lists the stats that the tree can raise, the costs, and the ranks in which the builds differ.
func figuresOfBuilds(project *content.Project, tree *content.Tree, saved []savedBuild) (figures []savedFigure) {
	if len(saved) == 0 {
		return nil
	}
	each := func(value func(savedBuild) float64) (values []float64) {
		for _, b := range saved {
			values = append(values, value(b))
		}
		return values
	}
	stats, _ := builds.Stats(project, tree)
	for _, stat := range stats {
		values := each(func(b savedBuild) float64 {
			value, err := b.Story.Stat(stat.Name)
			if err != nil {
				return math.NaN()
			}
			return value
		})
		figures = append(figures, savedFigure{section: "Stats", name: stat.Name, values: values})
	}
	for _, variable := range project.Variables {
		if spent := each(func(b savedBuild) float64 { return b.Spent[variable] }); slices.Max(spent) > 0 {
			figures = append(figures, savedFigure{section: "Costs", name: variable.Name, values: spent})
		}
	}
	section := "Ranks that differ"
	if len(saved) == 1 {
		section = "Ranks"
	}
	for _, node := range tree.Nodes {
		ranks := each(func(b savedBuild) float64 { return float64(b.Story.Rank(node.ID)) })
		if slices.Max(ranks) > slices.Min(ranks) || len(saved) == 1 && ranks[0] > 0 {
			figures = append(figures, savedFigure{section: section, name: node.Title, node: node, values: ranks})
		}
	}
	return figures
}

func (s *savedBuilds) askSave() {
	bench := s.w.bench
	switch {
	case bench.Play.Timeline == nil:
		bench.ShowError(workbench.ErrCannotPlay)
		return
	case s.w.tree == nil || takes(bench.Play.Story(), s.w.tree.Nodes) == 0:
		bench.ShowMessage("Take some nodes first, or click one of the best builds.")
		return
	}
	journal := bench.Play.Build()
	bench.AskName("Save this build", "The play's takes are kept as a journal, in the project's folder "+
		editor.JournalFolder+"/"+buildsFolder, s.suggested, "Save", func(name string) error {
		if _, err := bench.JournalPath(name); err != nil {
			return err
		}
		path, err := bench.JournalPath(buildsFolder + strings.TrimSpace(name))
		if err == nil {
			err = bench.ChangeJournals("Save the build "+name, editor.JournalChange{Path: path, After: journal.Bytes()})
		}
		if err == nil {
			s.suggested = ""
			s.w.builds.showPage(s.list)
			s.list.Focus() // or the dialog would give the focus back to the page that has gone
		}
		return err
	})
}

func (s *savedBuilds) remove(b savedBuild) {
	err := s.w.bench.ChangeJournals("Delete the build "+b.name, editor.JournalChange{Path: b.path, Before: b.text})
	if err != nil {
		s.w.bench.ShowError(err)
		return
	}
	s.w.bench.ShowMessage("Deleted “" + b.name + "”. " + workbench.UndoHint)
}

func (s *savedBuilds) rows() ui.Rows {
	rows := []ui.Row{s.w.builds.pageLine()}
	for _, problem := range s.unread {
		rows = append(rows, ui.Paragraph(ui.Icon(paint.Warning, ui.Amber), ui.Note(problem)))
	}
	if len(s.builds) == 0 && !s.job.Running() {
		rows = append(rows,
			ui.Empty("Saved builds stand side by side here. Take some nodes, or click a best build, and then save it."))
	}
	if len(s.builds) == 0 {
		return ui.List(rows...)
	}
	head, legal := []ui.Row{}, []ui.Row{}
	for _, b := range s.builds {
		head = append(head, ui.Line{
			Spans: []ui.Span{ui.Link(b.name, func() { s.w.builds.resume(b.journal) }).WithFont(ui.Strong)},
			Cut:   true,
		})
		status := ui.Note("legal").WithColor(ui.Green)
		if b.Fault != "" {
			status = ui.Note("not legal: " + b.Fault).WithColor(ui.Red)
		}
		legal = append(legal, ui.Paragraph(status, ui.Link("Delete", func() { s.remove(b) }).WithFont(ui.Small)))
	}
	rows = append(rows, sideBySide(ui.Text(""), head), sideBySide(ui.Text(""), legal))
	for i, figure := range s.figures {
		if i == 0 || figure.section != s.figures[i-1].section {
			rows = append(rows, ui.Line{Spans: []ui.Span{ui.Capitals(figure.section, ui.Muted)}, Pad: 3})
		}
		rows = append(rows, s.figureRow(figure))
	}
	return ui.List(rows...)
}

func (s *savedBuilds) figureRow(figure savedFigure) ui.Row {
	name := ui.Text(figure.name)
	if figure.node != nil {
		name = s.w.nodeLink(figure.node)
	}
	var cells []ui.Row
	for i, value := range figure.values {
		cell := ui.Text(numtext.Float(value))
		if value == 0 {
			cell.Color = ui.Muted
		} else if figure.section == "Stats" && value == slices.Max(figure.values) && value > slices.Min(figure.values) {
			cell.Color = ui.Green
		}
		spans := []ui.Span{cell}
		if figure.model != nil {
			spans = s.bestSpans(figure.model, figure.bests[i], s.builds[i])
		}
		cells = append(cells, ui.Line{Spans: spans, Cut: true})
	}
	return sideBySide(name, cells)
}

// bestSpans say how far a best build is ahead of a saved one. A click on its value puts it in the play.
func (s *savedBuilds) bestSpans(model *builds.Model, best builds.Build, b savedBuild) []ui.Span {
	own, _ := b.Story.Stat(model.Stat.Name) // without a value there is no percentage
	figure := report.NumberFigure(own, best.Value)
	link := ui.Link(figure.Text(), func() { s.w.builds.load(model, best, "the cost of "+b.name) })
	if !best.Exact {
		link.Text = "≈ " + link.Text
	}
	return []ui.Span{link, ui.Note(figure.Percent())}
}

// sideBySide draws a name and then cells of equal width, which is less where there are many.
func sideBySide(name ui.Span, cells []ui.Row) ui.Row {
	const nameWidth, widest, gap = 150, 210, 14
	return ui.RowFunc(func(p ui.Pen) float32 {
		height := ui.Line{Spans: []ui.Span{name}, Cut: true}.Draw(p.Inside(0, 0, nameWidth))
		width := min(p.Width-nameWidth, float32(widest*len(cells)))
		return max(height, ui.Columns(gap, cells...).Draw(p.Inside(nameWidth, 0, width)))
	})
}

func (s *savedBuilds) table() sheet.Table {
	t := sheet.Table{Name: "Saved builds", Columns: sheet.Columns(""), Rows: [][]sheet.Cell{{sheet.Text("legal?")}}}
	for _, b := range s.builds {
		t.Columns = append(t.Columns, sheet.Column{Heading: b.name})
		t.Rows[0] = append(t.Rows[0], sheet.Text(cmp.Or(b.Fault, "legal")))
	}
	for _, figure := range s.figures {
		row := []sheet.Cell{sheet.Text(figure.name)}
		for _, value := range figure.values {
			row = append(row, sheet.Number(decimal.Round(value)))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
