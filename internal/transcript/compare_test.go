package transcript_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/transcript"
)

// spokenLines has a line for each word, and an end for each full stop.
func spokenLines(words ...string) []session.Output {
	outputs := make([]session.Output, len(words))
	for i, word := range words {
		outputs[i] = (session.Output{Type: story.Line, Text: &word})
		if word == "." {
			outputs[i] = session.Output{Type: story.End}
		}
	}
	return outputs
}

func randomWords(random *rand.Rand, n, kinds int) []string {
	words := make([]string, n)
	for i := range words {
		words[i] = fmt.Sprint(random.IntN(kinds))
	}
	return words
}

func ExampleCompare() {
	fmt.Println(transcript.Compare(spokenLines("Hello.", "Tea?", "Bye."),
		spokenLines("Hello.", "Coffee?", "Cake?", "Bye.")))
	// Output: [{changed 1 1} {new 2 2}]
}

func TestKindsOfTranscriptChange(t *testing.T) {
	for _, c := range [][3]string{
		{"a b", "a b", "[]"}, {"", "a", "[{new 0 0}]"}, {"a b c", "a c", "[{missing 1 1}]"},
		{"a b c", "a x c", "[{changed 1 1}]"}, {"a b c", "b c a", "[{missing 0 0} {new 3 2}]"},
		{"a", ". x", "[{new 0 0} {changed 0 1}]"},
	} {
		if got := fmt.Sprint(transcript.Compare(spokenLines(strings.Fields(c[0])...),
			spokenLines(strings.Fields(c[1])...))); got != c[2] {
			t.Errorf("%q to %q gives %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestWhatCountsAsAChangedOutput(t *testing.T) {
	type outputs = [2]session.Output
	menu := []session.Option{{Text: "a"}}
	for name, c := range map[string]struct {
		outputs
		changes int
	}{
		"an id":            {outputs{{ID: "a"}, {ID: "b", Tags: []string{}}}, 0},
		"an option's id":   {outputs{{Options: menu}, {Options: []session.Option{{Text: "a", ID: "b"}}}}, 0},
		"an abort's place": {outputs{{Message: "a.yaml:1"}, {Message: "a.yaml:2"}}, 0},
		"spelling of args": {
			outputs{{Args: []byte(`{"a":1.50,"b":"\u003c"}`)}, {Args: []byte(`{"b": "<", "a": 1.5}`)}}, 0,
		},
		"spelling of é": {outputs{{Text: new("e\u0301")}, {Text: new("é")}}, 0},
		"a large int": {
			outputs{{Args: []byte(`{"a":9007199254740992}`)}, {Args: []byte(`{"a":9007199254740993}`)}}, 1,
		},
		"a speaker":         {outputs{{Who: "a"}, {Who: "b"}}, 1},
		"a tag":             {outputs{{Tags: []string{"ab"}}, {Tags: []string{"a", "b"}}}, 1},
		"an option's lock":  {outputs{{Options: menu}, {Locked: menu}}, 1},
		"an abort's reason": {outputs{{Reason: story.StepLimit}, {Reason: story.CallDepth}}, 1},
	} {
		if got := transcript.Compare(c.outputs[:1], c.outputs[1:]); len(got) != c.changes {
			t.Errorf("%s gives %v", name, got)
		}
	}
}

func TestTranscriptChangesLeadFromOneSideToTheOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		kinds := 1 + random.IntN(60)
		before, after := randomWords(random, random.IntN(400), kinds), randomWords(random, random.IntN(400), kinds+2)
		var patched []string
		next := 0
		for _, change := range transcript.Compare(spokenLines(before...), spokenLines(after...)) {
			patched = append(patched, before[next:change.Approved]...)
			next = change.Approved
			if change.Kind != transcript.Missing {
				patched = append(patched, after[change.Now])
			}
			if change.Kind != transcript.New {
				next++
			}
		}
		patched = append(patched, before[next:]...)
		if !slices.Equal(patched, after) {
			t.Fatalf("the changes lead from %v to %v, not to %v", before, patched, after)
		}
	}
}

func TestManyScatteredRepeatsAreEachOneChange(t *testing.T) {
	before := randomWords(rand.New(rand.NewPCG(3, 4)), 20_000, 500)
	var after []string
	for i, word := range before {
		after = append(after, word)
		if i%20 == 0 {
			after = append(after, "7")
		}
	}
	if got := len(transcript.Compare(spokenLines(before...), spokenLines(after...))); got != 1000 {
		t.Errorf("1000 added lines give %d changes", got)
	}
}

func BenchmarkCompareTranscripts(b *testing.B) {
	random := rand.New(rand.NewPCG(5, 6))
	words := randomWords(random, 300_000, 3000)
	approved := spokenLines(words...)
	for name, now := range map[string][]string{
		"equal": words, "one more": append([]string{"x"}, words...),
		"other words": randomWords(random, len(words), 1<<40), "shuffled": randomWords(random, len(words), 3000),
	} {
		b.Run(name, func(b *testing.B) {
			outputs := spokenLines(now...)
			for b.Loop() {
				transcript.Compare(approved, outputs)
			}
		})
	}
}
