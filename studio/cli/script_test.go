package cli

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/plotloom/plotloom/editor"
)

const ferryPath = "../../testdata/ferry.yaml"

var update = flag.Bool("update", false, "rewrite the files that the scripts compare with")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"plotloom": func() { os.Exit(Main(os.Args[1:], pretendWindow)) }})
}

func pretendWindow(path string, _ bool) error {
	if fault := os.Getenv("WINDOW_FAULT"); fault != "" {
		return errors.New(fault)
	}
	fmt.Printf("window on %q\n", path)
	return nil
}

// TestCommands runs each script in a folder that has the ferry story as the project "game".
func TestCommands(t *testing.T) {
	ferry, err := os.ReadFile(ferryPath)
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "../../testdata/commands", UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			return editor.WriteFile(filepath.Join(env.WorkDir, "game", "story.yaml"), ferry, false)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replace},
	})
}

// exits CODE PROGRAM ARG… runs a program, and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("exit code %d, want %s and no panic", code, args[0])
	}
}

// replace FILE OLD NEW edits a file.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s lacks %q", args[0], args[1])
	}
	ts.Check(editor.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), true))
}
