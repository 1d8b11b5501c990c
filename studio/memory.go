package studio

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
)

// usualMemory leaves room within 1 GB for what Go does not count, such as the graphics driver.
const usualMemory = 700 << 20

// limitGarbage has garbage collected early in a large project, where each edit
// leaves a hundred megabytes of it and Go would let the heap double.
func limitGarbage() {
	if os.Getenv("GOMEMLIMIT") == "" {
		followLiveHeap([4]uint64{})
	}
}

// followLiveHeap sets the memory limit again after each collection, so that a yet larger project is not slowed by it.
// It goes by the smallest of the recent live heaps, since a burst of edits inflates one or two.
func followLiveHeap(recent [4]uint64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	copy(recent[1:], recent[:])
	recent[0] = live[0].Value.Uint64()
	debug.SetMemoryLimit(max(usualMemory, int64(slices.Min(recent[:]))*6/5))
	runtime.AddCleanup(new([64]byte), followLiveHeap, recent)
}
