package translate

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/store"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
)

const (
	french = "locales/fr.csv"
	header = "id,speaker,source,translation,status,note\n"
	story  = `characters: {elder: {name: The Elder}}
variables: {gold: 1}
sequences:
  start:
    - {elder: 'You have {gold}.', id: a, note: Slowly.}
    - choose: [{text: '=1+1', id: b}]
trees: {t: {nodes: {sails: {title: Sails}}}}
`
	names = "character:elder,,The Elder,,missing,\nnode:sails,,Sails,,missing,\n"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(story, table string) *content.Project {
	return must(loader.Load(fstest.MapFS{"story.yaml": {Data: []byte(story)}, french: {Data: []byte(table)}}))
}

func after(p *content.Project, op edit.Op) *content.Project {
	return loader.Link(must(op(p)).Applied(p.Sources()))
}

// update also checks that a second update finds nothing to do.
func update(t *testing.T, p *content.Project) *content.Project {
	t.Helper()
	p = after(p, Update("fr"))
	for _, file := range must(Update("fr")(p)).Files {
		t.Errorf("a second update changes %s: %s", file.Name, cmp.Diff(file.Before.Text, file.After.Text))
	}
	return p
}

func TestAnUpdateKeepsATranslatorsWork(t *testing.T) {
	const a, b = "a,elder,You have {gold}.,", "b,,'=1+1,"
	for name, c := range map[string]struct{ before, want string }{
		"a new table": {"", header + a + ",missing,Slowly.\n" + b + ",missing,\n" + names},
		"sorted, with a status and notes of their own": {
			header + b + "- Deux,reviewed,Really?\n" + a + "Tu as {gold}.,missing,Lent ?\n",
			header + a + "Tu as {gold}.,translated,Slowly. (earlier: Lent ?)\n" + b +
				"'- Deux,reviewed,Really?\n" + names,
		},
		"changed and removed lines": {
			header +
				"z,,Gone.,Parti.,stale,\ny,,Never done.,,missing,\na,,You hold.,Tu tiens.,reviewed,\n,,,A remark,,\n",
			header + a + "Tu tiens.,stale,Slowly.\n" + b + ",missing,\n" + names +
				",,,A remark,,\nz,,Gone.,Parti.,unused,(was stale)\n",
		},
		"lines that came back": {
			header + a + "Un,unused,(was stale)\n" + b + "Deux,unused,\n",
			header + a + "Un,stale,Slowly.\n" + b + "Deux,translated,\n" + names,
		},
		"two rows for one line": {
			header + b + ",,\n" + b + "Deux,,\n" + b + "2,,\n",
			header + a + ",missing,Slowly.\n" + b + "Deux,translated,\n" + names + b + "2,,\n",
		},
		"another layout": {
			"Act 1;;\r\nTranslation;Actor;ID\r\nDeux;-5;b;no heading\r\n;Ada;z\r\n",
			"Act 1;;\r\nTranslation;Actor;ID;;speaker;source;status;note\r\n" +
				";;a;;elder;You have {gold}.;missing;Slowly.\r\nDeux;-5;b;no heading;;'=1+1;translated;\r\n" +
				";;character:elder;;;The Elder;missing;\r\n;;node:sails;;;Sails;missing;\r\n;Ada;z;;;;unused;\r\n",
		},
	} {
		if diff := cmp.Diff(c.want, update(t, load(story, c.before)).File(french).Text); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestAnyTextIsWrittenSoThatItIsNotStale(t *testing.T) {
	for _, text := range []string{
		" padded ", "two\r\nlines\n", "'=quoted", " @home", "\tx", `"Hi," she said`, "cafe\u0301", "", "id", "'",
		"\n-x", "a\rb",
	} {
		p := load(fmt.Sprintf("sequences: {start: [{say: %q, id: a, note: %[1]q}]}", text), "")
		table := strings.Replace(update(t, p).File(french).Text, ",,missing,", ",x,missing,", 1)
		if got := update(t, load(p.Files[0].Text, table)).Locale("fr").
			Counts(); got != (content.Counts{Translated: 1}) {
			t.Errorf("%q: %+v in %q", text, got, table)
		}
	}
}

func TestEveryLineGetsAnIDAndNothingElseChanges(t *testing.T) {
	stories := []string{
		"sequences:\n  start: &all\n    - &hi {say: Hi}\n    - *hi\n    - <<: *hi\n      once: true\n  again: *all\n",
		"sequences:\r\n  start:\r\n  - say: |\r\n      Block\r\n  - if: true\r\n    then: [say: A]\r\n    else:\r\n" +
			"    - vary: [{say: B}]\r\n  - say: |\r\n      Last",
	}
	for seed := range uint64(30) {
		stories = append(stories, contenttest.Random(rand.New(rand.NewPCG(seed, 0))))
	}
	for _, text := range stories {
		before := load(text, "")
		p := update(t, before)
		sources := func(p *content.Project) (texts []string) {
			for phrase := range p.Phrases() {
				texts = append(texts, phrase.Source)
			}
			return texts
		}
		if !p.Playable() || !cmp.Equal(sources(before), sources(p)) {
			t.Errorf("%s\nbecame\n%s\n%v", text, p.Files[0].Text, p.Problems)
		}
		for phrase := range p.Phrases() {
			if phrase.ID == "" {
				t.Errorf("“%s” has no id in\n%s", phrase.Source, p.Files[0].Text)
			}
		}
	}
}

func TestAnErrorBlocksAnUpdate(t *testing.T) {
	for _, p := range []*content.Project{
		load("sequences: {start: [{sya: Hi}]}", ""), load(story, header+"a,,,Caf\xe9"),
	} {
		if _, err := Update("fr")(p); !errors.As(err, new(*Blocked)) {
			t.Errorf("got %v", err)
		}
	}
}

func TestARenameReachesTheTables(t *testing.T) {
	const table = "id;speaker;source;translation\r\n" +
		"a;elder;You have {gold}.; \"gold; {gold} {select(sails or taken('sails'), 1, visits('start'))}\" \r\n" +
		"character:elder;;The Elder;elder\r\nnode:sails;;Sails;Voiles\r\n"
	p := load(story, table)
	for kind, old := range map[content.NameKind]string{
		content.VariableName: "gold", content.NodeName: "sails", content.CharacterName: "elder",
		content.SequenceName: "start",
	} {
		p = after(p, edit.Rename(content.Name{Kind: kind, Text: old}, old+"2", false))
	}
	const want = "id;speaker;source;translation\r\n" +
		"a;elder2;You have {gold2}.;\" gold; {gold2} {select(sails2 or taken('sails2'), 1, visits('start2'))} \"\r\n" +
		"character:elder2;;The Elder;elder\r\nnode:sails2;;Sails;Voiles\r\n"
	if diff := cmp.Diff(want, p.File(french).Text); diff != "" || p.AllProblems() != nil ||
		p.Locale("fr").Counts().Translated != 3 {
		t.Error(diff, p.AllProblems())
	}
}

func TestAnOpenProjectUndoesAnUpdateAndFollowsItsTable(t *testing.T) {
	const text = "sequences: {start: [{say: Hi}]}\n"
	t.Setenv(store.Variable, t.TempDir())
	for _, opened := range []string{"", "story.yaml"} {
		dir := t.TempDir()
		check := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		check(os.WriteFile(filepath.Join(dir, "story.yaml"), []byte(text), 0o666))
		project, states := must(editor.Open(filepath.Join(dir, opened))), make(chan editor.State, 100)
		check(project.Watch(func(s editor.State) { states <- s }))
		_, _, err := project.Edit(Update("fr"), "")
		check(err)
		if undone, _, _ := project.Undo(); undone.Content.Locales != nil || undone.Content.Files[0].Text != text {
			t.Errorf("an undo leaves %s", undone.Content.Files[0].Text)
		}
		_, _, err = project.Redo()
		check(errors.Join(err, project.Save()))
		table := string(must(os.ReadFile(filepath.Join(dir, french))))
		check(os.WriteFile(filepath.Join(dir, french), []byte(strings.Replace(table, "Hi,", "Hi,Salut", 1)), 0o666))
		for translated, limit := 0, time.After(time.Minute); translated == 0; {
			select {
			case state := <-states:
				translated = state.Content.Locale("fr").Counts().Translated
			case <-limit:
				t.Fatal("the watcher missed the table")
			}
		}
		parsed := project.Current().Content.File(french)
		if state, _, _ := project.Edit(edit.CreateSequence("more", "", ""), ""); state.Content.File(french) != parsed {
			t.Error("an edit parsed the table again")
		}
		check(project.Close())
	}
}

func FuzzUpdate(f *testing.F) {
	f.Add(header + "a,elder,You have {gold}.,Tu as {gold}.,stale,Lent ?\nb,,'=1+1,- Deux,reviewed,\n" +
		"z,,Gone.,Parti.,unused,(was stale)\n" + names)
	f.Add("Act 1;;\r\nTranslation;Actor;ID\r\n\"Un\r\ndeux\";-5;b;no heading\r\n;Ada;z\r\n")
	f.Fuzz(func(t *testing.T, table string) {
		before := load(story, table)
		if len(before.File(french).Faults) > 0 {
			return
		}
		updated := update(t, before)
		for phrase := range before.Phrases() {
			if was, is := before.Locale("fr").Of(phrase), updated.Locale("fr").Of(phrase); was.Text != is.Text ||
				was.Status != is.Status {
				t.Errorf("%s: %q, %s, became %q, %s", phrase.ID, was.Text, was.Status, is.Text, is.Status)
			}
		}
	})
}

func BenchmarkUpdate(b *testing.B) {
	for _, lines := range []int{3_000, 30_000} {
		fresh := must(loader.Load(contenttest.Large(lines)))
		table := strings.ReplaceAll(after(fresh, Update("fr")).File(french).Text, ",,missing,", ",Il y a {v0} mots.,,")
		b.Run(fmt.Sprint("first/", lines), func(b *testing.B) {
			for b.Loop() {
				must(Update("fr")(fresh))
			}
		})
		b.Run(fmt.Sprint("read/", lines), func(b *testing.B) {
			for b.Loop() {
				load("", table)
			}
		})
	}
}
