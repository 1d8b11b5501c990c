package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
)

// cannot words an error with the path as it was given, and no system call.
func cannot(verb, path string, err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}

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
	if err != nil {
		return cannot("write", path, err)
	}
	return nil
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

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// readJournal gives a journal, and the bytes that it was read from.
func readJournal(path string) (*session.Journal, []byte, error) {
	data, err := editor.ReadJournal(path)
	if err != nil {
		return nil, nil, cannot("open", path, err)
	}
	journal, err := session.ParseJournal(data)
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
				seen[clean], paths = true, append(paths, path)
			}
		}
	}
	return paths, nil
}

func journalsAt(path string) (found []string, err error) {
	if !isFolder(path) {
		return []string{path}, nil
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return cannot("open", filepath.Join(path, name), err)
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() && strings.HasSuffix(strings.ToLower(name), editor.JournalSuffix) {
			found = append(found, filepath.Join(path, name))
		}
		return nil
	})
	if err == nil && found == nil {
		err = fmt.Errorf("%s holds no journals, which are named NAME%s", path, editor.JournalSuffix)
	}
	return found, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
