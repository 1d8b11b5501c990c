package store

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/natefinch/atomic"
)

const (
	versionsFolder = "versions"
	// nameFile, in the folder of a file's versions, holds the file's name,
	// which could be too long or odd for a folder's.
	nameFile = "name"
)

// Reason is why a version was kept.
type Reason string

// The reasons, as they stand in the names of the versions' files.
const (
	BeforeSave    Reason = "edited"
	BeforeOutside Reason = "outside"
	BeforeDelete  Reason = "deleted"
	ConflictMine  Reason = "mine"
	ConflictOther Reason = "theirs"
	Displaced     Reason = "displaced"
	Refused       Reason = "refused"
)

var reasonPhrases = map[Reason]string{
	BeforeSave:    "Before your edit",
	BeforeOutside: "Before another program changed it",
	BeforeDelete:  "Before it was deleted",
	ConflictMine:  "Your side of a conflict",
	ConflictOther: "The other side of a conflict",
	Displaced:     "Written by another program during a save",
	Refused:       "As you typed it",
}

// String gives a phrase to show beside the version.
func (r Reason) String() string { return reasonPhrases[r] }

// Version is an earlier state of a file.
type Version struct {
	Time time.Time // when it was replaced
	Size int       // in bytes, as the file was
	Why  Reason

	digest string
}

func (v Version) fileName() string {
	return fmt.Sprintf("%d-%s-%d-%s.gz", v.Time.UnixNano(), string(v.Why), v.Size, v.digest)
}

func parseVersion(fileName string) (v Version, ok bool) {
	var nanoseconds int64
	fields := strings.ReplaceAll(strings.TrimSuffix(fileName, ".gz"), "-", " ")
	_, err := fmt.Sscan(fields, &nanoseconds, &v.Why, &v.Size, &v.digest)
	v.Time = time.Unix(0, nanoseconds)
	return v, err == nil && v.fileName() == fileName
}

// packers are used again, since each takes a megabyte and one edit can change thousands of journals.
var packers = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// Keep adds a version of a file, unless its newest one is the same.
func (s Store) Keep(name, data string, why Reason, at time.Time) error {
	folder := digest(name)
	version := Version{at, len(data), why, digest(data)}
	kept := s.versionsIn(folder)
	if len(kept) > 0 && kept[0].digest == version.digest && (kept[0].Why == why || !why.OnlyCopy()) {
		return nil
	}
	if err := s.makeFolder(versionsFolder, folder); err != nil {
		return err
	}
	if s.nameOf(folder) != name {
		if err := os.WriteFile(s.path(versionsFolder, folder, nameFile), []byte(name), privateFile); err != nil {
			return err
		}
	}
	var packed bytes.Buffer
	packer := packers.Get().(*gzip.Writer)
	packer.Reset(&packed)
	_, _ = io.WriteString(packer, data) // a buffer takes everything
	_ = packer.Close()
	packers.Put(packer)
	return atomic.WriteFile(s.path(versionsFolder, folder, version.fileName()), &packed)
}

// Versions lists a file's versions, newest first.
func (s Store) Versions(name string) []Version { return s.versionsIn(digest(name)) }

func (s Store) versionsIn(folder string) []Version {
	var versions []Version
	for _, entry := range s.list(versionsFolder, folder) {
		if v, ok := parseVersion(entry.Name()); ok {
			versions = append(versions, v)
		}
	}
	slices.SortFunc(versions, func(a, b Version) int { return b.Time.Compare(a.Time) })
	return versions
}

// Read gives the bytes of a version.
func (s Store) Read(name string, v Version) ([]byte, error) {
	packed, err := os.ReadFile(s.path(versionsFolder, digest(name), v.fileName()))
	if err != nil {
		return nil, err
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(unpacker, int64(v.Size)+1)) // one more, so that it reaches the checksum
}

// Files names the files that have versions, in order.
func (s Store) Files() []string {
	var names []string
	for _, folder := range s.list(versionsFolder) {
		if name := s.nameOf(folder.Name()); name != "" && len(s.versionsIn(folder.Name())) > 0 {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (s Store) nameOf(folder string) string {
	name, _ := os.ReadFile(s.path(versionsFolder, folder, nameFile)) // without one, the next Keep writes it
	return string(name)
}
