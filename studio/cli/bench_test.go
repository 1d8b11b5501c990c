package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/contenttest"
)

// BenchmarkCommands runs each command on a small project, and on one of 30,000 lines and 1,000 nodes.
func BenchmarkCommands(b *testing.B) {
	for _, size := range []struct {
		name                  string
		lines, nodes, choices int
	}{{"small", 300, 30, 100}, {"large", 30_000, 1000, 50_000}} {
		folder := contenttest.Large(size.lines)
		folder["tree.yaml"] = contenttest.TreeFile(size.nodes, 2)
		b.Run(size.name, func(b *testing.B) {
			enterProject(b, folder, size.choices)
			timeCommands(b, "check", "check game")
			timeCommands(b, "play", "play game --json --resume play.journal.json")
			timeCommands(b, "replay", "replay game play.journal.json")
			timeCommands(b, "diff", "diff game play.journal.json@1 play.journal.json")
			timeCommands(b, "tree", "tree game --json")
			timeCommands(b, "balance", "balance game")
			timeCommands(b, "render", "render game -o flow.svg --force")
			timeCommands(b, "export", "export game --format script -o script.txt --force")
			timeCommands(b, "rename and back", "rename game sequence s1 first --forget",
				"rename game sequence first s1 --forget")
			timeCommands(b, "strings", "strings game --locale fr")
		})
	}
}

// BenchmarkShapes loads each odd shape of project, and makes 10,000 choices in it.
func BenchmarkShapes(b *testing.B) {
	for _, shape := range contenttest.Shapes {
		b.Run(shape.Name, func(b *testing.B) {
			enterProject(b, shape.Make(shape.Size), 10_000)
			timeCommands(b, "replay", "replay game play.journal.json")
		})
	}
}

// enterProject moves to a new folder with the project "game", and a journal that always picks the first option.
func enterProject(b *testing.B, folder fstest.MapFS, choices int) {
	b.Helper()
	dir := b.TempDir()
	b.Chdir(dir)
	for _, name := range []string{
		"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "LocalAppData", "AppData",
	} {
		b.Setenv(name, filepath.Join(dir, "home")) // for the local history
	}
	journal := session.Journal{Version: session.JournalVersion, Events: []session.Event{{Type: session.Start}}}
	for range choices {
		journal.Events = append(journal.Events, session.Event{Type: session.Choice, Index: new(0)})
	}
	if err := os.CopyFS("game", folder); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile("play.journal.json", journal.Bytes(), 0o600); err != nil {
		b.Fatal(err)
	}
}

func timeCommands(b *testing.B, name string, lines ...string) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			for _, line := range lines {
				if code := runQuietly(b, line); code != exitFine {
					b.Fatalf("plotloom %s: exit code %d", line, code)
				}
			}
		}
	})
}

func runQuietly(b *testing.B, line string) int {
	b.Helper()
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		b.Fatal(err)
	}
	defer func(in, out, messages *os.File) {
		os.Stdin, os.Stdout, os.Stderr = in, out, messages
		_ = null.Close()
	}(os.Stdin, os.Stdout, os.Stderr)
	os.Stdin, os.Stdout, os.Stderr = null, null, null
	return Main(strings.Fields(line), nil)
}
