// Package contenttest makes projects for tests, examples and benchmarks.
package contenttest

import (
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// Load makes a project of one file, story.yaml. The text may be indented with
// tabs to suit the Go around it, and a line end at its start is dropped.
func Load(text string) *content.Project {
	lines := strings.Split(strings.TrimPrefix(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimLeft(line, "\t")
	}
	return loader.Link([]*source.File{parse.File("story.yaml", []byte(strings.Join(lines, "\n")))})
}
