// Package source turns the bytes of one content file into a small tree whose
// nodes know their byte ranges. It knows YAML and JSON, and the mistakes that
// writers make in them, but nothing of sections or steps.
package source

import (
	"path"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/plotloom/plotloom/engine/content/table"
)

// File is one parsed file. It is immutable.
type File struct {
	Name string // relative to the project, with "/"
	// Text is the file in UTF-8, without a byte order mark. Offsets count its bytes.
	Text      string
	Documents []*Node
	// Strings is set in place of Documents for a .csv file, unless that is empty or has faults.
	Strings *Strings
	// Faults say why the file is not YAML. Documents then hold what could be salvaged, if anything.
	Faults []Fault
	// Newer is set on a file that stands in for a newer version of itself that has faults.
	Newer *File
	// FirstSides says that this stand-in is Newer itself, with the first side of each conflict that git has marked there.
	FirstSides bool

	lineStarts []int32
}

// Fault is a reason why a file cannot be read.
type Fault struct {
	Offset  int
	Message string
	Limit   bool
}

// Parse reads a file: as JSON if its name ends in .json, as translations if in .csv, and else as YAML.
func Parse(name string, data []byte) *File {
	if len(data) > MaxBytes {
		return Unreadable(name, Fault{Limit: true, Message: tooManyBytes})
	}
	data, whole := Decode(data)
	f := &File{Name: name, Text: string(data)}
	f.lineStarts = lineStarts(f.Text)
	switch fault := whyNotText(f.Text); {
	case !whole:
		f.fault(len(f.Text), "This file starts as UTF-16, but is cut short or ends in another encoding. Check its end, and save it again as UTF-8.")
	case fault != nil:
		f.Faults = []Fault{*fault}
	case strings.EqualFold(path.Ext(name), ".csv"):
		f.parseStrings()
	case hasTooManyValues(f.Text):
		f.Faults = []Fault{{Limit: true, Message: tooManyValues}}
	case strings.EqualFold(path.Ext(name), ".json"):
		f.parseJSON()
	default:
		f.parseYAML()
	}
	return f
}

// Unreadable makes a file that has nothing but a fault.
func Unreadable(name string, fault Fault) *File {
	return &File{Name: name, Faults: []Fault{fault}, lineStarts: []int32{0}}
}

// StandInFor gives a copy of f to show in place of a newer version that has faults.
func (f *File) StandInFor(newer *File) *File {
	standIn := *f
	standIn.Newer = newer
	return &standIn
}

// Latest gives the version of the file that is on disk.
func (f *File) Latest() *File {
	if f.Newer != nil {
		return f.Newer
	}
	return f
}

func (f *File) fault(offset int, message string) {
	f.Faults = append(f.Faults, Fault{Offset: offset, Message: message})
}

// lineStarts counts lines as editors do: a line ends with LF, CRLF or a lone CR.
func lineStarts(text string) []int32 {
	starts := make([]int32, 1, 1+strings.Count(text, "\n"))
	at := 0
	for line := range strings.Lines(table.WithoutLoneReturns(text)) {
		if at += len(line); line[len(line)-1] == '\n' {
			starts = append(starts, int32(at))
		}
	}
	return starts
}

// Position gives the line and the column of an offset, both from 1. Columns count characters.
func (f *File) Position(offset int) (line, column int) {
	line = f.LineAt(offset)
	return line, 1 + utf8.RuneCountInString(f.Text[f.lineStarts[line-1]:offset])
}

// LineAt gives the line of an offset, from 1.
func (f *File) LineAt(offset int) int {
	return sort.Search(len(f.lineStarts), func(i int) bool { return int(f.lineStarts[i]) > offset })
}

// LineCount gives the number of lines.
func (f *File) LineCount() int { return len(f.lineStarts) }

// Line gives the offset and the text, without its line end, of a line counted from 1.
func (f *File) Line(line int) (start int, text string) {
	start = int(f.lineStarts[line-1])
	return start, strings.TrimRight(f.Text[start:f.lineEnd(line)], "\r\n")
}

// lineEnd gives the offset just past a line and its line end.
func (f *File) lineEnd(line int) int {
	if line < len(f.lineStarts) {
		return int(f.lineStarts[line])
	}
	return len(f.Text)
}
