package desk

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/studio/ui"
)

// Catcher takes the keys of a field that another program has removed while it was being typed in.
// Each row that is typed becomes a [Stray], so that it shows and is kept.
type Catcher struct {
	ui.Buffer
	// Prefix stands before the text of the first row, as its speaker does.
	Prefix string

	desk  *Desk
	stray *Stray // nil until the row has something to keep
	// ended says that the first row has been finished.
	ended bool
}

// CatchTyping gives a sheet's keys to a catcher, which goes on from a field's text and caret.
func (d *Desk) CatchTyping(sheet *ui.Sheet, from ui.Buffer) *Catcher {
	c := &Catcher{Buffer: from, desk: d}
	sheet.Edit(c)
	return c
}

// Keep shows the row as a stray, and has it put into the local history.
func (c *Catcher) Keep() {
	d := c.desk
	if c.Text() == "" {
		c.withdraw()
		return
	}
	if !c.isShown() {
		c.stray = &Stray{}
		d.Strays = append(d.Strays, c.stray)
	}
	c.stray.Text, c.stray.isNewer = c.Prefix+c.Text(), true
	d.keepRefusedSoon()
	d.StraysChanged.Send()
}

// TakeBack gives the row to a field that has come back, unless the user has finished or dismissed it.
func (c *Catcher) TakeBack() (row ui.Buffer, isOpen bool) {
	if c.ended || c.stray != nil && !c.isShown() {
		return ui.Buffer{}, false
	}
	c.withdraw()
	return c.Buffer, true
}

func (c *Catcher) isShown() bool { return slices.Contains(c.desk.Strays, c.stray) }

func (c *Catcher) withdraw() {
	if c.stray != nil {
		c.stray.isNewer = false
		c.desk.Dismiss(c.stray)
		c.stray = nil
	}
}

// Type is part of [ui.Editor].
func (c *Catcher) Type(text string) {
	c.Insert(text)
	c.Keep()
}

// Press is part of [ui.Editor].
func (c *Catcher) Press(key ui.Key) bool {
	if key == ui.Bare(fyne.KeyReturn) {
		c.Leave()
		return true
	}
	before := c.Text()
	used := c.Buffer.Press(key, c.Insert)
	if c.Text() != before {
		c.Keep()
	}
	return used
}

// Leave is part of [ui.Editor]. It finishes the row.
func (c *Catcher) Leave() {
	c.SetText("")
	c.Prefix, c.stray, c.ended = "", nil, true
}
