package editor

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/plotloom/plotloom/editor/store"
)

func TestContentPinsAndJournalsShareOneHistory(t *testing.T) {
	const first, second = "journals/first.journal.json", "journals/deep/second.journal.json"
	marked := string(bomUTF16LE) + "odd"
	f := newFolder(t, "a.yaml", poem, first, marked, "../far.journal.json", "far")
	p := f.openByHand(".")
	var moments []map[string]string
	step := func(name string, do func() State) {
		moments = append(moments, f.all())
		if s := do(); s.UndoLabel != name {
			t.Errorf("the step is %q, want %q", s.UndoLabel, name)
		}
		must(t, p.Save())
	}
	step("Place", func() State { return f.edit(p, p.Current().SetPins("Place", []byte("pin\n"))) })
	step("Rename", func() State {
		return f.edit(p, p.ChangeJournals("Rename",
			JournalChange{Path: f.path(second), After: []byte(marked)},
			JournalChange{Path: f.path(first), Before: []byte(marked)}))
	})
	step("Write Uno", func() State { return f.edit(p, swap("One", "Uno")) })
	step("Tidy", func() State { return f.edit(p, p.Current().SetPins("Tidy", nil)) })
	step("Approve", func() State {
		return f.edit(p, p.ChangeJournals("Approve", JournalChange{
			f.path("../far.journal.json"), []byte("far"), []byte("approved"),
		}))
	})
	f.holds("a.yaml", poemWith("One", "Uno"), second, marked)
	if got := f.read("../far.journal.json"); got != "approved" {
		t.Errorf("the journal from elsewhere holds %q", got)
	}
	for i := len(moments) - 1; i >= 0; i-- {
		f.succeeds(p.Undo())
		must(t, p.Save())
		f.holdsAll(moments[i])
	}
	if got := f.read("../far.journal.json"); got != "far" {
		t.Errorf("the journal from elsewhere holds %q", got)
	}
}

func TestAJournalIsChangedOnlyAsItWasSeen(t *testing.T) {
	const name = "journals/first.journal.json"
	f := newFolder(t, "a.yaml", poem, name, "newer")
	p := f.openByHand(".")
	if _, _, err := p.Edit(p.ChangeJournals("Delete", JournalChange{Path: f.path(name), Before: []byte("older")}),
		""); err == nil {
		t.Error("a journal that had changed was deleted")
	}
	if _, _, err := p.Edit(p.ChangeJournals("Add", JournalChange{Path: f.path(name), After: []byte("mine")}),
		""); !errors.Is(err, ErrNameTaken) {
		t.Errorf("a second journal of one name gave %v", err)
	}
}

func TestPinsAreMergedWithAnotherProgramsAndNamedAfterTheProject(t *testing.T) {
	f := newFolder(t, "a.yaml", says("start", "A"), "b.yaml", says("b", "B"))
	for project, file := range map[string]string{".": "plotloom.layout", "a.yaml": "a.yaml.layout"} {
		f.write(file, "a\nb\n")
		p := f.openByHand(project)
		linked := p.Current().Content
		f.edit(p, p.Current().SetPins("Place", []byte("A\nb\n")))
		f.write(file, "a\nB\n")
		must(t, p.Save())
		if s := p.Current(); f.read(file) != "A\nB\n" || string(s.Pins) != "A\nB\n" || s.Content != linked {
			t.Errorf("%s holds %q, and the state %q", file, f.read(file), s.Pins)
		}
	}
}

func TestTheStateSaysWhenEditsAreKeptNowhere(t *testing.T) {
	const journal = "journals/first.journal.json"
	f := newFolder(t, "a.yaml", poem, journal, "{}", "../history", "a file is in the way")
	t.Setenv(store.Variable, f.path("../history"))
	p := f.openByHand(".")
	at(p, "drafted", func() error { return syscall.ENOSPC })
	f.edit(p, swap("One", "Uno"))
	if p.Save() == nil || p.KeepUnsavedText("Precious") == nil {
		t.Fatal("it was saved")
	}
	if s := p.Current(); s.LogError == nil || s.HistoryError == nil ||
		!strings.Contains(p.UnsavedDiff(), "+    - say: Uno\n") {
		t.Errorf("%+v, with the diff %q", s, p.UnsavedDiff())
	}
	elsewhere := newFolder(t)
	must(t, p.SaveCopy(elsewhere.dir, "Precious"))
	elsewhere.holds("a.yaml", poemWith("One", "Uno"), journal, "{}", UnsavedTextName+".txt", "Precious")

	must(t, os.Remove(f.path("../history")))
	if s := p.Current(); p.Save() == nil || p.Current().LogError != nil || p.Current().HistoryError != nil ||
		len(p.Versions(UnsavedTextName)) != 1 {
		t.Errorf("with room for the history: %+v", s)
	}
	at(p, "", func() error { return nil })
}
