package loader

import (
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

func (l *linker) readHeader() {
	startNamed := false
	for i, header := range l.headers {
		l.file = header.file
		if first := l.headers[0]; i > 0 && first.document != header.document { // else it was reported as a field
			l.reportDuplicate(l.place(header.key), content.Place{File: first.file, Start: int(first.key.Start), End: int(first.key.End)}, "The section", "project")
		}
		for f := range l.fields(header.value, "the project", []string{"format", "title", "start", "entries"}) {
			switch f.name {
			case "format":
				if f.value.Text != "1" && f.value.Text != "1.0" {
					l.report(content.BadValue, f.value, "The format is a whole number. Write format: %d.", content.Format)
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

func (l *linker) entry(n *source.Node) *content.Target {
	name, ok := l.word(n, "the name of a sequence")
	if !ok {
		return nil
	}
	return &content.Target{Name: name, Sequence: l.findSequence(name, l.place(n)), Place: l.place(n)}
}

func (l *linker) findStart() {
	all := l.p.Sequences
	if len(all) == 0 {
		return
	}
	start := l.p.ByName.Sequences["start"]
	if start == nil && all[0].Place.File == all[len(all)-1].Place.File {
		start = all[0]
	}
	if start != nil {
		l.p.Start = &content.Target{Name: start.Name, Sequence: start, Place: start.Place}
	} else if !l.mayBeUnread("start") {
		l.reportAt(content.NoStart, all[0].Place, "The sequences are in several files, and nothing says which one starts. Name one of them “start”, or set the project's start: project: {start: %s}", source.Quote(all[0].Name))
	}
}
