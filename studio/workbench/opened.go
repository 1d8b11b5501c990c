package workbench

import (
	"weak"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/source"
)

// version is an older content, kept as its parsed files. Most of those are shared with the newest.
type version struct {
	files  []*source.File
	linked weak.Pointer[content.Project]
}

func rememberVersion(project *content.Project) version {
	return version{files: project.Files, linked: weak.Make(project)}
}

// Opened gives the content as it was when the project was opened, perhaps without its translations.
// It is linked again if nothing has kept it in memory, which takes as long as an edit.
func (bench *Workbench) Opened() *content.Project {
	project := bench.opened.linked.Value()
	if project == nil {
		project = loader.Link(bench.opened.files)
		bench.opened.linked = weak.Make(project)
	}
	return project
}
