// Package gittest makes git repositories for tests.
package gittest

import (
	"os"
	"os/exec"
	"testing"
)

// Commit commits all that is in a folder, which becomes a repository if it is not one. With no git, it skips the test.
func Commit(t testing.TB, dir, subject string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	for _, args := range [][]string{
		{"init"}, {"add", "--all"},
		{"-c", "user.name=Writer", "-c", "user.email=writer@example.com", "commit", "--message", subject},
	} {
		git := exec.Command("git", args...)
		git.Dir = dir
		git.Env = append(git.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
		if out, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, out)
		}
	}
}
