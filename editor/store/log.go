package store

import (
	"crypto/rand"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"github.com/plotloom/plotloom/editor/merge"
)

const (
	logsFolder = "unsaved"
	logFile    = "log"
	lockFile   = "lock"
)

// Edit is a change to one file that may not have reached it.
type Edit struct {
	Name       string
	Base, Mine merge.Text
	// Mark and Mode are the file's byte order mark and permissions, in case it must be made anew.
	Mark string
	Mode fs.FileMode
	// Draft is the path of the temporary file of a save that is under way, or "". Stored logs have this field name.
	Draft string
	// Saved says that Mine is known to have reached the file.
	Saved bool
	// ByCommand says that a command made the edit. It can be run again, so what it left half done is taken back.
	ByCommand bool
	// More is the log's own. In the first edit, it counts those that are stored one by one after it.
	More int
}

// Log is one running program's list of unsaved edits. The program locks it, so
// that a log that can be locked is known to be left from a program that has ended.
type Log struct {
	store Store
	id    string
	lock  *flock.Flock // nil while there is no log on disk
	// isWritten says that the log has the edits. The name of each is added to the same stream as it is saved.
	isWritten bool
}

// NewLog gives an empty log, which is not on disk until it is written.
func (s Store) NewLog() *Log { return &Log{store: s, id: rand.Text()} }

func (l *Log) path(name string) string { return l.store.path(logsFolder, l.id, name) }

func (l *Log) tryLock() error {
	lock := flock.New(l.path(lockFile), flock.SetPermissions(privateFile))
	locked, err := lock.TryLock()
	if locked {
		l.lock = lock
	} else if err == nil {
		err = errors.New("another program holds the list of unsaved edits")
	}
	return err
}

// Write replaces the log's edits, durably and all at once. With none, it removes the log.
func (l *Log) Write(edits []Edit) error {
	l.isWritten = false
	if len(edits) == 0 {
		return l.Remove()
	}
	if err := l.store.makeFolder(logsFolder, l.id); err != nil {
		return err
	}
	if l.lock == nil {
		if err := l.tryLock(); err != nil {
			return err
		}
	}
	reader, writer := io.Pipe()
	go func() { writer.CloseWithError(encodeEdits(writer, edits)) }()
	err := atomic.WriteFile(l.path(logFile), reader)
	_ = reader.Close() // it ends the encoding, if the disk has failed
	l.isWritten = err == nil
	return err
}

// encodeEdits writes one at a time, since gob keeps several copies of a value in memory.
func encodeEdits(to io.Writer, edits []Edit) error {
	encoder, first := gob.NewEncoder(to), edits[0]
	first.More = len(edits) - 1
	err := encoder.Encode([]Edit{first})
	for i := 1; i < len(edits) && err == nil; i++ {
		err = encoder.Encode(&edits[i])
	}
	return err
}

// MarkSaved notes that an edit has reached its file.
// If the note is lost, the edit is merged with itself, so it is only tried.
func (l *Log) MarkSaved(name string) {
	if !l.isWritten {
		return
	}
	if file, err := os.OpenFile(l.path(logFile), os.O_WRONLY|os.O_APPEND, privateFile); err == nil {
		_ = gob.NewEncoder(file).Encode(name) // a string needs no type from earlier in the stream
		_ = file.Close()
	}
}

// Remove deletes the log.
func (l *Log) Remove() error {
	if l.lock == nil {
		return nil
	}
	if err := os.Remove(l.path(logFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	l.Release()
	return os.RemoveAll(l.path(""))
}

// Release leaves the log for the next program that opens the project.
func (l *Log) Release() {
	if l.lock != nil {
		_ = l.lock.Unlock() // at the latest, the lock ends with the program
		l.lock = nil
	}
}

// Leftover is the log of a program that has ended. Its finder holds it, and must Remove or Release it.
type Leftover struct {
	*Log
	Edits   []Edit
	written time.Time
}

// Interrupted reports whether the program ended in the middle of a save.
func (l Leftover) Interrupted() bool {
	return slices.ContainsFunc(l.Edits, func(e Edit) bool { return e.Draft != "" })
}

// ByCommand reports whether the log is a command's, and not a window's.
func (l Leftover) ByCommand() bool { return len(l.Edits) > 0 && l.Edits[0].ByCommand }

// Leftovers gives the logs that no running program holds, newest first.
func (s Store) Leftovers() []Leftover {
	var found []Leftover
	for _, entry := range s.list(logsFolder) {
		left := Leftover{Log: &Log{store: s, id: entry.Name()}}
		// A new folder without a log may be one that its program is about to lock.
		if _, err := os.Stat(left.path(logFile)); err != nil && !olderThan(entry, time.Minute) ||
			left.tryLock() != nil {
			continue
		}
		switch err := left.read(); {
		case err == nil:
			found = append(found, left)
		case errors.Is(err, fs.ErrNotExist):
			_ = left.Remove() // it holds nothing
		default:
			left.Release() // another version of the program may understand it
		}
	}
	slices.SortFunc(found, func(a, b Leftover) int { return b.written.Compare(a.written) })
	return found
}

func olderThan(entry fs.DirEntry, age time.Duration) bool {
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > age
}

func (l *Leftover) read() error {
	file, err := os.Open(l.path(logFile))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	if info, err := file.Stat(); err == nil {
		l.written = info.ModTime()
	}
	decoder := gob.NewDecoder(file)
	if err := decoder.Decode(&l.Edits); err != nil {
		return err
	}
	for ; len(l.Edits) > 0 && l.Edits[0].More > 0; l.Edits[0].More-- {
		var next Edit
		if err := decoder.Decode(&next); err != nil {
			return err
		}
		l.Edits = append(l.Edits, next)
	}
	saved := map[string]bool{}
	for name := ""; decoder.Decode(&name) == nil; {
		saved[name] = true
	}
	for i := range l.Edits {
		l.Edits[i].Saved = saved[l.Edits[i].Name]
	}
	return nil
}
