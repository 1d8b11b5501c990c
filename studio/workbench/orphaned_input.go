package workbench

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/studio/ui"
)

// OrphanedInput takes the keys of a field that another program has removed while it was being typed in.
// Each row that is typed becomes a [UnsavedText], so that it shows and is kept.
type OrphanedInput struct {
	ui.Buffer
	// Prefix stands before the text of the first row, as its speaker does.
	Prefix string

	bench   *Workbench
	unsaved *UnsavedText // nil until the row has something to keep
	// ended says that the first row has been finished.
	ended bool
}

// CaptureTyping gives a list view's keys to an [OrphanedInput], which goes on from a field's text and caret.
func (bench *Workbench) CaptureTyping(list *ui.ListView, from ui.Buffer) *OrphanedInput {
	c := &OrphanedInput{Buffer: from, bench: bench}
	list.Edit(c)
	return c
}

// Keep shows the row as unsaved text, and has it put into the local history.
func (c *OrphanedInput) Keep() {
	bench := c.bench
	if c.Text() == "" {
		c.withdraw()
		return
	}
	if !c.isShown() {
		c.unsaved = &UnsavedText{}
		bench.UnsavedTexts = append(bench.UnsavedTexts, c.unsaved)
	}
	c.unsaved.Text, c.unsaved.isNewer = c.Prefix+c.Text(), true
	bench.keepRefusedSoon()
	bench.UnsavedTextsChanged.Send()
}

// TakeBack gives the row to a field that has come back, unless the user has finished or dismissed it.
func (c *OrphanedInput) TakeBack() (row ui.Buffer, isOpen bool) {
	if c.ended || c.unsaved != nil && !c.isShown() {
		return ui.Buffer{}, false
	}
	c.withdraw()
	return c.Buffer, true
}

func (c *OrphanedInput) isShown() bool { return slices.Contains(c.bench.UnsavedTexts, c.unsaved) }

func (c *OrphanedInput) withdraw() {
	if c.unsaved != nil {
		c.unsaved.isNewer = false
		c.bench.Dismiss(c.unsaved)
		c.unsaved = nil
	}
}

// Type is part of [ui.Editor].
func (c *OrphanedInput) Type(text string) {
	c.Insert(text)
	c.Keep()
}

// Press is part of [ui.Editor].
func (c *OrphanedInput) Press(key ui.Key) bool {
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
func (c *OrphanedInput) Leave() {
	c.SetText("")
	c.Prefix, c.unsaved, c.ended = "", nil, true
}
