package story_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/contenttest"
)

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func compile(text string) *story.Program {
	program, err := story.Compile(contenttest.Load(text))
	must(err)
	return program
}

// begin starts a play, and takes no output yet.
func begin(text string) *story.Story {
	s := story.New(compile(text), 1234567)
	must(s.Start(""))
	return s
}

// turn gives the outputs up to the next pause, as a script would have them. Locked options are in brackets.
func turn(s *story.Story) string {
	var parts []string
	for output := range s.Outputs() {
		switch output.Kind {
		case story.Line:
			parts = append(parts, output.Text)
		case story.Action, story.Ask:
			parts = append(parts, fmt.Sprintf("%s %s %v", output.Kind, output.Text, output.Args))
		case story.Choices:
			var options []string
			for _, option := range output.Options {
				options = append(options, option.Text)
			}
			for _, option := range output.Locked {
				options = append(options, "["+option.Text+"]")
			}
			parts = append(parts, "<"+strings.Join(options, " | ")+">")
		case story.End:
			parts = append(parts, "END")
		case story.AbortedEnd:
			parts = append(parts, string(output.Abort.Reason))
		}
	}
	return strings.Join(parts, " / ")
}

// play goes to the next pause, and then through some choices.
func play(s *story.Story, choices ...int) string {
	turns := []string{turn(s)}
	for _, index := range choices {
		must(s.Choose(index))
		turns = append(turns, turn(s))
	}
	return strings.Join(turns, " / ")
}

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func toJSON[T any](value T) string {
	data, err := json.Marshal(value)
	must(err)
	return string(data)
}

func throughJSON[T any](value T) (back T) {
	must(json.Unmarshal([]byte(toJSON(value)), &back))
	return back
}
