// Package contenttest makes projects for tests, examples and benchmarks.
package contenttest

import (
	"strings"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
)

// Load makes a project of one file, story.yaml. The text may be indented with
// tabs to suit the Go around it, and a line end at its start is dropped.
func Load(text string) *content.Project {
	lines := strings.Split(strings.TrimPrefix(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimLeft(line, "\t")
	}
	return content.Link([]*source.File{source.Parse("story.yaml", []byte(strings.Join(lines, "\n")))})
}
