package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

func openPath(name string) (*story.Program, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, fmt.Errorf("cannot open “%s”: %w", name, errors.Unwrap(err))
	}
	if !info.IsDir() {
		return compile(loader.LoadFile(os.DirFS(filepath.Dir(name)), filepath.Base(name)))
	}
	project, err := loader.Load(os.DirFS(name))
	if err != nil {
		return nil, fmt.Errorf("cannot open “%s”: %w", name, err)
	}
	return compile(project)
}

// memoryFile is a file whose data is the caller's, and so must not be kept.
type memoryFile struct {
	name string
	data []byte
}

func openMemory(given []memoryFile) (*story.Program, error) {
	for i, file := range given {
		given[i].name = path.Clean(strings.ReplaceAll(file.name, `\`, "/"))
	}
	slices.SortFunc(given, func(a, b memoryFile) int { return strings.Compare(a.name, b.name) })
	hasYAML := slices.ContainsFunc(given, func(file memoryFile) bool { return loader.IsContent(file.name) })
	var files []*source.File
	for i, file := range given {
		if i > 0 && given[i-1].name == file.name {
			return nil, fmt.Errorf("two files are named “%s”", file.name)
		}
		// As on disk, JSON is content only where it is the project's one file.
		isJSONProject := !hasYAML && path.Dir(file.name) == "." && strings.EqualFold(path.Ext(file.name), ".json")
		if loader.IsContent(file.name) || content.IsLocale(file.name) || isJSONProject {
			files = append(files, parse.File(file.name, file.data))
		}
	}
	return compile(loader.Link(files))
}

func compile(project *content.Project) (*story.Program, error) {
	if len(project.Files) == 0 {
		return nil, errors.New("the project has no .yaml or .yml files")
	}
	return story.Compile(project)
}
