package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestWithoutCgoThereAreOnlyTheCommands(t *testing.T) {
	program := filepath.Join(t.TempDir(), "plotloom.exe") // Windows needs the ending, and no other system minds it
	build := exec.Command("go", "build", "-o", program, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	version := regexp.MustCompile(`Version = "(.+)"`).FindStringSubmatch(manifest)[1]
	for arg, want := range map[string]struct {
		code int
		text string
	}{"--version": {0, "plotloom " + version + " ("}, "--sample": {2, "no window"}} {
		command := exec.Command(program, arg)
		if output, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != want.code ||
			!strings.Contains(string(output), want.text) {
			t.Errorf("%s: %v\n%s", arg, command.ProcessState, output)
		}
	}
}
