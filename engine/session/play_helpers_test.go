package session_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/engine"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
)

const crossing = `
	variables: {gold: 50, roll: 0}
	trees: {t: {nodes: {oar: {cost: {gold: 99}}}}}
	sequences:
	  dock:
	    - say: Forty, and you have {gold}.
	    - choose:
	        - {text: Haggle., goto: haggle}
	        - {text: Pay., when: gold >= 40, goto: cross}
	        - {text: Leave., goto: END}
	  haggle:
	    - {ask: dice, with: {sides: 6}, into: roll}
	    - set: gold += roll
	    - goto: dock
	  cross:
	    - set: gold -= 40
	    - say: The boat leaves.
	    - say: You land with {gold}.`

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// edited compiles content, after replacing each old text with the new one that follows it.
func edited(text string, oldAndNew ...string) *story.Program {
	text = strings.NewReplacer(oldAndNew...).Replace(text)
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\n"), "\t", "") // the tabs only suit the Go around it
	game, err := engine.Open(fstest.MapFS{"story.yaml": {Data: []byte(text)}})
	check(err)
	return game.Program
}

// lines continues to the next pause, and gives what was said.
func lines(s *session.Session) string {
	var said []string
	for output := range s.Outputs() {
		if output.Kind == story.Line {
			said = append(said, output.Text)
		}
	}
	return strings.Join(said, " ")
}

// haggled plays the events 0 start, 1 Haggle and 2 dice, and stands at the menu again.
func haggled(program *story.Program) *session.Session {
	s := session.New(program, 7)
	check(s.Start(""))
	lines(s)
	check(s.Choose(0))
	lines(s)
	check(s.Answer(expr.IntValue(4)))
	lines(s)
	return s
}

// paid goes on with the event 3 Pay, to the end.
func paid(program *story.Program) *session.Journal {
	s := haggled(program)
	check(s.Choose(1))
	lines(s)
	return onDisk(s.Journal())
}

func onDisk(j *session.Journal) *session.Journal {
	back, err := session.ParseJournal(j.Bytes())
	check(err)
	return back
}

func replayed(program *story.Program, j *session.Journal) *session.Replay {
	r := session.NewReplay(program, j)
	r.Run()
	return r
}

func asJSON[T any](value T) string {
	data, err := json.Marshal(value)
	check(err)
	return string(data)
}

func expectSame[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got)\n%s", diff)
	}
}
