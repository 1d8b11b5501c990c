package editor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/plotloom/plotloom/internal/content"
)

// reloadAt reloads by a clock that the test sets.
func reloadAt(p *Project, elapsed time.Duration) (State, bool) {
	p.disk.Lock()
	defer p.disk.Unlock()
	state, changed, _ := p.reload(os.DirFS(p.Dir()), time.Unix(0, 0).Add(elapsed))
	return state, changed
}

func TestOpenAndLoadAgree(t *testing.T) {
	f := newFolder(t, "a.yaml", says("start", "A"), "more/b.YML", says("b", "B"), ".git/c.yaml", says("c", "C"),
		"one.json", `{"sequences": {"j": [{"say": "J"}]}}`)
	for name, want := range map[string]struct {
		name      string
		sequences int
	}{".": {"project", 2}, "a.yaml": {"a.yaml", 1}, "one.json": {"one.json", 1}} {
		loaded, err := Load(f.path(name))
		must(t, err)
		p := f.open(name)
		if len(loaded.Sequences) != want.sequences || len(p.Current().Content.Sequences) != want.sequences {
			t.Errorf("%s: loaded %d sequences and opened %q, want %d",
				name, len(loaded.Sequences), summary(p.Current()), want.sequences)
		}
		if p.Name() != want.name || p.Dir() != f.dir || p.Path() != f.path(name) {
			t.Errorf("%s: name %q, dir %q, path %q", name, p.Name(), p.Dir(), p.Path())
		}
	}
}

func TestWhatIsNoProjectIsNamed(t *testing.T) {
	f := newFolder(t, "notes.txt", "hello")
	for name, cause := range map[string]error{"missing": fs.ErrNotExist, "notes.txt": errNotContent} {
		_, loadErr := Load(f.path(name))
		_, openErr := Open(f.path(name))
		for _, err := range []error{loadErr, openErr} {
			if !errors.Is(err, cause) || !strings.HasPrefix(err.Error(), "cannot open "+f.path(name)+": ") {
				t.Errorf("%s: got %v, want %v", name, err, cause)
			}
		}
	}
}

func TestOnlyWhatChangedIsParsedAndMarked(t *testing.T) {
	const story = "sequences:\n  start: [{say: One}]\n  end: [{say: Two}]\ntrees:\n  t:\n    nodes:\n" +
		"      a: {title: A}\n      b: {title: B}\n"
	f := newFolder(t, "a.yaml", story, "b.yaml", says("other", "Hi"))
	p := f.open(".")
	before := p.Current()

	f.write("a.yaml", story)
	if _, changed := reloadAt(p, 0); changed {
		t.Error("the same bytes were a change")
	}
	f.write("a.yaml",
		"# All moves down.\n"+strings.NewReplacer("Two", "Three", "B}", "Bee}\n      c: {}").Replace(story))
	after, _ := reloadAt(p, 0)
	if !slices.Equal(after.ChangedSequences, []string{"end"}) || !slices.Equal(after.ChangedNodes, []string{"c", "b"}) {
		t.Errorf("changed: %v and %v", after.ChangedSequences, after.ChangedNodes)
	}
	if after.Content.File("b.yaml") != before.Content.File("b.yaml") {
		t.Error("b.yaml was parsed again")
	}
}

func TestTheSameBrokenTextInAnotherEncodingIsNoChange(t *testing.T) {
	broken := says("start", "Well: no")
	f := newFolder(t, "a.yaml", broken)
	p := f.open(".")
	f.write("a.yaml", string(bomUTF8)+broken)
	if _, changed := reloadAt(p, 0); changed {
		t.Error("the same text was a change")
	}
}

func TestBrokenContentKeepsTheLastPictureAndPlay(t *testing.T) {
	f := newFolder(t, "a.yaml", says("start", "Good"))
	p := f.open(".")
	good := p.Current()
	for _, broken := range []string{"<<<<<<< ours\n", says("start", `"Hi," she said`)} {
		f.write("a.yaml", broken)
		s, changed := reloadAt(p, 0)
		if !changed || summary(s) != "start=Good" || !s.Stale() || s.Playable != good.Content ||
			s.Content.Problems[0].Code != content.Syntax {
			t.Fatalf("after %q: %q, stale %v, %v", broken, summary(s), s.Stale(), s.Content.Problems)
		}
	}
	f.write("a.yaml", says("start", "Hi {nobody}"))
	if s, _ := reloadAt(p, 0); summary(s) != "start=Hi {nobody}" || s.Playable != good.Content {
		t.Errorf("a broken step gave %q", summary(s))
	}
	f.write("a.yaml", says("start", "Mended"))
	if s, _ := reloadAt(p, 0); summary(s) != "start=Mended" || s.Stale() || s.Playable != s.Content {
		t.Errorf("mending gave %q, stale %v", summary(s), s.Stale())
	}
}

func TestABlankFileIsBelievedOnlyWhenItStaysBlank(t *testing.T) {
	for name, blank := range map[string]func(folder, string){
		"emptied": func(f folder, name string) { f.write(name, "") },
		"removed": folder.remove,
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t, "a.yaml", says("start", "A"), "b.yaml", says("b", "B"), "plotloom.layout", "pins\n")
			p := f.open(".")
			blank(f, "a.yaml")
			blank(f, "plotloom.layout")
			f.write("b.yaml", says("b", "Bee"))
			for _, elapsed := range []time.Duration{0, emptyGracePeriod - 1} {
				if s, _ := reloadAt(p, elapsed); summary(s) != "start=A b=Bee" || s.Pins == nil {
					t.Errorf("after %v: %q, pins %q", elapsed, summary(s), s.Pins)
				}
			}
			if s, _ := reloadAt(p, emptyGracePeriod); summary(s) != "b=Bee" || s.Pins != nil ||
				p.emptyFiles.hasPending() {
				t.Errorf("at last: %q, pins %q", summary(s), s.Pins)
			}
		})
	}
}

func TestAFileCaughtEmptyInEachOfManySavesIsNeverBelieved(t *testing.T) {
	f := newFolder(t, "a.yaml", says("start", "A"))
	p := f.open(".")
	f.write("a.yaml", "")
	for save := range int64(3) {
		must(t, os.Chtimes(f.path("a.yaml"), time.Time{}, time.Unix(save, 0)))
		if s, changed := reloadAt(p, time.Duration(save)*emptyGracePeriod); changed {
			t.Fatalf("save %d showed %q", save, summary(s))
		}
	}
}

func TestAMovedFileIsNeverThereTwice(t *testing.T) {
	f := newFolder(t, "a.yaml", says("start", "A"))
	p := f.open(".")
	f.move("a.yaml", "b.yaml")
	if s, _ := reloadAt(p, 0); len(s.Content.Files) != 1 || s.Content.File("b.yaml") == nil ||
		s.ChangedSequences != nil {
		t.Errorf("%d files, changed %v", len(s.Content.Files), s.ChangedSequences)
	}
}

func TestAFolderThatIsGoneKeepsItsPictureAndSaysWhy(t *testing.T) {
	f := newFolder(t, "a.yaml", says("start", "A"))
	p := f.open(".")
	f.remove(".")
	reloadAt(p, 0)
	if s, _ := reloadAt(p, emptyGracePeriod); summary(s) != "start=A" || !s.Stale() {
		t.Errorf("%q, %v", summary(s), s.Content.Problems)
	}
	if _, changed := reloadAt(p, 2*emptyGracePeriod); changed {
		t.Error("still being gone was a change")
	}
	f.edit(p, p.Current().SetPins("Place", []byte("pins\n")))
	if err := p.Save(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("saving pins gave %v", err)
	}
	f.succeeds(p.Undo())
}

// BenchmarkReload saves one file of a project of 30,000 lines in 60 files.
func BenchmarkReload(b *testing.B) {
	chapter := func(n, draft int) string {
		text := fmt.Sprintf("# Draft %d\nsequences:\n", draft)
		for s := n * 25; s < (n+1)*25; s++ {
			text += fmt.Sprintf("  scene%d:\n%s    - goto: scene%d\n",
				s, strings.Repeat("    - say: The tide turns, and you have {gold} coins.\n", 18), (s+1)%1500)
		}
		return text
	}
	f := newFolder(b, "project.yaml", "project: {start: scene0}\nvariables: {gold: 1}\n")
	for n := range 60 {
		f.write(fmt.Sprintf("chapter%d.yaml", n), chapter(n, 0))
	}
	p, draft := f.open("."), 0
	b.Run("nothing changed", func(b *testing.B) {
		for b.Loop() {
			reloadAt(p, 0)
		}
	})
	b.Run("a survey", func(b *testing.B) {
		for b.Loop() {
			p.location.statFiles(os.DirFS(f.dir), time.Now())
		}
	})
	b.Run("one file changed", func(b *testing.B) {
		for b.Loop() {
			draft++
			f.write("chapter7.yaml", chapter(7, draft))
			if s, changed := reloadAt(p, 0); !changed || s.Playable != s.Content {
				b.Fatal(s.Content.Problems)
			}
		}
	})
}
