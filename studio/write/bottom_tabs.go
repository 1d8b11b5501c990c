package write

import (
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/review"
	"github.com/plotloom/plotloom/studio/translations"
	"github.com/plotloom/plotloom/studio/ui"
)

func (w *Workspace) newBottomTabs() *ui.Tabs {
	return inspect.NewTabs(w.bench, nil, []ui.Tab{
		w.search.Tab(), {Name: "Uses", Page: w.uses}, review.CastTab(w.bench), review.ProgressTab(w.bench),
		translations.Tab(w.bench), w.comparison.Tab(),
	}, review.CommentsTab(w.bench))
}

func (w *Workspace) useRows() ui.Rows {
	if w.used.Text == "" {
		return ui.List(ui.Empty("Shift+F12 lists here what uses the name at the caret, or the sequence shown."))
	}
	return ui.Join(ui.List(ui.Paragraph(ui.Note("The "+string(w.used.Kind)),
		ui.Link(w.used.Text, func() { w.bench.ShowName(w.used) }))), inspect.UseRows(w.bench, w.used))
}

// findNext goes to the search's next result, or with -1 to the one before.
func (w *Workspace) findNext(by int) {
	w.activate()
	w.bottomTabs.Open("Search")
	w.search.Step(by)
}

// Find shows the results of a search.
func (w *Workspace) Find(query edit.Query, replacement string) {
	w.activate()
	w.bottomTabs.Open("Search")
	w.search.Find(query, replacement)
}
