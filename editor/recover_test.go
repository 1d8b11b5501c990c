package editor

import (
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/store"
)

// The test binary runs itself to be killed: these say in which project, at which point,
// and what another program writes just before.
const killIn, killAt, killAfterWriting = "KILL_IN", "KILL_AT", "KILL_AFTER_WRITING"

// killCommand makes it a command that is killed, and not a window.
const killCommand = "KILL_COMMAND"

var (
	beforeKill = []string{"a.yaml", poem, "b.yaml", says("b", "Two"), "old.yaml", says("old", "Hi")}
	afterKill  = []string{
		"a.yaml", poemWith("Two", "Dos"), "b.yaml", says("b", "Dos"), "deep/new.yaml", says("new", "Hi"),
	}
)

func severalChanges(p *Project) edit.Op {
	return together(swap("Two", "Dos"), deleting("old.yaml"), p.Restore("deep/new.yaml", says("new", "Hi")))
}

func editSeveralFiles(p *Project) error {
	_, _, err := p.Edit(severalChanges(p), "")
	return errors.Join(err, p.Save())
}

func saveUntilKilled(dir string) error {
	p, err := Open(dir)
	if err != nil {
		return err
	}
	p.testHook = func(point string) error {
		if text := os.Getenv(killAfterWriting); text != "" && point == "checked a.yaml" {
			return os.WriteFile(p.location.join("a.yaml"), []byte(text), 0o666)
		}
		if point != os.Getenv(killAt) {
			return nil
		}
		self, _ := os.FindProcess(os.Getpid())
		err := self.Kill()
		time.Sleep(time.Minute)
		return err
	}
	if os.Getenv(killCommand) != "" {
		p.autosave.stop()
		command := Transaction{project: p}
		return errors.Join(command.Edit(severalChanges(p)), command.Commit(context.Background()))
	}
	return editSeveralFiles(p)
}

func killedAt(t *testing.T, point string, env ...string) folder {
	f := newFolder(t, beforeKill...)
	child := exec.Command(os.Args[0])
	child.Env = slices.Concat(os.Environ(), env, []string{killIn + "=" + f.dir, killAt + "=" + point})
	if output, err := child.CombinedOutput(); err == nil || len(output) > 0 {
		t.Fatalf("it was not killed: %v, %s", err, output)
	}
	return f
}

func pointsOfASave(t *testing.T) (points []string) {
	p := newFolder(t, beforeKill...).openByHand(".")
	p.testHook = func(point string) error { points = append(points, point); return nil }
	must(t, editSeveralFiles(p))
	return points
}

func TestAKillAtEachPointOfASaveIsFinishedAtTheNextStart(t *testing.T) {
	for _, point := range pointsOfASave(t) {
		t.Run(point, func(t *testing.T) {
			f := killedAt(t, point)
			for name, text := range f.all() {
				if !strings.Contains(name, tempPrefix) && !slices.Contains(slices.Concat(beforeKill, afterKill), text) {
					t.Errorf("%s is neither old nor new: %q", name, text)
				}
			}
			left := f.all()
			_, err := Load(f.dir)
			if err != nil || !maps.Equal(f.all(), left) {
				t.Errorf("Load changed the files, or gave %v", err)
			}
			must(t, f.open(".").Close())
			f.holds(afterKill...)
			if s := f.open(".").Current(); s.Notice != "" || s.Unsaved {
				t.Errorf("the start after that has %+v", s)
			}
		})
	}
}

func TestWhatOthersChangedAfterAKillStays(t *testing.T) {
	for _, point := range pointsOfASave(t) {
		t.Run(point, func(t *testing.T) {
			f := killedAt(t, point)
			f.write("a.yaml", strings.Replace(f.read("a.yaml"), "Three", "Drei", 1))
			s := f.open(".").Current()
			f.holds(slices.Concat(afterKill, []string{"a.yaml", poemWith("Two", "Dos", "Three", "Drei")})...)
			if s.Unsaved || (s.Notice == "") != (point == "finish" || point == "replaced old.yaml") {
				t.Errorf("%+v", s)
			}
		})
	}
}

func TestAClashAfterAKillIsAConflict(t *testing.T) {
	f := killedAt(t, "replaced a.yaml")
	f.write("b.yaml", says("b", "Zwei"))
	p := f.open(".")
	if s := p.Current(); len(s.Conflicts) != 1 || s.Content.File("b.yaml").Text != says("b", "Dos") ||
		f.read("b.yaml") != says("b", "Zwei") {
		t.Errorf("%+v", s)
	}
	f.settle(p, merge.First)
	f.holds(afterKill...)
}

func TestAFileDisplacedJustBeforeAKillIsInTheHistory(t *testing.T) {
	theirs := poemWith("Four", "Vier")
	f := killedAt(t, "replaced a.yaml", killAfterWriting+"="+theirs)
	f.remembersOfA(f.open("."), theirs)
	f.holds(afterKill...)
}

func TestOldDraftsWithoutALogAreSweptUp(t *testing.T) {
	f := newFolder(t, "a.yaml", poem, ".plotloom-notes", "the user's")
	old, inUse := tempPathBeside("a.yaml"), tempPathBeside("a.yaml")
	for _, name := range []string{old, inUse} {
		f.write(name, "draft")
	}
	for _, name := range []string{old, ".plotloom-notes"} {
		must(t, os.Chtimes(f.path(name), time.Time{}, time.Unix(0, 0)))
	}
	f.open(".")
	f.holds("a.yaml", poem, ".plotloom-notes", "the user's", inUse, "draft")
}

func TestReadingWritesNothingAndTheHistoryIsPrivate(t *testing.T) {
	f, private := newFolder(t, "a.yaml", poem), newFolder(t)
	t.Setenv(store.Variable, private.dir)
	_, err := Load(f.dir)
	must(t, errors.Join(err, f.open(".").Close()))
	if entries, _ := os.ReadDir(private.dir); len(entries) > 0 {
		t.Errorf("reading made %v", entries)
	}
	must(t, os.Chmod(f.path("a.yaml"), 0o444))
	p := f.open(".")
	f.edit(p, swap("One", "Uno"))
	f.write("b.yaml", poem)
	reloadAt(p, 0)
	f.write("b.yaml", says("b", "B"))
	reloadAt(p, 0)
	if p.Close() == nil || len(private.all()) < 4 {
		t.Fatalf("a log and a version are not among %v", slices.Collect(maps.Keys(private.all())))
	}
	for name := range private.all() {
		if top, _, _ := strings.Cut(name, "/"); private.mode(top).Perm() != 0o700 {
			t.Errorf("%s is in a folder with mode %v", name, private.mode(top))
		}
	}
}

func TestLocalHistoryRestoresWhatWasEditedChangedOrDeleted(t *testing.T) {
	other := says("b", "长老")
	f := newFolder(t, "a.yaml", poem, "deep/b.yaml", bomUTF16LE.encode(merge.Of(other)).Body)
	p := f.openByHand(".")
	for range 5 {
		f.edit(p, swap("One", "One!"))
		must(t, p.Save())
	}
	typed := f.read("a.yaml")
	f.write("a.yaml", says("start", "Theirs"))
	f.remove("deep")
	reloadAt(p, 0)
	reloadAt(p, emptyGracePeriod)
	must(t, p.Save())

	versions := p.Versions("a.yaml")
	if len(versions) != 2 || versions[0].Why != store.BeforeOutside || versions[1].Why != store.BeforeSave ||
		versions[1].Size != len(poem) ||
		!slices.Equal(p.HistoryFiles(), []string{"a.yaml", "deep/b.yaml"}) {
		t.Fatalf("%v of %v", versions, p.HistoryFiles())
	}
	for _, name := range p.HistoryFiles() {
		text, err := p.ReadVersion(name, p.Versions(name)[0])
		must(t, err)
		f.edit(p, p.Restore(name, text))
	}
	must(t, p.Save())
	f.holds("a.yaml", typed, "deep/b.yaml", bomUTF16LE.encode(merge.Of(other)).Body)
}
