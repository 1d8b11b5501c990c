package content

import (
	"slices"

	"github.com/plotloom/plotloom/engine/content/source"
	"github.com/plotloom/plotloom/engine/expr"
)

func (l *linker) readHeader() {
	startNamed := false
	for i, header := range l.headers {
		l.file = header.file
		if first := l.headers[0]; i > 0 && first.file != header.file || i > 0 && !l.sameDocument(first.key, header.key) {
			l.reportDuplicate(l.place(header.key), Place{first.file, int(first.key.Start), int(first.key.End)}, "The section", "project")
		}
		for f := range l.fields(header.value, "the project", []string{"format", "title", "start", "entries"}) {
			switch f.name {
			case "format":
				if f.value.Text != "1" && f.value.Text != "1.0" {
					l.report(BadValue, f.value, "The format is a whole number. Write format: %d.", Format)
				}
			case "title":
				l.p.Title = l.prose(f.value)
			case "start":
				l.p.Start, startNamed = l.entry(f.value), true
			case "entries":
				for _, item := range oneOrMany(f.value) {
					if entry := l.entry(&item); entry != nil {
						l.p.Entries = append(l.p.Entries, entry)
					}
				}
			}
		}
	}
	if !startNamed {
		l.findStart()
	}
}

// sameDocument reports whether two sections are in one document, where a repeat has been reported as a field.
func (l *linker) sameDocument(a, b *source.Node) bool {
	return slices.ContainsFunc(l.file.Documents, func(document *source.Node) bool {
		return document.Start <= a.Start && b.End <= document.End
	})
}

func (l *linker) entry(n *source.Node) *Target {
	name, ok := l.word(n, "the name of a sequence")
	if !ok {
		return nil
	}
	return &Target{Name: name, Sequence: l.findSequence(name, l.place(n)), Place: l.place(n)}
}

func (l *linker) findStart() {
	all := l.p.Sequences
	if len(all) == 0 {
		return
	}
	start := l.p.sequences["start"]
	if start == nil && all[0].Place.File == all[len(all)-1].Place.File {
		start = all[0]
	}
	if start != nil {
		l.p.Start = &Target{Name: start.Name, Sequence: start, Place: start.Place}
	} else if !l.mayBeUnread("start") {
		l.reportAt(NoStart, all[0].Place, "The sequences are in several files, and nothing says which one starts. Name one of them “start”, or add to any file: project: {start: %s}", source.Quote(all[0].Name))
	}
}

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
		Sequences: renameTable(l, listed[0], l.p.sequences, func(s *Sequence) Place { return s.Place }),
		Variables: renameTable(l, listed[1], l.p.variables, func(v *Variable) Place { return v.Place }),
		Keys:      renameTable(l, listed[2], l.p.keys, func(k *Key) Place { return k.Place }),
		Nodes:     renameTable(l, listed[3], l.p.nodes, func(n *Node) Place { return n.Place }),
	}
}

func renameTable[T any](l *linker, listed []rename, defined map[string]*T, placeOf func(*T) Place) RenameTable {
	next := map[string]rename{}
	for _, r := range listed {
		if first, repeated := next[r.from]; repeated {
			l.reportDuplicate(r.place, first.place, "The old name", r.from)
		} else if inUse := defined[r.from]; inUse != nil && r.to != r.from {
			at := placeOf(inUse)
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
	var way []string
	for current = expr.Normalize(name); len(way) <= len(next); current = next[current].to {
		if known, ok := t.current[current]; ok {
			current = known
			break
		}
		if r, renamed := next[current]; !renamed || r.to == current {
			break
		}
		way = append(way, current)
	}
	for _, old := range way {
		t.current[old] = current
	}
	return current, len(way) <= len(next)
}
