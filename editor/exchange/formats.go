package exchange

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/editor/exchange/plotline"
	"github.com/plotloom/plotloom/editor/exchange/twee"
	"github.com/plotloom/plotloom/editor/exchange/yarn"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
)

// formats says which importer reads the files of each extension.
var formats = map[string]*format{
	".csv": tables, ".tsv": tables,
	".json": plotlines, ".yaml": plotlines, ".yml": plotlines, ".ron": plotlines,
	".yarn": yarns, ".twee": twees, ".tw": twees,
}

// format is a kind of file. An import hands it all the files of that kind at once, as they may refer to each other.
type format struct {
	// convert gives the files to add to a project, or to put in the place of those with their names.
	// With an error among the problems and no files, the whole import is refused.
	convert func(inputs []input, project *content.Project, options Options) ([]*source.File, []content.Problem)
}

var plotlines = drafted(func(sources []draft.Source, target *content.Project, options Options) *draft.Project {
	return plotline.Read(sources, target, options.Tree)
})

var yarns = drafted(func(sources []draft.Source, target *content.Project, _ Options) *draft.Project {
	return yarn.Read(sources, target)
})

var twees = drafted(func(sources []draft.Source, target *content.Project, _ Options) *draft.Project {
	return twee.Read(sources, target)
})

// drafted makes a format of a reader that gives a draft, with one file for each source.
func drafted(read func([]draft.Source, *content.Project, Options) *draft.Project) *format {
	return &format{func(inputs []input, project *content.Project, options Options) (files []*source.File, _ []content.Problem) {
		sources, names := make([]draft.Source, len(inputs)), make([]string, len(inputs))
		for i, in := range inputs {
			sources[i], names[i] = draft.Source{Path: in.path, Data: in.data}, freeFileName(in.stem(), project, names[:i]...)
		}
		made := read(sources, project, options)
		if !made.Refused {
			_, files = made.AddTo(project, names)
		}
		return files, made.Sorted()
	}}
}

// input is a file to import.
type input struct {
	path string // as it was given
	data []byte
}

// stem gives the file's name without its folder and extension.
func (in input) stem() string {
	stem := strings.TrimSuffix(filepath.Base(in.path), filepath.Ext(in.path))
	return cmp.Or(strings.Trim(strings.ToValidUTF8(stem, "_"), ". "), "imported")
}

// Extensions lists the endings of the files that can be imported, such as ".csv".
func Extensions() []string { return slices.Sorted(maps.Keys(formats)) }

// batch is the inputs of one format.
type batch struct {
	format *format
	inputs []input
}

func readBatches(paths []string) (batches []batch, err error) {
	for _, path := range paths {
		kind := formats[strings.ToLower(filepath.Ext(path))]
		if kind == nil {
			return nil, fmt.Errorf("cannot import %s: its name must end in one of %s", path, strings.Join(Extensions(), " "))
		}
		if info, err := os.Stat(path); err == nil && info.Size() > source.MaxBytes {
			return nil, fmt.Errorf("cannot import %s: it is past the limit of 64 MB", path)
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(batches, func(b batch) bool { return b.format == kind })
		if i < 0 {
			i, batches = len(batches), append(batches, batch{format: kind})
		}
		batches[i].inputs = append(batches[i].inputs, input{path, data})
	}
	return batches, nil
}
