package cli

import (
	"context"
	"errors"
	"hash/maphash"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/changes"
	"github.com/plotloom/plotloom/internal/suite"
	"github.com/plotloom/plotloom/internal/timeline"
)

// changedJournals replays the project's journals on both versions, and names those that go differently.
func (a *app) changedJournals(ctx context.Context, c *changes.Comparison, dir string) error {
	if !isFolder(dir) {
		dir = filepath.Dir(dir)
	}
	names, _ := editor.ListJournals(os.DirFS(dir), editor.JournalFolder) // a project need not have the folder
	if len(names) == 0 {
		return nil
	}
	if !c.Older.Playable() || !c.Newer.Playable() {
		a.out.titledTable("Journals", [][]span{{caution.of("None was replayed, since a version has errors.")}})
		return nil
	}
	older, oldErr := story.Compile(c.Older.Project)
	newer, newErr := story.Compile(c.Newer.Project)
	if err := errors.Join(oldErr, newErr); err != nil {
		return err
	}
	verdicts := make([]span, len(names))
	var replays errgroup.Group
	replays.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		replays.Go(func() (err error) {
			verdicts[i], err = compareReplays(ctx, older, newer, filepath.Join(dir, name))
			return err
		})
	}
	if err := replays.Wait(); err != nil {
		return err
	}
	var alike suite.Grouper[string, span]
	for i, verdict := range verdicts {
		if verdict.text != "" {
			alike.Add(verdict.text, verdict, i)
		}
	}
	rows, same := [][]span{}, len(names)
	for _, g := range alike.Groups() {
		rows = append(rows, []span{g.Of, plain.f("%d: %s", len(g.Journals), fewPaths(g.Journals, names))})
		same -= len(g.Journals)
	}
	a.out.titledTable("Journals", append(rows, []span{quiet.f("%d of %d go as before", same, len(names))}))
	return nil
}

// compareReplays says how a journal's replays on two versions differ, or gives no text.
func compareReplays(ctx context.Context, older, newer *story.Program, path string) (span, error) {
	journal, _, unreadable := readJournal(path)
	if unreadable != nil {
		return caution.of("cannot be read"), nil //nolint:nilerr // the other journals still count
	}
	seed := maphash.MakeSeed()
	before, oldErr := summarise(ctx, older, journal, seed)
	after, newErr := summarise(ctx, newer, journal, seed)
	switch {
	case oldErr != nil || newErr != nil:
		return span{}, ctx.Err()
	case before.replays && !after.replays:
		return bad.of("no longer replays"), nil
	case after.replays && !before.replays:
		return good.of("replays only now"), nil
	case before.writes != after.writes:
		return caution.of("sets other values"), nil
	case before.outputs != after.outputs:
		return plain.of("reads differently"), nil
	}
	return span{}, nil
}

// replaySummary has hashes of what a replay showed and of the values that it wrote. A rename changes neither.
type replaySummary struct {
	replays         bool
	outputs, writes uint64
}

func summarise(ctx context.Context, p *story.Program, j *session.Journal, seed maphash.Seed) (replaySummary, error) {
	var outputs, writes maphash.Hash
	outputs.SetSeed(seed)
	writes.SetSeed(seed)
	played, err := timeline.Run(ctx, p, j, timeline.Options{OnOutput: func(output story.Output) {
		maphash.WriteComparable(&outputs, [2]string{output.SpeakerName(), output.Text})
		for _, option := range output.Options {
			maphash.WriteComparable(&outputs, option.Text)
		}
	}})
	if err != nil {
		return replaySummary{}, err
	}
	for _, entry := range played.Entries(played.Len()) {
		if entry.Write != nil && entry.Write.After.Type() != expr.Sequence {
			maphash.WriteComparable(&writes, entry.Write.After.Exact())
		}
	}
	return replaySummary{played.Outcome == session.Replayed, outputs.Sum64(), writes.Sum64()}, nil
}
