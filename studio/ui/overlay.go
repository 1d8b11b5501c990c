package ui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Overlay shows one dialog at a time over a window's content.
type Overlay struct {
	*fyne.Container
	env           *Env
	dialog        *ListView
	width         float32
	previousFocus fyne.Focusable
	onClose       func()
	onEnter       func()
	queued        []func()
	tip           *ListView
	fileDialog    dialog.Dialog
}

// NewOverlay wraps a window's content.
func NewOverlay(env *Env, content fyne.CanvasObject) *Overlay {
	o := &Overlay{env: env}
	o.Container = container.New(funcLayout{content.MinSize, o.arrange}, content)
	return o
}

// OpenDialog shows rows as a dialog, as tall as they need. Escape, or a click outside, closes it.
func (o *Overlay) OpenDialog(width float32, rows func() Rows) *ListView {
	dialog := NewListView(o.env, rows)
	dialog.PadX, dialog.PadY = 24, 18
	o.open(dialog, width)
	return dialog
}

func (o *Overlay) open(dialog *ListView, width float32) {
	o.Close()
	o.previousFocus = o.env.Window.Canvas().Focused()
	scrim, edge := &scrim{tap: o.Close, clicks: o.env.Clicks}, canvas.NewRectangle(o.env.Palette.Border)
	scrim.ExtendBaseWidget(scrim)
	dialog.OnKey = func(key Key) bool {
		if key.Name == fyne.KeyEscape {
			o.Close()
		} else if key == Bare(fyne.KeyReturn) && o.onEnter != nil {
			o.onEnter()
		}
		return key.Name != fyne.KeyTab && key.Name != fyne.KeyPageDown && key.Name != fyne.KeyPageUp
	}
	o.dialog, o.width, o.Objects = dialog, width, []fyne.CanvasObject{o.Objects[0], scrim, edge, dialog}
	o.Invalidate()
	canvas.Refresh(o.Container)
	dialog.Focus()
}

// IsOpen reports whether a dialog is shown.
func (o *Overlay) IsOpen() bool { return o.dialog != nil }

// Invalidate says that the dialog's rows have changed.
func (o *Overlay) Invalidate() {
	if o.dialog != nil {
		o.dialog.Invalidate()
		o.arrange(o.Size())
	}
}

// Close takes the dialog away, and gives the focus back.
func (o *Overlay) Close() {
	if o.dialog == nil {
		return
	}
	if pane, is := o.env.Window.Canvas().Focused().(Pane); is && pane != Pane(o.dialog) {
		o.previousFocus = pane // the dialog's action has moved the focus
	}
	o.env.Window.Canvas().Unfocus()
	o.env.Do(o.dialog.release) // not yet: it may still be handling the key that closes it
	o.dialog, o.onEnter, o.Objects = nil, nil, o.Objects[:1]
	canvas.Refresh(o.Container)
	if o.previousFocus != nil {
		o.env.Focus(o.previousFocus)
	}
	if closed := o.onClose; closed != nil {
		o.onClose = nil
		closed()
	}
	if len(o.queued) > 0 {
		o.env.Later(o.showQueued) // by then it is known whether another dialog has taken this one's place
	}
}

// WhenFree queues a dialog that the user has not just asked for, and opens it once no other is shown.
func (o *Overlay) WhenFree(open func()) {
	o.queued = append(o.queued, open)
	o.showQueued()
}

func (o *Overlay) showQueued() {
	for len(o.queued) > 0 && o.dialog == nil {
		open := o.queued[0]
		o.queued = o.queued[1:]
		open()
	}
}

// ShowTip shows a tooltip to the left of an object, level with its bottom, until [Overlay.HideTip].
func (o *Overlay) ShowTip(beside fyne.CanvasObject, rows ...Row) {
	const width, gap = 360, 8
	if o.dialog != nil {
		return
	}
	o.tip = NewListView(o.env, func() Rows { return List(Box{Row: Stack(rows), Fill: Card, PadX: 14, PadY: 8}) })
	o.tip.Background, o.tip.PadX, o.tip.PadY, o.tip.Passive = Background.Faded(0), 0, 0, true
	driver := fyne.CurrentApp().Driver()
	corner := driver.AbsolutePositionForObject(beside).Subtract(driver.AbsolutePositionForObject(o.Container)).
		AddXY(-gap, beside.Size().Height-gap)
	height := o.tip.heightAt(width, corner.Y-gap)
	setBounds(o.tip, corner.X-width, corner.Y-height, width, height)
	o.Objects = []fyne.CanvasObject{o.Objects[0], o.tip}
	canvas.Refresh(o.Container)
}

// HideTip takes the tip away, if there is one.
func (o *Overlay) HideTip() {
	if o.tip != nil && o.dialog == nil {
		o.tip.release()
		o.tip, o.Objects = nil, o.Objects[:1]
		canvas.Refresh(o.Container)
	}
}

// arrange lays out the objects: the content and, while a dialog is open, the scrim, the dialog's border and the dialog.
func (o *Overlay) arrange(size fyne.Size) {
	const top = 64
	o.Objects[0].Resize(size)
	if o.dialog == nil {
		return
	}
	width := min(o.width, size.Width-32)
	left, height := float32(int(size.Width-width)/2), o.dialog.heightAt(width, size.Height-2*top)
	o.Objects[1].Resize(size)
	setBounds(o.Objects[2], left-1, top-1, width+2, height+2)
	setBounds(o.dialog, left, top, width, height)
}

// scrim dims what is behind a dialog, and swallows its mouse events.
type scrim struct {
	widget.BaseWidget
	tap    func()
	clicks *Clicks
}

func (s *scrim) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(canvas.NewRectangle(color.NRGBA{A: 110}))
}

// Tapped ignores the second click of the double click that opened the dialog.
func (s *scrim) Tapped(e *fyne.PointEvent) {
	if s.clicks.Count(s, e.Position) > 0 {
		s.tap()
	}
}

func (s *scrim) Scrolled(*fyne.ScrollEvent)     {}
func (s *scrim) Dragged(*fyne.DragEvent)        {}
func (s *scrim) DragEnd()                       {}
func (s *scrim) MouseIn(*desktop.MouseEvent)    {}
func (s *scrim) MouseMoved(*desktop.MouseEvent) {}
func (s *scrim) MouseOut()                      {}
