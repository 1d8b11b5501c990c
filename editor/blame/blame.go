// Package blame finds the commit that broke a journal, by bisecting the project's git history.
// It reads old versions into memory, and so never touches the work tree.
package blame

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/git"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/suite"
	"github.com/plotloom/plotloom/internal/transcript"
)

const (
	maxCommits = 10_000
	// maxScanned is how many of the newest commits are tried one by one, where no sample of the history passes.
	maxScanned = 100
)

// Verdict says what broke a journal. With neither Uncommitted nor a Commit, no commit was found at which it fits.
type Verdict struct {
	// Uncommitted says that the changes since the last commit broke it.
	Uncommitted bool
	// Commit is the first at which it fails as it does now.
	Commit *git.Commit
	// Untested counts the commits just before that change which may be at fault instead.
	// At those the project has errors, or the journal fails sooner.
	Untested int
}

// String gives the verdict as a sentence.
func (v Verdict) String() string {
	by := "changes that are not committed"
	switch c := v.Commit; {
	case c != nil:
		by = fmt.Sprintf("commit %s, “%s” (%s, %s)", c.ShortHash, c.Subject, c.Author, c.Time.Format(time.DateOnly))
	case !v.Uncommitted:
		return "No commit was found at which it fits. If it was mended, try the file as it was before, " +
			"since its repairs do not fit older commits."
	}
	switch v.Untested {
	case 0:
	case 1:
		by += ", or by the commit before, where it cannot be tried"
	default:
		by += fmt.Sprintf(", or by one of the %d commits before, where it cannot be tried", v.Untested)
	}
	return "Broken by " + by + "."
}

// Find gives a verdict for each journal that fails on a program, which is the project at a path as it is now.
// Give it one journal for each cause. It loads no commit twice, however many journals there are.
func Find(ctx context.Context, path string, now *story.Program, journals ...*session.Journal) ([]Verdict, error) {
	commits, err := editor.Commits(ctx, path, maxCommits)
	if err != nil {
		return nil, err
	}
	h := &history{path: path, commits: commits, journals: journals, tried: map[int][]outcome{}}
	for _, journal := range journals {
		h.failures = append(h.failures, failureOf(ctx, now, journal))
	}
	verdicts := make([]Verdict, len(journals))
	for j := range journals {
		verdicts[j] = h.bisect(func(commit int) outcome { return h.try(ctx, commit)[j] })
	}
	return verdicts, ctx.Err()
}

// outcome is how a journal fares at a commit, at the place where it fails now.
type outcome uint8

const (
	untestable outcome = iota // the project cannot run, or the journal does not get that far
	passes
	fails
)

// failure is where a journal fails: at an event, or else at outputs of its approved transcript.
type failure struct {
	event       int // past the last if all fit
	differences []transcript.Change
}

func failureOf(ctx context.Context, program *story.Program, journal *session.Journal) failure {
	play := suite.New(program).Play(ctx, journal, suite.Options{})
	if play.Failure == nil || play.Failure.Reason == suite.Differs {
		return failure{len(journal.Events), play.Differences}
	}
	return failure{event: play.Failure.AtEvent}
}

func (now failure) outcomeOf(then failure, events int) outcome {
	isFirstDifference := func(c transcript.Change) bool {
		first := now.differences[0]
		return c.Approved == first.Approved && (c.Kind == transcript.New) == (first.Kind == transcript.New)
	}
	switch {
	case then.event < now.event:
		return untestable
	case then.event == now.event && now.event < events:
		return fails
	case len(now.differences) > 0 && slices.ContainsFunc(then.differences, isFirstDifference):
		return fails
	}
	return passes
}

// history is the commits that touch a project, the newest first.
type history struct {
	path     string
	commits  []git.Commit
	journals []*session.Journal
	failures []failure         // of each journal, now
	tried    map[int][]outcome // of each journal, by commit
}

// try runs every journal at a commit, so that the loaded project need not be kept.
func (h *history) try(ctx context.Context, commit int) []outcome {
	if outcomes, known := h.tried[commit]; known {
		return outcomes
	}
	outcomes := make([]outcome, len(h.journals))
	h.tried[commit] = outcomes
	project, err := editor.LoadRevision(ctx, h.path, h.commits[commit].Hash)
	if err != nil {
		return outcomes
	}
	program, err := story.Compile(project)
	if err != nil {
		return outcomes
	}
	for j, journal := range h.journals {
		outcomes[j] = h.failures[j].outcomeOf(failureOf(ctx, program, journal), len(journal.Events))
	}
	return outcomes
}

func (h *history) bisect(try func(commit int) outcome) Verdict {
	good := h.findPassing(try)
	if good < 0 {
		return Verdict{}
	}
	bad := -1 // the project as it is now
	suspects := make([]int, good)
	for i := range suspects {
		suspects[i] = i
	}
	for len(suspects) > 0 {
		middle := len(suspects) / 2
		switch commit := suspects[middle]; try(commit) {
		case passes:
			good, suspects = commit, suspects[:middle]
		case fails:
			bad, suspects = commit, suspects[middle+1:]
		case untestable:
			suspects = slices.Delete(suspects, middle, middle+1)
		}
	}
	verdict := Verdict{Uncommitted: bad < 0, Untested: good - bad - 1}
	if bad >= 0 {
		verdict.Commit = &h.commits[bad]
	}
	return verdict
}

// findPassing gives a commit at which a journal passes, or -1. A journal also fails at commits from before its part of
// the story was written, so the search goes back from the newest, in steps that double.
func (h *history) findPassing(try func(commit int) outcome) int {
	for back := 1; back/2 < len(h.commits); back *= 2 {
		if commit := min(back, len(h.commits)) - 1; try(commit) == passes {
			return commit
		}
	}
	for commit := range min(len(h.commits), maxScanned) {
		if try(commit) == passes {
			return commit
		}
	}
	return -1
}
