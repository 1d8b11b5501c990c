package editor

import (
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/store"
	"github.com/plotloom/plotloom/editor/undo"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/source"
)

// Cause is what a conflict came of.
type Cause uint8

// The causes. In all but the last, the file has unsaved edits, and another program has changed it on disk.
const (
	SameLines     Cause = iota // both changed the same lines
	Damaged                    // the other version is empty or not YAML, or the two would not be YAML together
	DeletedByThem              // the other program deleted the file
	DeletedByMe                // the unsaved edit deletes the file
	GitMarkers                 // git has marked conflicts in the file
)

// Conflict is a file that has two versions of some lines, and waits for [Project.Resolve].
type Conflict struct {
	Name  string
	Cause Cause

	base, mine, theirs merge.Text
}

// BlocksSave reports whether the file's edits stay unsaved until the conflict is settled.
func (c Conflict) BlocksSave() bool { return c.Cause != GitMarkers }

// Merge gives the hunks to settle, with all else merged. The first side of each is the user's, or git's first.
func (c Conflict) Merge() merge.Result {
	switch c.Cause {
	case GitMarkers:
		return merge.Marked(c.mine.Body)
	case DeletedByThem, DeletedByMe:
		return merge.Result{Hunks: []merge.Hunk{{Sides: [2]string{c.mine.Body, c.theirs.Body}}}}
	}
	return merge.ThreeWay(c.base.Body, c.mine.Body, c.theirs.Body, c.Cause == Damaged)
}

// settled gives the file as some picks leave it.
func (c Conflict) settled(hunks merge.Result, picks []merge.Pick) merge.Text {
	text, _ := hunks.Settle(picks)
	deleted := c.Cause == DeletedByMe && picks[0] == merge.First || c.Cause == DeletedByThem && picks[0] == merge.Second
	return merge.Text{Body: text, Exists: !deleted}
}

// Preview gives some content as it would be with one side of every hunk, and the place of each hunk in it.
// It gives no places for a file that is not content, or would not be readable.
func (c Conflict) Preview(now *content.Project, side merge.Pick) (*content.Project, []content.Place) {
	hunks := c.Merge()
	text, ranges := hunks.Settle(hunks.All(side))
	file := parseText(c.Name, merge.Of(text))
	if len(file.Documents) == 0 || len(file.Faults) > 0 {
		return now, nil
	}
	places := make([]content.Place, len(ranges))
	for i, r := range ranges {
		places[i] = content.Place{File: file, Start: r.Start, End: r.End}
	}
	change := edit.Change{Files: []edit.FileChange{{Name: c.Name, After: file}}}
	return loader.Link(change.Applied(now.Files)), places
}

func (s fileSet) conflicts() (conflicts []Conflict) {
	for _, name := range s.names(func(f file) bool { return f.conflict || f.marked }) {
		conflicts = append(conflicts, s[name].asConflict(name))
	}
	return conflicts
}

func (f file) asConflict(name string) Conflict {
	if !f.conflict {
		return Conflict{Name: name, Cause: GitMarkers, mine: f.text()}
	}
	return Conflict{name, f.cause, f.base, f.text(), textOf(f.theirs)}
}

// causeOf says why a file's unsaved edits could not be merged with the version on disk.
func (f file) causeOf(theirs *source.File) Cause {
	switch {
	case theirs == nil:
		return DeletedByThem
	case !f.present():
		return DeletedByMe
	case f.isDamagedBy(theirs) || len(merge.ThreeWay(f.base.Body, f.parsed.Text, theirs.Text, false).Hunks) == 0:
		return Damaged
	}
	return SameLines
}

// Resolve ends a conflict with a pick for each of its hunks, and keeps every change that did not conflict.
// Both versions go to the local history. Undo brings back git's markers, or else the user's side of each hunk.
func (p *Project) Resolve(c Conflict, picks []merge.Pick) (State, error) {
	p.disk.Lock()
	defer p.disk.Unlock()
	p.editing.Lock()
	defer p.editing.Unlock()
	files, state := p.snapshot()
	if p.closed {
		return state, errClosed
	}
	if !slices.Contains(state.Conflicts, c) {
		return state, fmt.Errorf("%s has changed in the meantime, so nothing was settled", c.Name)
	}
	f, hunks := files[c.Name], c.Merge()
	change := undo.Change{Name: c.Name, Before: c.mine, After: c.settled(hunks, picks)}
	p.localHistory.add(c.Name, f.seen, store.ConflictOther)
	if c.BlocksSave() {
		p.localHistory.add(c.Name, f.bom.encode(c.mine), store.ConflictMine)
		change.Before = c.settled(hunks, hunks.All(merge.First))
		f.base, f.conflict, f.theirs = c.theirs, false, nil
		files = files.clone()
		files[c.Name] = f
	}
	if change.Before != change.After {
		p.undoHistory.Record("Settle the conflict in "+c.Name, "", []undo.Change{change}, files.text)
	}
	return p.apply(files, map[string]*source.File{c.Name: parseText(c.Name, change.After)}), nil
}

// applyAmongMarkers makes a change of a stand-in to the file that it stands for, which has git's conflict markers.
func applyAmongMarkers(c edit.FileChange) (*source.File, error) {
	marked := c.Before.Newer.Text
	ranges := make([]merge.Range, len(c.Splices))
	for i, splice := range c.Splices {
		ranges[i] = merge.Range{Start: splice.Start, End: splice.End}
	}
	ranges, ok := merge.InMarked(marked, ranges)
	text := marked
	for i, r := range slices.Backward(ranges) {
		text = text[:r.Start] + c.Splices[i].Text + text[r.End:]
	}
	if !ok || c.After == nil || merge.FirstSides(text) != c.After.Text {
		return nil, edit.InConflict{File: c.Name}
	}
	return parseText(c.Name, merge.Of(text)), nil
}
