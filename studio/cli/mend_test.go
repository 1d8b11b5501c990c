package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMendLeavesAFileThatHasChangedSinceItWasRead(t *testing.T) {
	const read, newer = `{"version": 1, "events": [{"type": "start"}]}`, `{"version": 1, "events": []}`
	path := filepath.Join(t.TempDir(), "a.journal.json")
	write := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(read)
	c := new(app).readMendCase(path, true)
	write(newer)
	if err := c.write(); exitCode(err) != exitFault || !strings.Contains(err.Error(), "has changed since it was read") {
		t.Errorf("the error is %v", err)
	}
	if data, err := os.ReadFile(path); err != nil || string(data) != newer {
		t.Errorf("the file has %q, %v", data, err)
	}
}
