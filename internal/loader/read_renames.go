package loader

import (
	"maps"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
)

type rename struct {
	from, to string
	place    content.Place
}

// values are the kinds that share their names.
var values = []content.NameKind{content.VariableName, content.KeyName, content.StatName}

func (l *linker) readRenames() {
	byKind := map[content.NameKind][]rename{}
	for _, s := range l.sections["renamed"] {
		l.file = s.file
		for f := range l.fields(s.value, "“renamed”", content.RenamedFields) {
			if !l.isMap(f.value, "“"+f.Name+"”") {
				continue
			}
			for key, value := range f.value.Pairs() {
				from, hasFrom := l.word(key, "the old name")
				if to, hasTo := l.word(value, "the new name"); hasFrom && hasTo {
					byKind[f.Refers] = append(byKind[f.Refers], rename{from, to, l.place(key)})
				}
			}
		}
	}
	nodes := l.renameTable(byKind[content.NodeName], content.NodeName)
	keys := l.withOwnKeys(byKind[content.KeyName], byKind[content.NodeName], nodes)
	l.p.Renamed = content.Renames{
		Sequences: l.renameTable(byKind[content.SequenceName], content.SequenceName),
		Variables: l.renameTable(byKind[content.VariableName], values...),
		Keys:      l.renameTable(keys, values...),
		Nodes:     nodes,
		Stats:     l.renameTable(byKind[content.StatName], values...),
		Groups:    l.renameTable(byKind[content.GroupName], content.GroupName),
		Trees:     l.renameTable(byKind[content.TreeName], content.TreeName),
		Lists:     l.renameTable(byKind[content.ListName], content.ListName),
		Items:     l.renameTable(byKind[content.ItemName], content.ItemName),
	}
	l.p.Renamed.Ranks = l.rankRenames()
	l.p.Renamed.Params = l.paramRenames(byKind[content.ParamName])
}

// paramRenames follows the renames of the sequences that the params belong to.
func (l *linker) paramRenames(listed []rename) content.RenameTable {
	current := func(text string) string {
		sequence, param := content.Name{Kind: content.ParamName, Text: text}.Split()
		return content.ParamOf(l.p.Renamed.Sequences.Current(sequence), param).Text
	}
	for i, r := range listed {
		if !strings.Contains(r.from, ".") || !strings.Contains(r.to, ".") {
			l.reportAt(content.BadValue, r.place,
				"A param is named with its sequence, as in haggle.price: haggle.cost.")
		}
		listed[i].from, listed[i].to = current(r.from), current(r.to)
	}
	return l.renameTable(listed, content.ParamName)
}

// rankRenames lets a node, old or present, hide a group of its name, and a group a tree.
func (l *linker) rankRenames() content.RenameTable {
	renamed, table := &l.p.Renamed, map[string]string{}
	maps.Copy(table, renamed.Trees.New)
	maps.DeleteFunc(table, func(old, _ string) bool { return l.p.Group(old) != nil })
	maps.Copy(table, renamed.Groups.New)
	maps.DeleteFunc(table, func(old, _ string) bool { return l.p.Node(old) != nil })
	maps.Copy(table, renamed.Nodes.New)
	return content.RenameTable{New: table}
}

// withOwnKeys adds to the renames of keys those of nodes that grant just a key of their own name.
// Without them an old save would have the node taken, and its key not held.
func (l *linker) withOwnKeys(ofKeys, ofNodes []rename, nodes content.RenameTable) []rename {
	listed := map[string]bool{}
	for _, r := range ofKeys {
		listed[r.from] = true
	}
	for _, r := range ofNodes {
		node := l.p.ByName.Nodes[nodes.Current(r.from)]
		if node == nil || len(node.Grants) != 1 || node.Grants[0].Name != node.ID {
			continue
		}
		if _, inUse := l.definedAt(r.from, values...); !inUse && !listed[r.from] {
			ofKeys = append(ofKeys, rename{r.from, node.ID, r.place})
			listed[r.from] = true
		}
	}
	return ofKeys
}

// definedAt gives the place of a name that is one of some kinds.
func (l *linker) definedAt(name string, kinds ...content.NameKind) (content.Place, bool) {
	for _, kind := range kinds {
		if at, defined := l.p.PlaceOf(content.Name{Kind: kind, Text: name}); defined {
			return at, true
		}
	}
	return content.Place{}, false
}

// renameTable follows the chains of one list. No old name may be in use as one of the kinds.
func (l *linker) renameTable(listed []rename, kinds ...content.NameKind) content.RenameTable {
	next := map[string]rename{}
	for _, r := range listed {
		if first, repeated := next[r.from]; repeated {
			l.reportDuplicate(r.place, first.place, "The old name", r.from)
		} else if at, inUse := l.definedAt(r.from, kinds...); inUse && r.to != r.from {
			l.reportAt(content.DuplicateName, r.place,
				"“%s” is renamed to “%s” here, but is still in use at %s:%d. Old journals could not tell the two "+
					"apart, so pick another name there.", r.from, r.to, at.File.Name, at.Line()).relate(at)
		} else {
			next[r.from] = r
		}
	}
	table := content.RenameTable{New: map[string]string{}, First: map[string]string{}}
	for _, r := range listed {
		current, ends := followRenames(table, r.from, next)
		if !ends {
			l.reportAt(content.BadValue, r.place,
				"The renames from “%s” lead in a circle. To rename back to an old name, "+
					"write that name on both sides.", r.from)
		} else if _, known := table.First[current]; !known {
			table.First[current] = r.from
		}
	}
	return table
}

// followRenames finds the end of a chain of renames, and notes it for every name on the way.
func followRenames(t content.RenameTable, name string, next map[string]rename) (current string, ends bool) {
	way := map[string]bool{}
	for current = name; !way[current]; current = next[current].to {
		if known, ok := t.New[current]; ok {
			current = known
			break
		}
		if r, renamed := next[current]; !renamed || r.to == current {
			break
		}
		way[current] = true
	}
	for old := range way {
		t.New[old] = current
	}
	return current, !way[current]
}
