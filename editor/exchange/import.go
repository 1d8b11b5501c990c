// Package exchange brings content in from other tools. It reads tech trees from tables.
package exchange

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
)

// Options are the choices of an import.
type Options struct {
	Tree string // the name of the tree, in place of its file's
}

// Report says what an import did.
type Report struct {
	// Problems name places in the imported files. An error is meaning that
	// was not carried over or, if nothing was written, the reason why not.
	Problems []content.Problem
	// Written are the new files, relative to the project.
	Written []string
}

// Failed reports whether any problem is an error.
func (r Report) Failed() bool { return slices.ContainsFunc(r.Problems, isError) }

func isError(p content.Problem) bool { return p.Severity == content.Error }

// Import adds a tree for each table to the project in dir, which it makes if needed.
// It writes nothing if one of the files is no table, or has a name that is taken.
// An error means that the call is wrong, or that a file cannot be read or written.
func Import(files []string, dir string, options Options) (Report, error) {
	switch {
	case len(files) == 0:
		return Report{}, errors.New("there is no file to import")
	case len(files) > 1 && options.Tree != "":
		return Report{}, errors.New("a tree's name can be given for only one table at a time")
	}
	project, err := loadTarget(dir)
	if err != nil {
		return Report{}, err
	}
	batches, err := readBatches(files)
	if err != nil {
		return Report{}, err
	}
	var report Report
	var drafts []*source.File
	for _, b := range batches {
		made, problems := b.format.convert(b.inputs, project, options)
		if report.Problems = append(report.Problems, problems...); made == nil && slices.ContainsFunc(problems, isError) {
			return report, nil
		}
		project, drafts = linkWith(project, made...), append(drafts, made...)
	}
	for _, draft := range drafts {
		if err := editor.WriteFile(filepath.Join(dir, draft.Name), []byte(draft.Text), false); err != nil {
			return report, err
		}
		report.Written = append(report.Written, draft.Name)
	}
	return report, nil
}

func loadTarget(dir string) (*content.Project, error) {
	info, err := os.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return content.Link(nil), nil
	}
	if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("cannot import into %s: it is a file, and an import adds files to a project's folder", dir)
	}
	return editor.Load(dir)
}

// linkWith gives a project with more files, or newer versions of its own.
func linkWith(project *content.Project, files ...*source.File) *content.Project {
	var change edit.Change
	for _, file := range files {
		change.Files = append(change.Files, edit.FileChange{Name: file.Name, After: file})
	}
	return content.Link(change.Applied(project.Files))
}

func freeFileName(stem string, project *content.Project) string {
	return firstFree(stem, 2, func(stem string) bool {
		return slices.ContainsFunc(project.Files, func(f *source.File) bool { return strings.EqualFold(f.Name, stem+".yaml") })
	}) + ".yaml"
}
