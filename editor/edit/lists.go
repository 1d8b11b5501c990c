package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// These edits add, move, rename and remove the items of declared lists.

// itemNameIn gives the name of an item, in its short or its long form.
func itemNameIn(item *pendingNode) *pendingNode { return cmp.Or(item.get("item"), item) }

func (wc *workingCopy) itemDefinition(name string) (definition, error) {
	for _, list := range wc.definitions("lists") {
		for _, e := range list.value.items() {
			if normal(itemNameIn(e.value).text) == normal(name) {
				return definition{list.section, list.value, e}, nil
			}
		}
	}
	return definition{}, missing("item", name)
}

// AddItems adds items to the end of a list.
func AddItems(list string, items ...string) Op {
	return newOp("Add to the list “"+list+"”", func(wc *workingCopy) error {
		def, err := wc.definitionOf(content.Name{Kind: content.ListName, Text: list})
		if err != nil {
			return err
		}
		if def.value.isEmpty() {
			def.value.replaceWith(List().pending())
		} else if def.value.kind != source.List {
			return wrongShape(list)
		}
		for i, item := range items {
			if err := checkFree(wc.project, content.Name{Kind: content.ItemName, Text: normal(item)}, ""); err != nil {
				return err
			}
			if !slices.Contains(items[:i], item) {
				def.value.insertAfter(nil, &entry{value: textScalar(normal(item))})
			}
		}
		wc.focus = def.entry
		return nil
	})
}

// MoveItemUp swaps an item with the one before it.
func MoveItemUp(name string) Op {
	return newOp("Move the item “"+name+"”", func(wc *workingCopy) error {
		def, err := wc.itemDefinition(name)
		if err != nil {
			return err
		}
		if i := slices.Index(def.owner.entries, def.entry); i > 0 {
			def.owner.remove(def.entry)
			def.owner.insert(i-1, def.copied())
		}
		wc.focus = def.entry
		return nil
	})
}

func deleteItem(name string) Op {
	return newOp("Delete the item “"+name+"”", func(wc *workingCopy) error {
		def, err := wc.itemDefinition(name)
		if err == nil {
			def.owner.remove(def.entry)
		}
		return err
	})
}

// itemFinder notes where a text stands for one item. Only the types tell that from other text in quotes.
type itemFinder struct {
	content.Scope
	item    string
	offsets []int
}

// Resolve is part of [expr.Scope].
func (f *itemFinder) Resolve(ref expr.Ref) (*expr.Node, error) {
	if ref.Kind == expr.RefItem && normal(ref.Name) == f.item {
		f.offsets = append(f.offsets, ref.Offset)
	}
	return f.Scope.Resolve(ref)
}

// renameItemIn respells an item in an expression, or in the values that a text inserts.
func renameItemIn(p *content.Project, m mention, old, name string) {
	if !strings.Contains(m.text, old) {
		return
	}
	// What does not compile still gives the items before its fault.
	finder := &itemFinder{Scope: content.Scope{Project: p, In: m.sequence}, item: old}
	switch m.Shape {
	case content.ShapeRule, content.ShapeFormula, content.ShapeResult:
		_, _ = expr.CompileValue(m.text, finder)
	case content.ShapeAssignment:
		_, _ = expr.CompileAssignment(m.text, finder)
	case content.ShapeLine, content.ShapeData:
		_, _ = expr.CompileTemplate(m.text, finder)
	}
	slices.Sort(finder.offsets)
	var splices []Splice
	for _, at := range slices.Compact(finder.offsets) {
		if strings.HasPrefix(m.text[at:], old) {
			splices = append(splices, Splice{at, at + len(old), name})
		}
	}
	m.setText(applySplices(m.text, splices), asAnyText)
}
