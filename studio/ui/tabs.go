package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/plotloom/plotloom/graph/paint"
)

const tabsHeight = 33

// Tab is one page of [Tabs].
type Tab struct {
	Name string
	Page fyne.CanvasObject
	// Badge, if set, gives a count to show after the name. Zero is not shown.
	Badge func() int
	// Actions, if set, gives the buttons at the right of the header while the tab is open.
	Actions func() []Span
}

// Tabs is a pane with a header that switches between pages.
type Tabs struct {
	*fyne.Container
	// OnOpen is called after another tab is opened.
	OnOpen func()

	env    *Env
	tabs   []Tab
	open   int
	header *ListView
	slot   Slot
}

// NewTabs makes a pane with the first tab open.
func NewTabs(env *Env, tabs ...Tab) *Tabs {
	t := &Tabs{env: env, tabs: tabs, slot: NewSlot(tabs[0].Page)}
	t.header = NewBar(env, tabsHeight, func() Row { return RowFunc(t.drawHeader) })
	t.Container = VBox(t.slot.Container, t.header, NewBorder(env), t.slot.Container)
	return t
}

// Open shows the tab of that name.
func (t *Tabs) Open(name string) {
	for i, tab := range t.tabs {
		if tab.Name != name || i == t.open {
			continue
		}
		left := t.tabs[t.open].Page
		t.open = i
		t.slot.Put(tab.Page)
		t.Invalidate()
		if t.OnOpen != nil {
			t.OnOpen()
		}
		if window := t.env.Window.Canvas(); t.open == i &&
			indexOf(panesOf(left, fyne.Position{}), window.Focused()) >= 0 {
			window.Unfocus()
		}
	}
}

// Items gives the tabs as entries for the palette. activate shows their workspace.
func (t *Tabs) Items(detail string, activate func()) (items []Item) {
	for _, tab := range t.tabs {
		items = append(items, Item{Name: tab.Name, Kind: "tab", Detail: detail, Run: func() {
			activate()
			t.Open(tab.Name)
			t.env.enterFirst(panesOf(tab.Page, fyne.Position{}))
		}})
	}
	return items
}

// Current gives the name of the open tab.
func (t *Tabs) Current() string { return t.tabs[t.open].Name }

// Invalidate says that a badge or an action has changed.
func (t *Tabs) Invalidate() { t.header.Invalidate() }

func (t *Tabs) drawHeader(p Pen) float32 {
	const gap = 22
	x := float32(0)
	for i, tab := range t.tabs {
		name, font, themeColor := tab.Name, paint.Regular.At(13), Muted
		if tab.Badge != nil && tab.Badge() > 0 {
			name += " " + Number(tab.Badge())
		}
		width := paint.Bold.At(13).Measure(name)
		if len(t.tabs) > 1 &&
			p.AddHitArea(HitArea{Box: paint.Box(x-gap/2, 1, width+gap, tabsHeight-2), Tap: func() {
				t.Open(tab.Name)
			}, Cursor: desktop.PointerCursor, Selected: i == t.open}) {
			themeColor = Plain
		}
		if i == t.open {
			font, themeColor = paint.Bold.At(13), Plain
			p.Fill(paint.Box(x-4, tabsHeight-2, width+8, 2), p.Palette.Blue)
		}
		p.Write(name, paint.Pt(x, tabsHeight/2), font, themeColor)
		x += width + gap
	}
	if actions := t.tabs[t.open].Actions; actions != nil {
		right := p.Width
		for _, action := range slices.Backward(actions()) {
			span, width := action.fitted(p.Width)
			if right-width < x-gap/2 && span.Icon != paint.NoIcon {
				span.Text = ""
				span, width = span.fitted(p.Width)
			}
			right -= width
			if right >= x-gap/2 {
				span.draw(p, right, tabsHeight/2, width)
			}
			right -= 14
		}
	}
	return tabsHeight
}
