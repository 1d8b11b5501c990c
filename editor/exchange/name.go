package exchange

import (
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
)

var dropApostrophes = strings.NewReplacer("'", "", "’", "")

// makeName turns text such as "Ship's Log (II)" into ships_log_ii. What cannot stand alone as a name gets the prefix.
func makeName(text, prefix string) string {
	words := strings.FieldsFunc(dropApostrophes.Replace(strings.ToLower(text)), func(r rune) bool { return !expr.IsNameRune(r) })
	name := expr.Normalize(strings.Join(words, "_"))
	if expr.IsName(name) {
		return name
	}
	return strings.TrimSuffix(prefix+"_"+name, "_")
}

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
