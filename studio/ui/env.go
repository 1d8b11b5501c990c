// Package ui has the parts that the studio's panes are made of.
//
// A pane is a [Sheet]: one raster that paints only the rows in view, with the
// painter that the canvas uses. That keeps a list of any length quick, and gives
// every script and writing direction the same shaping and font fallback.
// Everything here is for the UI goroutine only.
package ui

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/graph/paint"
)

// Env is what all the parts of one window share.
type Env struct {
	Window  fyne.Window
	Palette paint.Palette
	// OnKey gets the keys that the focused part has no use for.
	OnKey func(Key)
	// Repeat hears of each key that goes down or up, whichever part has the focus.
	Repeat *KeyRepeat
	// Do runs a function on the UI goroutine.
	Do func(func())
	// Life ends the jobs with it.
	Life context.Context
	// Clicks is shared by the copies of an Env, since a double click may cross from one part to another.
	Clicks *Clicks
}

// Focus gives a part the keys.
func (e *Env) Focus(part fyne.Focusable) { e.Window.Canvas().Focus(part) }

// Copy puts text on the clipboard.
func (*Env) Copy(text string) { fyne.CurrentApp().Clipboard().SetContent(text) }
