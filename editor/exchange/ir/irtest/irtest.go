// Package irtest imports sources from memory and plays the result, for the tests of readers.
package irtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/source"
)

// Reader is an importer.
type Reader func([]ir.Source, *content.Project) *ir.Project

// Result is an import. Its Project is nil if it was refused.
type Result struct {
	Project  *content.Project
	Written  []*source.File
	Problems []content.Problem
}

// Import reads the texts, as files called a, b and so on, into a new project.
func (read Reader) Import(texts ...string) Result { return read.Into(loader.Link(nil), texts...) }

// Into is like Import, but adds to a project.
func (read Reader) Into(target *content.Project, texts ...string) (r Result) {
	sources, names := make([]ir.Source, len(texts)), make([]string, len(texts))
	for i, text := range texts {
		sources[i] = ir.Source{Path: string(rune('a' + i)), Data: []byte(text)}
		names[i] = fmt.Sprintf("imported_%d.yaml", len(target.Files)+i)
	}
	made := read(sources, target)
	if !made.Refused {
		r.Project, r.Written = made.AddTo(target, names)
	}
	r.Problems = made.Sorted()
	return r
}

// YAML gives the text of all the files that were written.
func (r Result) YAML() (text string) {
	for _, file := range r.Written {
		text += file.Text
	}
	return text
}

// Lines gives the source lines of the problems that have a code.
func (r Result) Lines(code content.Code) (lines []int) {
	for _, p := range r.Problems {
		if p.Code == code {
			lines = append(lines, p.Line)
		}
	}
	return slices.Compact(lines)
}

// Check fails unless every problem has a line, and the import was either refused for a fault of the source's,
// or can be played.
func (r Result) Check(t testing.TB) {
	t.Helper()
	for _, p := range r.Problems {
		if p.Line < 1 || strings.HasPrefix(p.Message, "This would add an error") &&
			p.Code != content.Limit && p.Code != content.DuplicateName {
			t.Fatal(p)
		}
	}
	if r.Project == nil && len(r.Problems) == 0 || r.Project != nil && !r.Project.Playable() {
		t.Fatalf("neither refused nor playable: %v\n%s", r.Problems, r.YAML())
	}
}

// Play gives the outputs from the start, with “|” between them. An input is the number of an option
// from 1, an answer such as "=2", or the name of a sequence to start once the chain has ended.
func (r Result) Play(t testing.TB, inputs ...string) string {
	t.Helper()
	r.Check(t)
	if r.Project == nil {
		t.Fatalf("refused: %v", r.Problems)
	}
	program, err := story.Compile(r.Project)
	if err != nil {
		t.Fatal(err)
	}
	play := story.New(program, 1)
	var shown []string
	for _, input := range append([]string{r.Project.Start.Name}, inputs...) {
		switch pending, _ := play.Current(); play.Status() {
		case story.Choosing:
			err = play.Choose(int(input[0] - '1'))
		case story.Asking:
			answer, _ := expr.ParseValue(pending.Step.Into.Start.Type(), input[1:])
			err = play.Answer(answer)
		default:
			err = play.Start(input)
		}
		if err != nil {
			t.Fatalf("%s after %q: %v\n%s", input, shown, err, r.YAML())
		}
		for output := range play.Outputs() {
			if output.Kind != story.End {
				shown = append(shown, describe(output))
			}
		}
	}
	return strings.Join(shown, "|")
}

func describe(o story.Output) string {
	switch {
	case o.Abort != nil:
		return "!" + string(o.Abort.Reason)
	case o.Options != nil:
		texts := make([]string, len(o.Options))
		for i, option := range o.Options {
			texts[i] = option.Text
		}
		return "[" + strings.Join(texts, ", ") + "]"
	case o.Args != nil && o.Args.Get("args") != nil:
		return o.Text + string(o.Args.Get("args").JSON())
	case o.Args != nil:
		return o.Text + "[]"
	case o.Speaker() != nil:
		return o.SpeakerName() + "> " + o.Text
	}
	return o.Text
}

// Benchmark times imports of a source that is made of numbered parts, at two sizes.
func (read Reader) Benchmark(b *testing.B, head string, part func(n int) string) {
	for _, lines := range []int{7_500, 30_000} {
		var text strings.Builder
		text.WriteString(head)
		for n := range lines / strings.Count(part(0), "\n") {
			text.WriteString(part(n))
		}
		b.Run(fmt.Sprint(lines, "_lines"), func(b *testing.B) {
			for b.Loop() {
				if r := read.Import(text.String()); r.Project == nil {
					b.Fatal(r.Problems)
				}
			}
		})
	}
}

// CheckRandomSources checks imports of sources that are made at random by a grammar.
// In a rule, §x stands for any rule of the letter x.
func (read Reader) CheckRandomSources(t *testing.T, grammar map[byte][]string, start string) {
	const rounds, deepest = 300, 5
	dice := rand.New(rand.NewPCG(1, 2))
	var expand func(text string, depth int) string
	expand = func(text string, depth int) string {
		before, after, found := strings.Cut(text, "§")
		if !found {
			return text
		}
		rules := grammar[after[0]]
		if depth > deepest {
			rules = rules[:1]
		}
		return before + expand(rules[dice.IntN(len(rules))], depth+1) + expand(after[1:], depth)
	}
	for range rounds {
		text := expand(start, 0)
		t.Run("", func(t *testing.T) {
			t.Log(text)
			read.Import(text).Check(t)
		})
	}
}
