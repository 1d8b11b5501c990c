// Package loader reads a project's files into a [content.Project], and finds what is wrong with them.
package loader

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// Load reads the project that is the whole of fsys. Its error is for a folder
// that cannot be listed; whatever is wrong in a file is one of the project's Problems.
func Load(fsys fs.FS) (*content.Project, error) {
	names, err := Find(fsys)
	if err != nil {
		return nil, err
	}
	return load(fsys, names), nil
}

// load reads the named content files, and the locales beside them.
func load(fsys fs.FS, names []string) *content.Project {
	names = append(names, FindLocales(fsys)...)
	files := make([]*source.File, len(names))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		readers.Go(func() error {
			files[i] = Read(fsys, name)
			return nil
		})
	}
	_ = readers.Wait() // a file has faults, not errors
	return Link(files)
}

// LoadFile reads a project that is one file, with the locales beside it.
func LoadFile(fsys fs.FS, name string) *content.Project { return load(fsys, []string{name}) }

// IsContent reports whether a path in a project's folder names a content file.
// A name that starts with ~$ is the lock that Word hides beside a file that it has open.
func IsContent(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return (extension == ".yaml" || extension == ".yml") && !strings.Contains("/"+name, "/.") &&
		!strings.HasPrefix(path.Base(name), "~$")
}

// Find lists the content files of a folder, in path order. It follows links to
// files but not links to folders, which could lead in a circle.
func Find(fsys fs.FS) ([]string, error) {
	var names []string
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(path.Base(name), ".")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil && (name == "." || !errors.Is(err, fs.ErrNotExist)):
			return err
		case !entry.IsDir() && IsContent(name):
			names = append(names, name)
		}
		return nil
	})
	slices.Sort(names)
	return names, err
}

// Read parses one file. If it cannot be read, the result has a fault that says why.
func Read(fsys fs.FS, name string) *source.File {
	data, err := readBounded(fsys, name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return source.Unreadable(name, source.Fault{Message: "This file cannot be read: " + err.Error() + "."})
	}
	return parse.File(name, data)
}

func readBounded(fsys fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not an ordinary file")
	}
	if info.Size() <= parse.MaxBytes {
		return fs.ReadFile(fsys, name)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, parse.MaxBytes+1))
	return data, errors.Join(err, file.Close())
}
