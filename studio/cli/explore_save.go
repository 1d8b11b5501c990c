package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/session"
)

const coverName, wayName = "cover", "way"

var searchJournal = regexp.MustCompile(`^(cover|soft-lock|abort|no-options)-\d{3,}` +
	regexp.QuoteMeta(editor.JournalSuffix) + `$`)

// journalFolder is where explore saves. It keeps the first error in writing for finish.
type journalFolder struct {
	dir     string
	replace bool
	counts  map[string]int
	stale   map[string]bool // from an earlier search, and not yet replaced
	err     error
}

// openJournalFolder finds out before the search whether its journals can be written. With no dir it gives nil.
func openJournalFolder(dir string, replace, oneWay bool) (*journalFolder, error) {
	if dir == "" {
		return nil, nil
	}
	f := &journalFolder{dir: dir, replace: replace, counts: map[string]int{}, stale: map[string]bool{}}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, cannot("write into", dir, err)
	}
	if oneWay {
		return f, checkTarget(f.path(wayName), replace)
	}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); searchJournal.MatchString(entry.Name()) {
			f.stale[path], err = true, checkTarget(path, replace)
			if err != nil {
				return nil, err
			}
		}
	}
	if err := probeFolder(dir); err != nil {
		return nil, cannot("write into", dir, err)
	}
	return f, nil
}

func (f *journalFolder) path(name string) string {
	return filepath.Join(f.dir, name+editor.JournalSuffix)
}

// add writes a journal, and gives its path.
func (f *journalFolder) add(kind string, journal *session.Journal) string {
	path := f.path(kind)
	f.counts[kind]++
	if kind != wayName {
		path = f.path(fmt.Sprintf("%s-%03d", kind, f.counts[kind]))
	}
	f.err = cmp.Or(f.err, editor.WriteFile(path, journal.Bytes(), f.replace))
	delete(f.stale, path)
	return filepath.ToSlash(path)
}

// savingGrace is how long saving goes on after Ctrl+C. It is enough for all but a very large game.
const savingGrace = 200 * time.Millisecond

// withGrace gives a context that ends a while after its parent does.
func withGrace(parent context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	context.AfterFunc(parent, func() { time.AfterFunc(grace, cancel) })
	return ctx, cancel
}

// save writes the journals of a search, the findings' first, and lists them in its report.
// If ctx ends, the report says so, and nothing of an earlier search is removed.
func (f *journalFolder) save(ctx context.Context, result *explore.Result, report *exploreReport) error {
	for i, finding := range result.Findings {
		if finding.HasJournal() && ctx.Err() == nil {
			report.Findings[i].Journal = new(f.add(string(finding.Code), finding.Journal()))
		}
	}
	stopped := result.EachJournal(ctx, nil, func(journal *session.Journal) {
		report.Journals = append(report.Journals, f.add(coverName, journal))
	})
	if stopped != nil {
		report.SavingStopped = true
		return f.err
	}
	return f.finish()
}

// finish removes what an earlier search left, which would show findings that are gone.
func (f *journalFolder) finish() error {
	for path := range f.stale {
		if f.err == nil {
			f.err = os.Remove(path)
		}
	}
	return cmp.Or(f.err, os.MkdirAll(f.dir, 0o777))
}
