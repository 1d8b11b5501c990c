package editor

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/natefinch/atomic"
)

// WriteFile writes a file whole or not at all, and makes missing folders. It writes
// through a link, keeps the mode of a file that it replaces, and refuses a read-only one.
// Without replace, it fails with [fs.ErrExist] if the file is there.
func WriteFile(path string, data []byte, replace bool) error {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = writeWhole(path, data, replace)
	}
	return Cannot("write", path, err)
}

// makeFolders makes a folder with those above it. It gives the ones that were missing, also if it fails.
func makeFolders(path string) (missing []string, err error) {
	for folder := path; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, folder)
	}
	return missing, os.MkdirAll(path, 0o777)
}

// removeEmpty removes those of some folders that hold no file.
func removeEmpty(folders []string) {
	slices.Sort(folders)
	for _, folder := range slices.Backward(folders) {
		_ = os.Remove(folder) // one that is not empty stays
	}
}

func writeWhole(path string, data []byte, replace bool) error {
	mode, err := replaceable(path)
	if mode != nil && !replace {
		return fs.ErrExist
	} else if err != nil {
		return err
	}
	path = resolveLinks(path)

	// atomic.WriteFile would make a new file private to its owner, and could not refuse to replace one.
	temp := tempPathBeside(path)
	defer func() { _ = os.Remove(temp) }() // it is gone already, if it was renamed
	if err := writeTempFile(temp, data, mode); err != nil {
		return err
	}
	if !replace {
		return placeNew(temp, path)
	}
	return replaceFile(temp, path)
}

// replaceable gives the mode of the file at a path, or nil if there is none, and any reason not to write there.
func replaceable(path string) (*fs.FileMode, error) {
	existing, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !existing.Mode().IsRegular():
		return nil, errors.New("it is a folder or a device, not a file")
	case existing.Mode()&0o222 == 0:
		return new(existing.Mode()), fmt.Errorf("it is read-only: %w", fs.ErrPermission)
	}
	return new(existing.Mode()), retryWhileLocked(writeLockTimeout, func() error { return checkUnlocked(path) })
}

func replaceFile(temp, path string) error {
	return retryWhileLocked(writeLockTimeout, func() error { return atomic.ReplaceFile(temp, path) })
}

// placeNew gives a temporary file a name that must be free. The temporary file may keep its old name too.
func placeNew(temp, path string) error {
	// A hard link fails if another writer came first. Disks that have no links make do with the caller's check.
	if err := os.Link(temp, path); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	return replaceFile(temp, path)
}

const tempPrefix = ".plotloom-"

var tempName = regexp.MustCompile(`^` + regexp.QuoteMeta(tempPrefix) + `[A-Z2-7]{26,}~?$`)

func tempPathBeside(path string) string {
	return filepath.Join(filepath.Dir(path), tempPrefix+rand.Text())
}

func resolveLinks(path string) string {
	chain := linkChain(path)
	return chain[len(chain)-1]
}

func writeTempFile(path string, data []byte, mode *fs.FileMode) error {
	temp, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if mode != nil {
		_ = temp.Chmod(*mode) // some disks have no modes
	}
	_, err = temp.Write(data)
	return errors.Join(err, temp.Sync(), temp.Close())
}

// linkChain gives a path and each path that links lead to from there. The last need not exist.
func linkChain(path string) []string {
	const longest = 40 // as in Linux; it ends a loop of links
	chain := []string{path}
	for range longest {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		// A relative target starts from the folder that the link is really in.
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		path = target
		chain = append(chain, path)
	}
	return chain
}
