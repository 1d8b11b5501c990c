package editor

import (
	"errors"
	"os"
	"testing"
	"time"
)

func TestAFileThatIsHeldOpenIsSavedOnceItIsClosed(t *testing.T) {
	f := newFolder(t, "a.yaml", poem, "b.yaml", says("b", "Two"))
	p := f.openByHand(".")
	f.edit(p, swap("Two", "Dos"))
	held, err := os.Open(f.path("b.yaml"))
	must(t, err)
	if err := p.Save(); !errors.Is(err, errLocked) {
		t.Errorf("the save gave %v", err)
	}
	f.holds("a.yaml", poem, "b.yaml", says("b", "Two"))
	must(t, errors.Join(held.Close(), p.Save()))
	f.holds("a.yaml", poemWith("Two", "Dos"), "b.yaml", says("b", "Dos"))
}

func TestAFileThatIsHeldForAMomentIsWaitedFor(t *testing.T) {
	f := newFolder(t, "out.csv", "old")
	held, err := os.Open(f.path("out.csv"))
	must(t, err)
	time.AfterFunc(time.Millisecond, func() { _ = held.Close() })
	must(t, WriteFile(f.path("out.csv"), []byte("new"), true))
	f.holds("out.csv", "new")
}
