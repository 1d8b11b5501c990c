package timeline_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/timeline"
)

const market = `
	variables: {gold: 50, fish: 0, throw: 0}
	trees: {t: {nodes: {oar: {cost: {gold: 5}}}}}
	sequences:
	  market:
	    - say: You have {gold}.
	    - choose:
	        - {text: Wait., goto: market}
	        - {text: Work., then: [set: gold += 1]}
	        - {text: Fish., then: [set: fish += 1]}
	        - {text: Drink., goto: inn}
	        - {text: Gamble., goto: dice}
	        - {text: Sail., requires: gold >= 40, goto: END}
	        - {text: Share., then: [set: gold = gold % (fish - 3)]}
	    - goto: market
	  inn:
	    - set: gold -= 5
	    - grant: merry
	    - goto: market
	  dice:
	    - {ask: dice, with: {sides: 6}, into: throw}
	    - set: gold += throw
	    - goto: market`

// dearInn is an edit of the market that leaves too little to sail after one drink.
var dearInn = []string{"gold -= 5", "gold -= 15"}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// edited compiles content, after replacing each old text with the new one that follows it.
func edited(text string, oldAndNew ...string) *story.Program {
	return must(story.Compile(contenttest.Load(strings.NewReplacer(oldAndNew...).Replace(text))))
}

func pick(text string) session.Event { return session.Event{Type: session.Choice, Text: text} }

func answer(n int64) session.Event {
	return session.Event{Type: session.External, Value: expr.IntValue(n)}
}

// sketch writes a journal by hand. A word is an option's text, and a digit an answer.
func sketch(words string) *session.Journal {
	j := &session.Journal{
		Version: session.JournalVersion, Seed: 7, Note: "A note.",
		Events: []session.Event{{Type: session.Start, Sequence: "market"}},
	}
	for word := range strings.FieldsSeq(words) {
		if len(word) == 1 {
			j.Events = append(j.Events, answer(int64(word[0]-'0')))
		} else {
			j.Events = append(j.Events, pick(word+"."))
		}
	}
	return j
}

// recorded gives a sketch as a session writes it on the market.
func recorded(words string) *session.Journal {
	return run(edited(market), sketch(words)).Session().Journal()
}

func run(program *story.Program, j *session.Journal) *timeline.Timeline {
	return must(timeline.Run(context.Background(), program, j, timeline.Options{}))
}

func runLive(program *story.Program, j *session.Journal) *timeline.Timeline {
	return must(timeline.Run(context.Background(), program, j, timeline.Options{Live: true}))
}

// wordsOf is the reverse of sketch.
func wordsOf(j *session.Journal) string {
	var words []string
	for _, e := range j.Events[1:] {
		if e.Type == session.Choice {
			words = append(words, strings.TrimSuffix(e.Text, "."))
		} else {
			words = append(words, e.Value.String())
		}
	}
	return strings.Join(words, " ")
}

func variable(name string) content.Name { return content.Name{Kind: content.VariableName, Text: name} }

// randomInput tries one input of any type at a pause.
func randomInput(s *session.Session, r *rand.Rand, earlier *story.Save) {
	sequence, number := fmt.Sprint("s", r.IntN(4)), r.Int64N(8)
	e := session.Event{Type: session.Start, Sequence: sequence}
	if pause, _ := s.Story().Current(); pause.Kind == story.Choices {
		e = session.Event{Type: session.Choice, Index: new(r.IntN(len(pause.Options)))}
	} else if pause.Kind == story.Ask {
		e = answer(number)
	}
	events := []session.Event{
		e, e, e, e, e, e, e, e, {Type: session.Set, Name: "n", Value: expr.IntValue(number)},
		{Type: session.Grant, Key: "night"}, {Type: session.Revoke, Key: "night"}, {Type: session.Take, Node: "oar"},
		{Type: session.Roll, Result: &number}, {Type: session.Goto, Sequence: sequence},
		{Type: session.Call, Sequence: sequence},
		{Type: session.Load, State: earlier},
	}
	_, _ = s.Apply(events[r.IntN(len(events))]) // one that is refused is not recorded
}

// eachRandomPlay gives journals of random projects. Some end in mid-turn, and some on an abort.
func eachRandomPlay(t *testing.T, plays uint64, events int, property func(
	*testing.T, *story.Program, *session.Journal,
)) {
	const mostSteps = 5000 // keeps a project that runs away quick
	for seed := range plays {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			program := edited(contenttest.Random(r))
			s, steps := session.New(program, story.Seed(r.Uint64())), 0
			s.Story().Observer.Ran = func(*content.Step) { steps++ }
			earlier := s.Story().Save()
			for len(s.Events()) < events && steps < mostSteps {
				if _, more := s.Continue(); !more {
					randomInput(s, r, earlier)
				}
				if r.IntN(20) == 0 {
					earlier = s.Story().Save()
				}
			}
			for range r.IntN(4) {
				s.Continue()
			}
			property(t, program, s.Journal())
		})
	}
}

func asJSON[T any](value T) string { return string(must(json.Marshal(value))) }

// history spells out all that a timeline shows.
func history(t *timeline.Timeline) (lines []string) {
	for _, e := range t.Entries(t.Len()) {
		lines = append(lines, fmt.Sprintf("%d %d %p %s %q %v %p", e.Event, e.Kind, e.Step, e.Type, e.Text,
			e.Write, e.Sequence))
	}
	return append(lines, fmt.Sprint(t.Len(), t.Outcome, t.AtEvent, t.Mismatch), string(t.Session().Journal().Bytes()))
}

func expectSame[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("(-want +got)\n%s", cmp.Diff(want, got, cmp.Exporter(func(reflect.Type) bool { return true })))
	}
}
