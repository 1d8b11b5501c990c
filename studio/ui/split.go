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

// Fold collapses the side pane to its minimum size, until it is unfolded or the divider is dragged.
func (s Split) Fold(folded bool) {
	if folded != s.handle.folded {
		s.handle.folded = folded
		s.handle.arrange(s.Size())
	}
}

// NewSplit is [NewFoldingSplit] for one that never folds.
func NewSplit(env *Env, name string, side Side, share float32, pane, rest fyne.CanvasObject) *fyne.Container {
	return NewFoldingSplit(env, name, side, share, pane, rest).Container
}

// NewFoldingSplit puts a pane at one side of the rest, with a draggable divider. The pane takes a share of the space
// until that is dragged, and from then on the size that is saved in the preferences under name.
func NewFoldingSplit(env *Env, name string, side Side, share float32, pane, rest fyne.CanvasObject) Split {
	handle := &handle{side: side, preference: "pane." + name, share: share}
	handle.ExtendBaseWidget(handle)
	handle.split = container.New(funcLayout{handle.splitMinSize, handle.arrange}, rest, pane, NewBorder(env), handle)
	return Split{handle.split, handle}
}

// handle is the draggable divider of a split. It also lays the split out.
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

// along swaps width and height for a vertical split, so that Width is always the axis that is divided.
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
	h.arrange(h.split.Size())
}

func (h *handle) DragEnd() {
	h.dragging = false
	fyne.CurrentApp().Preferences().SetFloat(h.preference, float64(max(h.size, 1)))
}

func (h *handle) splitMinSize() fyne.Size {
	rest, pane := h.along(h.split.Objects[0].MinSize()), h.along(h.split.Objects[1].MinSize())
	return h.along(fyne.NewSize(rest.Width+pane.Width+1, max(rest.Height, pane.Height)))
}

func (h *handle) arrange(size fyne.Size) {
	const grip = 7
	parts, room := h.split.Objects, h.along(size)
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
