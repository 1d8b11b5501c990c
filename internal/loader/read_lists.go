package loader

import (
	"cmp"
	"maps"
	"strconv"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// These functions read the lists whose items have an order.

func (l *linker) declareLists() {
	l.forEachEntry("lists", l.declareList)
	var names []string
	var items []expr.Item
	for _, list := range l.p.Lists {
		names = append(names, list.Name)
		for _, item := range list.Items {
			items = append(items, item.Item)
		}
	}
	if names != nil {
		l.p.ByName.ItemOrder = expr.NewLists(names, items)
	}
}

func (l *linker) declareList(nameNode, value *source.Node) {
	name, ok := l.newName(nameNode, "a list")
	list := &content.List{Name: name, Place: l.entryPlace(nameNode, value)}
	if first := l.p.ByName.Lists[name]; first != nil {
		l.reportDuplicate(l.place(nameNode), first.Place, "The list", name)
	} else if ok {
		l.p.ByName.Lists[name], l.p.Lists = list, append(l.p.Lists, list)
	}
	if value.Kind != source.List {
		l.report(content.BadValue, value, "A list has its items in brackets, as in moods: [calm, tense, furious].")
		return
	}
	number := int64(0)
	for i := range value.Items {
		item := l.listItem(&value.Items[i], number+1)
		item.List, number = name, item.Number
		switch first := l.p.ByName.Items[item.Name]; {
		case first != nil:
			l.reportDuplicate(item.Place, first.Place, "The item", item.Name)
		case item.Name != "":
			l.p.ByName.Items[item.Name], list.Items = item, append(list.Items, item)
		}
	}
}

// listItem reads an item, which has the next number unless it gives its own.
func (l *linker) listItem(n *source.Node, next int64) *content.ListItem {
	item := &content.ListItem{Item: expr.Item{Number: next}, Place: l.place(n)}
	if n.Kind != source.Map {
		item.Name, _ = l.word(n, "the name of an item")
		item.Title = item.Name
		return item
	}
	for f := range l.fields(n, "an item", content.ListItemFields) {
		if f.Name != "number" {
			l.readField(f, item)
			continue
		}
		var err error
		item.Number, err = strconv.ParseInt(f.value.Text, 10, 32)
		if err != nil {
			l.report(content.BadValue, f.value, "“%s” is not a whole number up to two billion.", short(f.value.Text))
		}
	}
	if n.Get("item") == nil {
		l.report(content.BadValue, n, "This item needs its name, as in {item: gold, number: 100}.")
	}
	item.Title = cmp.Or(item.Title, item.Name)
	return item
}

// DeclaredLists is part of [expr.Scope].
func (l *linker) DeclaredLists() *expr.Lists { return l.p.ByName.ItemOrder }

func (l *linker) findList(name string, at content.Place) (*expr.Node, error) {
	if l.p.ByName.Lists[name] != nil {
		return &expr.Node{}, nil
	}
	if !l.mayBeInUnparsedFile(name) {
		l.reportAt(content.UnknownName, at, "There is no list “%s”.", short(name)).missing(content.ListName, name).
			suggest(l.speller.nearest(name, maps.Keys(l.p.ByName.Lists)), "Declare it under “lists”.")
	}
	return nil, errReported
}

// warnIfMisspeltItem allows any text as an item, but points out one that is nearly a declared one.
func (l *linker) warnIfMisspeltItem(name string, at content.Place) {
	if l.p.ByName.Items[name] != nil {
		return
	}
	if l.isWorker { // it looks for no near names, so the sequence waits for its turn
		l.body.independent = false
	}
	if nearest := l.speller.nearest(name, maps.Keys(l.p.ByName.Items)); nearest != "" {
		l.reportAt(content.Misread, at, "No list has an item “%s”.", short(name)).missing(content.ItemName, name).
			suggest(nearest, "")
	}
}
