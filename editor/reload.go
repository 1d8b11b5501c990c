package editor

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/store"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/source"
)

// scannedFile is a file that may not be on disk as it was last seen.
type scannedFile struct {
	readResult
	name   string
	parsed *source.File // nil if the file has left the project
}

// scan reads every file: that costs little beside linking, and unlike times and events it cannot miss a change.
// Journals may be thousands, so it leaves out the unchanged ones, unless they have edits to save.
func (p *Project) scan(disk fs.FS, names []string, known fileSet, unchanged map[string]bool) []*scannedFile {
	var findings []*scannedFile
	var parsing errgroup.Group
	parsing.SetLimit(runtime.GOMAXPROCS(0))
	arrived := false
	for _, name := range names {
		if unchanged[name] && known[name].seen.Exists && !known[name].unsaved() {
			continue
		}
		was, found := known[name], &scannedFile{readResult: read(disk, name), name: name}
		arrived = arrived || !was.onDisk()
		if found.err == nil && found.equals(was.seen) && found.mode == was.mode ||
			p.emptyFiles.shouldIgnore(name, was.seen.Body != "", found.readResult) ||
			was.unsaved() && beingWritten(p.location.join(name)) { // the save that is due will look again
			continue
		}
		findings = append(findings, found)
		parsing.Go(func() error {
			if found.err != nil {
				found.parsed = loader.Read(disk, name) // it says why
			} else {
				found.parsed = parseBytes(name, found.data)
			}
			return nil
		})
	}
	for _, name := range known.names(file.onDisk) {
		gone := readResult{err: fs.ErrNotExist}
		// If a file has arrived, the missing one may have moved there, and to keep both would show each name twice.
		if _, listed := slices.BinarySearch(names, name); !listed &&
			(arrived || !p.emptyFiles.shouldIgnore(name, known[name].seen.Body != "", gone)) {
			findings = append(findings, &scannedFile{readResult: gone, name: name})
		}
	}
	_ = parsing.Wait() // a parse has faults, not errors
	return findings
}

// afterScan gives the file updated with what a scan found.
func (f file) afterScan(found *scannedFile, now time.Time) file {
	theirs := found.parsed
	if found.err != nil && f.unsaved() {
		if !found.missing() {
			return f // the save says why it cannot be read
		}
		theirs = nil
	}
	if !found.equals(f.seen) {
		f.seen, f.seenAt = textOf(theirs), now // most often the same, and then one copy serves
		if !found.equals(f.seen) || found.err != nil {
			f.seen = merge.Text{Body: string(found.data), Exists: found.err == nil}
		}
	}
	if found.err == nil {
		f.mode = found.mode
	}
	if found.data != nil {
		f.bom = bomOf(found.name, f.seen.Body)
	}
	f.unreadable = found.err != nil && theirs != nil
	f.readFailed = f.unreadable && !found.missing() && !errors.Is(found.err, errNotText)
	return f.mergeDisk(theirs)
}

// applyScan gives the files updated with what a scan found, and their content, which is linked only if it differs.
func applyScan(
	older fileSet, linked *content.Project, findings []*scannedFile, now time.Time,
) (fileSet, *content.Project) {
	newer := older.clone()
	for _, name := range older.names(file.inConflict) {
		newer[name] = older[name].mergeDisk(older[name].theirs)
	}
	for _, found := range findings {
		newer[found.name] = newer[found.name].afterScan(found, now)
	}
	return newer, newer.link(older, linked)
}

// fileNames lists, in order, the content, the side files, and the journals that edits have touched.
func (p *Project) fileNames(disk fs.FS, known fileSet) ([]string, error) {
	names, err := p.location.contentNames(disk)
	if err != nil {
		return known.names(file.onDisk), err
	}
	plain := p.location.sideFiles()
	for name := range known {
		if IsJournal(name) {
			plain = append(plain, name)
		}
	}
	for _, name := range plain {
		if _, err := os.Stat(p.location.join(name)); !errors.Is(err, fs.ErrNotExist) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// reload brings the state up to date with the disk. If the files cannot be listed,
// it goes on with those that it knows, and gives the error too. The caller holds p.disk.
func (p *Project) reload(disk fs.FS, now time.Time) (_ State, changed bool, err error) {
	p.emptyFiles.startRound(now)
	older, before := p.snapshot()
	names, err := p.fileNames(disk, older)
	journals := findJournals(disk)
	findings := p.scan(disk, names, older, unchangedJournals(before.Journals, journals))
	if before.Content == nil {
		now = time.Time{}
	}
	older, before = p.snapshot()
	newer, linked := applyScan(older, before.Content, findings, now)

	p.editing.Lock()
	defer p.editing.Unlock()
	files, state := p.snapshot()
	if state.Version != before.Version { // an edit came first; this time none can
		older = files
		newer, linked = applyScan(older, state.Content, findings, now)
	}
	p.keepReplacedVersions(older, newer)

	next := state.next(linked, newer).fromOutside(state.Content)
	next.Journals = journals
	if linked == state.Content && next.sameSaveStatus(state) && bytes.Equal(next.Pins, state.Pins) &&
		next.Dictionary == state.Dictionary && slices.EqualFunc(journals, state.Journals, JournalFile.equal) {
		p.set(newer, state)
		return state, false, err
	}
	p.setAndNotify(newer, next)
	return next, true, err
}

// keepReplacedVersions saves to the local history what a reload is about to replace, and schedules a save of merges.
func (p *Project) keepReplacedVersions(older, newer fileSet) {
	for name, was := range older {
		is := newer[name]
		if is.seen != was.seen && was.seen.Body != "" {
			why := store.BeforeOutside
			if !is.seen.Exists {
				why = store.BeforeDelete
			}
			p.localHistory.add(name, was.seen, why)
		}
		if is.conflict && !was.conflict {
			p.localHistory.add(name, is.bom.encode(is.text()), store.ConflictMine)
		}
		if is.seen != was.seen || is.conflict != was.conflict {
			p.autosave.runWithin(saveDelay)
		}
	}
}
