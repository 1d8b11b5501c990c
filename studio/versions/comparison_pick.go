package versions

import (
	"context"
	"path/filepath"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/git"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// ask lets the user pick the version to compare with.
func (c *Comparison) ask() {
	const recent = 200
	path := c.bench.Project.Path()
	c.listing.Start(c.bench.Env, func(ctx context.Context) func() {
		commits, err := editor.Commits(ctx, path, recent)
		return c.bench.WhenFree(func() { c.bench.Overlay.Pick(c.picker(commits, err)) })
	})
}

func (c *Comparison) picker(commits []git.Commit, noHistory error) ui.Picker {
	const asOpened = "the project as it was opened"
	picker := ui.Picker{Prompt: "Compare with a commit, or type a branch, a tag or a hash", Items: []ui.Item{
		{Name: "Another folder…", Run: c.askFolder},
		{Name: "The project as it was opened", Run: func() {
			opened := c.bench.Opened()
			c.start(asOpened, func(context.Context) (*content.Project, error) { return opened, nil })
		}},
	}}
	if noHistory != nil {
		picker.Prompt = "Compare with which version? There are no commits: " + noHistory.Error()
		return picker
	}
	for _, commit := range commits {
		picker.Items = append(picker.Items, ui.Item{
			Name: commit.Subject, Hint: commit.ShortHash,
			Detail: commit.Author + ", " + commit.Time.Format("2 Jan 2006, 15:04"),
			Run:    func() { c.startRevision(commit.ShortHash+" “"+commit.Subject+"”", commit.Hash) },
		})
	}
	picker.More = func(typed string) []ui.Item {
		if typed == "" {
			return nil
		}
		return []ui.Item{{Name: "The revision “" + typed + "”", Run: func() { c.startRevision(typed, typed) }}}
	}
	return picker
}

func (c *Comparison) startRevision(label, revision string) {
	path := c.bench.Project.Path()
	c.start(label, func(ctx context.Context) (*content.Project, error) {
		return editor.LoadRevision(ctx, path, revision)
	})
}

func (c *Comparison) askFolder() {
	field := ui.NewPathField("")
	c.bench.Overlay.Ask(ui.Form{
		Title: "Compare with another folder", Confirm: "Compare",
		Inputs: []ui.Input{field.Folder(c.bench.Overlay, "An older version of this project")},
		Submit: func() error {
			path := field.Path()
			if err := editor.CanOpen(path); err != nil {
				return err
			}
			c.start(filepath.Base(path), func(context.Context) (*content.Project, error) { return editor.Load(path) })
			return nil
		},
	})
}
