package exchange

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/ink"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/plotline"
	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/editor/exchange/twee"
	"github.com/plotloom/plotloom/editor/exchange/yarn"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/source"
)

// formats says which importer reads the files of each extension.
var formats = map[string]*format{
	".csv": tables, ".tsv": tables, ".xlsx": tables, ".xlsm": tables,
	".json": plotlines, ".yaml": plotlines, ".yml": plotlines, ".ron": plotlines,
	".ink": inks, ".yarn": yarns, ".twee": twees, ".tw": twees,
}

// format is a kind of file. An import hands it all the files of that kind at once, as they may refer to each other.
type format struct {
	// convert gives the files to add to a project, or to put in the place of those with their names.
	// With an error among the problems and no files, the whole import is refused.
	convert func(sources []ir.Source, project *content.Project, options Options) ([]*source.File, []content.Problem)
}

var plotlines = fromIR(func(sources []ir.Source, target *content.Project, options Options) *ir.Project {
	return plotline.Read(sources, target, options.Tree)
})

var yarns = fromIR(func(sources []ir.Source, target *content.Project, _ Options) *ir.Project {
	return yarn.Read(sources, target)
})

var twees = fromIR(func(sources []ir.Source, target *content.Project, _ Options) *ir.Project {
	return twee.Read(sources, target)
})

var inks = fromIR(func(sources []ir.Source, target *content.Project, _ Options) *ir.Project {
	return ink.Read(sources, target, readSource)
})

// fromIR makes a format of an importer that gives an [ir.Project], whose files are named after their sources.
func fromIR(read func([]ir.Source, *content.Project, Options) *ir.Project) *format {
	return &format{func(
		sources []ir.Source, project *content.Project, options Options,
	) (files []*source.File, _ []content.Problem) {
		made := read(sources, project, options)
		names := make([]string, len(made.Files))
		for i, file := range made.Files {
			stem, _ := ir.SplitName(file.Source)
			names[i] = freeFileName(path.Join(file.Folder, stem), project, names[:i]...)
		}
		if !made.Refused {
			_, files = made.AddTo(project, names)
		}
		return files, made.Sorted()
	}}
}

var tables = &format{func(
	sources []ir.Source, project *content.Project, options Options,
) (files []*source.File, problems []content.Problem) {
	var last edit.Change
	refused := false
	add := func(report *ir.Report) {
		problems, refused = append(problems, report.Sorted()...), refused || report.Refused
	}
	for _, in := range sources {
		found, report := treetable.Open(in, project, options)
		add(report)
		for _, table := range found {
			if last.Files != nil {
				project = loader.Link(last.Applied(project.Files))
			}
			stem := stemOf(in)
			if len(found) > 1 {
				stem = ir.Identifier(strings.ToLower(table.Tree), "tree")
			}
			last, report = treetable.Import(table, project, freeFileName(stem, project))
			add(report)
			for _, file := range last.Files {
				files = append(files, file.After)
			}
		}
	}
	if refused {
		return nil, problems
	}
	return files, problems
}}

func stemOf(in ir.Source) string {
	stem, _ := ir.SplitName(in.Path)
	return stem
}

// Previews gives the tables of a file as they would be imported into a project. Any other file has none.
func Previews(project *content.Project, path string) []treetable.Preview {
	batches, err := readBatches([]string{path})
	if err != nil || batches[0].format != tables {
		return nil
	}
	return treetable.Previews(batches[0].sources[0], project)
}

// Extensions lists the endings of the files that can be imported, such as ".csv".
func Extensions() []string { return slices.Sorted(maps.Keys(formats)) }

// batch is the sources of one format.
type batch struct {
	format  *format
	sources []ir.Source
}

func formatOf(path string) (*format, error) {
	switch _, ending := ir.SplitName(path); {
	case formats[ending] != nil:
		return formats[ending], nil
	case strings.EqualFold(filepath.Ext(path), ".txt"): // as Excel ends a table that has tabs
		return tables, nil
	case slices.Contains([]string{".xls", ".ods", ".numbers"}, ending):
		return nil, fmt.Errorf("cannot import %s: save the sheet as .xlsx or as “CSV UTF-8”, and import that", path)
	case ending == ".html":
		return nil,
			fmt.Errorf(
				"cannot import %s: if it is a story, have Twine export it as Twee from its Build menu, "+
					"and import that", path)
	case ending == ".yarnproject":
		return nil, fmt.Errorf("cannot import %s: give all of its .yarn files instead", path)
	}
	return nil, fmt.Errorf("cannot import %s: its name must end in one of %s", path, strings.Join(Extensions(), " "))
}

func readSource(path string) ([]byte, error) {
	data, err := editor.ReadUpTo(path, ir.MaxBytes+1) // enough for its reader to refuse one that is too large
	if err != nil {
		return nil, editor.Cannot("open", path, err)
	}
	return data, nil
}

func readBatches(paths []string) (batches []batch, err error) {
	for _, path := range paths {
		kind, err := formatOf(path)
		if err != nil {
			return nil, err
		}
		data, err := readSource(path)
		if err != nil {
			return nil, err
		}
		if _, ending := ir.SplitName(path); kind == plotlines && ending != ".ron" &&
			treetable.HasRecords(ir.Source{Path: path, Data: data}) {
			kind = tables
		}
		i := slices.IndexFunc(batches, func(b batch) bool { return b.format == kind })
		if i < 0 {
			i = len(batches)
			batches = append(batches, batch{format: kind})
		}
		batches[i].sources = append(batches[i].sources, ir.Source{Path: path, Data: data})
	}
	return batches, nil
}
