package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// collectLessOften trades memory for time: a command keeps most of what it allocates until it exits.
func collectLessOften() {
	if os.Getenv("GOGC") == "" {
		// The first collection comes at 4 MB for each 100 percent, so most commands end before it.
		debug.SetGCPercent(2400)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 400)
	}
}

// workingMemory is what the limits on a tree or a picture allow for.
const workingMemory = 1 << 30

// collectWithin has garbage collected before it takes the process far past a cap. It gives the undo.
func collectWithin(bytes int64) func() {
	const forTheProject = 512 << 20
	before := debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), bytes+forTheProject))
	return func() { debug.SetMemoryLimit(before) }
}
