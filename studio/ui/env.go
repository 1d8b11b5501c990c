// Package ui has the widgets that the studio's panes are made of.
//
// A pane is a [ListView]: one raster that paints only the visible rows, with the painter that the canvas uses. That
// keeps a list of any length fast, and gives all text the same shaping and font fallback. Everything here is for the UI
// goroutine only.
package ui

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/graph/paint"
)

// Env is what all the widgets of one window share.
type Env struct {
	Window  fyne.Window
	Palette paint.Palette
	// OnKey gets the keys that the focused widget does not handle.
	OnKey func(Key)
	// Repeat is told of each key press and release, whichever widget has the focus.
	Repeat *KeyRepeat
	// Do runs a function on the UI goroutine.
	Do func(func())
	// Life is the parent context of every [Job].
	Life context.Context
	// Clicks is shared by the copies of an Env, since a double click may cross from one widget to another.
	Clicks *Clicks
}

// Focus gives a widget the keyboard focus.
func (e *Env) Focus(target fyne.Focusable) { e.Window.Canvas().Focus(target) }

// Copy puts text on the clipboard.
func (*Env) Copy(text string) { fyne.CurrentApp().Clipboard().SetContent(text) }
