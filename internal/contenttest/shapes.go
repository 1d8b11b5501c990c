package contenttest

import (
	"fmt"
	"strings"
	"testing/fstest"
)

// Shape is a kind of project that strains one part of a tool. Each has no
// problems, starts at the sequence s0, and can be played for ever by its first option.
type Shape struct {
	Name string
	// Size is a large but plausible argument for Make.
	Size int
	Make func(size int) fstest.MapFS
}

// Shapes are the projects that look least like [Large].
var Shapes = []Shape{
	{"one file", 30_000, oneFile},
	{"small files", 3000, SmallFiles},
	{"hub", 500, hub},
	{"chain", 5000, chain},
	{"Japanese", 1000, japanese},
	{"variables and keys", 5000, variablesAndKeys},
	{"fed variables", 3000, fedVariables},
	{"dense tree", 1000, tree(20)},
	{"deep tree", 5000, tree(1)},
}

const header = "project: {start: s0}\n"

func folderOf(parts ...string) fstest.MapFS {
	return fstest.MapFS{"story.yaml": {Data: []byte(header + strings.Join(parts, ""))}}
}

// numbered repeats a format, in which %[1]d counts from 0 and %[2]d is the next number, in a circle.
func numbered(count int, format string) string {
	var text []byte
	for i := range count {
		text = fmt.Appendf(text, format, i, (i+1)%count)
	}
	return string(text)
}

const goOn = "    - choose:\n        - {text: Go on., goto: s%[2]d}\n"

func oneFile(lines int) fstest.MapFS {
	folder := Large(lines)
	text := fmt.Appendf(nil, "%ssequences:\n", folder["cast.yaml"].Data)
	for i := range len(folder) - 1 {
		text = append(text, folder[chapter(i)].Data[len("sequences:\n"):]...)
	}
	return fstest.MapFS{"story.yaml": {Data: text}}
}

// SmallFiles makes a folder with one short sequence to a file.
func SmallFiles(files int) fstest.MapFS {
	folder := folderOf()
	for i := range files {
		text := fmt.Appendf(nil, "sequences:\n  s%[1]d:\n    - say: Scene %[1]d.\n"+goOn, i, (i+1)%files)
		folder[fmt.Sprintf("act%d/scene%d.yaml", i/100, i)] = &fstest.MapFile{Data: text}
	}
	return folder
}

func hub(ways int) fstest.MapFS {
	return folderOf("sequences:\n  s0:\n    - choose:\n",
		numbered(ways, "        - {text: Ask about topic %[1]d., goto: topic%[1]d}\n"),
		numbered(ways, "  topic%[1]d:\n    - say: This is topic %[1]d.\n    - goto: s0\n"))
}

func chain(length int) fstest.MapFS {
	return folderOf("sequences:\n", numbered(length, "  s%[1]d:\n    - say: Scene %[1]d.\n"+goOn))
}

func japanese(lines int) fstest.MapFS {
	line := strings.Repeat("潮が引くと、渡し守は古い鐘を鳴らして約束を思い出した。", 40)
	return folderOf("characters:\n  渡し守:\nvariables:\n  小判: 0\nsequences:\n",
		numbered(lines, "  s%[1]d:\n    - 渡し守: "+line+"{小判}\n"+goOn))
}

func variablesAndKeys(count int) fstest.MapFS {
	return folderOf("variables:\n", numbered(count, "  v%[1]d: 0\n"),
		"keys:\n", numbered(count, "  ready%[1]d: {computed: seen%[1]d and v%[1]d > 0}\n"),
		"sequences:\n", numbered(count,
			"  s%[1]d:\n    - set: v%[1]d += 1\n    - grant: seen%[1]d\n    - say: Again.\n"+
				"      when: ready%[2]d\n"+goOn))
}

// fedVariables passes sequences round a circle of variables, so that each can come to hold any.
func fedVariables(count int) fstest.MapFS {
	return folderOf("variables:\n", numbered(count, "  next%[1]d: {type: sequence, start: s%[1]d}\n"),
		"sequences:\n", numbered(count,
			"  s%[1]d:\n    - set: next%[1]d = next%[2]d\n    - choose:\n        - {text: Go on., goto: $next%[1]d}\n"))
}

func tree(needs int) func(nodes int) fstest.MapFS {
	return func(nodes int) fstest.MapFS {
		folder := chain(1)
		folder["tree.yaml"] = TreeFile(nodes, needs)
		return folder
	}
}

// TreeFile makes a file with the variable gold and the tree research.
// Each node requires up to so many of those just before it.
func TreeFile(nodes, needs int) *fstest.MapFile {
	text := []byte("variables:\n  gold: 0\ntrees:\n  research:\n    income: {gold: 1}\n    nodes:\n")
	for i := range nodes {
		var required []string
		for before := max(0, i-needs); before < i; before++ {
			required = append(required, fmt.Sprint("n", before))
		}
		text = fmt.Appendf(text, "      n%d:\n        cost: {gold: %d}\n        requires: %s\n",
			i, 1+i%7, strings.Join(required, " and "))
	}
	return &fstest.MapFile{Data: text}
}
