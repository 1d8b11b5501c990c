package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/internal/changes"
	"github.com/plotloom/plotloom/internal/content"
)

func (a *app) changesCommand() *cobra.Command {
	var against string
	command := &cobra.Command{
		Use: "changes PATH --against OLD", Short: "List what has changed since another version, as a writer sees it",
		Args: needs(0, "PATH"),
		Long: "List what has changed since another version, as a writer sees it.\n\n" +
			"OLD is a folder or a file if there is one of that name, and otherwise a revision of the project's " +
			"git repository.",
		Example: "  plotloom changes game --against HEAD\n  plotloom changes game --against ../last-release/game",
		RunE: func(command *cobra.Command, args []string) error {
			if against == "" {
				return usageError(command, errors.New("--against is missing"))
			}
			return a.changes(command.Context(), args[0], against)
		},
	}
	command.Flags().StringVar(&against, "against", "", "compare with `OLD`: a folder, a file or a git revision")
	return command
}

func (a *app) changes(ctx context.Context, path, against string) error {
	var older *content.Project
	var loading errgroup.Group
	loading.Go(func() (err error) {
		older, err = loadVersion(ctx, path, against)
		return err
	})
	newer, err := a.load(path)
	err = cmp.Or(err, loading.Wait())
	if err != nil {
		return err
	}
	if err := changes.Readable(newer); err != nil {
		return fault{fmt.Errorf("%s cannot be compared: %w", path, err)}
	}
	if err := changes.Readable(older); err != nil {
		return fault{fmt.Errorf("%s cannot be compared: %w", against, err)}
	}
	comparison := changes.Compare(older, newer)
	if a.json {
		return a.out.encode(changesJSON{mapped(comparison.Changes, changeAsJSON)})
	}
	if len(comparison.Changes) == 0 {
		a.out.line(plain.f("Nothing has changed since %s.", against))
		return nil
	}
	a.out.changes(comparison.Changes, against)
	a.out.changedWords(comparison)
	a.out.changedTranslations(comparison)
	a.out.changedRecordings(comparison)
	return a.changedJournals(ctx, comparison, path)
}

// loadVersion reads another version of the project at a path: a folder or a file, or else a revision.
func loadVersion(ctx context.Context, path, version string) (*content.Project, error) {
	if _, err := os.Lstat(version); err == nil {
		return editor.Load(version)
	}
	project, err := editor.LoadRevision(ctx, path, version)
	if err != nil {
		return nil, fmt.Errorf("%w, and there is no folder or file of that name", err)
	}
	return project, nil
}

type changesJSON struct {
	Changes []storyChangeJSON `json:"changes"`
}

type storyChangeJSON struct {
	Kind     changes.Kind `json:"kind"`
	Sequence string       `json:"sequence,omitempty"`
	// Of and Name are those of any other declaration.
	Of     content.NameKind `json:"of,omitempty"`
	Name   string           `json:"name,omitempty"`
	Before string           `json:"before,omitempty"`
	After  string           `json:"after,omitempty"`
	ID     string           `json:"id,omitempty"`
	Fields []string         `json:"fields,omitempty"`
	Move   changes.Move     `json:"move,omitempty"`
	From   string           `json:"from,omitempty"`
	Steps  int              `json:"steps,omitzero"`
	Does   []string         `json:"does,omitempty"`
	// Candidates has the words of the steps that a removed one may have become.
	Candidates []string `json:"candidates,omitempty"`
	File       string   `json:"file"`
	Line       int      `json:"line"`
}

func changeAsJSON(c *changes.Change) storyChangeJSON {
	entry := storyChangeJSON{
		Kind: c.Kind, Before: c.Before, After: c.After, Fields: c.Fields, Move: c.Move, Does: c.Does,
		File: c.Place.File.Name, Line: c.Place.Line(), Candidates: mapped(c.Candidates, changes.Quote),
	}
	if c.Name.Kind == content.SequenceName {
		entry.Sequence = c.Name.Text
	} else {
		entry.Of, entry.Name = c.Name.Kind, c.Name.Text
	}
	if c.Step() != nil {
		entry.ID = c.Step().ID
	}
	if c.IsMoveOfSteps() {
		entry.From, entry.Steps = c.Old[0].Sequence.Name, len(c.New)
	}
	return entry
}
