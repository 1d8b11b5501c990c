package cli

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/editor/store"
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// besideTheFerry moves to a new folder that has the ferry story as the project "game".
func besideTheFerry(t *testing.T) {
	ferry, err := os.ReadFile(ferryPath)
	succeed(t, err)
	t.Setenv(store.Variable, t.TempDir())
	t.Chdir(t.TempDir())
	succeed(t, os.Mkdir("game", 0o777))
	succeed(t, os.WriteFile("game/story.yaml", ferry, 0o666))
}

// example is a command on a page, with the input and the output that are shown under it.
type example struct {
	command, input string
	shown          []string
}

var commandBlock = regexp.MustCompile("(?s)```(?:sh|console)\n(.*?)```")

func examplesOn(page string) (examples []*example) {
	for _, block := range commandBlock.FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(block[1]) {
			if command := strings.TrimPrefix(line, "$ "); strings.HasPrefix(command, "plotloom ") {
				examples = append(examples, &example{command: command})
			} else if last := examples[len(examples)-1]; strings.HasPrefix(line, "→ ") {
				last.input += strings.TrimPrefix(line, "→ ")
			} else if line != "…\n" {
				last.shown = append(last.shown, strings.TrimPrefix(line, "← "))
			}
		}
	}
	return examples
}

// The page may leave out lines of the output, and so align the rest differently.
func TestTheExamplesOnThePageOfCommandsRunInOrder(t *testing.T) {
	page, err := os.ReadFile("../../docs/commands.md")
	succeed(t, err)
	besideTheFerry(t)
	examples := examplesOn(string(page))
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, e := range examples {
		command := exec.Command("plotloom", strings.Fields(e.command)[1:]...)
		command.Stdin = strings.NewReader(e.input)
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s%v\n%s", e.command, err, output)
		}
		rest := strings.Split(string(output), "\n")
		for _, shown := range e.shown {
			i := slices.IndexFunc(rest, func(line string) bool {
				return slices.Equal(strings.Fields(line), strings.Fields(shown))
			})
			if i < 0 {
				t.Errorf("%sdoes not print %q, but\n%s", e.command, shown, output)
				break
			}
			rest = rest[i+1:]
		}
	}
}

func TestTheExamplesInTheHelpAreWellFormed(t *testing.T) {
	root := new(app).rootCommand(nil)
	for _, documented := range append(root.Commands(), root) {
		for line := range strings.Lines(documented.Example) {
			words := strings.Fields(line)
			if end := slices.IndexFunc(words,
				func(word string) bool { return strings.ContainsAny(word[:1], "#<>|") }); end >= 0 {
				words = words[:end]
			}
			if len(words) == 0 || words[0] != "plotloom" {
				continue
			}
			command, args, err := new(app).rootCommand(nil).Find(words[1:])
			if err == nil {
				err = command.ParseFlags(args)
			}
			if err == nil && command.HasParent() {
				err = command.ValidateArgs(command.Flags().Args())
			}
			if err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	}
}
