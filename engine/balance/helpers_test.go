package balance_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
)

func must(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

func load(t testing.TB, text string) *content.Project {
	t.Helper()
	project := contenttest.Load(text)
	if !project.Playable() {
		t.Fatalf("%v in\n%s", project.Problems, text)
	}
	return project
}

func newPlay(t testing.TB, project *content.Project) *story.Story {
	program, err := story.Compile(project)
	must(t, err)
	return story.New(program, 0)
}

func solve(t testing.TB, project *content.Project, o balance.Options) *balance.Result {
	result, err := balance.New(project, project.Trees[0], o).Solve(t.Context(), nil)
	must(t, err)
	return result
}

func ids(nodes []*content.Node) string {
	names := make([]string, len(nodes))
	for i, node := range nodes {
		names[i] = node.ID
	}
	return strings.Join(names, " ")
}

// treeOf writes a project whose first tree has these nodes, and earns 10 gold and 2 wood a turn.
func treeOf(nodes ...string) string {
	return "variables: {gold: 0, wood: 0}\ntrees:\n  t:\n    income: {gold: 10, wood: 2}\n    nodes:\n      " +
		strings.Join(nodes, "\n      ") + "\n"
}

// layered writes a tree in which a node requires up to three near it in the two layers before.
// With alternatives, a third have a choice.
func layered(size int, alternatives bool) string {
	r, width := rand.New(rand.NewPCG(1, 1)), int(1.2*math.Sqrt(float64(size)))
	nodes := make([]string, size)
	for i := range nodes {
		var near []string
		for range 1 + r.IntN(5)/2 {
			near = append(near, fmt.Sprintf("n%d", max(0, i-width*(1+r.IntN(4)/3)+r.IntN(7)-3)))
		}
		slices.Sort(near)
		near = slices.Compact(near)
		rule := strings.Join(near, " and ")
		switch {
		case i < width:
			rule = "all()"
		case alternatives && len(near) == 3:
			rule = fmt.Sprintf("%s and (%s or %s)", near[0], near[1], near[2])
		case alternatives && r.IntN(3) == 0:
			rule = strings.Join(near, " or ")
		}
		nodes[i] = fmt.Sprintf("n%d: {requires: %s, cost: {gold: %d}}", i, rule, 10*(1+i/width)+r.IntN(30))
	}
	return treeOf(nodes...)
}

// growing is a layered tree of 400 nodes, of which 40 have one of some effects on its income.
func growing(alternatives bool, effects ...string) string {
	r, lines := rand.New(rand.NewPCG(2, 2)), strings.Split(layered(400, alternatives), "\n")
	for _, i := range r.Perm(400)[:40] {
		line := &lines[len(lines)-2-i]
		*line = strings.TrimSuffix(*line, "}") + ", effects: {rate: " + pick(r, effects...) + "}}"
	}
	return "stats: {rate: 10}\n" + strings.Replace(strings.Join(lines, "\n"), "{gold: 10, wood: 2}", "{gold: rate}", 1)
}

// inEras is a layered tree of 400 nodes in four eras, each of which opens once half of the one before is taken.
// All cost gold, and a third cost wood too. Twenty raise each income.
func inEras() string {
	const size, era, width = 400, 100, 24
	r, lines := rand.New(rand.NewPCG(3, 3)), strings.Split(layered(size, false), "\n")
	nodes, earners := lines[len(lines)-1-size:][:size], r.Perm(size)[:40]
	for i, node := range nodes {
		node = strings.TrimSuffix(node, "}}")
		if r.IntN(3) == 0 {
			node += fmt.Sprint(", wood: ", 10*(1+i/width)+r.IntN(30))
		}
		node += fmt.Sprintf("}, in: [era%d]", i/era)
		if i >= era {
			node = strings.Replace(node, "requires: ", fmt.Sprintf(`requires: rank("era%d") >= 50 and `, i/era-1), 1)
		}
		if at := slices.Index(earners, i); at >= 0 {
			node += fmt.Sprintf(", effects: {%s: %s}", []string{"rate", "saws"}[at%2], pick(r, "+1", "+2", "+10%"))
		}
		nodes[i] = node + "}"
	}
	return "stats: {rate: 10, saws: 2}\n" + strings.Replace(strings.Join(lines, "\n"), "{gold: 10, wood: 2}",
		"{gold: rate, wood: saws}\n    groups: {era0: , era1: , era2: , era3: }", 1)
}
