package ui

import (
	"time"

	"fyne.io/fyne/v2"
)

// Clicks finds double clicks across a window. The first click may bring another part under
// the pointer, such as a dialog, and the second must not act on that.
type Clicks struct {
	part  fyne.CanvasObject // the one that got the first click
	at    fyne.Position     // in the window
	last  time.Time
	count int
}

// Count notes a click on a part, and gives 1 for a single click, 2 for the second of a double click, and so on.
// It gives 0 if the click belongs to a double click that began on another part.
func (c *Clicks) Count(part fyne.CanvasObject, at fyne.Position) int {
	if !c.continues(part, at) {
		*c = Clicks{part: part}
	}
	c.at, c.last = inWindow(part, at), time.Now()
	c.count++
	if c.part != part {
		return 0
	}
	return c.count
}

// BeganElsewhere reports whether [Clicks.Count] would give 0.
func (c *Clicks) BeganElsewhere(part fyne.CanvasObject, at fyne.Position) bool {
	return c.part != part && c.continues(part, at)
}

// Handled restarts the wait for a second click, which is queued while the first one's work is done.
func (c *Clicks) Handled() {
	if c.count > 0 {
		c.last = time.Now()
	}
}

// Reset makes the next click a first one.
func (c *Clicks) Reset() { *c = Clicks{} }

func (c *Clicks) continues(part fyne.CanvasObject, at fyne.Position) bool {
	const slop = 5
	return c.AwaitsNext() && pointOf(inWindow(part, at).Subtract(c.at)).Len() < slop
}

// AwaitsNext reports whether a click now could still be the second of a double click.
func (c *Clicks) AwaitsNext() bool {
	return time.Since(c.last) < fyne.CurrentApp().Driver().DoubleTapDelay()
}

func inWindow(part fyne.CanvasObject, at fyne.Position) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(part).Add(at)
}
