package paint

import (
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
)

// Span is a range of bytes in a string.
type Span struct{ Start, End int }

// Wrap breaks text into lines: the first at most firstWidth wide, and the others width. The spans leave
// out line breaks and the spaces at which a line was wrapped. There is always at least one. The first is
// empty if the first word fits only on a full line, and a word that fits on none is broken.
func (f Font) Wrap(text string, firstWidth, width float32) []Span {
	w := wrapper{font: f, text: text, room: firstWidth, width: width}
	for start := 0; ; {
		length := strings.IndexFunc(text[start:], isLineBreak)
		if length < 0 {
			w.paragraph(start, len(text))
			return w.lines
		}
		w.paragraph(start, start+length)
		start += length
		_, size := utf8.DecodeRuneInString(text[start:])
		if strings.HasPrefix(text[start:], "\r\n") {
			size = 2
		}
		start += size
	}
}

type wrapper struct {
	font        Font
	text        string
	room, width float32 // what is left of this line, and what a new one has
	line        Span
	lines       []Span
	breaks      segmenter.Segmenter
}

func (w *wrapper) paragraph(start, end int) {
	w.line = Span{start, start}
	runes, offsets := decode(w.text[start:end])
	w.breaks.Init(runes)
	for words := w.breaks.LineIterator(); words.Next(); {
		word := words.Line()
		w.word(start+offsets[word.Offset], start+offsets[word.Offset+len(word.Text)])
	}
	w.newLine(end)
}

// word places the text between two chances to break. Words are measured alone, since they repeat and lines do not.
func (w *wrapper) word(start, next int) {
	end := start + len(strings.TrimRight(w.text[start:next], " \t"))
	size := w.font.Measure(w.text[start:end])
	if size > w.room+slack && (w.line.End > w.line.Start || size <= w.width+slack) {
		w.newLine(start)
	}
	if size > w.room+slack {
		w.breakWord(start, end)
	} else {
		w.room -= size
	}
	w.line.End = end
	w.room -= w.font.Measure(w.text[end:next])
}

func (w *wrapper) breakWord(start, end int) {
	for offset, piece := range pieces(w.text[start:end], w.font.Face) {
		var before stop
		for _, stop := range piece.stops {
			size := (stop.width - before.width) * w.font.Size
			if size > w.room+slack && w.line.End > w.line.Start {
				w.newLine(w.line.End)
			}
			w.line.End, w.room, before = start+offset+int(stop.end), w.room-size, stop
		}
	}
}

func (w *wrapper) newLine(start int) {
	w.lines = append(w.lines, w.line)
	w.line, w.room = Span{start, start}, w.width
}
