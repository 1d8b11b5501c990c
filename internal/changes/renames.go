package changes

import (
	"cmp"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

type rename struct {
	old content.Name
	to  string
}

// findRenames finds the names that have changed: those under "renamed", and those that were changed by hand.
// The evidence for one of those is that it is gone, and that a new name stands where it stood.
func (c *Comparison) findRenames() {
	older, newer := map[content.NameKind]map[string]declaration{}, map[content.NameKind]map[string]declaration{}
	for _, kind := range kinds {
		older[kind] = byName(declarations(c.Older.Project, kind))
		newer[kind] = byName(declarations(c.Newer.Project, kind))
	}
	taken := map[content.Name]bool{}
	accept := func(r rename) {
		was, is, name := older[r.old.Kind], newer[r.old.Kind], content.Name{Kind: r.old.Kind, Text: r.to}
		isGone := was[r.old.Text].owner != nil && is[r.old.Text].owner == nil
		isNew := was[r.to].owner == nil && is[r.to].owner != nil
		if isGone && isNew && c.Renames[r.old] == "" && !taken[name] {
			c.Renames[r.old], taken[name] = r.to, true
		}
	}
	votes, anyGone := map[rename]int{}, false
	for _, kind := range kinds {
		table, all := c.Newer.Renamed.Of(kind), declarations(c.Newer.Project, kind)
		for i, old := range declarations(c.Older.Project, kind) {
			name := content.Name{Kind: kind, Text: old.name}
			accept(rename{name, table.Current(old.name)})
			if now, found := newer[kind][c.NameNow(name).Text]; found {
				vote(votes, c.oldReader().declaration(old), c.newReader().declaration(now))
				continue
			}
			anyGone = true
			if i < len(all) && sameWords(c.oldReader().declaration(old), c.newReader().declaration(all[i])) {
				votes[rename{name, all[i].name}]++
			}
		}
	}
	if !anyGone {
		return
	}
	for _, p := range c.edited {
		vote(votes, c.oldReader().step(p.Old), c.newReader().step(p.New))
	}
	for _, old := range c.Older.Sequences {
		if now := c.pairing.Sequence(old); now != nil && now.Name != old.Name {
			accept(rename{sequenceName(old), now.Name})
		}
	}
	for _, r := range slices.SortedFunc(maps.Keys(votes), func(a, b rename) int {
		return cmp.Or(votes[b]-votes[a], cmp.Compare(a.old.Text, b.old.Text), cmp.Compare(a.to, b.to))
	}) {
		accept(r)
		if r.old.Kind == content.NodeName || r.old.Kind == content.KeyName { // a node grants a key of its own name
			accept(rename{content.Name{Kind: content.NodeName, Text: r.old.Text}, r.to})
			accept(rename{content.Name{Kind: content.KeyName, Text: r.old.Text}, r.to})
		}
	}
}

// vote counts each name that stands in the place of another, in a field that is otherwise the same.
// A link does not count, since it may as well have been pointed at another sequence.
func vote(votes map[rename]int, older, newer []field) {
	for _, old := range older {
		now := find(newer, old.name)
		if old.form != now.form || len(old.names) != len(now.names) {
			continue
		}
		for i, name := range old.names {
			if name != now.names[i] && name.Kind == now.names[i].Kind && name.Kind != content.SequenceName {
				votes[rename{name, now.names[i].Text}]++
			}
		}
	}
}

// sameWords reports whether two declarations share a title, a note, a list's items or other words.
func sameWords(older, newer []field) bool {
	return slices.ContainsFunc(older, func(f field) bool {
		return (f.isWords || f.name == listFields[0].Name) && f.equals(find(newer, f.name))
	})
}
