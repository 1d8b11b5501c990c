// Package suite replays many journals against one program, and counts what they did: what players saw and picked,
// where they stopped, and why journals fail. It has no UI, and serves both the commands and the window.
//
//	s := suite.New(program)
//	results, err := s.Run(ctx, len(paths), func(i int) (*session.Journal, error) { return read(paths[i]) })
//	counts := s.Count(results, nil)
package suite

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
)

// Suite replays journals against one program. It is safe for concurrent use.
type Suite struct {
	program *story.Program
	prover  prover
}

// New makes a suite. Transcripts are approved in the source language, so it plays in that.
func New(program *story.Program) *Suite { return &Suite{program: program.In(nil)} }

// Program gives what the journals run on.
func (s *Suite) Program() *story.Program { return s.program }

// Reader gives the journal with an index. It is called once for each, on any goroutine.
type Reader func(i int) (*session.Journal, error)

// Run replays n journals in parallel, and gives their results in order, with stuck players marked.
// It keeps no journal, and fails only if ctx ends.
func (s *Suite) Run(ctx context.Context, n int, read Reader) ([]*Result, error) {
	return s.each(ctx, n, read, func(journal *session.Journal) *Play { return s.Play(ctx, journal, Options{}) })
}

// LoadSaves is like [Suite.Run], but loads each journal's checkpoint by names, as a patched game does with a save.
// A result has only Losses, Stop and the marks of stuck players, or else the Failure of a save that cannot be loaded.
func (s *Suite) LoadSaves(ctx context.Context, n int, read Reader) ([]*Result, error) {
	return s.each(ctx, n, read, func(journal *session.Journal) *Play {
		restored, err := session.RestoreByNames(s.program, journal)
		if err != nil {
			return &Play{Result: Unreadable(err)}
		}
		loaded := restored.Session.Story()
		return &Play{Result: &Result{Losses: restored.Losses, Stop: stopOf(loaded)}, end: loaded}
	})
}

func (s *Suite) each(ctx context.Context, n int, read Reader, play func(*session.Journal) *Play) ([]*Result, error) {
	s.prover.spent.Store(0)
	results := make([]*Result, n)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			var ends []end
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				journal, err := read(i)
				if err != nil {
					results[i] = Unreadable(err)
					continue
				}
				played := play(journal)
				results[i], ends = played.Result, played.appendEnd(ends)
				if len(ends) == s.BatchSize() {
					s.markStuck(ctx, ends)
					ends = nil
				}
			}
			s.markStuck(ctx, ends)
		})
	}
	workers.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return results, nil
}
