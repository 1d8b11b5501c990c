package story

import (
	"reflect"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/sequence"
)

// Diff is what differs between two snapshots. It leaves out what does not.
type Diff struct {
	// A side of a change is nil where that snapshot lacks the name.
	Variables map[string]Change[*expr.Value] `json:"variables,omitempty"`
	Lists     map[string]*SetChange          `json:"lists,omitempty"`
	// Params are named as in "haggle.price".
	Params    map[string]Change[*expr.Value] `json:"params,omitempty"`
	Keys      *SetChange                     `json:"keys,omitzero"`
	Taken     *SetChange                     `json:"taken,omitzero"`
	Ranks     map[string]Change[int]         `json:"ranks,omitempty"`
	Stats     map[string]Change[*expr.Value] `json:"stats,omitempty"`
	Visits    map[string]Change[int]         `json:"visits,omitempty"`
	LastVisit map[string]Change[*int]        `json:"last_visit,omitempty"`
	Spent     *SetChange                     `json:"spent,omitzero"`
	Turn      *Change[int]                   `json:"turn,omitzero"`
	Status    *Change[Status]                `json:"status,omitzero"`
	// Pushed and Popped are the two stacks, above what they have in common.
	Pushed []sequence.Position `json:"pushed,omitempty"`
	Popped []sequence.Position `json:"popped,omitempty"`
}

// Change is one value, before and after.
type Change[T any] struct {
	Before T `json:"before"`
	After  T `json:"after"`
}

// SetChange is how a set of names has changed. Both lists are sorted.
type SetChange struct {
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
}

// IsEmpty reports whether the two snapshots were equal.
func (d Diff) IsEmpty() bool { return reflect.ValueOf(d).IsZero() }

// Compare gives what has changed from one snapshot to another.
func Compare(before, after Snapshot) Diff {
	d := Diff{
		Keys: setChange(before.Keys, after.Keys), Taken: setChange(before.Taken, after.Taken),
		Spent: setChange(before.Spent, after.Spent),
		Turn:  change(before.Turn, after.Turn), Status: change(before.Status, after.Status),
	}
	eachChange(before.Variables, after.Variables, func(name string, c Change[*expr.Value]) {
		if c.Before != nil && c.After != nil && c.Before.Type() == expr.List && c.After.Type() == expr.List {
			put(&d.Lists, name, setChange(slices.Collect(c.Before.Items()), slices.Collect(c.After.Items())))
		} else {
			put(&d.Variables, name, c)
		}
	})
	eachChange(before.paramsInFull(), after.paramsInFull(), func(name string, c Change[*expr.Value]) {
		put(&d.Params, name, c)
	})
	eachChange(before.Stats, after.Stats, func(name string, c Change[*expr.Value]) { put(&d.Stats, name, c) })
	d.Visits, d.Ranks = countChanges(before.Visits, after.Visits), countChanges(before.Ranks, after.Ranks)
	eachChange(before.LastVisit, after.LastVisit, func(name string, c Change[*int]) { put(&d.LastVisit, name, c) })
	common := 0
	for common < min(len(before.Stack), len(after.Stack)) && before.Stack[common] == after.Stack[common] {
		common++
	}
	d.Popped = append(d.Popped, before.Stack[common:]...)
	d.Pushed = append(d.Pushed, after.Stack[common:]...)
	return d
}

func (snap *Snapshot) paramsInFull() (all map[string]expr.Value) {
	for named, params := range snap.Params {
		for name, value := range params {
			put(&all, named+"."+name, value)
		}
	}
	return all
}

func change[T comparable](before, after T) *Change[T] {
	if before == after {
		return nil
	}
	return &Change[T]{before, after}
}

func put[T any](into *map[string]T, name string, value T) {
	if *into == nil {
		*into = map[string]T{}
	}
	(*into)[name] = value
}

func eachChange[T comparable](before, after map[string]T, visit func(string, Change[*T])) {
	for name, old := range before {
		if now, kept := after[name]; !kept {
			visit(name, Change[*T]{Before: new(old)})
		} else if now != old {
			visit(name, Change[*T]{new(old), new(now)})
		}
	}
	for name, now := range after {
		if _, had := before[name]; !had {
			visit(name, Change[*T]{After: new(now)})
		}
	}
}

// countChanges takes a missing count for zero.
func countChanges(before, after map[string]int) (changes map[string]Change[int]) {
	eachChange(before, after, func(name string, _ Change[*int]) {
		if c := change(before[name], after[name]); c != nil {
			put(&changes, name, *c)
		}
	})
	return changes
}

func setChange(before, after []string) *SetChange {
	c := SetChange{Added: without(after, before), Removed: without(before, after)}
	if len(c.Added)+len(c.Removed) == 0 {
		return nil
	}
	return &c
}

// without gives, sorted, the names that are left when each of the others cancels one.
// Names may repeat: a line and an option that read alike are two marks with one spelling.
func without(names, others []string) []string {
	cancels := make(map[string]int, len(others))
	for _, name := range others {
		cancels[name]++
	}
	left := []string{}
	for _, name := range names {
		cancels[name]--
		if cancels[name] < 0 {
			left = append(left, name)
		}
	}
	slices.Sort(left)
	return left
}
