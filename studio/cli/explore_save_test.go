package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/canceltest"
	"github.com/plotloom/plotloom/internal/contenttest"
)

func TestAJournalThatCannotBeSavedIsNamedOnce(t *testing.T) {
	folder, err := openJournalFolder(t.TempDir(), false, true)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(folder.path(wayName), nil, 0o666); err != nil { // during the search
		t.Fatal(err)
	}
	path := folder.add(wayName, &session.Journal{})
	if err := folder.finish(); err == nil || strings.Count(err.Error(), filepath.Base(path)) != 1 {
		t.Errorf("got %v", err)
	}
}

func TestStoppedSavingSaysSoAndRemovesNothing(t *testing.T) {
	dir := t.TempDir()
	earlier := filepath.Join(dir, "cover-009.journal.json")
	err := os.WriteFile(earlier, nil, 0o666)
	if err != nil {
		t.Fatal(err)
	}
	folder, err := openJournalFolder(dir, true, false)
	if err != nil {
		t.Fatal(err)
	}
	program, err := story.Compile(contenttest.Load("sequences: {a: [{say: Hello.}]}"))
	if err != nil {
		t.Fatal(err)
	}
	result := explore.New(program).Run(t.Context(), explore.Options{})
	report := newExploreReport(result)
	err = folder.save(canceltest.After(0), result, &report)
	_, removed := os.Stat(earlier)
	if err != nil || removed != nil || !report.SavingStopped || len(report.Journals) > 0 {
		t.Errorf("got %v, %v and %+v", err, removed, report)
	}
}
