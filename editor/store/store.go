// Package store is a project's private folder outside the project. It holds earlier versions of the
// files, and a log of the edits that are not in them yet. Nothing is made there until there is something to keep.
package store

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"runtime"
)

// Variable names the environment variable that moves the stores of all projects to another folder.
const Variable = "PLOTLOOM_HISTORY"

const (
	privateFolder = 0o700
	privateFile   = 0o600
)

var errNowhere = errors.New("there is no home folder to keep it in; set " + Variable + " to a folder")

// Store is the private folder of one project. The zero Store is nowhere: it is empty, and fails to keep anything.
type Store struct{ dir string }

// For gives the store of the project at an absolute path.
func For(project string) Store {
	root, err := root()
	if err != nil {
		return Store{}
	}
	return Store{filepath.Join(root, digest(withoutLinks(project)))}
}

// withoutLinks also resolves the path of a project that is about to be made.
func withoutLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(withoutLinks(parent), filepath.Base(path))
	}
	return path
}

func root() (string, error) {
	if chosen := os.Getenv(Variable); chosen != "" {
		return filepath.Abs(chosen)
	}
	// A cache may be emptied at any time, except on Windows, where it is the folder that does not roam.
	home := os.UserConfigDir
	if runtime.GOOS == "windows" {
		home = os.UserCacheDir
	}
	dir, err := home()
	return filepath.Join(dir, "plotloom", "history"), err
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:10])
}

func (s Store) path(parts ...string) string {
	return filepath.Join(s.dir, filepath.Join(parts...))
}

// list gives what a folder in the store holds, which is nothing if it cannot be read.
func (s Store) list(parts ...string) []os.DirEntry {
	if s.dir == "" {
		return nil
	}
	entries, _ := os.ReadDir(s.path(parts...))
	return entries
}

func (s Store) makeFolder(parts ...string) error {
	if s.dir == "" {
		return errNowhere
	}
	return os.MkdirAll(s.path(parts...), privateFolder)
}
