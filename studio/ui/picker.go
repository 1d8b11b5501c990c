package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/sahilm/fuzzy"
)

// MostPicks is how many near matches a search keeps, and how many loose ones.
const MostPicks = 200

// Item is something to pick from a list.
type Item struct {
	Name, Kind, Detail string
	// Hint follows the name, and is not searched.
	Hint string
	Run  func()
}

type itemNames []Item

func (n itemNames) String(i int) string { return n[i].Name }
func (n itemNames) Len() int            { return len(n) }

// Matching gives the items whose names contain the query, exact matches first, and separately those that only match
// fuzzily.
func Matching(query string, items []Item) (near, loose []Item) {
	if query == "" {
		return items, nil
	}
	var exact []int
	for _, match := range fuzzy.FindFrom(query, itemNames(items)) {
		switch name := strings.ToLower(match.Str); {
		case name == strings.ToLower(query):
			exact = append(exact, match.Index)
		case strings.Contains(name, strings.ToLower(query)) && len(near) < MostPicks:
			near = append(near, items[match.Index])
		case len(loose) < MostPicks:
			loose = append(loose, items[match.Index])
		}
	}
	slices.Sort(exact)
	for i, index := range exact {
		near = slices.Insert(near, i, items[index])
	}
	return near, loose
}

// Menu is a scrolling list of items with one highlighted. Shown of them are visible at a time.
type Menu struct {
	Items []Item
	// Picked is the item that Enter takes, or -1 for none.
	Picked int
	Shown  int
	first  int
}

// Press moves the highlight, and reports whether it used the key.
func (m *Menu) Press(key Key) bool {
	step := map[Key]int{Bare(fyne.KeyUp): -1, Bare(fyne.KeyDown): 1, Bare(fyne.KeyPageUp): -m.Shown,
		Bare(fyne.KeyPageDown): m.Shown}[key]
	if step == 0 || len(m.Items) == 0 {
		return false
	}
	m.Picked = max(min(m.Picked+step, len(m.Items)-1), 0)
	m.first = max(min(m.first, m.Picked), m.Picked-m.Shown+1)
	return true
}

// Rows shows the menu. take gets a click on an item.
func (m *Menu) Rows(take func(Item)) (rows Stack) {
	for i := m.first; i < min(len(m.Items), m.first+m.Shown); i++ {
		item := m.Items[i]
		line := Line{
			Spans: []Span{Text(item.Name)}, Right: []Span{Note(item.Detail)}, Indent: 6, Pad: 4, Cut: true,
			Selected: i == m.Picked, Tap: func() { take(item) },
		}
		if item.Hint != "" {
			line.Spans = append(line.Spans, Mono(item.Hint, Muted))
		}
		if item.Kind != "" {
			line.Lead = []Span{Note(item.Kind).Column(70)}
		}
		rows = append(rows, line)
	}
	return rows
}

// Picker is a dialog that finds one of many items as the user types.
type Picker struct {
	Prompt string
	Items  []Item
	// More, if set, gives further results, which come before the loose matches.
	More func(query string) []Item
}

// Pick shows a picker.
func (o *Overlay) Pick(picker Picker) {
	var menu Menu
	field := NewField("", picker.Prompt)
	take := func(item Item) {
		o.Close()
		item.Run()
	}
	field.Font = Prose
	field.OnChange = func() {
		query := strings.TrimSpace(field.Text())
		found, loose := Matching(query, picker.Items)
		if picker.More != nil {
			found = slices.Concat(found, picker.More(query))
		}
		menu = Menu{Items: slices.Concat(found, loose), Shown: 14}
		o.Invalidate()
	}
	field.OnKey = func(key Key) bool {
		defer o.Invalidate()
		return menu.Press(key) || key.Name == fyne.KeyTab
	}
	field.OnSubmit = func() {
		if len(menu.Items) > 0 {
			take(menu.Items[menu.Picked])
		}
	}
	view := NewListView(o.env, func() Rows {
		if len(menu.Items) == 0 {
			return List(field.Framed(), Paragraph(Text("Nothing matches.").WithColor(Muted)))
		}
		return List(field.Framed(), Gap(4), menu.Rows(take))
	})
	view.PadY = 12
	view.Edit(field)
	field.OnChange()
	o.open(view, 680)
}
