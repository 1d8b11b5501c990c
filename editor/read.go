package editor

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/internal/journalfile"
)

// readResult is the outcome of reading one file.
type readResult struct {
	data    []byte // nil if the file is empty, missing, too large or unreadable
	modTime time.Time
	mode    fs.FileMode
	err     error
}

var errNotText = errors.New("it is not an ordinary file, or is past the limit of its size")

// read reads a file of a project. A journal from elsewhere has its whole path for a name.
func read(disk fs.FS, name string) readResult {
	if filepath.IsAbs(name) {
		return readPath(name)
	}
	return readWithin(disk, name, maxBytesOf(name))
}

// readPath allows the largest size of any kind of file, since the name of a temporary file does not tell its kind.
func readPath(path string) readResult {
	return readWithin(os.DirFS(filepath.Dir(path)), filepath.Base(path), journalfile.MaxBytes)
}

func readWithin(disk fs.FS, name string, limit int) readResult {
	info, err := fs.Stat(disk, name)
	if err != nil {
		return readResult{err: err}
	}
	if !info.Mode().IsRegular() || info.Size() > int64(limit) {
		return readResult{err: errNotText}
	}
	found := readResult{modTime: info.ModTime(), mode: info.Mode()}
	found.err = retryWhileLocked(readLockTimeout, func() error {
		data, err := fs.ReadFile(disk, name)
		if err == nil && len(data) > 0 {
			found.data = data
		}
		return err
	})
	return found
}

func (r readResult) missing() bool { return errors.Is(r.err, fs.ErrNotExist) }

func (r readResult) equals(known merge.Text) bool {
	return r.missing() && !known.Exists || r.err == nil && known.Exists && string(r.data) == known.Body
}

// ReadUpTo reads the start of a file. It also reads a pipe, whose size is not known ahead.
func ReadUpTo(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= limit {
		return os.ReadFile(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit))
	_ = file.Close() // it was only read
	return data, err
}
