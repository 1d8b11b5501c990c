package examples

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/capitest"
)

const sample = "../assets/sample"

// typed gives what a player types to make a journal's play. The programs start by themselves.
func typed(t *testing.T, journal *session.Journal) (input string) {
	for _, event := range journal.Events[1:] {
		switch event.Type {
		case session.Choice:
			input += fmt.Sprintln(*event.Index + 1)
		case session.External:
			input += fmt.Sprintln(event.Value)
		default:
			line, err := json.Marshal(event)
			if err != nil {
				t.Fatal(err)
			}
			input += string(line) + "\n"
		}
	}
	return input
}

// shown gives what the programs print for a journal's approved transcript.
func shown(journal *session.Journal) (text string) {
	for _, output := range journal.Transcript {
		switch output.Type {
		case story.Line:
			text += strings.TrimPrefix(output.Name+": "+*output.Text+"\n", ": ")
		case story.Choices:
			for i, option := range output.Options {
				text += fmt.Sprintf("  %d. %s\n", i+1, option.Text)
			}
		case story.Action:
			text += "[" + output.Name + "]\n"
		case story.Ask:
			text += "[asks " + output.Name + "]\n"
		default:
			text += "[end]\n"
		}
	}
	return text
}

func TestCAndPythonPlayTheSampleAsApproved(t *testing.T) {
	library := capitest.Library(t)
	for name, command := range map[string][]string{
		"C":      {capitest.Compile(t, library, "c/play.c")},
		"Python": {"python3", "-X", "utf8", "python/play.py", filepath.Join(library, "libplotloom.so")},
	} {
		t.Run(name, func(t *testing.T) {
			play := func(input string, args ...string) string {
				return capitest.Run(t, input, command[0], append(command[1:], args...)...)
			}
			for _, ending := range []string{"rung", "spoons", "relieved"} {
				data, err := os.ReadFile(sample + "/journals/ending-" + ending + ".journal.json")
				if err != nil {
					t.Fatal(err)
				}
				journal, err := session.ParseJournal(data)
				if err != nil {
					t.Fatal(err)
				}
				if diff := cmp.Diff(shown(journal),
					play(typed(t, journal), sample, journal.Seed.String())); diff != "" {
					t.Errorf("%s: %s", ending, diff)
				}
			}
			if got := play("9\n1\n2\n", "go/dialog", "0", "fr"); !strings.Contains(got,
				"Le Garde: Seulement 2. Reviens demain.") {
				t.Errorf("in French, after a refused choice:\n%s", got)
			}
		})
	}
}

func TestTheGoGameAnswersAnExternalLater(t *testing.T) {
	want := `frame  1  Le Garde: Fais mieux qu'un trois, et tu passes.
frame  2  > Lancer le dé.
frame  3  The die tumbles.
frame 33  The die lands.
frame 34  Le Garde: Un 4. Entre.
frame 35  [open_gate]
`
	if diff := cmp.Diff(want, capitest.Run(t, "", "go", "run", "./go", "-locale", "fr")); diff != "" {
		t.Error(diff)
	}
}
