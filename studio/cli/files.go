package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
)

var cannot = editor.Cannot

// checkTarget finds out whether a file can be written, before the work that would be lost. It leaves nothing behind.
func checkTarget(path string, replace bool) error {
	existing, err := os.Stat(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
	case path == "" || os.IsPathSeparator(path[len(path)-1]) || err == nil && !existing.Mode().IsRegular():
		err = errors.New("it is a folder or a device, not a file")
	case err == nil && !replace:
		err = errors.New("it already exists; add --force to replace it")
	case err == nil && existing.Mode()&0o222 == 0:
		err = errors.New("it is read-only")
	default:
		err = probeFolder(filepath.Dir(path))
	}
	return cannot("write", path, err)
}

// probeFolder tries to make a file in a folder, or in the nearest one above it that exists.
func probeFolder(dir string) error {
	probe, err := os.CreateTemp(dir, ".plotloom-")
	if _, statErr := os.Lstat(dir); err != nil && statErr != nil && filepath.Dir(dir) != dir {
		return probeFolder(filepath.Dir(dir))
	}
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// readJournal gives a journal, and the bytes that it was read from.
func readJournal(path string) (*session.Journal, []byte, error) {
	return readJournalWith(session.ParseJournal, path)
}

func readJournalWith(parse func([]byte) (*session.Journal, error), path string) (*session.Journal, []byte, error) {
	data, err := editor.ReadJournal(path)
	if err != nil {
		return nil, nil, cannot("open", path, err)
	}
	journal, err := parse(data)
	if err != nil {
		return nil, nil, fault{fmt.Errorf("%s: %w", path, err)}
	}
	return journal, data, nil
}

// findJournals replaces each folder with the journals in it, at any depth. It gives each path once.
func findJournals(args []string) ([]string, error) {
	var paths []string
	seen := map[string]bool{}
	for _, arg := range args {
		found, err := journalsAt(arg)
		if err != nil {
			return nil, err
		}
		for _, path := range found {
			if clean := filepath.Clean(path); !seen[clean] {
				seen[clean] = true
				paths = append(paths, path)
			}
		}
	}
	return paths, nil
}

func journalsAt(path string) ([]string, error) {
	if !isFolder(path) {
		return []string{path}, nil
	}
	names, err := editor.ListJournals(os.DirFS(path), ".")
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, cannot("open", filepath.Join(path, inPath.Path), err)
	} else if len(names) == 0 {
		return nil, fmt.Errorf("%s holds no journals, which are named NAME%s", path, editor.JournalSuffix)
	}
	return mapped(names, func(name string) string { return filepath.Join(path, name) }), nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

type writtenJSON struct {
	Written []string `json:"written"`
}

// reportWritten names what a command has made, in a sentence or as JSON.
func (a *app) reportWritten(path, sentence string) error {
	if a.json {
		return a.out.encode(writtenJSON{[]string{path}})
	}
	a.tell(plain.f(sentence, path))
	return nil
}
