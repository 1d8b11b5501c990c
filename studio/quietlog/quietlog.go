// Package quietlog discards what Fyne logs before main runs.
// Under a locale such as C.UTF-8, Fyne logs an error while it is initialised, which every command would print.
//
// Go initialises ready packages in the order of their paths. This one needs only
// log, and so comes before the toolkit's lang, which waits for text/template.
package quietlog

import (
	"io"
	"log"
	"os"
)

func init() { log.SetOutput(io.Discard) }

// End restores the log.
func End() { log.SetOutput(os.Stderr) }
