package exchange

import (
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/engine/expr"
)

// makeName turns text such as "Ship's Log (II)" into ships_log_ii. What cannot stand alone as a name gets the prefix.
func makeName(text, prefix string) string { return draft.Name(strings.ToLower(text), prefix) }

// firstFree gives name or, if that is taken, the first free one with a number after it.
func firstFree(name string, from int, taken func(string) bool) string {
	free := name
	for n := from; taken(free); n++ {
		free = name + "_" + strconv.Itoa(n)
	}
	return free
}

// folded gives the form in which a title is looked up: letter case and spacing do not count.
func folded(text string) string {
	return expr.Normalize(strings.ToLower(strings.Join(strings.Fields(text), " ")))
}
