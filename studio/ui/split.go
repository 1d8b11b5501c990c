package ui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Side is the side of a split that keeps its size when the window's changes.
type Side uint8

// The sides.
const (
	Left Side = iota
	Right
	Top
	Bottom
)

func (s Side) isVertical() bool { return s >= Top }

// Split is two panes with a line between them.
type Split struct {
	*fyne.Container
	handle *handle
}

// Fold shrinks the side pane to its least size until it is unfolded, or the line is dragged.
func (s Split) Fold(folded bool) {
	if folded != s.handle.folded {
		s.handle.folded = folded
		s.Layout.Layout(s.Objects, s.Size())
	}
}

// NewSplit is [NewFoldingSplit] for one that never folds.
func NewSplit(env *Env, name string, side Side, share float32, pane, rest fyne.CanvasObject) *fyne.Container {
	return NewFoldingSplit(env, name, side, share, pane, rest).Container
}

// NewFoldingSplit puts a pane at one side of the rest, with a line between them that can be
// dragged. The pane takes a share of the room until then, and after that the size remembered under name.
func NewFoldingSplit(env *Env, name string, side Side, share float32, pane, rest fyne.CanvasObject) Split {
	handle := &handle{side: side, preference: "pane." + name, share: share}
	handle.ExtendBaseWidget(handle)
	handle.split = container.New(splitLayout{handle}, rest, pane, NewBorder(env), handle)
	return Split{handle.split, handle}
}

// handle is the grip of a split.
type handle struct {
	widget.BaseWidget
	split            *fyne.Container
	side             Side
	preference       string
	share            float32
	size             float32 // of the pane; 0 until the first layout
	dragging, folded bool
}

func (h *handle) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(canvas.NewRectangle(color.Transparent))
}

func (h *handle) Cursor() desktop.Cursor {
	if h.side.isVertical() {
		return desktop.VResizeCursor
	}
	return desktop.HResizeCursor
}

// along swaps a size's parts for a vertical split, so that Width is always the way that it is divided.
func (h *handle) along(size fyne.Size) fyne.Size {
	if h.side.isVertical() {
		return fyne.NewSize(size.Height, size.Width)
	}
	return size
}

func (h *handle) Dragged(e *fyne.DragEvent) {
	step := h.along(fyne.NewSize(e.Dragged.DX, e.Dragged.DY)).Width
	if h.side == Right || h.side == Bottom {
		step = -step
	}
	h.size, h.dragging, h.folded = h.size+step, true, false
	splitLayout{h}.Layout(h.split.Objects, h.split.Size())
}

func (h *handle) DragEnd() {
	h.dragging = false
	fyne.CurrentApp().Preferences().SetFloat(h.preference, float64(max(h.size, 1)))
}

type splitLayout struct{ h *handle }

func (l splitLayout) MinSize(parts []fyne.CanvasObject) fyne.Size {
	rest, pane := l.h.along(parts[0].MinSize()), l.h.along(parts[1].MinSize())
	return l.h.along(fyne.NewSize(rest.Width+pane.Width+1, max(rest.Height, pane.Height)))
}

func (l splitLayout) Layout(parts []fyne.CanvasObject, size fyne.Size) {
	const grip = 7
	h, room := l.h, l.h.along(size)
	if h.folded {
		h.size = 0
	} else if !h.dragging {
		h.size = float32(fyne.CurrentApp().Preferences().FloatWithFallback(h.preference, float64(h.share*room.Width)))
	}
	pane := float32(int(max(min(h.size, room.Width-1-h.along(parts[0].MinSize()).Width), h.along(parts[1].MinSize()).Width)))
	if !h.dragging {
		h.size = pane
	}
	place := func(part fyne.CanvasObject, from, length float32) {
		if h.side == Right || h.side == Bottom {
			from = room.Width - from - length
		}
		at := h.along(fyne.NewSize(from, 0))
		part.Move(fyne.NewPos(at.Width, at.Height))
		part.Resize(h.along(fyne.NewSize(length, room.Height)))
	}
	place(parts[0], pane+1, room.Width-pane-1)
	place(parts[1], 0, pane)
	place(parts[2], pane, 1)
	place(parts[3], pane-grip/2, grip)
}

// NewBorder makes a line for between panes.
func NewBorder(env *Env) fyne.CanvasObject {
	line := canvas.NewRasterWithPixels(func(_, _, _, _ int) color.Color { return env.Palette.Border })
	line.SetMinSize(fyne.NewSize(1, 1))
	return line
}
