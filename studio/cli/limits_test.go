package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestContentThatGrowsWithTheSquareIsRefused(t *testing.T) {
	repeated := func(head, format string, count int) string {
		text := bytes.NewBufferString(head)
		for i := range count {
			fmt.Fprintf(text, format, i, i+1)
		}
		return text.String()
	}
	const tree, sharing = "trees:\n t:\n  nodes:\n", "   n%d: {grants: [k], requires: k, note: a%d}\n"
	long := strings.Repeat("n", 1000)
	chain := repeated(tree+"   "+long+"0: {}\n", "   "+long+"%[2]d: {requires: "+long+"%[1]d}\n", 600)
	jumps := repeated("variables: {to: {type: sequence, start: s0, external: true}}\nsequences:\n",
		" s%d: [say: a%d, goto: $to]\n", 2100)
	for _, c := range []struct{ command, content, limit string }{
		{"tree", repeated(tree, sharing, 1500), "edges, past the limit of 2000000"},
		{"balance", repeated(tree, sharing, 1500), "more than 2 million parts"},
		{"balance --json", chain, "MB to list, past the limit of 256"},
		{"render -o out.svg", repeated(tree, sharing, 400), "the limit is 150000 together"},
		{"explore", jumps, "past the limit of 4000000"},
	} {
		run := exec.CommandContext(t.Context(), "plotloom", append(strings.Fields(c.command), "game.yaml")...)
		run.Dir = t.TempDir()
		if err := os.WriteFile(filepath.Join(run.Dir, "game.yaml"), []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		said, err := run.CombinedOutput()
		if exit, is := errors.AsType[*exec.ExitError](err); !is || exit.ExitCode() != exitFault ||
			!strings.Contains(string(said), c.limit) {
			t.Errorf("%s gave %v and said %.300s, want %q", c.command, err, said, c.limit)
		}
	}
}
