package trees

import (
	"context"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/graph/report"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// fit is Fit costs: it looks for costs that meet the targets, and previews them in the Compare tab.
// While it is open, it starts again after each edit.
type fit struct {
	w   *Workspace
	job ui.Job
	fitState
}

type fitState struct {
	query   routeQuery       // the zero query while it is closed
	found   *balance.Fitting // nil until the search has ended
	err     error
	after   *balance.Result // of the tree with the fitted costs
	preview *report.Comparison
}

func (f *fit) isOpen() bool { return f.query.project != nil }

func (w *Workspace) askFit() {
	w.bench.Flush()
	if w.analysis.query.project != w.bench.Content() {
		w.bench.ShowMessage("The project has errors. Mend them first, and then fit the costs.")
		return
	}
	w.fit.start()
	w.bottomTabs.Open("Compare")
}

// follow is told that the content, the tree or the kind of route has changed.
func (f *fit) follow() {
	if f.isOpen() && f.query.tree == f.w.analysis.query.tree {
		f.start()
	} else {
		f.close()
	}
}

func (f *fit) close() {
	f.job.Cancel()
	f.fitState = fitState{}
	f.w.comparison.invalidate()
}

func (f *fit) start() {
	q := f.w.analysis.query
	f.fitState = fitState{query: q}
	f.job.Start(f.w.bench.Env, func(ctx context.Context) func() {
		options := balance.Options{Resource: q.project.Variable(q.resource)}
		found, err := balance.Fit(ctx, q.project, q.project.Tree(q.tree), options)
		return func() {
			f.found, f.err = found, err
			if err == nil && len(found.Changes) > 0 {
				f.solveFitted()
			}
			f.w.comparison.invalidate()
		}
	})
	f.w.comparison.view.ScrollTo(0)
	f.w.comparison.invalidate()
}

// solveFitted makes the edit in a copy of the project, so that the preview has the figures that Apply will give.
func (f *fit) solveFitted() {
	q, op := f.query, edit.SetCosts(f.found.Costs())
	var refusal error
	f.w.startSolving(&f.job, func(ctx context.Context) *balance.Model {
		var change edit.Change
		change, refusal = op(q.project)
		if refusal != nil {
			return nil
		}
		q.project = loader.Relink(q.project, change.Applied(q.project.Sources()))
		return q.model(ctx, balance.Options{})
	}, func(after *balance.Result) {
		f.after, f.err = after, refusal
		f.compare()
	})
}

// compare is told of new figures of either version.
func (f *fit) compare() {
	if now := f.w.analysis.result; f.after != nil && now != nil && now.Project == f.query.project && now.Pacing != nil {
		f.preview = f.w.compare(now, f.after, &f.job)
	}
	f.w.comparison.invalidate()
}

func (f *fit) apply() {
	bench := f.w.bench
	bench.Flush()
	if f.found == nil || f.query.project != bench.Content() {
		bench.ShowMessage("The project has changed since these costs were fitted, so they were not applied.")
		return
	}
	costs := f.found.Costs()
	f.close()
	if bench.Apply(edit.Then("Fit costs", edit.SetCosts(costs))) {
		bench.ShowMessage("Fitted " + ui.Count(len(costs), "cost") + ". " + workbench.UndoHint)
	}
}

// applyIfReady is the Apply button, for a menu.
func (f *fit) applyIfReady() {
	if f.found == nil || len(f.found.Conflicts) > 0 || len(f.found.Changes) == 0 {
		f.w.bench.ShowMessage("There are no fitted costs to apply. Fit costs finds them, and shows them first.")
		return
	}
	f.apply()
}

func (f *fit) barRow() ui.Row {
	text, buttons := ui.Text("Fit costs").WithFont(ui.Strong), []ui.Span{ui.Button("Close", f.close)}
	switch {
	case f.found == nil && f.err == nil:
		text.Text, buttons[0].Text = "Fitting costs to the targets…", "Cancel"
	case f.found == nil || len(f.found.Targets) == 0:
	case len(f.found.Conflicts) > 0:
		text.Text, text.Color = "The targets conflict", ui.Red
	case len(f.found.Changes) == 0:
		text.Text, text.Color = "All targets are met, so no cost has to change", ui.Green
	default:
		text.Text = "Preview: all targets are met by changing " + ui.Count(len(f.found.Changes), "cost")
		buttons = []ui.Span{ui.Button("Cancel", f.close), ui.Primary("Apply", f.apply)}
	}
	return ui.Line{Spans: []ui.Span{text}, Right: buttons, Cut: true}
}

func (f *fit) rows() ui.Rows {
	switch {
	case f.err != nil:
		return ui.List(ui.Paragraph(ui.Text(ui.Sentence(f.err)).WithColor(ui.Red)))
	case f.found == nil:
		return ui.List(ui.Empty("Nothing changes until you have seen the new costs here, and applied them."))
	case len(f.found.Targets) == 0:
		return ui.List(f.noTargetsRow())
	case f.preview != nil:
		noteRow := func(note string) ui.Row { return ui.Paragraph(ui.Text(note)) }
		return ui.Join(ui.Each(f.found.Notes, noteRow), ui.List(ui.Gap(8)), f.w.changeRows(f.preview))
	case len(f.found.Changes) > 0:
		return ui.List(ui.Empty("Working out the new routes…"))
	}
	return ui.Join(ui.Each(f.found.Conflicts, f.conflictRow),
		f.w.changeRows(&report.Comparison{Targets: report.TargetRows(f.found.Targets)}))
}

func (f *fit) noTargetsRow() ui.Row {
	const mostGroups = 8
	var buttons []ui.Span
	for _, group := range f.w.tree.Groups[:min(len(f.w.tree.Groups), mostGroups)] {
		entry := balance.Target{Group: group, Entered: true}
		buttons = append(buttons, ui.Button(group.Title, func() { f.w.askTarget(entry) }))
	}
	return ui.Empty("This tree has no targets yet. Pick a group, and type when it should be entered: a turn such as "+
		"30, or +20% for that much later while the groups before it stay. A node has a Target turn too.", buttons...)
}

func (f *fit) conflictRow(conflict balance.Conflict) ui.Row {
	links := ui.Paragraph(ui.Note("Change the target of"))
	for _, t := range conflict.Targets {
		links.Spans = append(links.Spans, ui.Button(t.Title(), func() { f.w.askTarget(t) }))
	}
	return ui.Notice(ui.Red, ui.Paragraph(ui.Text(conflict.Message)), links)
}

// askTarget shows a node or a group, with the caret in its target.
func (w *Workspace) askTarget(t balance.Target) {
	w.lineTo(t.ID(), t.Group != nil).Tap()
	w.editorTabs.Open("Details")
	w.form.Focus(w.targetSpec(subject{entered: t.Entered}, nil).Label)
}
