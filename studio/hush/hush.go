// Package hush drops what the toolkit logs before main runs. Under a locale such as
// C.UTF-8 it complains as it is initialised, which every command would then show.
//
// Go initialises ready packages in the order of their paths. This one needs only
// log, and so comes before the toolkit's lang, which waits for text/template.
package hush

import (
	"io"
	"log"
	"os"
)

func init() { log.SetOutput(io.Discard) }

// End lets the log through again.
func End() { log.SetOutput(os.Stderr) }
