package ui

import (
	"strings"

	"fyne.io/fyne/v2/driver/desktop"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/marked"
)

// SpanStyle is a span's style.
type SpanStyle uint8

// The styles. Only plain text wraps.
const (
	AsText SpanStyle = iota
	AsChip
	AsButton
	AsPrimary
	asCheckbox
	asRadio
	asSegment
	asPickedSegment
)

// Span is a piece of a [Line]: text, an icon, or an icon and then text.
type Span struct {
	Text string
	// Emphasis is that of each byte of Text, or nil.
	Emphasis []marked.Emphasis
	Icon     paint.Icon
	Font     paint.Font // Body, unless set
	Color    ThemeColor // Plain, unless set
	Style    SpanStyle
	// Struck and Underlined draw a line through the text, and under it.
	Struck, Underlined bool
	// Width makes the span a column of that width, and cuts its text to fit.
	Width float32
	Tap   func()
	// DoubleTap, which needs Tap, gets the offset in Text that was double clicked.
	DoubleTap func(offset int)
}

// Text gives a span of ordinary text.
func Text(text string) Span { return Span{Text: text} }

// Marked gives a span of text whose italic and bold marks show as styles. A play gives both, and so does
// [expr.Styled].
func Marked(text string, marks []expr.Mark) Span {
	return Span{Text: text, Emphasis: marked.EmphasisOf(text, marks)}
}

// Note gives a span of small, muted text.
func Note(text string) Span { return Span{Text: text, Font: Small, Color: Muted} }

// Mono gives a span for a name or a rule.
func Mono(text string, themeColor ThemeColor) Span {
	return Span{Text: text, Font: Code, Color: themeColor}
}

// Link gives a span that leads somewhere.
func Link(text string, tap func()) Span { return Span{Text: text, Color: Blue, Tap: tap} }

// Chip gives a small, rounded tag.
func Chip(text string, themeColor ThemeColor) Span {
	return Span{Text: text, Font: paint.Mono.At(11), Color: themeColor, Style: AsChip}
}

// Button gives a button.
func Button(text string, tap func()) Span {
	return Span{Text: text, Font: paint.Regular.At(13), Style: AsButton, Tap: tap}
}

// Primary gives the button for the main thing to do.
func Primary(text string, tap func()) Span {
	return Span{Text: text, Font: paint.Bold.At(13), Style: AsPrimary, Tap: tap}
}

// Action gives a flat button, for a pane's header.
func Action(icon paint.Icon, text string, tap func()) Span {
	return Span{Icon: icon, Text: text, Font: Small, Color: Muted, Tap: tap}
}

// Icon gives a span that is only an icon.
func Icon(icon paint.Icon, themeColor ThemeColor) Span { return Span{Icon: icon, Color: themeColor} }

// Capitals gives a span for a heading or a speaker.
func Capitals(text string, themeColor ThemeColor) Span {
	return Span{Text: strings.ToUpper(text), Font: Caption, Color: themeColor}
}

// WithColor gives the span in another colour.
func (s Span) WithColor(themeColor ThemeColor) Span { s.Color = themeColor; return s }

// WithFont gives the span in another font.
func (s Span) WithFont(font paint.Font) Span { s.Font = font; return s }

// WithIcon gives the span with an icon before its text.
func (s Span) WithIcon(icon paint.Icon) Span { s.Icon = icon; return s }

// WithTap gives the span with something to do on a click.
func (s Span) WithTap(tap func()) Span { s.Tap = tap; return s }

// Column gives the span a fixed width.
func (s Span) Column(width float32) Span { s.Width = width; return s }

func (s *Span) font() paint.Font {
	if s.Font.Size == 0 {
		return Body
	}
	return s.Font
}

func (s *Span) styled() paint.Styled {
	return paint.Styled{Text: s.Text, Font: s.font(), Emphasis: s.Emphasis}
}

func (s *Span) setStyled(text paint.Styled) { s.Text, s.Emphasis = text.Text, text.Emphasis }

func (s *Span) padding() float32 { return [...]float32{0, 8, 12, 14, 0, 0, 9, 9}[s.Style] }

func (s *Span) height() float32 {
	text := float32(int(s.font().Size*1.45 + 0.5))
	return [...]float32{text, 23, 32, 32, checkboxSize, checkboxSize, 29, 29}[s.Style]
}

func (s *Span) iconWidth() float32 {
	switch {
	case s.Icon == paint.NoIcon:
		return 0
	case s.Text == "":
		return s.font().Size
	}
	return s.font().Size + 5
}

// fitted gives the span cut to at most a width, and the width that it then takes.
func (s Span) fitted(most float32) (Span, float32) {
	if s.Width > 0 {
		most = min(most, s.Width)
	}
	frame := 2*s.padding() + s.iconWidth()
	s.setStyled(s.styled().Truncate(max(most-frame, 0)))
	if s.Width > 0 {
		return s, most
	}
	return s, frame + s.styled().Measure()
}

func (s *Span) hitArea(p Pen, box paint.Rect) HitArea {
	hitArea := HitArea{Box: box.Inset(-2), Tap: s.Tap, Cursor: desktop.PointerCursor}
	if span := *s; span.DoubleTap != nil && p.Paints() {
		view, left := p.frame.view, p.origin.X+box.X+s.padding()+s.iconWidth()
		hitArea.DoubleTap = func() { span.DoubleTap(OffsetAt(span.styled(), view.at.X-left)) }
	}
	return hitArea
}

// draw paints the span from x, centred on a line.
func (s *Span) draw(p Pen, x, middle, width float32) {
	themeColor, box := s.Color.Or(Plain), paint.Box(x, middle-s.height()/2+2, width, s.height()-4)
	over := s.Tap != nil && p.AddHitArea(s.hitArea(p, box))
	lift := float32(0)
	if over {
		lift = 0.1
	}
	switch s.Style {
	case AsChip:
		p.RoundRect(box, box.H/2, p.Color(themeColor.Faded(0.15+lift)))
	case AsButton:
		p.RoundRect(box, 6, paint.Mix(p.Palette.Card, p.Palette.Text, lift))
		p.Outline(box, 6, paint.Pen{Color: p.Palette.Border, Width: 1})
	case AsPrimary:
		p.RoundRect(box, 6, paint.Mix(p.Palette.Blue, p.Palette.Text, 2*lift))
		themeColor = OnAccent
	case asSegment:
		p.RoundRect(box, 6, p.Color(Plain.Faded(lift)))
	case asPickedSegment:
		p.RoundRect(box, 6, p.Color(Blue.Faded(0.18)))
	case asCheckbox, asRadio:
		s.drawCheckbox(p, paint.Box(x, middle-checkboxSize/2, checkboxSize, checkboxSize))
		return
	}
	x += s.padding()
	if s.Style != AsText && s.Width > 0 {
		x = box.Center().X - (s.iconWidth()+s.styled().Measure())/2
	}
	if size := s.font().Size; s.Icon != paint.NoIcon {
		p.Icon(s.Icon, paint.Pt(x+size/2, middle), size-1, p.Color(themeColor))
	}
	x += s.iconWidth()
	written := p.WriteStyled(s.styled(), paint.Pt(x, middle), themeColor)
	if s.Struck {
		p.Fill(paint.Box(x, middle, written, 1), p.Color(themeColor))
	}
	if (over || s.Underlined) && s.Style == AsText && s.Text != "" {
		p.Fill(paint.Box(x, middle+s.font().Baseline()+2, written, 1), p.Color(themeColor))
	} else if over && s.Style == AsText {
		p.RoundRect(box.Inset(-3), 4, p.Color(Plain.Faded(0.1)))
	}
}

// Choice gives a toggle chip, with a tick while it is picked.
func Choice(label string, picked bool, pick func()) Span {
	if picked {
		return Chip(label, Blue).WithIcon(paint.Check).WithTap(pick)
	}
	return Chip(label, Muted).WithTap(pick)
}
