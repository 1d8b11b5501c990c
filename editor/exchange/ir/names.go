package ir

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Names hands out names, each one once.
type Names struct {
	taken map[string]bool
	tried map[string]int // the last number that was put after a name
}

// Reserve keeps a name from being handed out.
func (n *Names) Reserve(name string) {
	if n.taken == nil {
		n.taken, n.tried = map[string]bool{}, map[string]int{}
	}
	n.taken[expr.Normalize(name)] = true
}

// Unique gives the name or, if that is taken, the first free one with a number after it.
func (n *Names) Unique(name string) string {
	name = expr.Normalize(name)
	free := name
	for n.taken[free] {
		n.tried[name] = max(n.tried[name], 1) + 1
		free = name + "_" + strconv.Itoa(n.tried[name])
	}
	n.Reserve(free)
	return free
}

// UniqueName gives name or, if that is taken, the first free one with a number after it.
func UniqueName(name string, from int, taken func(string) bool) string {
	free := name
	for n := from; taken(free); n++ {
		free = name + "_" + strconv.Itoa(n)
	}
	return free
}

var dropApostrophes = strings.NewReplacer("'", "", "’", "")

// Identifier turns text such as "Ship's Log (II)" into Ships_Log_II. What cannot stand alone as a name gets the prefix.
func Identifier(text, prefix string) string {
	words := strings.FieldsFunc(dropApostrophes.Replace(text), func(r rune) bool { return !expr.IsNameRune(r) })
	name := expr.Normalize(strings.Join(words, "_"))
	if expr.IsName(name) {
		return name
	}
	return strings.TrimSuffix(prefix+"_"+name, "_")
}

// Speakers makes up a character for each speaker's name, unless the target project has one who is called that.
type Speakers struct {
	ids    Names
	byName map[string]string
}

// NewSpeakers starts with the characters of the target.
func NewSpeakers(target *content.Project) *Speakers {
	c := &Speakers{byName: map[string]string{}}
	for _, character := range target.Characters {
		c.ids.Reserve(character.ID)
		c.byName[expr.Normalize(character.Name)] = character.ID
	}
	return c
}

// ID gives the speaker's id, and declares a new character in the file.
func (c *Speakers) ID(name string, file *File) string {
	name = expr.Normalize(name)
	if c.byName[name] == "" {
		id := Identifier(fmt.Sprintf("%.40s", strings.ToLower(name)), "speaker")
		if content.IsStepWord(id) || id == "text" {
			id = "speaker_" + id
		}
		c.byName[name] = c.ids.Unique(id)
		file.Characters = append(file.Characters, Character{c.byName[name], name})
	}
	return c.byName[name]
}
