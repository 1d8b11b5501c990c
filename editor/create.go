package editor

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/source"
)

// Create copies a project, such as the starter or the sample, into a folder that it makes if needed. It writes all
// or nothing. If the folder holds content, or any file that the copy would replace, it fails with [fs.ErrExist].
func Create(ctx context.Context, dir string, from fs.FS) error {
	texts := map[string]string{}
	err := fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(from, name)
		texts[name] = string(data)
		return err
	})
	if err != nil {
		return err
	}
	return create(ctx, dir, texts)
}

// SaveCopy writes the project with its unsaved edits into a new or empty folder, as [Create] does.
// Typed text that no file could take goes into a text file beside them.
func (p *Project) SaveCopy(dir, strayText string) error {
	files, state := p.snapshot()
	texts := map[string]string{}
	for _, journal := range state.Journals {
		if text := p.Text(journal.Name); text.Exists {
			texts[journal.Name] = text.Body
		}
	}
	for name, f := range files {
		switch {
		case !f.present() || f.unreadable:
		case filepath.IsAbs(name):
			texts[path.Join(JournalFolder, filepath.Base(name))] = f.parsed.Text
		default:
			texts[name] = f.bom.encode(f.text()).Body
		}
	}
	if strayText != "" {
		texts[UnsavedTextName+".txt"] = strayText
	}
	return create(context.Background(), dir, texts)
}

// UnsavedDiff gives the edits that are not in their files, as a unified diff.
func (p *Project) UnsavedDiff() string {
	files, _ := p.snapshot()
	var diff strings.Builder
	for _, name := range files.names(file.unsaved) {
		diff.WriteString(udiff.Unified("a/"+name, "b/"+name, files[name].base.Body, files.text(name).Body))
	}
	return diff.String()
}

// create makes a project of some files, given by name.
func create(ctx context.Context, dir string, texts map[string]string) (err error) {
	defer func() { err = Cannot("create a project in", dir, err) }()
	if existing, _ := loader.Find(os.DirFS(dir)); len(existing) > 0 {
		return fileExistsError(existing[0])
	}
	t, err := beginEmpty(dir)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fileExistsError(name)
		}
		t.project.files[name] = file{parsed: &source.File{Name: name, Text: texts[name]}}
	}
	return t.Commit(ctx)
}

// fileExistsError is the name of a file that is in a new project's way.
type fileExistsError string

func (e fileExistsError) Error() string {
	return fmt.Sprintf("it already holds %s; pick a new or empty folder", string(e))
}

func (fileExistsError) Unwrap() error { return fs.ErrExist }
