package undo

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/editor/merge"
)

type files map[string]merge.Text

func (f files) text(name string) merge.Text { return f[name] }

func (f files) edit(h *History, group string, next files) {
	var changes []Change
	for name, text := range next {
		if text != f[name] {
			changes = append(changes, Change{name, f[name], text})
		}
	}
	if len(changes) > 0 {
		h.Record("Edit", group, changes, f.text)
		maps.Copy(f, next)
	}
}

func (f files) take(t *testing.T, step func(Files) ([]Change, error)) {
	t.Helper()
	changes, err := step(f.text)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range changes {
		f[c.Name] = c.After
	}
}

// slots are one side's share of two files. Each holds some lines, and the two sides' slots take turns.
type slots [2][4]string

func weave(mine, theirs slots) files {
	woven := files{}
	for f, name := range []string{"a", "b"} {
		var text string
		for i := range mine[f] {
			text += fmt.Sprintf("my %d\n%stheir %d\n%s", i, mine[f][i], i, theirs[f][i])
		}
		woven[name] = merge.Of(text)
	}
	return woven
}

func TestUndoAndRedoTakeOnlyMyEditsAmongOutsideChanges(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	written := 0
	scribble := func(s slots) slots {
		for range 1 + r.IntN(2) {
			slot := &s[r.IntN(2)][r.IntN(4)]
			*slot = ""
			for range 1 + r.IntN(2) {
				written++
				*slot += fmt.Sprintln("é", written)
			}
		}
		return s
	}
	for range 100 {
		var h History
		var theirs slots
		mine, at, open := []slots{{}}, 0, ""
		now := weave(mine[0], theirs)
		for range 60 {
			switch choice := r.IntN(4); {
			case choice == 0:
				theirs = scribble(theirs)
				maps.Copy(now, weave(mine[at], theirs))
			case choice == 1 && at > 0:
				at, open = at-1, ""
				now.take(t, h.Undo)
			case choice == 2 && at < len(mine)-1:
				at, open = at+1, ""
				now.take(t, h.Redo)
			default:
				group, next := []string{"", "x", "y"}[r.IntN(3)], scribble(mine[at])
				if group == "" || group != open {
					at++
				}
				mine = append(mine[:at], next)
				open = group
				now.edit(&h, group, weave(next, theirs))
			}
			undo, redo := h.Labels()
			if want := weave(mine[at], theirs); !maps.Equal(now, want) || (undo != "") != (at > 0) ||
				(redo != "") != (at < len(mine)-1) {
				t.Fatalf("got %v, want %v; labels %q and %q at step %d", now, want, undo, redo, at)
			}
		}
	}
}

func TestTheOldestStepsAreForgotten(t *testing.T) {
	var h History
	now := files{}
	page := func(n int) merge.Text { return merge.Of(strings.Repeat(string(rune('a'+n)), maxBytes/8)) }
	for n := range 12 {
		now.edit(&h, "", files{"a": page(n)})
	}
	for range 7 {
		now.take(t, h.Undo)
	}
	if _, err := h.Undo(now.text); err == nil || now["a"] != page(4) {
		t.Errorf("undo went back to page %.1q, and then gave %v", now["a"].Body, err)
	}
}
