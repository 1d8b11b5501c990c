package editor

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/store"
)

// at has a project do something each time a save reaches a point that starts with those words.
func at(p *Project, point string, do func() error) {
	p.disk.Lock()
	defer p.disk.Unlock()
	p.testHook = func(reached string) error {
		if strings.HasPrefix(reached, point) {
			return do()
		}
		return nil
	}
}

func once(do func()) func() error {
	return sync.OnceValue(func() error { do(); return nil })
}

func (f folder) remembersOfA(p *Project, text string) {
	f.Helper()
	for _, version := range p.Versions("a.yaml") {
		if kept, err := p.ReadVersion("a.yaml", version); err == nil && kept == text {
			return
		}
	}
	f.Errorf("none of %v is %q", p.Versions("a.yaml"), text)
}

func TestAutosaveGoesOnUnderSteadyTypingAndCausesNoReload(t *testing.T) {
	w := newFolder(t, "a.yaml", says("start", "A.")).watch(".")
	for n := 0; w.read("a.yaml") == says("start", "A."); n++ {
		if n == 10_000 {
			t.Fatal("nothing was saved while the typing went on")
		}
		w.succeeds(w.Edit(swap(".", "a."), "row"))
		time.Sleep(2 * time.Millisecond)
	}
	last := w.edit(w.Project, swap(".", "!"))
	w.until("the save", func(s State) bool {
		if s.Outside {
			t.Errorf("a save came back as an outside change: %+v", s)
		}
		return !s.Unsaved && s.Content == last.Content
	})
	w.holds("a.yaml", textOfA(last), "journals/first.journal.json", "{}")
}

func TestAnEditDoesNotWaitForASave(t *testing.T) {
	f := newFolder(t, "a.yaml", poem)
	p := f.openByHand(".")
	f.edit(p, swap("One", "Uno"))
	at(p, "checked", once(func() { f.succeeds(p.Undo()) }))
	must(t, p.Save())
	if !p.Current().Unsaved {
		t.Error("the undo counts as saved")
	}
	must(t, p.Save())
	f.holds("a.yaml", poem)
}

func TestAnOutsideEditRacingASaveIsMerged(t *testing.T) {
	theirs := poemWith("Three", "Drei")
	for way, save := range map[string]func(folder){
		"in place":  func(f folder) { f.write("a.yaml", theirs) },
		"by rename": func(f folder) { f.write(".a", theirs); f.move(".a", "a.yaml") },
	} {
		for _, point := range []string{"prepare", "drafted", "checked"} {
			t.Run(way+" when "+point, func(t *testing.T) {
				t.Parallel()
				f := newFolder(t, "a.yaml", poem)
				p := f.openByHand(".")
				f.edit(p, swap("Two", "Dos"))
				at(p, point, once(func() { save(f) }))
				must(t, p.Save())
				f.holds("a.yaml", poemWith("Two", "Dos", "Three", "Drei"))
			})
		}
	}
}

func TestTwoOutsideSavesAroundTheSwapAreBothKept(t *testing.T) {
	f := newFolder(t, "a.yaml", poem)
	p := f.openByHand(".")
	f.edit(p, swap("One", "Uno"))
	writes := map[string]string{
		"checked a.yaml": poemWith("Three", "Drei"), "replaced a.yaml": poemWith("Four", "Vier"),
	}
	p.testHook = func(point string) error {
		if text, due := writes[point]; due {
			f.write("a.yaml", text)
			delete(writes, point)
		}
		return nil
	}
	must(t, p.Save())
	f.holds("a.yaml", poemWith("One", "Uno", "Four", "Vier"))
	f.remembersOfA(p, poemWith("Three", "Drei"))
}

func TestMakingAndDeletingNeverDestroyAFileThatRacesThem(t *testing.T) {
	for _, name := range []string{"new.yaml", "a.yaml"} {
		f := newFolder(t, "a.yaml", poem)
		p := f.openByHand(".")
		f.edit(p, together(p.Restore("new.yaml", says("new", "Mine")), deleting("a.yaml")))
		at(p, "checked "+name, once(func() { f.write(name, says("x", "Theirs")) }))
		if err := p.Save(); !errors.Is(err, ErrConflict) || f.read(name) != says("x", "Theirs") {
			t.Errorf("%s: %v, and the folder holds %q", name, err, f.all())
		}
		f.settle(p, merge.Second)
	}
}

func TestExchangeByLinkLeavesTheOldFileInTheDraft(t *testing.T) {
	f := newFolder(t, "draft", "new", "file", "old")
	must(t, exchangeByLink(f.path("draft"), f.path("file")))
	if err := exchangeByLink(f.path("draft"), f.path("gone")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("with no file: %v", err)
	}
	f.holds("draft", "old", "file", "new")
}

func TestAConflictKeepsBothUntilTheUserPicks(t *testing.T) {
	mine, theirs := poemWith("Two", "Dos"), poemWith("Two", "Zwei")
	for pick, want := range map[merge.Pick]string{merge.First: mine, merge.Second: theirs} {
		f := newFolder(t, "a.yaml", poem, "b.yaml", says("b", "Two"))
		p := f.openByHand(".")
		f.edit(p, swap("Two", "Dos"))
		f.write("a.yaml", theirs)
		if err := p.Close(); !errors.Is(err, ErrConflict) || !strings.Contains(err.Error(), "are kept") {
			t.Errorf("Close gave %v", err)
		}
		f.holds("a.yaml", theirs, "b.yaml", says("b", "Dos"))

		p = f.openByHand(".")
		s := p.Current()
		if len(s.Conflicts) != 1 || s.Conflicts[0].Cause != SameLines || textOfA(s) != mine || s.SaveError != nil ||
			s.Notice == "" {
			t.Fatalf("the next start has %+v", s)
		}
		s = f.settle(p, pick)
		f.holds("a.yaml", want, "b.yaml", says("b", "Dos"))
		f.remembersOfA(p, mine)
		if pick == merge.First {
			f.remembersOfA(p, theirs)
		} else if undone := f.succeeds(p.Undo()); textOfA(s) != theirs || textOfA(undone) != mine {
			t.Errorf("took %q, and undo gave %q", textOfA(s), textOfA(undone))
		}
	}
}

func TestUndoingTheEditEndsItsConflict(t *testing.T) {
	f := newFolder(t, "a.yaml", poem)
	p := f.openByHand(".")
	f.edit(p, swap("Two", "Dos"))
	f.write("a.yaml", poemWith("Two", "Zwei"))
	reloadAt(p, 0)
	f.succeeds(p.Undo())
	must(t, p.Save())
	if s := p.Current(); textOfA(s) != poemWith("Two", "Zwei") || s.Unsaved {
		t.Errorf("%+v", s)
	}
}

func TestAFileDeletedOrHalfWrittenUnderAnEditLosesNothing(t *testing.T) {
	whole := poemWith("Four", `"Vier"`)
	for way, damage := range map[string]func(folder){
		"deleted":       func(f folder) { f.remove("a.yaml") },
		"folder gone":   func(f folder) { f.remove(".") },
		"emptied":       func(f folder) { f.write("a.yaml", "") },
		"cut before":    func(f folder) { f.write("a.yaml", whole[:20]) },
		"cut in quotes": func(f folder) { f.write("a.yaml", whole[:len(whole)-3]) },
	} {
		for _, project := range []string{".", "a.yaml"} {
			t.Run(way+" "+project, func(t *testing.T) {
				t.Parallel()
				f := newFolder(t, "a.yaml", poem)
				p := f.openByHand(project)
				f.edit(p, swap("One", "Uno"))
				damage(f)
				if err := p.Save(); !errors.Is(err, ErrConflict) || textOfA(p.Current()) != poemWith("One", "Uno") {
					t.Errorf("%v, with %q", err, textOfA(p.Current()))
				}
				f.remembersOfA(p, poemWith("One", "Uno"))
				f.write("a.yaml", whole)
				must(t, p.Save())
				f.holds("a.yaml", poemWith("One", "Uno", "Four", `"Vier"`))
			})
		}
	}
}

func TestKeepingMineBringsBackADeletedFile(t *testing.T) {
	f := newFolder(t, "deep/a.yaml", poem)
	p := f.openByHand(".")
	f.edit(p, swap("One", "Uno"))
	f.remove("deep")
	if err := p.Save(); !errors.Is(err, ErrConflict) || p.Current().Conflicts[0].Cause != DeletedByThem {
		t.Fatalf("%v, %v", err, p.Current().Conflicts)
	}
	f.settle(p, merge.First)
	f.holds("deep/a.yaml", poemWith("One", "Uno"))
}

func TestAWriterThatPausesIsWaitedFor(t *testing.T) {
	f := newFolder(t, "a.yaml", poem)
	p := f.openByHand(".")
	f.edit(p, swap("One", "Uno"))
	writer, err := os.Create(f.path("a.yaml"))
	must(t, err)
	start, rest, _ := strings.Cut(poemWith("Four", "Vier"), "Three")
	fmt.Fprint(writer, start)           // good YAML so far
	if beingWritten(f.path("a.yaml")) { // not every system can tell
		if err := p.Save(); !errors.Is(err, ErrUnseen) {
			t.Errorf("the save gave %v", err)
		}
	}
	fmt.Fprint(writer, "Three", rest)
	must(t, errors.Join(writer.Close(), p.Save()))
	f.holds("a.yaml", poemWith("One", "Uno", "Four", "Vier"))
}

func TestAFailedSaveIsShownUntilItSucceeds(t *testing.T) {
	w := newFolder(t, "a.yaml", poem, "b.yaml", says("b", "Two"), "c.yaml", says("c", "Other")).watch(".")
	at(w.Project, "drafted b.yaml", func() error { return syscall.ENOSPC })
	w.edit(w.Project, swap("Two", "Dos"))
	w.edit(w.Project, swap("Other", "Otro"))
	must(t, os.Remove(w.path("journals/first.journal.json")))
	s := w.until("the failure", func(s State) bool {
		return s.SaveError != nil && w.read("c.yaml") == says("c", "Otro")
	})
	if !errors.Is(s.SaveError, syscall.ENOSPC) ||
		!strings.HasPrefix(s.SaveError.Error(), "cannot save b.yaml: ") || !s.Unsaved {
		t.Errorf("%+v", s)
	}
	if w.read("a.yaml") != poem {
		t.Error("half of an edit was saved")
	}
	at(w.Project, "", func() error { return nil })
	w.until("the save", func(s State) bool { return s.SaveError == nil && !s.Unsaved })
	w.holds("a.yaml", poemWith("Two", "Dos"), "b.yaml", says("b", "Dos"), "c.yaml", says("c", "Otro"))
}

func TestAnEditToAReadOnlyFileSurvivesQuitting(t *testing.T) {
	f := newFolder(t, "a.yaml", poem)
	must(t, os.Chmod(f.path("a.yaml"), 0o444))
	p := f.open(".")
	f.edit(p, swap("One", "Uno"))
	for range 2 {
		if err := p.Close(); !errors.Is(err, os.ErrPermission) || textOfA(p.Current()) != poemWith("One", "Uno") {
			t.Fatalf("Close gave %v, with %q", err, textOfA(p.Current()))
		}
		p = f.openByHand(".")
	}
	if other := f.open(".").Current(); other.Unsaved {
		t.Error("a second window took the edits of the first")
	}
	f.holds("a.yaml", poem)
	must(t, os.Chmod(f.path("a.yaml"), 0o644))
	must(t, p.Close())
	f.holds("a.yaml", poemWith("One", "Uno"))
	if s := f.open(".").Current(); s.Notice != "" || s.Unsaved {
		t.Errorf("%+v", s)
	}
}

func TestEditingWorksWithNowhereToKeepAHistory(t *testing.T) {
	f := newFolder(t, "a.yaml", poem, "../file", "")
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "LocalAppData"} {
		t.Setenv(variable, "")
	}
	for _, place := range []string{"", f.path("../file")} {
		t.Setenv(store.Variable, place)
		f.write("a.yaml", poem)
		p := f.openByHand(".")
		f.edit(p, swap("One", "Uno"))
		must(t, p.Save())
		f.holds("a.yaml", poemWith("One", "Uno"))
		f.edit(p, swap("Two", "Dos"))
		at(p, "drafted", func() error { return syscall.ENOSPC })
		if err := p.Close(); err == nil || !strings.Contains(err.Error(), "cannot keep the edits to a.yaml") ||
			p.HistoryFiles() != nil {
			t.Errorf("Close gave %v", err)
		}
	}
}

func TestTwoWindowsTypingAtOnceLoseNothing(t *testing.T) {
	f := newFolder(t, "a.yaml", poem)
	var writers sync.WaitGroup
	for _, word := range []string{"One", "Four"} {
		p := f.open(".")
		must(t, p.Watch(func(State) {}))
		writers.Go(func() {
			for range 20 {
				_, _, editErr := p.Edit(swap(word, word+"!"), "row")
				if err := errors.Join(editErr, p.Save()); err != nil && !errors.Is(err, ErrUnseen) {
					t.Error(err)
				}
			}
		})
		defer func() { must(t, p.Close()) }()
	}
	t.Cleanup(func() {
		typed := strings.Repeat("!", 20)
		f.holds("a.yaml", poemWith("One", "One"+typed, "Four", "Four"+typed))
	})
	writers.Wait()
}

// BenchmarkEditToDisk is the time from an edit to the end of its autosave.
func BenchmarkEditToDisk(b *testing.B) {
	w := newFolder(b, "a.yaml", poem).watch(".")
	for b.Loop() {
		edited := w.edit(w.Project, swap("One", "One!"))
		w.until("the save", func(s State) bool { return s.Version > edited.Version && !s.Unsaved })
	}
}
