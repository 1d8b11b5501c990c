package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector trades memory for time: a command keeps most of what it allocates until it exits.
// GOGC and GOMEMLIMIT override it.
func tuneCollector() {
	limitMemory(1 << 30)
	if os.Getenv("GOGC") == "" {
		// The first collection comes at 4 MB for each 100 percent, so most commands end before it.
		// The cleanup runs after that one, and makes the later ones come sooner.
		debug.SetGCPercent(2400)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 400)
	}
}

// limitMemory has garbage collected before the process grows past the project and so many bytes of working memory.
func limitMemory(working int64) {
	const forTheProject = 512 << 20
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(working + forTheProject)
	}
}
