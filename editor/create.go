package editor

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/plotloom/plotloom/engine/content"
)

// Create copies a project, such as the starter or the sample, into a folder that it makes if needed.
// If the folder holds content, or any file that the copy would replace, it writes nothing and fails with [fs.ErrExist].
func Create(dir string, from fs.FS) (err error) {
	defer func() { err = Cannot("create a project in", dir, err) }()
	if existing, _ := content.Find(os.DirFS(dir)); len(existing) > 0 {
		return holdsError(existing[0])
	}
	err = fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if _, statErr := os.Lstat(filepath.Join(dir, name)); statErr == nil && err == nil && !entry.IsDir() {
			return holdsError(name)
		}
		return err
	})
	if err != nil {
		return err
	}
	return os.CopyFS(dir, from)
}

// holdsError is the name of a file that is in a new project's way.
type holdsError string

func (e holdsError) Error() string {
	return fmt.Sprintf("it already holds %s; pick a new or empty folder", string(e))
}

func (holdsError) Unwrap() error { return fs.ErrExist }
