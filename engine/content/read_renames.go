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
	l.p.Renamed = Renames{
		Sequences: l.renameTable(listed[0], l.sequencePlace),
		Variables: l.renameTable(listed[1], l.variableOrKeyPlace),
		Keys:      l.renameTable(listed[2], l.variableOrKeyPlace),
		Nodes:     l.renameTable(listed[3], l.nodePlace),
	}
}

func (l *linker) sequencePlace(name string) *Place {
	if sequence := l.p.sequences[name]; sequence != nil {
		return &sequence.Place
	}
	return nil
}

func (l *linker) variableOrKeyPlace(name string) *Place {
	if variable := l.p.variables[name]; variable != nil {
		return &variable.Place
	}
	if key := l.p.keys[name]; key != nil {
		return &key.Place
	}
	return nil
}

func (l *linker) nodePlace(id string) *Place {
	if node := l.p.nodes[id]; node != nil {
		return &node.Place
	}
	return nil
}

func (l *linker) renameTable(listed []rename, definedAt func(name string) *Place) RenameTable {
	next := map[string]rename{}
	for _, r := range listed {
		if first, repeated := next[r.from]; repeated {
			l.reportDuplicate(r.place, first.place, "The old name", r.from)
		} else if at := definedAt(r.from); at != nil && r.to != r.from {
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
