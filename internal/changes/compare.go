// Package changes compares two versions of a project as a writer would: by steps and declarations, not by lines of
// files. Package stepref says which step is which. Layout, file names, colours, statuses and comments do not count.
package changes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/stepref"
)

// Comparison is all that differs between two versions. It is immutable.
type Comparison struct {
	Older, Newer *Version
	// Changes are in the order of the files.
	Changes []*Change
	// Renames has the new name for each old one that has changed.
	Renames map[content.Name]string

	pairing *stepref.Pairing
	// edited has the steps whose own text differs, and reworded those of them that have other words or another speaker.
	edited, reworded []Pair
}

// Pair is a step in both versions. It is nil in one that lacks it.
type Pair struct{ Old, New *content.Step }

// Readable gives an error if a file is not YAML, since all that is in it would seem to be added or removed.
func Readable(project *content.Project) error {
	for _, file := range project.Files {
		if len(file.Faults) > 0 {
			fault := file.Faults[0]
			return fmt.Errorf("%s:%d: %s", file.Name, file.LineAt(fault.Offset), fault.Message)
		}
	}
	return nil
}

// Compare finds the changes from one version to another. Either may have errors.
func Compare(older, newer *content.Project) *Comparison {
	pairing := stepref.Pair(older, newer)
	c := &Comparison{
		Older: newVersion(older, func(old *content.Step) *content.Step { return pairing.Match(old).Step }),
		Newer: newVersion(newer, pairing.Older), Renames: map[content.Name]string{}, pairing: pairing,
	}
	for _, sequence := range older.Sequences {
		for old := range sequence.Walk() {
			if now := c.Older.Other(old); now != nil && !sameOwnText(old.Source, now.Source) {
				c.edited = append(c.edited, Pair{old, now})
			}
		}
	}
	c.findRenames()
	for _, old := range older.Sequences {
		if now := newer.Sequence(c.NameNow(sequenceName(old)).Text); now != nil {
			c.Older.sequences[old], c.Newer.sequences[now] = now, old
		}
	}
	c.Older.findSplits()
	c.Newer.findSplits()
	c.compareDeclarations()
	c.compareLists()
	for _, p := range c.edited {
		at := Change{
			Name: sequenceName(p.New.Sequence), Old: []*content.Step{p.Old}, New: []*content.Step{p.New},
			Place: p.New.Place(),
		}
		was, is := c.oldReader().step(p.Old), c.newReader().step(p.New)
		c.compareFields(at, was, is)
		if !find(was, Text).equals(find(is, Text)) || !find(was, Speaker).equals(find(is, Speaker)) {
			c.reworded = append(c.reworded, p)
		}
	}
	slices.SortStableFunc(c.Changes, func(a, b *Change) int {
		return cmp.Or(cmp.Compare(a.Place.File.Name, b.Place.File.Name), cmp.Compare(a.Place.Start, b.Place.Start))
	})
	return c
}

func (c *Comparison) add(change Change) *Change {
	c.Changes = append(c.Changes, &change)
	return &change
}

// NameNow gives a name of the older version as the newer has it.
func (c *Comparison) NameNow(old content.Name) content.Name {
	return content.Name{Kind: old.Kind, Text: cmp.Or(c.Renames[old], old.Text)}
}

func sequenceName(s *content.Sequence) content.Name {
	return content.Name{Kind: content.SequenceName, Text: s.Name}
}
