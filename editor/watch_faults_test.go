package editor

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

func TestAFolderAboveTheProjectIsReplaced(t *testing.T) {
	f := newFolder(t, "game/story/a.yaml", says("start", "One"), "next/story/a.yaml", says("start", "Two"))
	w := folder{t, f.path("game/story")}.watch(".")
	f.move("game", "old")
	f.move("next", "game")
	w.shows("start=Two")
	w.write("a.yaml", says("start", "Three"))
	w.shows("start=Three")
}

// fsnotify reports an error when a folder is moved and then removed, and lets no watch be added until that is read.
func TestAWatchCanBeAddedWhileEventsAndErrorsWait(t *testing.T) {
	f := newFolder(t)
	n, err := newSystemNotifier(newEventQueue())
	must(t, err)
	defer n.stop()
	for i := range 200 {
		name := fmt.Sprint("part", i)
		must(t, os.Mkdir(f.path(name), 0o777))
		must(t, n.Add(f.path(name)))
		f.write(name+"/a.yaml", "")
		f.move(name, name+"~")
		f.remove(name + "~")
	}
}

// silentDisk is a notifier that sends no events, as on a network disk. Past so many folders, it has no watches left.
type silentDisk struct {
	left          int
	made, stopped atomic.Int32
}

func (d *silentDisk) make(eventQueue) (notifier, error) { d.made.Add(1); return d, nil }

func (d *silentDisk) stop() { d.stopped.Add(1) }

func (d *silentDisk) Add(string) error {
	d.left--
	if d.left < 0 {
		return syscall.ENOSPC
	}
	return nil
}

func TestChangesAreFoundWithoutEvents(t *testing.T) {
	for name, newNotifier := range map[string]func(eventQueue) (notifier, error){
		"a network disk":  (&silentDisk{left: math.MaxInt}).make,
		"no watches left": (&silentDisk{left: 1}).make,
		"no notifier":     func(eventQueue) (notifier, error) { return nil, syscall.EMFILE },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newFolder(t, "a.yaml", says("start", "One")).watchWith(".", newNotifier)
			w.write("new/b.yaml", says("b", "B"))
			w.shows("start=One b=B")
			w.write("plotloom.layout", "pins")
			w.until("the pins", func(s State) bool { return s.Pins != nil })
			w.remove("new")
			w.shows("start=One")
		})
	}
}

func TestARootThatGoesWithoutAnEventIsShownToBeGone(t *testing.T) {
	w := newFolder(t, "a.yaml", says("start", "One")).watchWith(".", (&silentDisk{left: math.MaxInt}).make)
	w.move(".", "../away")
	w.until("that it is gone", State.Stale)
}

func TestAtTheLimitAllWatchesAreGivenBack(t *testing.T) {
	disk := &silentDisk{left: 2}
	w := newFolder(t, "a/a.yaml", says("start", "One"), "b/x.png", "", "c/x.png", "").watchWith(".", disk.make)
	w.write("a/a.yaml", says("start", "Two"))
	w.shows("start=Two")
	if made, stopped := disk.made.Load(), disk.stopped.Load(); made != 1 || stopped != 1 {
		t.Errorf("%d notifiers were made, and %d stopped", made, stopped)
	}
}

func TestASurveyLooksOnceMoreAtAFileThatCouldChangeWithinOneTick(t *testing.T) {
	f := newFolder(t, "a.yaml", says("start", "One"))
	after := func(elapsed time.Duration) []fileStat {
		return location{dir: f.dir}.statFiles(os.DirFS(f.dir), time.Now().Add(elapsed))
	}
	settled := after(coarsestClock)
	if slices.Equal(after(-time.Minute), settled) {
		t.Error("a fresh file had the stamp of a settled one")
	}
	f.write(".a.yaml.swp", "")
	if later := after(time.Hour); !slices.Equal(later, settled) {
		t.Errorf("%v became %v", settled, later)
	}
}

func TestAFileThatCouldNotBeReadIsTriedAgain(t *testing.T) {
	f := newFolder(t, "a.yaml", says("start", "One"))
	p := f.open(".")
	for _, now := range []time.Time{time.Now(), time.Now().Add(emptyGracePeriod)} {
		_, _, _ = p.reload(lockedFiles{os.DirFS(f.dir)}, now)
	}
	if !p.Current().Stale() {
		t.Fatal("a locked file was read")
	}
	must(t, os.Chtimes(f.path("a.yaml"), time.Time{}, time.Unix(1e9, 0)))
	w := &watcher{
		project: p, disk: newWatchedFS(p.location, (&silentDisk{}).make), reloadDue: time.NewTimer(0),
		pollDue: time.NewTimer(0),
	}
	w.lastStats = p.location.statFiles(os.DirFS(f.dir), time.Now())
	w.poll()
	if p.Current().Stale() {
		t.Errorf("it still has %v", p.Current().Content.Problems)
	}
}

type lockedFiles struct{ fs.FS }

func (lockedFiles) ReadFile(string) ([]byte, error) { return nil, syscall.EBUSY }

func TestEditorsLocksSwapsAndBackupsAreNoChange(t *testing.T) {
	w := newFolder(t, "a.yaml", says("start", "One"), "locales/fr.csv", "id,source,translation\n").watch(".")
	for _, name := range []string{
		".a.yaml.swp", "a.yaml~", "4913", "#a.yaml#", "a.yaml.bak", "a.yaml.orig", "a.yaml___jb_tmp___", "._a.yaml",
		".goutputstream-X1",
		"~$a.yaml", ".syncthing.a.yaml.tmp", ".history/a_20260101.yaml", "locales/~$fr.csv", "locales/.~lock.fr.csv#",
		"journals/._first.journal.json",
	} {
		w.write(name, says("start", "Copy"))
	}
	w.link(".#a.yaml", "ada@desk.4242:1") // Emacs's lock leads nowhere
	w.write("a.yaml", says("start", "Two"))
	s := w.until("a state", func(State) bool { return true })
	if summary(s) != "start=Two" || len(s.Content.Sources()) != 2 || len(s.Journals) != 1 {
		t.Errorf("%q, %d files, journals %v", summary(s), len(s.Content.Sources()), s.Journals)
	}
}

func TestJournalsAreFoundInAnyLetterCase(t *testing.T) {
	if s := newFolder(t, "journals/BUG.JOURNAL.JSON", "{}").open(".").Current(); len(s.Journals) != 1 {
		t.Errorf("journals: %v", s.Journals)
	}
}
