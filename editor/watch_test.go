package editor

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// watched is an open project whose states a test waits for.
type watched struct {
	folder
	*Project
	states chan State
}

func (f folder) watch(name string) watched { return f.watchWith(name, newSystemNotifier) }

func (f folder) watchWith(name string, newNotifier func(eventQueue) (notifier, error)) watched {
	w := watched{f, f.open(name), make(chan State, 10_000)}
	w.newNotifier = newNotifier
	// A change before Watch gives a first state, which shows that the watches are set.
	f.write("journals/first.journal.json", "{}")
	must(f, w.Watch(func(s State) { w.states <- s }))
	w.until("the first state", func(s State) bool { return len(s.Journals) > 0 })
	return w
}

func (w watched) until(what string, holds func(State) bool) State {
	w.Helper()
	giveUp := time.After(20 * time.Second)
	for {
		select {
		case s := <-w.states:
			if holds(s) {
				return s
			}
		case <-giveUp:
			w.Fatalf("never saw %s; the project is %.200q", what, summary(w.Current()))
		}
	}
}

func (w watched) shows(want string) {
	w.Helper()
	w.until(want, func(s State) bool { return summary(s) == want && !s.Stale() })
}

func TestEachWayToSaveIsFollowed(t *testing.T) {
	for name, save := range map[string]func(f folder, text string){
		"in place":          func(f folder, text string) { f.write("a.yaml", text) },
		"by rename":         func(f folder, text string) { f.write(".a.tmp", text); f.move(".a.tmp", "a.yaml") },
		"with a backup":     func(f folder, text string) { f.move("a.yaml", "a.yaml~"); f.write("a.yaml", text) },
		"remove and create": func(f folder, text string) { f.remove("a.yaml"); f.write("a.yaml", text) },
		"a new root":        func(f folder, text string) { f.remove("."); f.write("a.yaml", text) },
	} {
		for _, project := range []string{".", "a.yaml"} {
			t.Run(name+" "+project, func(t *testing.T) {
				t.Parallel()
				w := newFolder(t, "a.yaml", says("start", "Zero")).watch(project)
				for _, line := range []string{"One", "Two"} {
					save(w.folder, says("start", line))
					w.shows("start=" + line)
				}
			})
		}
	}
}

func TestFoldersComeMoveAndGo(t *testing.T) {
	w := newFolder(t, "start.yaml", says("start", "S")).watch(".")
	w.write("a/deep/x.yaml", says("x", "One"))
	w.write("b/deep/y.yaml", says("y", "One"))
	w.shows("x=One y=One start=S")

	w.move("a", "swap")
	w.move("b", "a")
	w.move("swap", "b")
	w.shows("y=One x=One start=S")
	w.write("b/deep/x.yaml", says("x", "Two"))
	w.shows("y=One x=Two start=S")
	w.write("a/deep/y.yaml", says("y", "Two"))
	w.shows("y=Two x=Two start=S")

	w.move("a", "../outside")
	w.remove("b")
	w.shows("start=S")
	w.move("../outside", "b")
	w.shows("y=Two start=S")
}

func TestARootThatComesBackLaterIsFollowed(t *testing.T) {
	w := newFolder(t, "a.yaml", says("start", "One")).watch(".")
	w.move(".", "../away")
	w.until("that it is gone", State.Stale)
	w.write("a.yaml", says("start", "Two"))
	w.shows("start=Two")
	w.write("a.yaml", says("start", "Three"))
	w.shows("start=Three")
}

func TestLinksAreFollowed(t *testing.T) {
	f := newFolder(t, "../one/text", says("start", "One"), "../two/text", says("start", "Other"))
	f.link("../current", "one/text")
	f.link("a.yaml", "../current")
	w := f.watch(".")
	w.write("../one/text", says("start", "Two"))
	w.shows("start=Two")

	w.remove("../one")
	w.until("that it is gone", func(s State) bool { return s.Stale() || summary(s) == "" })
	w.write("../one/text", says("start", "Three"))
	w.shows("start=Three")

	w.remove("../current")
	w.link("../current", "two/text")
	w.shows("start=Other")
}

func TestARootThatIsALinkIsFollowed(t *testing.T) {
	f := newFolder(t, "a.yaml", says("start", "One"), "../other/a.yaml", says("start", "Two"))
	f.link("../current", "project")
	w := f.watch("../current")
	w.link("../next", "other")
	w.move("../next", "../current")
	w.shows("start=Two")
	w.write("../other/a.yaml", says("start", "Three"))
	w.shows("start=Three")
}

func TestABurstOfFiles(t *testing.T) {
	w := newFolder(t, "start.yaml", says("start", "S")).watch(".")
	for i := range 400 {
		w.write(fmt.Sprintf("part%d/%d.yaml", i%20, i), says(fmt.Sprint("s", i), "Hi"))
	}
	w.until("all files", func(s State) bool { return len(s.Content.Sequences) == 401 })
	for i := range 20 {
		w.remove(fmt.Sprint("part", i))
	}
	w.shows("start=S")
}

func TestASteadyStreamOfWritesShowsAsItGoesAndNeverEmpty(t *testing.T) {
	w := newFolder(t, "a.yaml", says("start", "Zero")).watch(".")
	for n := 0; len(w.states) < 3; n++ {
		if n == 20_000 {
			t.Fatal("nothing showed while the writes went on")
		}
		w.write("a.yaml", says("start", fmt.Sprint("Line", n)))
		time.Sleep(time.Millisecond)
	}
	w.write("a.yaml", says("start", "Last"))
	w.until("the last line", func(s State) bool {
		if summary(s) == "" {
			t.Error("an empty project showed")
		}
		return summary(s) == "start=Last"
	})
}

func TestAChangeAmongLostEventsIsFound(t *testing.T) {
	f := newFolder(t, "a.yaml", says("start", "One"), "x.log", "")
	w := watched{f, f.open("."), make(chan State)} // the watcher waits until each state is taken
	f.write("a.yaml", says("start", "Two"))
	must(t, w.Watch(func(s State) { w.states <- s }))
	for summary(w.Current()) != "start=Two" {
		time.Sleep(time.Millisecond)
	}
	for range cap(newEventQueue().events) { // a move is two events
		f.move("x.log", "y.log")
		f.move("y.log", "x.log")
	}
	f.write("new/b.yaml", says("b", "B"))
	w.shows("start=Two b=B")
}

func TestJournalsAndPinsChangeWithTheSameContent(t *testing.T) {
	for project, pins := range map[string]string{".": "plotloom.layout", "a.yaml": "a.yaml.layout"} {
		w := newFolder(t, "a.yaml", says("start", "A")).watch(project)
		before := w.Current().Content
		w.write("journals/notes.txt", "")
		w.write("journals/.hidden/x.journal.json", "{}")
		w.write("journals/first/b.journal.json", "{}")
		w.until("the journal", func(s State) bool { return len(s.Journals) == 2 })
		w.write("journals/first/b.journal.json", "{ }")
		w.until("its new size", func(s State) bool { return s.Journals[1].Size == 3 })
		w.write(pins, "theirs")
		s := w.until("the pins", func(s State) bool { return string(s.Pins) == "theirs" })

		names := []string{s.Journals[0].Name, s.Journals[1].Name}
		if s.Content != before ||
			!slices.Equal(names, []string{"journals/first.journal.json", "journals/first/b.journal.json"}) {
			t.Errorf("%s: same content %v, journals %v", project, s.Content == before, names)
		}
	}
}

func TestOurOwnSavesAreNoChange(t *testing.T) {
	w := newFolder(t, "a.yaml", says("start", "One")).watch(".")
	for n := range 20 {
		w.edit(w.Project, w.Current().SetPins("Place", []byte(strings.Repeat("pin\n", n%3))))
		must(t, w.Save())
		time.Sleep(debounceDelay / 2)
	}
	w.write("a.yaml", says("start", "Two"))
	if s := w.until("a state", func(s State) bool { return s.Outside }); summary(s) != "start=Two" {
		t.Errorf("a state came with pins %q", s.Pins)
	}
}

func TestCloseWaitsForOnChange(t *testing.T) {
	f := newFolder(t, "a.yaml", says("start", "One"))
	p := f.open(".")
	f.write("a.yaml", says("start", "Two"))
	var finished atomic.Bool
	started := make(chan struct{})
	must(t, p.Watch(func(State) {
		close(started)
		time.Sleep(debounceDelay)
		finished.Store(p.Current().Content != nil)
	}))
	<-started
	must(t, p.Close())
	if !finished.Load() {
		t.Error("Close returned while onChange ran")
	}
	if p.Watch(func(State) {}) == nil {
		t.Error("a closed project could be watched")
	}
}

// BenchmarkSaveToState is the time from a save in another editor to the new state.
func BenchmarkSaveToState(b *testing.B) {
	w := newFolder(b, "a.yaml", says("start", "Zero")).watch(".")
	for n := 0; b.Loop(); n++ {
		w.write("a.yaml", says("start", fmt.Sprint("Line", n)))
		w.shows(fmt.Sprint("start=Line", n))
	}
}
