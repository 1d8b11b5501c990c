package versions

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/studio/ui"
)

// hunkKey identifies a hunk for as long as its sides stay the same.
type hunkKey struct {
	file  string
	index int
	sides [2]string
}

// conflictDialog lets the user resolve a file's conflict hunk by hunk.
type conflictDialog struct {
	*SaveProblems
	conflict editor.Conflict
	result   merge.Result
	views    []hunkView
	asYAML   bool
	failure  error
}

func (t *SaveProblems) openConflict(name string) {
	c, found := t.conflictIn(name)
	if !found {
		return
	}
	now := t.bench.Content()
	t.preview.Start(t.bench.Env, func(context.Context) func() {
		dialog := &conflictDialog{SaveProblems: t, conflict: c, result: c.Merge()}
		dialog.views = hunkViews(c, dialog.result, now)
		return t.bench.WhenFree(func() { t.bench.Overlay.OpenDialog(1040, dialog.rows) })
	})
}

func (c *conflictDialog) key(hunk int) hunkKey {
	return hunkKey{c.conflict.Name, hunk, c.result.Hunks[hunk].Sides}
}

// decided gives the picks that have been made, in order.
func (c *conflictDialog) decided() (picks []merge.Pick) {
	for i := range c.result.Hunks {
		if pick, made := c.picks[c.key(i)]; made {
			picks = append(picks, pick)
		}
	}
	return picks
}

// change wraps a click's handler so that the dialog is redrawn after it.
func (c *conflictDialog) change(do func()) func() {
	return func() {
		do()
		c.failure = nil
		c.bench.Overlay.Invalidate()
	}
}

func (c *conflictDialog) resolve() {
	picks := c.decided()
	if left := len(c.result.Hunks) - len(picks); left > 0 {
		c.failure = fmt.Errorf("pick a version in each place first: %d still to go", left)
	} else {
		c.failure = c.bench.Resolve(c.conflict, picks)
	}
	if c.failure != nil {
		c.bench.Overlay.Invalidate()
		return
	}
	for i := range c.result.Hunks {
		delete(c.picks, c.key(i))
	}
	c.bench.Overlay.Close()
	if !c.conflict.BlocksSave() && len(c.bench.State.Conflicts) == 0 {
		c.bench.ShowMessage("All conflicts are settled. Commit in git to finish the merge.")
	}
}

// label names a side of a hunk.
func (c *conflictDialog) label(hunk int, side merge.Pick) string {
	if c.conflict.Cause != editor.GitMarkers {
		return [...]string{"Mine", "Theirs"}[side]
	}
	label := c.result.Hunks[hunk].Labels[side]
	if label == "HEAD" {
		return "The current branch"
	}
	return cmp.Or(label, [...]string{"The first version", "The second version"}[side])
}

func (c *conflictDialog) rows() ui.Rows {
	intro := "Pick what stays in each place. All other changes, from both sides, are kept. It can be undone."
	head := ui.List(ui.Paragraph(ui.Text("Two versions of "+c.conflict.Name).WithFont(ui.Title)),
		ui.Paragraph(ui.Text(intro).WithColor(ui.Muted)), c.bulkActions())
	hunks := ui.Each(c.views, c.hunkRow)
	status := ui.Text(fmt.Sprintf("%d of %d picked", len(c.decided()), len(c.views))).WithColor(ui.Muted)
	if c.failure != nil {
		status = ui.Text(ui.Sentence(c.failure)).WithColor(ui.Red)
	}
	buttons := []ui.Span{ui.Button("Later", c.bench.Overlay.Close), ui.Primary("Settle", c.resolve)}
	return ui.Join(head, hunks, ui.List(ui.Gap(14), ui.Line{Spans: []ui.Span{status}, Right: buttons}))
}

// bulkActions gives the links that act on all hunks.
func (c *conflictDialog) bulkActions() ui.Row {
	line := ui.Line{Pad: 2}
	if len(c.views) > 1 {
		line.Spans = []ui.Span{ui.Note("Pick everywhere:")}
		for _, side := range []merge.Pick{merge.First, merge.Second} {
			line.Spans = append(line.Spans, ui.Choice(c.label(0, side), false, c.change(func() {
				for i := range c.views {
					c.picks[c.key(i)] = side
				}
			})))
		}
	}
	if slices.ContainsFunc(c.views, hunkView.hasScript) {
		line.Right = []ui.Span{ui.Choice("Show as YAML", c.asYAML, c.change(func() { c.asYAML = !c.asYAML }))}
	}
	return line
}

func (c *conflictDialog) hunkRow(view hunkView) ui.Row {
	key := c.key(view.index)
	picked, made := c.picks[key]
	option := func(label string, pick merge.Pick) ui.Line {
		return ui.RadioButton(label, made && picked == pick, c.change(func() { c.picks[key] = pick }))
	}
	side := func(pick merge.Pick) ui.Row {
		title := option(c.label(view.index, pick), pick)
		lines := view.source[pick]
		if view.hasScript() && !c.asYAML {
			lines = view.script[pick]
		}
		box := ui.Box{
			Row: append(ui.Stack{title, ui.Gap(2)}, lines...), Fill: ui.Background.Faded(0.5), PadX: 10,
			PadY: 6, Below: 4,
		}
		if made && (picked == pick || picked == merge.Both) {
			box.Fill, box.Border = ui.Blue.Faded(0.08), ui.Blue
		}
		return box
	}
	rows := ui.Stack{
		ui.Gap(10), ui.Paragraph(ui.Text(view.where).WithFont(ui.Strong), ui.Note(view.after)),
		ui.Columns(12, side(merge.First), side(merge.Second)),
	}
	if view.canKeepBoth {
		rows = append(rows, option("Both, one after the other", merge.Both))
	}
	return rows
}
