package content

type rename struct {
	from, to string
	place    Place
}

func (l *linker) readRenames() {
	var listed [4][]rename
	for _, s := range l.renames {
		l.file = s.file
		for f := range l.fields(s.value, "“renamed”", []string{"sequences", "variables", "keys", "nodes"}) {
			if !l.isMap(f.value, "“"+f.name+"”") {
				continue
			}
			for key, value := range f.value.Pairs() {
				from, hasFrom := l.word(key, "the old name")
				if to, hasTo := l.word(value, "the new name"); hasFrom && hasTo {
					listed[f.index] = append(listed[f.index], rename{from, to, l.place(key)})
				}
			}
		}
	}
	nodes := l.renameTable(listed[3], NodeName)
	l.p.Renamed = Renames{
		Sequences: l.renameTable(listed[0], SequenceName),
		Variables: l.renameTable(listed[1], VariableName, KeyName),
		Keys:      l.renameTable(l.withOwnKeys(listed[2], listed[3], nodes), VariableName, KeyName),
		Nodes:     nodes,
	}
}

// withOwnKeys adds to the renames of keys those of nodes that grant just a key of their own name.
// Without them an old save would have the node taken, and its key not held.
func (l *linker) withOwnKeys(ofKeys, ofNodes []rename, nodes RenameTable) []rename {
	listed := map[string]bool{}
	for _, r := range ofKeys {
		listed[r.from] = true
	}
	for _, r := range ofNodes {
		node := l.p.nodes[nodes.Current(r.from)]
		if node == nil || len(node.Grants) != 1 || node.Grants[0].Name != node.ID {
			continue
		}
		if _, inUse := l.definedAt(r.from, VariableName, KeyName); !inUse && !listed[r.from] {
			ofKeys, listed[r.from] = append(ofKeys, rename{r.from, node.ID, r.place}), true
		}
	}
	return ofKeys
}

// definedAt gives the place of a name that is one of some kinds.
func (l *linker) definedAt(name string, kinds ...NameKind) (Place, bool) {
	for _, kind := range kinds {
		if at, defined := l.p.PlaceOf(Name{kind, name}); defined {
			return at, true
		}
	}
	return Place{}, false
}

// renameTable follows the chains of one list. No old name may be in use as one of the kinds.
func (l *linker) renameTable(listed []rename, kinds ...NameKind) RenameTable {
	next := map[string]rename{}
	for _, r := range listed {
		if first, repeated := next[r.from]; repeated {
			l.reportDuplicate(r.place, first.place, "The old name", r.from)
		} else if at, inUse := l.definedAt(r.from, kinds...); inUse && r.to != r.from {
			l.reportAt(DuplicateName, r.place, "“%s” is renamed to “%s” here, but is still in use at %s:%d. Old journals could not tell the two apart, so pick another name there.", r.from, r.to, at.File.Name, at.Line())
		} else {
			next[r.from] = r
		}
	}
	table := RenameTable{current: map[string]string{}, oldest: map[string]string{}}
	for _, r := range listed {
		current, ends := table.follow(r.from, next)
		if !ends {
			l.reportAt(BadValue, r.place, "The renames from “%s” lead in a circle. To rename back to an old name, write that name on both sides.", r.from)
		} else if _, known := table.oldest[current]; !known {
			table.oldest[current] = r.from
		}
	}
	return table
}

// follow finds the end of a chain of renames, and notes it for every name on the way.
func (t RenameTable) follow(name string, next map[string]rename) (current string, ends bool) {
	way := map[string]bool{}
	for current = name; !way[current]; current = next[current].to {
		if known, ok := t.current[current]; ok {
			current = known
			break
		}
		if r, renamed := next[current]; !renamed || r.to == current {
			break
		}
		way[current] = true
	}
	for old := range way {
		t.current[old] = current
	}
	return current, !way[current]
}
