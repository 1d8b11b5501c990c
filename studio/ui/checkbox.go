package ui

import "github.com/plotloom/plotloom/graph/paint"

const switchSize = 14

// Switch gives a line with a checkbox.
func Switch(label string, on bool, toggle func()) Line { return switchLine(asBox, label, on, toggle) }

// OneOf gives a line with a radio button.
func OneOf(label string, picked bool, pick func()) Line {
	return switchLine(asRound, label, picked, pick)
}

func switchLine(look Look, label string, on bool, tap func()) Line {
	sign := Span{Look: look, Width: switchSize}
	if on {
		sign.Icon = paint.Check
	}
	return Line{Lead: []Span{sign}, Spans: []Span{Text(label)}, Indent: 6, Pad: 3, Cut: true, Tap: tap}
}

func (s *Span) drawSwitch(p Pen, box paint.Rect) {
	radius := float32(3)
	if s.Look == asRound {
		radius = switchSize / 2
	}
	if s.Icon == paint.NoIcon {
		p.Outline(box.Inset(0.5), radius, paint.Pen{Color: p.Palette.Muted, Width: 1.2})
	} else if p.RoundRect(box, radius, p.Palette.Blue); s.Look == asRound {
		p.Circle(box.Center(), 2.5, p.Palette.OnAccent)
	} else {
		p.Icon(paint.Check, box.Center(), switchSize-3, p.Palette.OnAccent)
	}
}
