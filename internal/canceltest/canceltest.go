// Package canceltest lets a test cancel work at a chosen point, and measure what is done after that, without a clock.
package canceltest

import (
	"context"
	"runtime"
	"sync/atomic"
)

// Context is cancelled once its Err method has been called often enough.
type Context struct {
	context.Context
	cancel      context.CancelFunc
	checksLeft  atomic.Int64
	allocatedAt atomic.Uint64
}

// After gives a context that passes so many checks, and is cancelled at the next.
func After(checks int) *Context {
	c := &Context{}
	c.Context, c.cancel = context.WithCancel(context.Background())
	c.checksLeft.Store(int64(checks))
	return c
}

// Err counts one check.
func (c *Context) Err() error {
	left := c.checksLeft.Add(-1)
	if left == -1 {
		c.allocatedAt.Store(allocated())
		c.cancel()
	}
	return c.Context.Err()
}

// Cancelled reports whether the work came as far as the cancellation. It does not count as a check.
func (c *Context) Cancelled() bool { return c.Context.Err() != nil }

// AllocatedSince gives the bytes that the process has allocated since the cancellation, as a measure of its work.
func (c *Context) AllocatedSince() uint64 { return allocated() - c.allocatedAt.Load() }

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}
