package loader

import (
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

func (l *linker) readHeader() {
	headers, startNamed := l.sections["project"], false
	for i, header := range headers {
		l.file = header.file
		if first := headers[0]; i > 0 && first.document != header.document { // else it was reported as a field
			l.reportDuplicate(l.place(header.key),
				content.Place{File: first.file, Start: int(first.key.Start), End: int(first.key.End)},
				"The section", "project")
		}
		for f := range l.fields(header.value, "the project", content.ProjectFields) {
			l.readField(f, l.p)
			if f.Name == "limits" {
				for limit := range l.fields(f.value, "the limits", f.Fields) {
					l.readField(limit, &l.p.Limits)
				}
			}
			startNamed = startNamed || f.Name == "start"
			if f.Shape == content.ShapeFormat && f.value.Text != "1" && f.value.Text != "1.0" {
				l.report(content.BadValue, f.value, "The format is a whole number. Write format: %d.", content.Format)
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
	entry := &content.Target{Name: name, Place: l.place(n)}
	entry.PointAt(l.findSequence(name, entry.Place))
	return entry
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
		l.p.Start = &content.Target{Name: start.Name, Place: start.Place}
		l.p.Start.PointAt(start)
	} else if !l.mayBeInUnparsedFile("start") {
		l.reportAt(content.NoStart, all[0].Place,
			"The sequences are in several files, and nothing says which one starts. "+
				"Name one of them “start”, or set the project's start: project: {start: %s}", source.Quote(all[0].Name))
	}
}

// findLanguage comes before any text is compiled, which needs it. readHeader reports its mistakes.
func (l *linker) findLanguage() {
	if headers := l.sections["project"]; len(headers) > 0 {
		if language := headers[0].value.Get("language"); language != nil {
			l.p.Language = strings.TrimSpace(language.Text)
		}
	}
}
