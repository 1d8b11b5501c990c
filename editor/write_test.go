package editor

import (
	"errors"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
)

func (f folder) mode(name string) fs.FileMode {
	f.Helper()
	info, err := os.Lstat(f.path(name))
	must(f, err)
	return info.Mode()
}

func TestWriteFileMakesAnOrdinaryFileAndNothingElse(t *testing.T) {
	f := newFolder(t, "ordinary", "")
	must(t, WriteFile(f.path("new/deep/a"), []byte("one"), false))
	if err := WriteFile(f.path("new/deep/a"), []byte("two"), false); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second write gave %v", err)
	}
	entries, err := os.ReadDir(f.path("new/deep"))
	must(t, err)
	if f.read("new/deep/a") != "one" || f.mode("new/deep/a") != f.mode("ordinary") || len(entries) != 1 {
		t.Errorf("%q with mode %v, among %v", f.read("new/deep/a"), f.mode("new/deep/a"), entries)
	}
}

func TestWriteFileKeepsLinksAndModes(t *testing.T) {
	f := newFolder(t, "real/a", "one")
	must(t, os.Chmod(f.path("real/a"), 0o640))
	f.link("link", "real/a")
	f.link("dangling", "real/b")
	must(t, WriteFile(f.path("link"), []byte("two"), true))
	must(t, WriteFile(f.path("dangling"), []byte("new"), false))
	if f.read("real/a") != "two" || f.read("real/b") != "new" || f.mode("real/a") != 0o640 ||
		f.mode("link")&fs.ModeSymlink == 0 {
		t.Errorf("%q with mode %v; the link has %v", f.read("real/a"), f.mode("real/a"), f.mode("link"))
	}
}

func TestWriteFileRefuses(t *testing.T) {
	f := newFolder(t, "folder/a", "", "locked", "kept")
	must(t, os.Chmod(f.path("locked"), 0o444))
	f.link("loop", "loop")
	for _, name := range []string{"folder", "locked", "locked/below", "loop"} {
		if WriteFile(f.path(name), []byte("x"), true) == nil || f.read("locked") != "kept" {
			t.Errorf("%s was written", name)
		}
	}
}

func TestOnlyOneOfManyWritersMakesAFile(t *testing.T) {
	f := newFolder(t)
	var writers sync.WaitGroup
	var winners atomic.Int32
	for range 8 {
		writers.Go(func() {
			if WriteFile(f.path("a"), []byte("x"), false) == nil {
				winners.Add(1)
			}
		})
	}
	writers.Wait()
	if winners.Load() != 1 {
		t.Errorf("%d writers succeeded", winners.Load())
	}
}

func TestCreate(t *testing.T) {
	from := fstest.MapFS{"a.yaml": {Data: []byte("ours"), Mode: 0o444}, "docs/read.txt": {}}
	f := newFolder(t, "ordinary", "")
	for _, dir := range []string{".", "../new/deep"} {
		must(t, Create(t.Context(), f.path(dir), from))
		if f.read(dir+"/a.yaml") != "ours" || f.mode(dir+"/docs/read.txt") != f.mode("ordinary") ||
			f.mode(dir+"/a.yaml") != f.mode("ordinary") {
			t.Errorf("%s: %q with mode %v", dir, f.read(dir+"/a.yaml"), f.mode(dir+"/a.yaml"))
		}
	}
	for _, inTheWay := range []string{"docs/read.txt", "other.yaml"} {
		f := newFolder(t, inTheWay, "theirs")
		err := Create(t.Context(), f.dir, from)
		if _, statErr := os.Stat(f.path("a.yaml")); !errors.Is(err, fs.ErrExist) || statErr == nil ||
			f.read(inTheWay) != "theirs" {
			t.Errorf("with %s there: %v", inTheWay, err)
		}
	}
}
