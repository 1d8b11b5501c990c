package source

import (
	"sort"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// indexLines finds where each line starts.
func (s *Source) indexLines() {
	s.lines = append(s.lines[:0], 0)
	for _, line := range merge.Lines(s.buffer.Text()) {
		if last := line[len(line)-1]; last == '\n' || last == '\r' {
			s.lines = append(s.lines, s.lines[len(s.lines)-1]+len(line))
		}
	}
}

func (s *Source) lineOf(offset int) int { return sort.SearchInts(s.lines, offset+1) - 1 }

// span gives a line's range, without its line end.
func (s *Source) span(line int) paint.Span {
	text, start := s.buffer.Text(), s.lines[line]
	if line+1 < len(s.lines) {
		text = strings.TrimRight(text[:s.lines[line+1]], "\r\n")
	}
	return paint.Span{Start: start, End: max(start, len(text))}
}

func (s *Source) text(span paint.Span) string { return s.buffer.Text()[span.Start:span.End] }

func (s *Source) lineEnd() string {
	if len(s.lines) < 2 {
		return "\n"
	}
	return s.buffer.Text()[s.span(0).End:s.lines[1]]
}

// Selection is part of [ui.Editor].
func (s *Source) Selection() (start, end int) { return s.buffer.Selection() }

// Type is part of [ui.Editor].
func (s *Source) Type(text string) {
	s.buffer.Insert(text)
	s.changed()
	s.revealCaret()
}

// Leave is part of [ui.Editor].
func (s *Source) Leave() {}

func (s *Source) revealCaret() { s.view.Reveal(s.lineOf(s.buffer.Caret())) }

func (s *Source) paste(text string) {
	if steps, _, found := workbench.CopiedSteps(text); found {
		before := s.buffer.Text()[:s.buffer.Caret()]
		line := before[strings.LastIndexByte(before, '\n')+1:]
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		text = strings.ReplaceAll(steps, "\n", "\n"+indent)
	}
	s.buffer.Insert(strings.NewReplacer("\r\n", s.lineEnd(), "\n", s.lineEnd()).Replace(text))
}

// Press is part of [ui.Editor].
func (s *Source) Press(key ui.Key) bool {
	before := s.buffer.Text()
	if !s.buffer.Press(key, s.paste) && (key.Mod&^ui.Shift != 0 || !s.pressOnLines(key)) {
		return false
	}
	if s.buffer.Text() != before {
		s.changed()
	} else {
		s.undoGroup = s.bench.NewGroup() // typing somewhere else is a new undo step
	}
	s.revealCaret()
	return true
}

func (s *Source) pressOnLines(key ui.Key) bool {
	const page = 20
	caret, extend := s.buffer.Caret(), key.Mod == ui.Shift
	line := s.span(s.lineOf(caret))
	indent := len(s.text(line)) - len(strings.TrimLeft(s.text(line), " "))
	switch rows := map[fyne.KeyName]int{
		fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page,
	}[key.Name]; {
	case rows != 0:
		s.buffer.MoveTo(s.offsetRowsAway(rows), extend)
	case key.Name == fyne.KeyHome && caret == line.Start+indent:
		s.buffer.MoveTo(line.Start, extend)
	case key.Name == fyne.KeyHome:
		s.buffer.MoveTo(line.Start+indent, extend)
	case key.Name == fyne.KeyEnd:
		s.buffer.MoveTo(line.End, extend)
	case key.Name == fyne.KeyReturn:
		s.buffer.Insert(s.lineEnd() + strings.Repeat(" ", min(indent, caret-line.Start)))
	case key.Name == fyne.KeyTab:
		s.indent(!extend)
	default:
		return false
	}
	return true
}

// indent moves the selected lines by two spaces, since YAML has no tabs.
func (s *Source) indent(inwards bool) {
	start, end := s.buffer.Selection()
	if start == end && inwards {
		s.buffer.Insert("  ")
		return
	}
	from, to := s.lines[s.lineOf(start)], s.span(s.lineOf(max(end-1, start))).End
	var moved strings.Builder
	for _, line := range merge.Lines(s.buffer.Text()[from:to]) {
		if inwards {
			moved.WriteString("  " + line)
		} else {
			moved.WriteString(strings.TrimPrefix(strings.TrimPrefix(line, " "), " "))
		}
	}
	s.buffer.Select(from, to)
	s.buffer.Insert(moved.String())
	if start < end {
		s.buffer.Select(from, from+moved.Len())
	} else {
		s.buffer.MoveTo(max(from, start+moved.Len()-(to-from)), false)
	}
}

// offsetRowsAway gives the place straight above or below the caret, counting wrapped rows.
func (s *Source) offsetRowsAway(rows int) int {
	caret := s.buffer.Caret()
	line := s.lineOf(caret)
	wrapped := s.wrap(line)
	row := wrapped.rowOf(caret)
	x := wrapped.left(row) + ui.CaretX(ui.Code.Plain(s.text(wrapped.rows[row])),
		min(caret, wrapped.rows[row].End)-wrapped.rows[row].Start)
	_, wrapped, row = s.rowFrom(line, wrapped, row+rows)
	return s.offsetAt(wrapped, row, x)
}
