package content

import "github.com/plotloom/plotloom/engine/expr"

// List is a declared list, which gives its items an order and numbers.
type List struct {
	Name  string
	Items []*ListItem
	Place Place
}

// ListItem is an item of a declared list.
type ListItem struct {
	expr.Item
	Place Place
}

// List finds a declared list, or gives nil.
func (p *Project) List(name string) *List { return lookUp(p.ByName.Lists, name) }

// Item finds an item of any declared list, or gives nil.
func (p *Project) Item(name string) *ListItem { return lookUp(p.ByName.Items, name) }

// ListItemFields declares the fields of an item. Its name may also stand alone, in their place.
var ListItemFields = Fields{
	{
		Name: "item", Shape: ShapeWord, Help: "The item's name, which is unique in the project.",
		Slot: slot(func(i *ListItem) any { return &i.Name }),
	},
	{Name: "number", Shape: ShapeValue, Help: "Its number. The default is one more than that of the item before it."},
	{
		Name: "title", Shape: ShapeProse, Help: "What it prints as. The default is its name.",
		Slot: slot(func(i *ListItem) any { return &i.Title }),
	},
}
