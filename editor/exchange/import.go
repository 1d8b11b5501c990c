// Package exchange brings content in from other tools, and takes it out to them.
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
	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
)

// Options are the choices of an import.
type Options struct {
	Tree  string // the name of the tree, in place of its file's
	Force bool   // remove the nodes that a tree's table has no row for
}

// Report says what an import did.
type Report struct {
	// Problems name places in the imported files. An error is meaning that
	// was not carried over or, if nothing was written, the reason why not.
	Problems []content.Problem
	// Written are the new and the changed files, relative to the project.
	Written []string
	TreeUpdate
}

// Failed reports whether any problem is an error.
func (r Report) Failed() bool { return slices.ContainsFunc(r.Problems, isError) }

func isError(p content.Problem) bool { return p.Severity == content.Error }

// Import adds the content of files to the project in dir, which it makes if needed. A table of a tree that the project
// has updates that tree. Nothing is written if one of the files cannot be read, or has a name that is taken.
// An error means that the call is wrong, or that a file cannot be read or written.
func Import(files []string, dir string, options Options) (Report, error) {
	project, err := loadTarget(dir)
	if err != nil {
		return Report{}, err
	}
	grown, report, err := convert(project, files, options)
	if grown == nil {
		return report, err
	}
	if err := save(dir, project, grown, report.Written); err != nil {
		return Report{Problems: report.Problems}, err
	}
	return report, nil
}

// Edit is [Import] for an open project. It gives the import as an edit, or nil if there is nothing to write.
func Edit(project *content.Project, files []string, options Options) (edit.Op, Report, error) {
	grown, report, err := convert(project, files, options)
	if len(report.Written) == 0 {
		return nil, report, err
	}
	return editFor(project, grown, report.Written), report, nil
}

// convert gives the project with the files' content in it, or nil if they are refused.
func convert(project *content.Project, files []string, options Options) (*content.Project, Report, error) {
	switch {
	case len(files) == 0:
		return nil, Report{}, errors.New("there is no file to import")
	case len(files) > 1 && options.Tree != "":
		return nil, Report{}, errors.New("a tree's name can be given for only one table at a time")
	}
	batches, err := readBatches(files)
	if err != nil {
		return nil, Report{}, err
	}
	var report Report
	grown := project
	for _, b := range batches {
		made, problems := b.format.convert(b.sources, grown, options)
		if report.Problems = append(report.Problems, problems...); made == nil && slices.ContainsFunc(problems, isError) {
			return nil, Report{Problems: report.Problems}, nil
		}
		for _, file := range made {
			if !slices.Contains(report.Written, file.Name) {
				report.Written = append(report.Written, file.Name)
			}
		}
		grown = linkWith(grown, made...)
	}
	report.compareTrees(project, grown)
	return grown, report, nil
}

func loadTarget(path string) (*content.Project, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return content.Link(nil), nil
	}
	if err == nil && !info.IsDir() && editor.CanOpen(path) != nil {
		return nil, notAFolder(path)
	}
	return editor.Load(path)
}

func notAFolder(path string) error {
	return fmt.Errorf("cannot import into %s: it is a file, and an import adds files to a project's folder", path)
}

// save writes the named files of after.
func save(path string, before, after *content.Project, names []string) error {
	isNew := func(name string) bool { return before.File(name) == nil }
	if info, err := os.Stat(path); err == nil && !info.IsDir() && slices.ContainsFunc(names, isNew) {
		return notAFolder(path)
	}
	if slices.ContainsFunc(names, func(name string) bool { return !isNew(name) }) {
		return saveEdited(path, before, after, names)
	}
	for i, name := range names {
		if err := editor.WriteFile(filepath.Join(path, name), []byte(after.File(name).Text), false); err != nil {
			for _, written := range names[:i] {
				err = errors.Join(err, os.Remove(filepath.Join(path, written)))
			}
			return err
		}
	}
	return nil
}

// saveEdited saves as the window does: all files or none, each in its encoding, and with its old text in the history.
func saveEdited(path string, before, after *content.Project, names []string) error {
	project, err := editor.Open(path)
	if err != nil {
		return err
	}
	_, err = project.EditAndClose(editFor(before, after, names))
	return err
}

func editFor(before, after *content.Project, names []string) edit.Op {
	var ops []edit.Op
	for _, name := range names {
		if old := before.File(name); old != nil {
			ops = append(ops, edit.Retype(name, old, after.File(name).Text))
		} else {
			ops = append(ops, func(*content.Project) (edit.Change, error) {
				return edit.Change{Files: []edit.FileChange{{Name: name, After: after.File(name), Splices: []edit.Splice{{Text: after.File(name).Text}}}}}, nil
			})
		}
	}
	return edit.Then("Import", ops...)
}

// linkWith gives a project with more files, or newer versions of its own.
func linkWith(project *content.Project, files ...*source.File) *content.Project {
	var change edit.Change
	for _, file := range files {
		change.Files = append(change.Files, edit.FileChange{Name: file.Name, After: file})
	}
	return content.Link(change.Applied(project.Files))
}

// freeFileName gives a name after a source's that no file of the project has, nor any of those that are about to be added.
func freeFileName(in draft.Source, project *content.Project, added ...string) string {
	stem, _ := draft.SplitName(in.Path)
	return draft.FirstFree(stem, 2, func(stem string) bool {
		isIt := func(other string) bool { return strings.EqualFold(other, stem+".yaml") }
		return slices.ContainsFunc(added, isIt) || slices.ContainsFunc(project.Files, func(f *source.File) bool { return isIt(f.Name) })
	}) + ".yaml"
}
