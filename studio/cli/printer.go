package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/jsonfmt"
)

// tone is a colour by its meaning, as a terminal's code.
type tone string

const (
	plain   tone = ""
	strong  tone = "1"
	quiet   tone = "2"
	bad     tone = "31"
	good    tone = "32"
	caution tone = "33"
	accent  tone = "36"
)

// span is text in one tone. All text for people is printed as spans, so none of it can hold a control code.
type span struct {
	tone tone
	text string
}

func (t tone) of(text string) span { return span{t, text} }

func (t tone) f(format string, args ...any) span { return span{t, fmt.Sprintf(format, args...)} }

func printable(text string) string { return strings.Map(paint.Printable, text) }

// printer writes to one stream. An error in writing comes from Flush.
type printer struct {
	*bufio.Writer
	stream           io.Writer
	terminal, colour bool
}

func newPrinter(stream io.Writer) *printer {
	p := &printer{Writer: bufio.NewWriterSize(stream, 64<<10), stream: stream}
	if file, ok := stream.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.terminal = true
		p.colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColour(file)
	}
	return p
}

func (p *printer) write(spans ...span) {
	for _, s := range spans {
		if text := printable(s.text); p.colour && s.tone != plain && text != "" {
			fmt.Fprintf(p, "\x1b[%sm%s\x1b[0m", s.tone, text)
		} else {
			fmt.Fprint(p, text)
		}
	}
}

// line prints one line, whatever line breaks its text has.
func (p *printer) line(spans ...span) {
	p.write(spans...)
	fmt.Fprintln(p)
}

// paragraph keeps the line breaks of its text, and indents the lines after the first.
func (p *printer) paragraph(indent string, spans ...span) {
	for _, s := range spans {
		for i, part := range strings.Split(s.text, "\n") {
			if i > 0 {
				fmt.Fprint(p, "\n", indent)
			}
			p.write(s.tone.of(part))
		}
	}
	fmt.Fprintln(p)
}

// capture gives what some printing would write here, to be written later or elsewhere.
func (p *printer) capture(printTo func(*printer)) string {
	var text strings.Builder
	captured := &printer{Writer: bufio.NewWriter(&text), colour: p.colour}
	printTo(captured)
	_ = captured.Flush() // a Builder accepts every write
	return text.String()
}

// table aligns columns by the room that their text takes on a terminal. A very long cell pushes only its own row.
func (p *printer) table(indent string, rows [][]span) {
	const widestColumn = 48
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if w := width(cell.text); w <= widestColumn {
				widths[i] = max(widths[i], w)
			}
		}
	}
	for _, row := range rows {
		gap := len(indent)
		for i, cell := range row {
			if cell.text != "" {
				p.write(plain.of(strings.Repeat(" ", gap)), cell)
				gap = 0
			}
			gap += max(widths[i]-width(cell.text), 0) + 2
		}
		p.line()
	}
}

func width(text string) int { return uniseg.StringWidth(printable(text)) }

// encode prints a value as one line of JSON.
func (p *printer) encode(value any) error {
	var to io.Writer = p
	if p.terminal {
		to = controlEscaper{p}
	}
	if err := json.MarshalWrite(to, value, jsonfmt.Compact); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	p.line()
	return nil
}

// controlEscaper escapes the control codes that JSON allows as they are. It needs whole characters, as an encoder
// writes them.
type controlEscaper struct{ io.Writer }

var upperControl = regexp.MustCompile(`[\x7f-\x9f]`)

func (c controlEscaper) Write(data []byte) (int, error) {
	_, err := c.Writer.Write(upperControl.ReplaceAllFunc(data, func(code []byte) []byte {
		return fmt.Appendf(nil, `\u%04x`, code[len(code)-1])
	}))
	return len(data), err
}

// count gives "1 error" or "2 errors".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
