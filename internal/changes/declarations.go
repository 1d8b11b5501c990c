package changes

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// declaration is anything that has a name and fields.
type declaration struct {
	name   string
	place  content.Place
	tree   string // of a node or a group
	owner  any    // as [content.Field.Slot] takes it
	fields content.Fields
}

var kinds = []content.NameKind{
	content.SequenceName, content.CharacterName, content.VariableName, content.StatName, content.TreeName,
	content.GroupName, content.NodeName, content.KeyName, content.ListName, content.ItemName,
}

// listFields stands for all of a list, which has no fields.
var listFields = content.Fields{{Name: "items", Shape: content.ShapeLists}}

// declarations lists those of a kind.
func declarations(p *content.Project, kind content.NameKind) (all []declaration) {
	switch kind {
	case content.SequenceName:
		for _, s := range p.Sequences {
			all = append(all, declaration{s.Name, s.Place, "", s, content.SequenceFields})
		}
	case content.CharacterName:
		for _, c := range p.Characters {
			all = append(all, declaration{c.ID, c.Place, "", c, content.CharacterFields})
		}
	case content.VariableName:
		for _, v := range p.Variables {
			all = append(all, declaration{v.Name, v.Place, "", v, content.VariableFields})
		}
	case content.ListName:
		for _, l := range p.Lists {
			all = append(all, declaration{l.Name, l.Place, "", l, listFields})
		}
	case content.ItemName: // only for its renames: all else is a change of its list
		for _, l := range p.Lists {
			for _, item := range l.Items {
				all = append(all, declaration{item.Name, item.Place, "", item, nil})
			}
		}
	case content.StatName:
		for _, s := range p.Stats {
			all = append(all, declaration{s.Name, s.Place, "", s, content.StatFields})
		}
	case content.TreeName:
		for _, t := range p.Trees {
			all = append(all, declaration{t.Name, t.Place, "", t, content.TreeFields})
		}
	case content.GroupName:
		for _, g := range p.Groups {
			all = append(all, declaration{g.Name, g.Place, g.Tree.Name, g, content.GroupFields})
		}
	case content.NodeName:
		for _, n := range p.Nodes {
			all = append(all, declaration{n.ID, n.Place, n.Tree.Name, n, content.NodeFields})
		}
	case content.KeyName:
		for _, k := range p.Keys {
			all = append(all, declaration{k.Name, p.KeyPlace(k), "", k, content.KeyFields})
		}
	}
	return all
}

func byName(all []declaration) map[string]declaration {
	index := make(map[string]declaration, len(all))
	for _, d := range all {
		index[d.name] = d
	}
	return index
}

func (c *Comparison) compareDeclarations() {
	if files := c.Newer.Files; len(files) > 0 {
		hasSettings := func(f *source.File) bool { return len(f.Documents) > 0 && f.Documents[0].Get("project") != nil }
		place := content.Place{File: files[max(slices.IndexFunc(files, hasSettings), 0)]}
		settings := func(p *content.Project) declaration { return declaration{owner: p, fields: content.ProjectFields} }
		c.compareFields(Change{Name: Settings, Place: place},
			c.oldReader().declaration(settings(c.Older.Project)), c.newReader().declaration(settings(c.Newer.Project)))
	}
	oldTrees := map[string]bool{"": true} // by their new names. What a tree holds comes and goes with it
	for _, tree := range c.Older.Trees {
		oldTrees[c.treeNow(tree.Name)] = true
	}
	for _, kind := range kinds {
		newer := declarations(c.Newer.Project, kind)
		unpaired := byName(newer)
		for _, old := range declarations(c.Older.Project, kind) {
			name := c.NameNow(content.Name{Kind: kind, Text: old.name})
			if now, found := unpaired[name.Text]; found {
				delete(unpaired, name.Text)
				c.compareDeclaration(name, old, now)
			} else if c.Older.standsAlone(old) && (old.tree == "" || c.Newer.Tree(c.treeNow(old.tree)) != nil) {
				c.add(Change{Kind: Removed, Name: name, Before: old.name, Place: old.place, Holds: c.Older.holds(old)})
			}
		}
		for _, now := range newer {
			if _, isNew := unpaired[now.name]; isNew && c.Newer.standsAlone(now) && oldTrees[now.tree] {
				name := content.Name{Kind: kind, Text: now.name}
				c.add(Change{Kind: Added, Name: name, After: now.name, Place: now.place, Holds: c.Newer.holds(now)})
			}
		}
	}
}

func (c *Comparison) treeNow(old string) string {
	return c.NameNow(content.Name{Kind: content.TreeName, Text: old}).Text
}

func (v *Version) holds(d declaration) int {
	if sequence, is := d.owner.(*content.Sequence); is {
		return v.ownLinesIn(sequence.Steps)
	}
	return 0
}

// standsAlone reports whether a declaration that only one version has is a change of its own.
func (v *Version) standsAlone(d declaration) bool {
	switch owner := d.owner.(type) {
	case *content.Sequence:
		return !v.isSplit[owner]
	case *content.Key:
		return owner.Declared
	case *content.ListItem:
		return false
	}
	return true
}

func (c *Comparison) compareDeclaration(name content.Name, old, now declaration) {
	at := Change{Name: name, Place: now.place}
	followsNode := name.Kind == content.KeyName &&
		c.Renames[content.Name{Kind: content.NodeName, Text: old.name}] == now.name
	if old.name != now.name && !followsNode {
		c.add(Change{Kind: Moved, Move: Renamed, Name: name, Before: old.name, After: now.name, Place: now.place})
	}
	if tree := c.treeNow(old.tree); tree != now.tree {
		c.add(Change{Kind: Moved, Name: name, Fields: []string{Tree}, Before: tree, After: now.tree, Place: now.place})
	}
	if was, isNode := old.owner.(*content.Node); isNode && sameText(*was.Source, *now.owner.(*content.Node).Source) {
		return // also if an error elsewhere keeps a part of it from compiling
	}
	c.compareFields(at, c.oldReader().declaration(old), c.newReader().declaration(now))
}
