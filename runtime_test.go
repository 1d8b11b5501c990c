package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestPlayingNeedsNoReader(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "./engine/story", "./engine/session", "./internal/protocol")
	packages := orFail(list.Output())(t)
	for _, reader := range []string{
		"yaml", "encoding/csv", "levenshtein", "internal/loader", "internal/parse", "internal/table",
	} {
		if strings.Contains(string(packages), reader) {
			t.Errorf("the runtime imports %s", reader)
		}
	}
}
