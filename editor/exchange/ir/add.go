package ir

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// AddTo gives the target with the import in it, and the files to write: one for each of Files, under
// the name at the same index, and then any file of the target that must now name its start.
// If it gives nil, the report says why.
func (p *Project) AddTo(target *content.Project, names []string) (*content.Project, []*source.File) {
	p.checkNames(target)
	if p.Refused {
		return nil, nil
	}
	header, others, err := p.header(target)
	if err != nil {
		p.Refuse(Place{File: p.Files[0].Source}, content.NoStart, "%v", err)
		return nil, nil
	}
	// Load what was written. Whatever the loader rejects is moved into notes, and the files are written again.
	for {
		written := p.write(header, names)
		files := append(others.Applied(target.Files), written...)
		slices.SortStableFunc(files, func(a, b *source.File) int { return strings.Compare(a.Name, b.Name) })
		linked := loader.Link(files)
		sources := p.newSourceMap(linked, names)
		if sources.moveErrorsToNotes() && !p.Refused {
			continue
		}
		sources.reportProblems(target)
		if p.Refused {
			return nil, nil
		}
		for _, changed := range others.Files {
			written = append(written, changed.After)
		}
		return linked, written
	}
}

// write spells and parses the files, side by side. The first one gets the header.
func (p *Project) write(header edit.Value, names []string) []*source.File {
	written := make([]*source.File, len(p.Files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, f := range p.Files {
		group.Go(func() error {
			for _, sequence := range f.Sequences {
				sequence.Body = attachNotes(sequence.Body)
			}
			fileHeader := edit.Value{}
			if i == 0 {
				fileHeader = header
			}
			written[i] = parse.File(names[i], []byte(f.YAML(fileHeader)))
			return nil
		})
	}
	_ = group.Wait() // a file has problems, not errors
	return written
}

// header gives the project section for the first new file or, if the target has one, the change to that.
// A target that has a start, or limits, keeps them.
func (p *Project) header(target *content.Project) (edit.Value, edit.Change, error) {
	start := p.Start
	for _, f := range p.Files {
		if len(f.Sequences) > 0 {
			start = cmp.Or(start, f.Sequences[0].Name)
		}
	}
	if start == "" {
		return edit.Value{}, edit.Change{}, nil
	}
	title, entries := p.Title, without(p.Entries, start)
	if target.Start != nil {
		title, start, entries = "", target.Start.Name, append([]string{start}, entries...)
	}
	existing, spaces := headerOf(target), flag("collapse_spaces", p.CollapsesSpaces)
	if existing == nil {
		return edit.Lines(optional("title", title), optional("start", start),
			list("entries", without(entries, start)), spaces, optionalMap("limits", p.Limits)), edit.Change{}, nil
	}
	var missing []edit.Field
	for _, f := range []edit.Field{optional("start", start), optionalMap("limits", p.Limits), spaces} {
		if existing.Get(f.Name) == nil && !f.Value.IsZero() {
			missing = append(missing, f)
		}
	}
	if missing == nil {
		return edit.Value{}, edit.Change{}, nil
	}
	change, err := edit.SetHeader(missing...)(target)
	return edit.Value{}, change, err
}

// without gives nil if no name is left.
func without(names []string, gone string) (left []string) {
	for _, name := range names {
		if name != gone {
			left = append(left, name)
		}
	}
	return left
}

func headerOf(project *content.Project) *source.Node {
	for _, file := range project.Files {
		for _, document := range file.Documents {
			if header := document.Get("project"); header != nil {
				return header
			}
		}
	}
	return nil
}
