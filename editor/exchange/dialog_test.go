package exchange_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/exchange"
)

func TestDialogIsWrittenWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	target := filepath.Join(dir, "game")
	importing := func(namesAndTexts ...string) exchange.Report {
		var paths []string
		for pair := range slices.Chunk(namesAndTexts, 2) {
			paths = append(paths, filepath.Join(dir, pair[0]))
			if err := os.WriteFile(paths[len(paths)-1], []byte(pair[1]), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		report, err := exchange.Import(t.Context(), paths, target, exchange.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return report
	}
	const script = "title: Start\n---\nTom: Hi.\n===\n"
	report := importing("pier.yarn", script, "pier.twee", ":: Boat\n<<if $a>>")
	if _, err := os.Stat(target); !report.Failed() || err == nil {
		t.Fatalf("a story that cannot be read must leave no project: %+v", report)
	}
	report = importing("pier.yarn", script, "pier.twee", ":: Boat\n(undo:)")
	project, err := editor.Load(target)
	if err != nil || !report.Failed() || !slices.Equal(report.Written, []string{"pier.yaml", "pier_2.yaml"}) ||
		!project.Playable() || project.Start.Name != "Start" {
		t.Fatalf("a loss must be listed, and the project written: %+v, %v", report, err)
	}
	report = importing("again.yarn", script)
	if !report.Failed() || report.Written != nil {
		t.Errorf("a name that is taken must be refused: %+v", report)
	}
}
