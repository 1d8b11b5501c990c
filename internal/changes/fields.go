package changes

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// field is one field of a step or a declaration. Two mean the same if their forms and their names are equal.
type field struct {
	name    string
	isWords bool   // it is for people to read, and not logic
	text    string // for showing
	// form is the value without its layout and without its names, which are listed apart so that renames can be found.
	form  string
	names []content.Name
}

func (f field) equals(other field) bool {
	return f.form == other.form && slices.Equal(f.names, other.names)
}

func find(fields []field, name string) field {
	if i := slices.IndexFunc(fields, func(f field) bool { return f.name == name }); i >= 0 {
		return fields[i]
	}
	return field{}
}

// compareFields adds a change for each field of words that differs, and one for all the logic that does.
func (c *Comparison) compareFields(at Change, older, newer []field) {
	logic := at
	var before, after, seen []string
	for _, f := range slices.Concat(older, newer) {
		old, now := find(older, f.name), find(newer, f.name)
		isFirstID := f.name == "id" && old.text == "" // the tools give ids to all lines at once
		if old.equals(now) || isFirstID || slices.Contains(seen, f.name) {
			continue
		}
		seen = append(seen, f.name)
		if f.isWords {
			at.Kind, at.Fields, at.Before, at.After = Reworded, []string{f.name}, old.text, now.text
			c.add(at)
			continue
		}
		logic.Fields = append(logic.Fields, f.name)
		before, after = old.appendTo(before), now.appendTo(after)
	}
	if logic.Fields != nil {
		logic.Kind, logic.Before, logic.After = Logic, strings.Join(before, "; "), strings.Join(after, "; ")
		c.add(logic)
	}
}

func (f field) appendTo(texts []string) []string {
	if f.name == "" {
		return texts
	}
	return append(texts, strings.TrimSuffix(f.name+": "+f.text, ": "))
}

// sameOwnText reports whether two steps are written alike, apart from the steps that they hold. Most are.
func sameOwnText(a, b *source.Node) bool {
	if a == b {
		return true
	}
	if a.Text != b.Text || len(a.Items) != len(b.Items) {
		return false
	}
	for i := range a.Items {
		x, y := &a.Items[i], &b.Items[i]
		if x.Kind == source.List && y.Kind == source.List && a.Kind == source.Map && i%2 == 1 {
			if f := content.StepWords.Find(a.Items[i-1].Text); f != nil && f.Shape.HoldsSteps() {
				continue
			}
		}
		if !sameText(*x, *y) {
			return false
		}
	}
	return true
}

func sameText(a, b source.Node) bool {
	return a.Kind == b.Kind && a.Text == b.Text && a.Quoted == b.Quoted && slices.EqualFunc(a.Items, b.Items, sameText)
}
