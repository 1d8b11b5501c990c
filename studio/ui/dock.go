package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
)

// Frame stacks parts with no room between them. All have their least height but one, which takes the rest.
func Frame(grows fyne.CanvasObject, parts ...fyne.CanvasObject) *fyne.Container {
	return container.New(frameLayout{grows}, parts...)
}

type frameLayout struct{ grows fyne.CanvasObject }

func (frameLayout) MinSize(parts []fyne.CanvasObject) (size fyne.Size) {
	for _, part := range parts {
		least := part.MinSize()
		size = fyne.NewSize(max(size.Width, least.Width), size.Height+least.Height)
	}
	return size
}

func (l frameLayout) Layout(parts []fyne.CanvasObject, size fyne.Size) {
	y, spare := float32(0), size.Height-l.MinSize(parts).Height
	for _, part := range parts {
		height := part.MinSize().Height
		if part == l.grows {
			height += spare
		}
		part.Move(fyne.NewPos(0, y))
		part.Resize(fyne.NewSize(size.Width, height))
		y += height
	}
}

// Dock is a sheet above or below a pane, as tall as its rows need, and gone while it has none.
type Dock struct {
	*fyne.Container
	sheet *Sheet
}

// NewDock docks a sheet at the Top or the Bottom of a pane, where it takes at most a share of the height.
func NewDock(sheet *Sheet, side Side, share float32, pane fyne.CanvasObject) *Dock {
	return &Dock{container.New(dockLayout{sheet, side, share}, pane, sheet), sheet}
}

// Invalidate says that the sheet's rows have changed.
func (d *Dock) Invalidate() {
	d.sheet.Invalidate()
	d.Layout.Layout(d.Objects, d.Size())
}

// IsOpen reports whether the sheet takes any room.
func (d *Dock) IsOpen() bool { return d.sheet.Size().Height > 0 }

type dockLayout struct {
	sheet *Sheet
	side  Side
	share float32
}

func (dockLayout) MinSize(parts []fyne.CanvasObject) fyne.Size { return parts[0].MinSize() }

func (l dockLayout) Layout(parts []fyne.CanvasObject, size fyne.Size) {
	height := float32(int(l.sheet.HeightAt(size.Width, size.Height*l.share) + 0.9))
	sheetY, paneY := size.Height-height, float32(0)
	if l.side == Top {
		sheetY, paneY = 0, height
	}
	parts[0].Move(fyne.NewPos(0, paneY))
	parts[0].Resize(fyne.NewSize(size.Width, size.Height-height))
	l.sheet.Move(fyne.NewPos(0, sheetY))
	l.sheet.Resize(fyne.NewSize(size.Width, height))
}

// Slot shows one of several parts at a time.
type Slot struct{ *fyne.Container }

// NewSlot makes a slot that shows a part.
func NewSlot(part fyne.CanvasObject) Slot { return Slot{container.NewStack(part)} }

// Put shows another part.
func (s Slot) Put(part fyne.CanvasObject) {
	if s.Objects[0] != part {
		s.Objects[0] = part
		part.Resize(s.Size())
		canvas.Refresh(s.Container)
	}
}

// Shows reports whether a part is the one shown.
func (s Slot) Shows(part fyne.CanvasObject) bool { return s.Objects[0] == part }
