package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/plotloom/plotloom/editor/store"
)

func TestMain(m *testing.M) {
	if dir := os.Getenv(killIn); dir != "" {
		panic(saveUntilKilled(dir))
	}
	private, err := os.MkdirTemp("", "plotloom-history")
	if err != nil || os.Setenv(store.Variable, private) != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m, goleak.Cleanup(func(code int) {
		_ = os.RemoveAll(private)
		os.Exit(code)
	}))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folder is a temporary folder that tests change as other programs would.
type folder struct {
	testing.TB
	dir string
}

// newFolder makes a folder of files, given as names and texts in turn.
func newFolder(t testing.TB, namesAndTexts ...string) folder {
	f := folder{t, filepath.Join(t.TempDir(), "project")}
	must(t, os.Mkdir(f.dir, 0o777))
	for i := 0; i < len(namesAndTexts); i += 2 {
		f.write(namesAndTexts[i], namesAndTexts[i+1])
	}
	return f
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(name, text string) {
	f.Helper()
	must(f, os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	must(f, os.WriteFile(f.path(name), []byte(text), 0o666))
}

func (f folder) read(name string) string {
	f.Helper()
	data, err := os.ReadFile(f.path(name))
	must(f, err)
	return string(data)
}

func (f folder) move(from, to string) { f.Helper(); must(f, os.Rename(f.path(from), f.path(to))) }

func (f folder) remove(name string) { f.Helper(); must(f, os.RemoveAll(f.path(name))) }

func (f folder) link(name, target string) { f.Helper(); must(f, os.Symlink(target, f.path(name))) }

func (f folder) open(name string) *Project {
	f.Helper()
	p, err := Open(f.path(name))
	must(f, err)
	f.Cleanup(func() { must(f, p.Close()) })
	return p
}

// says gives a file with one sequence of one line.
func says(sequence, line string) string {
	return "sequences:\n  " + sequence + ":\n    - say: " + line + "\n"
}

// summary gives the first line of each sequence, as in "start=Hello end=Bye".
func summary(s State) string {
	var lines []string
	for _, sequence := range s.Content.Sequences {
		_, line, _ := strings.Cut(sequence.Place.Text(), "say: ")
		lines = append(lines, sequence.Name+"="+strings.TrimSpace(line))
	}
	return strings.Join(lines, " ")
}
