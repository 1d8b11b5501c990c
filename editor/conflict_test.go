package editor

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/internal/content"
)

// settle ends the first conflict with a pick for each hunk, and saves.
func (f folder) settle(p *Project, picks ...merge.Pick) State {
	f.Helper()
	s, err := p.Resolve(p.Current().Conflicts[0], picks)
	must(f, errors.Join(err, p.Save()))
	return s
}

func gitMarked(first, second string) string {
	return "<<<<<<< HEAD\n" + first + "=======\n" + second + ">>>>>>> other\n"
}

func TestSettlingKeepsEveryChangeThatDidNotConflict(t *testing.T) {
	f := newFolder(t, "a.yaml", poem+"    - say: Five\n    - say: Six\n")
	p := f.openByHand(".")
	f.edit(p, swap("One", "Uno"))
	f.edit(p, swap("Three", "Tres"))
	f.edit(p, swap("Six", "Seis"))
	f.write("a.yaml", poemWith("One", "Eins", "Three", "Drei")+"    - say: Fünf\n    - say: Six\n")
	reloadAt(p, 0)
	const merged = "    - say: Fünf\n    - say: Seis\n"
	f.settle(p, merge.First, merge.Second)
	f.holds("a.yaml", poemWith("One", "Uno", "Three", "Drei")+merged)
	f.succeeds(p.Undo())
	must(t, p.Save())
	f.holds("a.yaml", poemWith("One", "Uno", "Three", "Tres")+merged)
}

func TestAConflictThatHasChangedIsNotSettledUnseen(t *testing.T) {
	f := newFolder(t, "a.yaml", poem)
	p := f.openByHand(".")
	f.edit(p, swap("One", "Uno"))
	f.write("a.yaml", poemWith("One", "Eins"))
	seen, _ := reloadAt(p, 0)
	f.write("a.yaml", poemWith("One", "Un"))
	reloadAt(p, 0)
	if _, err := p.Resolve(seen.Conflicts[0], []merge.Pick{merge.First}); err == nil {
		t.Error("it was settled")
	}
	f.settle(p, merge.Second)
	f.holds("a.yaml", poemWith("One", "Un"))
}

// afterGitMerge is the poem with a second sequence, in which git has merged one change and marked another.
var afterGitMerge = poem + "  attic:\n    - say: Merged\n" + gitMarked("    - say: Ours\n", "    - say: Theirs\n") +
	"    - say: Last\n"

func reword(sequence string, step int, text string) edit.Op {
	return func(p *content.Project) (edit.Change, error) {
		return edit.Update(p.Sequence(sequence).Steps[step], edit.Field{Name: "say", Value: edit.Text(text)})(p)
	}
}

func TestTypingGoesOnAroundGitsMarkers(t *testing.T) {
	f := newFolder(t, "a.yaml", poem+"  attic:\n    - say: Old\n    - say: Ours\n    - say: Last\n")
	p := f.openByHand(".")
	f.edit(p, reword("start", 0, "Uno"))
	f.write("a.yaml", afterGitMerge)
	must(t, p.Save())
	s := f.edit(p, reword("attic", 2, "The end"))
	must(t, p.Save())
	typed := strings.NewReplacer("One", "Uno", "Last", "The end").Replace(afterGitMerge)
	f.holds("a.yaml", typed)
	if len(s.Conflicts) != 1 || s.Conflicts[0].Cause != GitMarkers || s.SaveFailed() || s.Content.Playable() {
		t.Errorf("%+v", s)
	}

	f.settle(p, merge.Both)
	f.holds("a.yaml",
		poemWith("One", "Uno")+"  attic:\n    - say: Merged\n    - say: Ours\n    - say: Theirs\n    - say: The end\n")
	if s := f.succeeds(p.Undo()); textOfA(s) != typed || len(s.Conflicts) != 1 {
		t.Errorf("undo gave %q", textOfA(s))
	}
}

func TestNoEditDisturbsGitsMarkers(t *testing.T) {
	f := newFolder(t, "a.yaml", afterGitMerge)
	p := f.openByHand(".")
	for name, op := range map[string]edit.Op{
		"deleting the sequence": edit.DeleteSequences("attic"),
		"renaming a name":       edit.Rename(content.Name{Kind: content.SequenceName, Text: "attic"}, "loft", true),
		"renaming the file":     edit.RenameFile("a.yaml", "b.yaml"),
		"deleting the file":     edit.DeleteFile("a.yaml"),
	} {
		_, _, err := p.Edit(op, "")
		if _, is := errors.AsType[edit.InConflict](err); !is || p.Current().Unsaved {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestMarkersInTheLayoutAreReportedAndNeverWrittenBack(t *testing.T) {
	const a, b = "\"flow\" \"a\" 1 2\n", "\"flow\" \"b\" 3 4\n"
	f := newFolder(t, "a.yaml", poem, "plotloom.layout", gitMarked(a, b))
	if _, problems := LoadPins(f.dir); len(problems) != 1 || problems[0].File != "plotloom.layout" ||
		problems[0].Line != 1 {
		t.Errorf("the problems are %v", problems)
	}
	p := f.openByHand(".")
	if _, _, err := p.Edit(p.Current().SetPins("Place", []byte(a)), ""); err == nil || len(p.Current().Conflicts) != 1 {
		t.Errorf("placing a card gave %v, with the conflicts %v", err, p.Current().Conflicts)
	}
	f.settle(p, merge.Both)
	f.holds("a.yaml", poem, "plotloom.layout", a+b)
}

func TestADamagedVersionIsNamedAsSuch(t *testing.T) {
	f := newFolder(t, "a.yaml", poem)
	p := f.openByHand(".")
	f.edit(p, swap("One", "Uno"))
	must(t, os.WriteFile(f.path("a.yaml"), []byte(poemWith("Two", "Zwei", "Four", `"Vier`)), 0o666))
	if s, _ := reloadAt(p, 0); len(s.Conflicts) != 1 || s.Conflicts[0].Cause != Damaged {
		t.Fatalf("%+v", s.Conflicts)
	}
	f.settle(p, merge.Second, merge.First)
	f.holds("a.yaml", poemWith("One", "Uno", "Two", "Zwei"))
}
