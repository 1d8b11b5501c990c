// Package ui has the parts that the studio's panes are made of.
//
// A pane is a [Sheet]: one raster that paints only the rows in view, with the
// painter that the canvas uses. That keeps a list of any length quick, and gives
// every script and writing direction the same shaping and font fallback.
// Everything here is for the UI goroutine only.
package ui

import (
	"context"
	"fmt"
	"image/color"
	"runtime/debug"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/graph/paint"
)

// Env is what all the parts of one window share.
type Env struct {
	Window  fyne.Window
	Palette paint.Palette
	// OnKey gets the keys that the focused part has no use for.
	OnKey func(Key)
	// Do runs a function on the UI goroutine.
	Do func(func())
}

// Focus gives a part the keys.
func (e *Env) Focus(part fyne.Focusable) { e.Window.Canvas().Focus(part) }

// Copy puts text on the clipboard.
func (*Env) Copy(text string) { fyne.CurrentApp().Clipboard().SetContent(text) }

// Go runs work on a goroutine of its own. A panic there is raised again on the UI goroutine, which saves the user's work first.
func (e *Env) Go(work func()) {
	go func() {
		defer func() {
			if failure := recover(); failure != nil {
				report := fmt.Sprintf("%v\n\n%s", failure, debug.Stack())
				e.Do(func() { panic(report) })
			}
		}()
		work()
	}()
}

// Job is background work of which only the newest counts.
type Job struct{ cancel context.CancelFunc }

// Start cancels the job's last run and begins another. What work returns runs
// on the UI goroutine, unless it is nil or the run has been cancelled by then.
func (j *Job) Start(env *Env, work func(context.Context) (apply func())) {
	j.Cancel()
	ctx, cancel := context.WithCancel(context.Background())
	j.cancel = cancel
	env.Go(func() {
		apply := work(ctx)
		env.Do(func() {
			if ctx.Err() != nil {
				return
			}
			if j.Cancel(); apply != nil {
				apply()
			}
		})
	})
}

// Cancel drops the run that is under way, if any.
func (j *Job) Cancel() {
	if j.cancel != nil {
		j.cancel()
		j.cancel = nil
	}
}

// Running reports whether a run has yet to be applied.
func (j *Job) Running() bool { return j.cancel != nil }

// Ink picks a colour from whichever palette is in use.
type Ink func(*paint.Palette) color.NRGBA

// The inks of the palette.
var (
	Plain      Ink = func(p *paint.Palette) color.NRGBA { return p.Text }
	Muted      Ink = func(p *paint.Palette) color.NRGBA { return p.Muted }
	Blue       Ink = func(p *paint.Palette) color.NRGBA { return p.Blue }
	Green      Ink = func(p *paint.Palette) color.NRGBA { return p.Green }
	Amber      Ink = func(p *paint.Palette) color.NRGBA { return p.Amber }
	Red        Ink = func(p *paint.Palette) color.NRGBA { return p.Red }
	Purple     Ink = func(p *paint.Palette) color.NRGBA { return p.Purple }
	Background Ink = func(p *paint.Palette) color.NRGBA { return p.Background }
	Panel      Ink = func(p *paint.Palette) color.NRGBA { return p.Panel }
	Card       Ink = func(p *paint.Palette) color.NRGBA { return p.Card }
	Border     Ink = func(p *paint.Palette) color.NRGBA { return p.Border }
	OnAccent   Ink = func(p *paint.Palette) color.NRGBA { return p.OnAccent }
)

// Faded gives the ink with less opacity.
func (ink Ink) Faded(opacity float32) Ink {
	return func(p *paint.Palette) color.NRGBA { return paint.Fade(ink(p), opacity) }
}

// Or gives the ink, or another if it is nil.
func (ink Ink) Or(other Ink) Ink {
	if ink == nil {
		return other
	}
	return ink
}

// The fonts of the panes.
var (
	Body    = paint.Regular.At(14)
	Prose   = paint.Regular.At(15)
	Strong  = paint.Bold.At(14)
	Small   = paint.Regular.At(12)
	Hint    = paint.Italic.At(13)
	Caption = paint.Bold.At(11)
	Title   = paint.Bold.At(19)
	Code    = paint.Mono.At(12)
)
