package editor

import (
	"bytes"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
)

// reading is what one look at a file found.
type reading struct {
	data    []byte // nil if the file is empty, missing, too large or unreadable
	modTime time.Time
}

func read(disk fs.FS, name string) reading {
	info, err := fs.Stat(disk, name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > source.MaxBytes {
		return reading{}
	}
	found := reading{modTime: info.ModTime()}
	if data, err := fs.ReadFile(disk, name); err == nil && len(data) > 0 {
		found.data = data
	}
	return found
}

// file is a content file as it was last read.
type file struct {
	data     []byte
	parsed   *source.File
	lastGood *source.File // the last version without faults, or nil
}

// shown gives the version that views show: a file that is no longer YAML keeps its last picture.
func (f file) shown() *source.File {
	if len(f.parsed.Faults) > 0 && f.lastGood != nil && len(f.lastGood.Documents) > 0 {
		return f.lastGood.StandInFor(f.parsed)
	}
	return f.parsed
}

// withData gives the file with new bytes, parsed only if they differ.
func (f file) withData(disk fs.FS, name string, data []byte) file {
	var parsed *source.File
	switch {
	case data == nil:
		parsed = content.Read(disk, name) // it says why, if there is a fault
	case bytes.Equal(data, f.data):
		return f
	default:
		parsed = source.Parse(name, data)
	}
	f.data = data
	if f.parsed == nil || parsed.Text != f.parsed.Text || !slices.Equal(parsed.Faults, f.parsed.Faults) {
		f.parsed = parsed
	}
	if len(f.parsed.Faults) == 0 {
		f.lastGood = f.parsed
	}
	return f
}

// fileSet is a project's content files, by name.
type fileSet map[string]file

func (s fileSet) names() []string { return slices.Sorted(maps.Keys(s)) }

func (s fileSet) shown() []*source.File {
	var files []*source.File
	for _, name := range s.names() {
		files = append(files, s[name].shown())
	}
	return files
}

// update makes the set hold the named files, and reports whether any differs.
// It reads them all: that costs little beside linking, and unlike times and events it cannot miss a change.
func (s *fileSet) update(disk fs.FS, names []string, blanks *blanks) (changed bool) {
	older, newer := *s, make(fileSet, len(names))
	files := make([]file, len(names))
	var parsing errgroup.Group
	parsing.SetLimit(runtime.GOMAXPROCS(0))
	arrived := false
	for i, name := range names {
		files[i] = older[name]
		arrived = arrived || files[i].parsed == nil
		if found := read(disk, name); !blanks.holdBack(name, files[i].data, found) {
			parsing.Go(func() error {
				files[i] = files[i].withData(disk, name, found.data)
				return nil
			})
		}
	}
	_ = parsing.Wait() // a parse has faults, not errors
	for i, name := range names {
		newer[name] = files[i]
	}
	for name, was := range older {
		// If a file has arrived, the missing one may have moved there, and to keep both would show each name twice.
		if _, listed := newer[name]; !listed && !arrived && blanks.holdBack(name, was.data, reading{}) {
			newer[name] = was
		}
	}
	*s = newer
	return !maps.EqualFunc(older, newer, func(a, b file) bool { return a.parsed == b.parsed })
}
