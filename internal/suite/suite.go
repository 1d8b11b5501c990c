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

// Run replays n journals in parallel, and gives their results in order, with stuck players marked. It calls read once
// for each, on any goroutine, and keeps no journal. It fails only if ctx ends.
func (s *Suite) Run(ctx context.Context, n int, read func(i int) (*session.Journal, error)) ([]*Result, error) {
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
				play := s.Play(ctx, journal, Options{})
				results[i], ends = play.Result, play.appendEnd(ends)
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
