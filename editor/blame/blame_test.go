package blame_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/blame"
	"github.com/plotloom/plotloom/editor/git"
	"github.com/plotloom/plotloom/editor/git/gittest"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
)

// Each version of the story is a letter. The journal pays, and then sails.
var versions = map[rune]*strings.Replacer{
	'g': strings.NewReplacer(),                                            // good
	'b': strings.NewReplacer("Sail.}", "Sail., requires: false}"),         // bad
	'o': strings.NewReplacer(", {text: Sail.}", ""),                       // from before the option was written
	's': strings.NewReplacer("Pay.}", "Pay., requires: false}"),           // fails sooner
	'e': strings.NewReplacer("sequences:", "sequences: ["),                // has errors
	'w': strings.NewReplacer("Hello.", "Hi."),                             // reworded
	'W': strings.NewReplacer("Hello.", "Hi.", "Goodbye.", "Until later."), // reworded twice
	'l': strings.NewReplacer("Goodbye.", "Until later."),                  // reworded later on
}

const text = `
sequences:
  start:
    - say: Hello.
    - choose: [{text: Stay.}, {text: Pay.}]
    - choose: [{text: Swim., goto: END}, {text: Sail.}]
    - say: Goodbye.
`

// find commits all versions but the last, each with its index as the subject, and blames a journal.
func find(t *testing.T, history, journalText string) (blame.Verdict, error) {
	root := t.TempDir()
	dir := filepath.Join(root, "game")
	for i, version := range history {
		data := fmt.Sprintln(versions[version].Replace(text), "#", i)
		if err := editor.WriteFile(filepath.Join(dir, "story.yaml"), []byte(data), true); err != nil {
			t.Fatal(err)
		}
		if i < len(history)-1 {
			gittest.Commit(t, root, fmt.Sprint(i))
		}
	}
	project, err := editor.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	program, compileErr := story.Compile(project)
	journal, err := session.ParseJournal([]byte(journalText))
	if err := errors.Join(compileErr, err); err != nil {
		t.Fatal(err)
	}
	verdicts, err := blame.Find(t.Context(), dir, program, journal)
	return append(verdicts, blame.Verdict{})[0], err
}

const (
	sails = `{"version": 1, "events": [{"type": "start"},
		{"type": "choice", "text": "Pay."}, {"type": "choice", "text": "Sail."}]}`
	approved = `{"version": 1, "events": [{"type": "start"}], "transcript": [{"type": "line", "text": "Hello."},
		{"type": "choices", "options": [{"index": 0, "text": "Stay."}, {"index": 1, "text": "Pay."}]}]}`
)

func TestTheCommitThatBrokeAJournalIsNamed(t *testing.T) {
	for _, c := range []struct{ history, journal, want string }{
		{"gggbbbbbb", sails, "3, 0 untested"},
		{"gbb", sails, "1, 0 untested"},
		{"gbgb", sails, "uncommitted, 0 untested"},
		{"geb", sails, "uncommitted, 1 untested"},
		{"ooogbbbbbb", sails, "4, 0 untested"},
		{"gbsebb", sails, "1, 0 untested"},
		{"gesbb", sails, "3, 2 untested"},
		{"oobb", sails, "none, 0 untested"},
		{"glwWW", approved, "2, 0 untested"},
	} {
		verdict, err := find(t, c.history, c.journal)
		got := "none"
		if verdict.Commit != nil {
			got = verdict.Commit.Subject
		} else if verdict.Uncommitted {
			got = "uncommitted"
		}
		got = fmt.Sprintf("%s, %d untested", got, verdict.Untested)
		if got != c.want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", c.history, got, err, c.want)
		}
	}
}

func TestAProjectOutsideGitHasNoVerdict(t *testing.T) {
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(t.TempDir()))
	_, err := find(t, "b", sails)
	if !errors.Is(err, git.ErrNoRepository) && !errors.Is(err, git.ErrNotInstalled) {
		t.Errorf("the error is %v", err)
	}
}
