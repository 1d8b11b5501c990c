package editor

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
)

const poem = "sequences:\n  start:\n    - say: One\n    - say: Two\n    - say: Three\n    - say: Four\n"

// poemWith gives the poem with words replaced, given as old and new in turn.
func poemWith(oldAndNew ...string) string { return strings.NewReplacer(oldAndNew...).Replace(poem) }

// swap is the edit that replaces a word wherever it is.
func swap(old, replacement string) edit.Op {
	return func(linked *content.Project) (edit.Change, error) {
		change := edit.Change{Label: "Write " + replacement}
		for _, shown := range linked.Files {
			if before := shown.Latest(); strings.Contains(before.Text, old) {
				after := parseText(before.Name, merge.Of(strings.ReplaceAll(before.Text, old, replacement)))
				change.Files = append(change.Files, edit.FileChange{Name: before.Name, Before: before, After: after})
			}
		}
		return change, nil
	}
}

func deleting(name string) edit.Op {
	return func(linked *content.Project) (edit.Change, error) {
		return edit.Change{Label: "Delete", Files: []edit.FileChange{{Name: name, Before: linked.File(name)}}}, nil
	}
}

func together(ops ...edit.Op) edit.Op {
	return func(linked *content.Project) (all edit.Change, _ error) {
		for _, op := range ops {
			change, err := op(linked)
			if err != nil {
				return all, err
			}
			all.Files = append(all.Files, change.Files...)
		}
		return all, nil
	}
}

// openByHand opens a project that saves only when it is told to.
func (f folder) openByHand(name string) *Project {
	p := f.open(name)
	p.autosave.stop()
	return p
}

func (f folder) edit(p *Project, op edit.Op) State {
	f.Helper()
	return f.succeeds(p.Edit(op, ""))
}

func (f folder) succeeds(s State, _ content.Place, err error) State {
	f.Helper()
	must(f, err)
	return s
}

// holds checks every file in the folder, hidden ones too, given as names and texts in turn.
func (f folder) holds(namesAndTexts ...string) {
	f.Helper()
	want := map[string]string{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		want[pair[0]] = pair[1]
	}
	f.holdsAll(want)
}

func (f folder) holdsAll(want map[string]string) {
	f.Helper()
	if got := f.all(); !maps.Equal(got, want) {
		f.Fatalf("the folder holds\n%q, want\n%q", got, want)
	}
}

func (f folder) all() map[string]string {
	found := map[string]string{}
	must(f, fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			found[name] = f.read(name)
		}
		return err
	}))
	return found
}

func textOfA(s State) string { return textOf(s.Content.File("a.yaml")).Body }

func TestAnEditShowsAtOnceAndIsUndoneToTheSameBytes(t *testing.T) {
	for name, m := range map[string]byteOrderMark{
		"plain": "", "UTF-8": bomUTF8, "UTF-16LE": bomUTF16LE, "UTF-16BE": bomUTF16BE,
	} {
		t.Run(name, func(t *testing.T) {
			bytes := func(word string) string { return m.encode(merge.Of(poemWith("Two", word, "\n", "\r\n"))).Body }
			f := newFolder(t, "../real", bytes("Two 长老 🎲"))
			f.link("a.yaml", "../real")
			must(t, os.Chmod(f.path("../real"), 0o640))
			p := f.openByHand(".")
			before := p.Current()

			s := f.edit(p, swap("Two", "Zwölf"))
			if !strings.Contains(textOfA(s), "Zwölf 长老 🎲") || !s.Unsaved || s.Outside || s.ChangedSequences != nil ||
				s.UndoLabel != "Write Zwölf" || s.Version <= before.Version || s.Playable != s.Content {
				t.Errorf("after the edit: %+v", s)
			}
			must(t, p.Save())
			f.holds("a.yaml", bytes("Zwölf 长老 🎲"))
			if saved, changed := reloadAt(p, 0); changed || saved.Unsaved || saved.Content != s.Content {
				t.Errorf("our own save gave %+v", saved)
			}

			s, place, err := p.Undo()
			must(t, errors.Join(err, p.Save()))
			f.holds("a.yaml", bytes("Two 长老 🎲"))
			if place.Text() != "Two" || place.File != s.Content.File("a.yaml") || s.UndoLabel != "" ||
				s.RedoLabel != "Write Zwölf" {
				t.Errorf("undo showed %q, with labels %q and %q", place.Text(), s.UndoLabel, s.RedoLabel)
			}
			f.succeeds(p.Redo())
			must(t, p.Close())
			f.holds("a.yaml", bytes("Zwölf 长老 🎲"))
			if f.mode("../real") != 0o640 || f.mode("a.yaml")&fs.ModeSymlink == 0 {
				t.Errorf("modes %v and %v", f.mode("../real"), f.mode("a.yaml"))
			}
		})
	}
}

func TestAFileThatIsMovedOrBroughtBackKeepsItsMarkAndMode(t *testing.T) {
	marked := string(bomUTF8) + poem
	f := newFolder(t, "a.yaml", marked)
	must(t, os.Chmod(f.path("a.yaml"), 0o600))
	p := f.openByHand(".")
	f.edit(p, together(deleting("a.yaml"), p.Restore("new/b.yaml", poem)))
	for _, name := range []string{"new/b.yaml", "a.yaml"} {
		must(t, p.Save())
		f.holds(name, marked)
		if _, changed := reloadAt(p, 0); changed || f.mode(name) != 0o600 {
			t.Errorf("%s: changed %v, mode %v", name, changed, f.mode(name))
		}
		_, _, _ = p.Undo()
	}
}

func TestAGroupIsOneStep(t *testing.T) {
	f := newFolder(t, "a.yaml", poem)
	p := f.openByHand(".")
	f.succeeds(p.Edit(swap("One", "Uno"), "row 1"))
	f.succeeds(p.Edit(swap("Two", "D"), "row 2"))
	must(t, p.Save())
	f.write("a.yaml", poemWith("One", "Uno", "Two", "D", "Three", "Tres"))
	reloadAt(p, 0)
	f.succeeds(p.Edit(swap("D", "Dos"), "row 2"))
	f.succeeds(p.Edit(swap("Four", "Oops"), "row 4"))
	if s := f.succeeds(p.Edit(swap("Oops", "Four"), "row 4")); s.UndoLabel != "Write D" {
		t.Errorf("typing that came to nothing left the step %q", s.UndoLabel)
	}
	if s := f.succeeds(p.Undo()); textOfA(s) != poemWith("One", "Uno", "Three", "Tres") {
		t.Errorf("undo gave %q", textOfA(s))
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	f := newFolder(t, "a.yaml", poem)
	f.link("dangling.yaml", "nowhere")
	whole, single := f.openByHand("."), f.openByHand("a.yaml")
	outdated := whole.Current().Content
	f.edit(whole, swap("One", "Uno"))
	for cause, c := range map[string]struct {
		p  *Project
		op edit.Op
	}{
		"no such step": {whole, func(*content.Project) (edit.Change, error) {
			return edit.Change{}, errors.New("no such step")
		}},
		"has changed since": {whole, func(*content.Project) (edit.Change, error) {
			return swap("Two", "Dos")(outdated)
		}},
		"inside the project":  {whole, together(swap("Two", "Dos"), whole.Restore("../b.yaml", poem))},
		"named *.yaml":        {whole, whole.Restore("b.txt", poem)},
		"same file as a.yaml": {whole, whole.Restore("A.yaml", poem)},
		"cannot be read":      {whole, whole.Restore("dangling.yaml", poem)},
		"is one file":         {single, single.Restore("b.yaml", poem)},
		"or delete files":     {single, deleting("a.yaml")},
	} {
		before := c.p.Current()
		if _, _, err := c.p.Edit(c.op, ""); err == nil || !strings.Contains(err.Error(), cause) ||
			c.p.Current().Version != before.Version {
			t.Errorf("%s: got %v", cause, err)
		}
	}
	must(t, whole.Close())
	if _, _, err := whole.Edit(swap("Two", "Dos"), ""); !errors.Is(err, errClosed) {
		t.Errorf("an edit after Close gave %v", err)
	}
}

func TestAnEditThatBreaksAFileKeepsItsOutlineAndIsSaved(t *testing.T) {
	f := newFolder(t, "a.yaml", says("start", "Good"))
	p := f.openByHand(".")
	if s := f.edit(p, swap("Good", `"Hi," she`)); summary(s) != "start=Good" || !s.Stale() {
		t.Errorf("%q, stale %v", summary(s), s.Stale())
	}
	must(t, p.Save())
	f.holds("a.yaml", says("start", `"Hi," she`))
	if s := f.edit(p, swap(`"Hi," she`, "Mended")); summary(s) != "start=Mended" || s.Stale() {
		t.Errorf("%q, stale %v", summary(s), s.Stale())
	}
}

func TestUndoSaysWhenAnOutsideChangeIsInItsWay(t *testing.T) {
	f := newFolder(t, "a.yaml", poem, "b.yaml", says("b", "Two"))
	p := f.openByHand(".")
	f.edit(p, swap("Two", "Dos"))
	must(t, p.Save())
	f.write("b.yaml", says("b", "Zwei"))
	before, _ := reloadAt(p, 0)
	if _, _, err := p.Undo(); err == nil || !strings.Contains(err.Error(), "same lines of b.yaml") ||
		p.Current().Version != before.Version {
		t.Errorf("undo gave %v", err)
	}
	f.write("b.yaml", "# Theirs.\n"+says("b", "Dos"))
	reloadAt(p, 0)
	f.succeeds(p.Undo())
	must(t, p.Save())
	f.holds("a.yaml", poem, "b.yaml", "# Theirs.\n"+says("b", "Two"))
}

func TestCompareTexts(t *testing.T) {
	got := CompareTexts("a\r\nb\r\nc\r\n", "a\nB\nc\nd")
	want := []DiffLine{
		{DiffSame, 1, 1, "a"}, {DiffRemoved, 2, 0, "b"}, {DiffAdded, 0, 2, "B"}, {DiffSame, 3, 3, "c"},
		{DiffAdded, 0, 4, "d"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

// BenchmarkLargeProject sets an edit, without the op's own parse, beside the link that it must do.
func BenchmarkLargeProject(b *testing.B) {
	b.Run("30,000 lines", func(b *testing.B) { benchmarkEdits(b, contenttest.Large(30_000)) })
	b.Run("1.2 million words", func(b *testing.B) { benchmarkEdits(b, contenttest.Large(110_000)) })
	b.Run("3,000 files", func(b *testing.B) { benchmarkEdits(b, contenttest.SmallFiles(3000)) })
}

func benchmarkEdits(b *testing.B, folder fs.FS) {
	f := newFolder(b)
	must(b, os.CopyFS(f.dir, folder))
	p := f.openByHand(".")
	files := p.Current().Content.Files
	one := files[len(files)/2]
	other := parseText(one.Name, merge.Of(strings.Replace(one.Text, "\n", " # typed\n", 1)))
	flip := edit.Op(func(*content.Project) (edit.Change, error) {
		one, other = other, one
		return edit.Change{Files: []edit.FileChange{{Name: one.Name, Before: other, After: one}}}, nil
	})
	b.Run("link", func(b *testing.B) {
		for b.Loop() {
			loader.Link(files)
		}
	})
	b.Run("edit", func(b *testing.B) {
		for n := 0; b.Loop(); n++ {
			f.succeeds(p.Edit(flip, fmt.Sprint(n/10)))
		}
	})
	b.Run("edit and save", func(b *testing.B) {
		for b.Loop() {
			f.edit(p, flip)
			must(b, p.Save())
		}
	})
}
