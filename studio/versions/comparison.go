package versions

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/internal/changes"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// Comparison compares the project with another version of it, again after each edit.
type Comparison struct {
	// Result is nil while there is no comparison. It may be a few edits behind.
	Result *changes.Comparison
	// Tints mark the cards of the sequences that have changed.
	Tints map[string]graph.Tint
	// Changed follows each new Result, and each step to another change.
	Changed workbench.Signal
	// OnStart is called when the user has picked a version, and OnShow to bring a change into view.
	OnStart func()
	OnShow  func(*changes.Change)

	bench   *workbench.Workbench
	older   *content.Project
	label   string // names the other version, also while that is being read
	current int    // the change that was stepped to, or -1
	byName  map[content.Name][]*changes.Change
	byFile  map[string]int
	job     ui.Job
	// listing gets the commits to pick from, and reading the version that was picked.
	listing, reading ui.Job
	list             *ui.ListView
}

// NewComparison makes one that is off.
func NewComparison(bench *workbench.Workbench) *Comparison {
	c := &Comparison{bench: bench, current: -1}
	c.list = ui.NewListView(bench.Env, c.rows)
	c.Changed.Listen(c.list.Invalidate)
	bench.ContentChanged.Listen(c.update)
	return c
}

// Commands gives the menu commands.
func (c *Comparison) Commands() []ui.Command {
	return []ui.Command{
		{Menu: "View", Name: "Compare with…", Separator: true, Run: c.ask},
		{Menu: "View", Name: "Stop comparing", Run: c.stop},
		{Menu: "Go", Name: "Go to the next change", Key: ui.Bare(fyne.KeyF4), Separator: true, Run: c.next},
		{Menu: "Go", Name: "Go to the change before", Key: ui.With(ui.Shift, fyne.KeyF4), Run: c.previous},
	}
}

// Busy reports whether a version is being read or compared.
func (c *Comparison) Busy() bool {
	return c.listing.Running() || c.reading.Running() || c.job.Running()
}

// start reads another version in the background, and compares with it.
func (c *Comparison) start(label string, read func(context.Context) (*content.Project, error)) {
	c.stop()
	c.label = label
	c.Changed.Send()
	c.reading.Start(c.bench.Env, func(ctx context.Context) func() {
		older, err := read(ctx)
		if err == nil {
			err = changes.Readable(older)
		}
		if err != nil {
			return func() {
				c.stop()
				c.bench.WhenFree(func() { c.bench.Overlay.Tell("Cannot compare with "+label, ui.Sentence(err)) })()
			}
		}
		return func() {
			c.older = older
			c.update()
			c.OnStart()
		}
	})
}

func (c *Comparison) stop() {
	c.reading.Cancel()
	c.job.Cancel()
	c.older, c.label, c.current = nil, "", -1
	c.show(nil)
}

// update compares again, unless that is under way. To cancel it would show nothing new to a writer who types on.
func (c *Comparison) update() {
	older, newer := c.older, c.bench.Content()
	if older == nil || c.job.Running() || c.Result != nil && c.Result.Newer.Project == newer {
		return
	}
	c.job.Start(c.bench.Env, func(context.Context) func() {
		result := changes.Compare(older, newer)
		return func() {
			c.show(result)
			c.update()
		}
	})
}

func (c *Comparison) show(result *changes.Comparison) {
	current := c.Current()
	c.Result, c.current = result, -1
	c.byName, c.byFile, c.Tints = map[content.Name][]*changes.Change{}, map[string]int{}, map[string]graph.Tint{}
	if current != nil {
		c.current = c.indexOf(current)
	}
	for _, change := range c.all() {
		c.byName[change.Name] = append(c.byName[change.Name], change)
		c.byFile[change.Place.File.Name]++
		if home := change.Home; home != nil && home.Sequence.Name != change.Name.Text {
			left := content.Name{Kind: content.SequenceName, Text: home.Sequence.Name}
			c.byName[left] = append(c.byName[left], change)
		}
	}
	for i := 0; result != nil && i < len(result.Newer.Sequences); i++ {
		sequence := result.Newer.Sequences[i]
		if !result.Newer.Shares(sequence) {
			c.Tints[sequence.Name] = graph.Tint{Tone: graph.Good, Strength: 0.4, Text: "new"}
		} else if n := len(c.In(sequence)); n > 0 {
			c.Tints[sequence.Name] = graph.Tint{Tone: graph.Outside, Strength: 0.4, Text: ui.Count(n, "change")}
		}
	}
	c.Changed.Send()
}

func (c *Comparison) all() []*changes.Change {
	if c.Result == nil {
		return nil
	}
	return c.Result.Changes
}

// In gives the changes in a sequence, and the moves out of it.
func (c *Comparison) In(sequence *content.Sequence) []*changes.Change {
	return c.byName[content.Name{Kind: content.SequenceName, Text: sequence.Name}]
}

// Current gives the change that was stepped to, or nil.
func (c *Comparison) Current() *changes.Change {
	if c.current < 0 {
		return nil
	}
	return c.all()[c.current]
}

func (c *Comparison) next()     { c.step(1) }
func (c *Comparison) previous() { c.step(-1) }

func (c *Comparison) step(by int) {
	switch n := len(c.all()); {
	case c.label == "":
		c.ask()
	case n > 0 && c.current < 0 && by < 0:
		c.goTo(c.all()[n-1])
	case n > 0:
		c.goTo(c.all()[(c.current+by+n)%n])
	}
}

func (c *Comparison) goTo(change *changes.Change) {
	c.current = c.indexOf(change)
	c.Changed.Send()
	if c.current >= 0 {
		c.list.Reveal(c.current)
		c.OnShow(c.Current())
	}
}

// indexOf finds a change of this result or of an earlier one, or gives -1.
func (c *Comparison) indexOf(change *changes.Change) int {
	if i := slices.Index(c.all(), change); i >= 0 {
		return i
	}
	return slices.IndexFunc(c.all(), change.Is)
}

// Revert takes a change back, as one step to undo.
func (c *Comparison) Revert(change *changes.Change) {
	c.bench.Flush()
	if newest := c.bench.Content(); c.Result != nil && c.Result.Newer.Project != newest {
		c.job.Cancel()
		c.show(changes.Compare(c.older, newest))
	}
	if i := c.indexOf(change); i < 0 {
		c.bench.ShowError(edit.ErrChanged)
	} else if c.bench.Apply(edit.Revert(c.Result, c.all()[i])) {
		c.bench.ShowMessage("Reverted. " + workbench.UndoHint)
	}
}
