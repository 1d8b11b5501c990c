// Package capitest builds the C library, and C programs that use it, for tests and benchmarks.
package capitest

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Run gives what a command prints for an input. It ends the test if the command fails.
func Run(t testing.TB, input, program string, args ...string) string {
	t.Helper()
	var messages strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &messages
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, output, &messages)
	}
	return string(output)
}

// Library runs "make lib", and gives the temporary folder that has the library and its header.
func Library(t testing.TB) string {
	t.Helper()
	root, folder := filepath.Dir(strings.TrimSpace(Run(t, "", "go", "env", "GOMOD"))), t.TempDir()
	Run(t, "", "make", "-C", root, "lib", "LIB_DIR="+folder)
	return folder
}

// Compile builds a C file against the library in a folder, and gives the program's path.
func Compile(t testing.TB, library, file string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program")
	Run(t, "", "cc", "-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic", "-pthread", "-o", program, file,
		"-I"+library, "-L"+library, "-lplotloom", "-Wl,-rpath,"+library)
	return program
}
