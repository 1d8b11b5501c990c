package loader_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// inFiles gives a random project with each sequence in a file of its own.
func inFiles(r *rand.Rand, write func(*rand.Rand) string) []*source.File {
	header, sequences, _ := strings.Cut(write(r), "sequences:\n")
	header = strings.Replace(header, "start: s0", []string{"start: s0", "title: None"}[r.IntN(2)], 1)
	files := []*source.File{parse.File("a.yaml", []byte(header))}
	for i, line := range slices.Collect(strings.Lines(sequences)) {
		files = append(files, parse.File(fmt.Sprintf("s%d.yaml", i), []byte("sequences:\n"+line)))
	}
	return append(files, parse.File("z.yaml", []byte("sequences:\n  start: [{grant: lamp}, {call: s0}]\n")))
}

// edited gives a file with a step added at the start of one of its lists, or another file's steps, or a new comment.
func edited(r *rand.Rand, file, other *source.File) *source.File {
	steps := []string{
		"say: New.", "say: New.", "say: New.", "{say: New., id: new}", "{say: New., once: true}", "call: s3",
		"call: lost", "grant: lamp", "grant: fresh", "{say: Lit., when: lamp}", "{say: Hm., when: never}", "goto: END",
		"vary: []", "say: [",
	}
	text := file.Text
	switch at := r.IntN(len(text)); r.IntN(8) {
	case 0:
		text = other.Text
	case 1:
		text = "# moves every place\n" + text
	default:
		if i := strings.Index(text[at:], ": [{"); i >= 0 {
			text = text[:at+i+3] + steps[r.IntN(len(steps))] + ", " + text[at+i+3:]
		}
	}
	return parse.File(file.Name, []byte(text))
}

// describeAll spells all that a project knows about its sequences. A place includes its file's identity.
func describeAll(p *content.Project) string {
	var text strings.Builder
	add := func(values ...any) { fmt.Fprintln(&text, values...) }
	where := func(at content.Place) string { return fmt.Sprintf("%p:%d-%d", at.File, at.Start, at.End) }
	add(p.Hash(), len(p.ByName.Steps), len(p.Marks), len(p.Varies))
	if p.Start != nil {
		add(p.Start.Name, where(p.Start.Place))
	}
	for _, sequence := range p.Sequences {
		add(sequence.Name, sequence.Index, sequence.Words, where(sequence.Place), p.Sequence(sequence.Name) == sequence)
		for _, link := range sequence.Links {
			add(link.Name, p.Destination(link) == p.Sequence(link.Name))
		}
		for s := range sequence.Walk() {
			add(where(s.Place()), s.Broken, s.IsHub, s.Mark, s.Counter, p.Step(s.ID) == s, slices.Index(p.Marks, s),
				slices.Index(p.Varies, s))
		}
	}
	for _, key := range p.Keys {
		add(key.Name, key.GrantedBy, where(p.KeyPlace(key)))
	}
	for _, variable := range slices.Concat(p.Variables, p.Params) {
		add(variable.Name, variable.Holds, variable.Index, where(variable.Place))
	}
	for _, problem := range p.Problems {
		add(problem, where(problem.Place))
	}
	return text.String()
}

func TestRelinkingGivesWhatLinkingDoes(t *testing.T) {
	t.Run("plain", func(t *testing.T) { testRelinking(t, contenttest.Random, 300, 100) })
	t.Run("with calls", func(t *testing.T) {
		// Whatever passes a sequence is linked whole, so the second param is left out.
		withoutNext := strings.NewReplacer(", next: {type: sequence, start: s3}", "", ", next: s2", "",
			`{next: "{back}"}`, "{p: 1}", "$next", "$back", "next = back", "p = 2")
		write := func(r *rand.Rand) string { return withoutNext.Replace(contenttest.RandomWithCalls(r)) }
		testRelinking(t, write, 60, 10)
		testRelinking(t, contenttest.RandomWithCalls, 20, 0)
	})
}

func testRelinking(t *testing.T, write func(*rand.Rand) string, seeds uint64, leastShared int) {
	shared := 0
	for seed := range seeds {
		r := rand.New(rand.NewPCG(seed, 1))
		files := inFiles(r, write)
		project := loader.Link(files)
		for range 6 {
			before, older := describeAll(project), project
			files = slices.Clone(files)
			i := 1 + r.IntN(len(files)-1)
			files[i] = edited(r, files[i], inFiles(r, write)[i])
			project = loader.Relink(older, files)
			if got, want := describeAll(project), describeAll(loader.Link(files)); got != want {
				t.Fatalf("seed %d, after an edit to\n%s\ngot:\n%s\nwant:\n%s", seed, files[i].Text, got, want)
			}
			if describeAll(older) != before {
				t.Fatalf("seed %d: the older project has changed", seed)
			}
			if project.Variables[0] == older.Variables[0] {
				shared++
			}
		}
	}
	if shared < leastShared {
		t.Errorf("only %d edits shared the older project", shared)
	}
}
