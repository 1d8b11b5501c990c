package ui

import "github.com/plotloom/plotloom/graph/paint"

const checkboxSize = 14

// Checkbox gives a line with a checkbox.
func Checkbox(label string, on bool, toggle func()) Line {
	return checkboxLine(asCheckbox, label, on, toggle)
}

// RadioButton gives a line with a radio button.
func RadioButton(label string, picked bool, pick func()) Line {
	return checkboxLine(asRadio, label, picked, pick)
}

func checkboxLine(look SpanStyle, label string, on bool, tap func()) Line {
	sign := Span{Style: look, Width: checkboxSize}
	if on {
		sign.Icon = paint.Check
	}
	return Line{Lead: []Span{sign}, Spans: []Span{Text(label)}, Indent: 6, Pad: 3, Cut: true, Tap: tap}
}

func (s *Span) drawCheckbox(p Pen, box paint.Rect) {
	radius := float32(3)
	if s.Style == asRadio {
		radius = checkboxSize / 2
	}
	if s.Icon == paint.NoIcon {
		p.Outline(box.Inset(0.5), radius, paint.Pen{Color: p.Palette.Muted, Width: 1.2})
		return
	}
	p.RoundRect(box, radius, p.Palette.Blue)
	if s.Style == asRadio {
		p.Circle(box.Center(), 2.5, p.Palette.OnAccent)
	} else {
		p.Icon(paint.Check, box.Center(), checkboxSize-3, p.Palette.OnAccent)
	}
}
