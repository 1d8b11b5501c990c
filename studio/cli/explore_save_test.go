package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/session"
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
