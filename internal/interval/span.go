// Package interval is interval arithmetic: each operation gives a span that has every value that it can come to.
// On single values it agrees with package expr. True is 1, and false is 0.
package interval

import "math"

// Span is a range of values. Both ends are NaN for what cannot be worked out.
type Span struct{ Lo, Hi float64 }

// The spans of any number, of either truth, and of what cannot be worked out.
var (
	Anything = Span{math.Inf(-1), math.Inf(1)}
	Either   = Span{0, 1}
	Fault    = Point(math.NaN())
)

// Point gives the span of one value.
func Point(value float64) Span { return Span{value, value} }

// Truth gives the span of a rule that surely holds, or may.
func Truth(surely, maybe bool) (s Span) {
	if surely {
		s.Lo = 1
	}
	if maybe {
		s.Hi = 1
	}
	return s
}

// IsPoint reports whether it has one value at most.
func (a Span) IsPoint() bool { return !(a.Lo < a.Hi) }

// IsFault reports whether it cannot be worked out.
func (a Span) IsFault() bool { return math.IsNaN(a.Lo) }

// Hull gives the least span that has the values of both.
func (a Span) Hull(b Span) Span {
	if a.IsFault() {
		return b
	} else if b.IsFault() {
		return a
	}
	return Span{min(a.Lo, b.Lo), max(a.Hi, b.Hi)}
}
