package edit

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// load reads files that each start with a line “== name”. The first needs none, and is story.yaml.
func load(text string) *content.Project {
	texts := unpack(text)
	var files []*source.File
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		files = append(files, parse.File(name, []byte(texts[name])))
	}
	return loader.Link(files)
}

func unpack(text string) map[string]string {
	texts, name := map[string]string{}, "story.yaml"
	for line := range strings.Lines(strings.TrimPrefix(text, "\n")) {
		if next, is := strings.CutPrefix(line, "== "); is {
			name = strings.TrimSpace(next)
			texts[name] = ""
		} else {
			texts[name] += line
		}
	}
	return texts
}

func textsOf(p *content.Project) map[string]string {
	texts := map[string]string{}
	for _, file := range p.Files {
		texts[file.Name] = file.Text
	}
	return texts
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// apply runs an op, and checks that its splices lead to the new text and their inverses back.
func apply(t failer, p *content.Project, op Op) (*content.Project, Change) {
	t.Helper()
	change, err := op(p)
	if err != nil {
		t.Fatalf("refused: %v\n%s", err, textsOf(p))
	}
	for _, file := range change.Files {
		before, after := textOf(file.Before), textOf(file.After)
		if !sortDisjoint(slices.Clone(file.Splices), 0, len(before)) || applySplices(before, file.Splices) != after {
			t.Fatalf("the splices %+v do not lead from %q to %q", file.Splices, before, after)
		}
		var inverse []Splice
		shift := 0
		for _, s := range file.Splices {
			inverse = append(inverse, Splice{s.Start + shift, s.Start + shift + len(s.Text), before[s.Start:s.End]})
			shift += s.growth()
		}
		if back := applySplices(after, inverse); back != before {
			t.Fatalf("the inverse gives %q, want %q", back, before)
		}
	}
	return loader.Link(change.Applied(p.Files)), change
}

// step finds the first step with an argument or a verb.
func step(p *content.Project, name string) *content.Step {
	for _, sequence := range p.Sequences {
		for s := range sequence.Walk() {
			if s.Argument() == name || s.Verb.String() == name {
				return s
			}
		}
	}
	return nil
}

func say(text string) Value { return Map(Field{"say", Text(text)}) }

func option(text string) Value { return Map(Field{"text", Text(text)}) }

func name(kind content.NameKind, text string) content.Name {
	return content.Name{Kind: kind, Text: text}
}

// golden is an edit, shown as a diff: a line that starts with “<” is there only before, and one with “>” only after.
type golden struct {
	name string
	op   func(p *content.Project) Op
	diff string
}

func just(op Op) func(*content.Project) Op { return func(*content.Project) Op { return op } }

func (g golden) side(mark, other string) (text string) {
	for line := range strings.Lines(g.diff) {
		if !strings.HasPrefix(line, other) {
			text += strings.TrimPrefix(line, mark)
		}
	}
	return text
}

// runGoldens tries each with Unix and Windows line ends, and with no last one.
func runGoldens(t *testing.T, goldens []golden) {
	t.Helper()
	for _, g := range goldens {
		t.Run(g.name, func(t *testing.T) {
			before, after := g.side("<", ">"), g.side(">", "<")
			for _, respell := range []func(string) string{
				strings.Clone,
				func(text string) string { return strings.ReplaceAll(text[1:], "\n", "\r\n") },
				func(text string) string { return strings.TrimSuffix(text, "\n") },
			} {
				p := load(respell(before))
				got, _ := apply(t, p, g.op(p))
				if diff := cmp.Diff(unpack(respell(after)), textsOf(got)); diff != "" {
					t.Fatalf("(-want +got)\n%s", diff)
				}
				if len(p.Files) != 1 || len(got.Files) != 1 {
					return
				}
			}
		})
	}
}

func wantRefusal(t *testing.T, p *content.Project, op Op, words string) {
	t.Helper()
	if change, err := op(p); err == nil || !strings.Contains(err.Error(), words) || change.Files != nil {
		t.Errorf("got %d files and %v, want a refusal with %q", len(change.Files), err, words)
	}
}
