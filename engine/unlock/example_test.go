package unlock_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/engine/unlock"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func crafts() *unlock.Graph[string] {
	graph, err := unlock.New([]unlock.Node[string]{
		{ID: "knots", Grants: []string{"knots"}},
		{ID: "tides", Requires: rule.Not(rule.Has("stars")), Grants: []string{"tides"}},
		{ID: "stars", Grants: []string{"stars"}},
		{ID: "pilot", Requires: rule.Any(rule.Has("tides"), rule.Has("stars")), Grants: []string{"pilot"}},
		{ID: "sails", Requires: rule.All(rule.Has("knots"), rule.Has("pilot")), Grants: []string{"seaworthy"}},
	})
	check(err)
	return graph
}

// The pilot requires no key outright, so its rank is 0. Its column puts it after its sources.
func ExampleGraph_View() {
	held, taken := rule.NewSet("knots"), rule.NewSet("knots")
	for _, n := range crafts().View(held, taken.Has) {
		fmt.Printf("%s: %v, rank %d, column %d, solid %v, dashed %v\n",
			n.ID, n.Status, n.Rank, n.Column, n.Solid, n.Dashed)
	}
	// Output:
	// knots: unlocked, rank 0, column 0, solid [], dashed []
	// tides: available, rank 0, column 0, solid [], dashed []
	// stars: available, rank 0, column 0, solid [], dashed []
	// pilot: locked, rank 0, column 1, solid [], dashed [tides stars]
	// sails: locked, rank 1, column 2, solid [knots pilot], dashed []
}

func ExampleGraph_Take() {
	graph, held := crafts(), rule.NewSet[string]()
	fmt.Println(graph.Take("sails", held))
	for _, id := range []string{"knots", "stars", "pilot", "sails"} {
		check(graph.Take(id, held))
	}
	fmt.Println(held.Has("seaworthy"))
	// Output:
	// node is locked: "sails"
	// true
}

// The host keeps the record of takes, and a node in it stays unlocked.
func ExampleGraph_Status() {
	graph, held := crafts(), rule.NewSet("stars")
	fmt.Println(graph.Status("tides", held, nil))
	fmt.Println(graph.Status("tides", held, rule.NewSet("tides").Has))
	// Output:
	// locked <nil>
	// unlocked <nil>
}

func ExampleGraph_Evaluate() {
	graph := crafts()
	why, err := graph.Evaluate("sails", rule.NewSet("knots"))
	check(err)
	fmt.Println(why)
	fmt.Println("take one of", graph.Granters(why.Missing()[0]))
	// Output:
	// ✗ all of 2
	//   ✓ knots
	//   ✗ pilot
	// take one of [pilot]
}

func ExampleGraph_Validate() {
	var graph unlock.Graph[string]
	check(json.Unmarshal([]byte(`{
		"forge": {"requires": {"All": [{"Has": "ore"}, {"Has": "fier"}]}, "grants": ["iron"]},
		"sword": {"requires": {"Has": "iron"}, "grants": []}
	}`), &graph))
	for _, warning := range graph.Validate(rule.NewSet("ore", "fire")) {
		fmt.Println(warning)
	}
	// Output:
	// forge: requires fier, which nothing else grants
	// sword: no order of takes reaches it
	// sword: grants nothing
}

func ExampleGraph_MarshalJSON() {
	graph, err := unlock.New([]unlock.Node[string]{
		{ID: "sails", Requires: rule.Has("knots"), Grants: []string{"seaworthy"}},
	})
	check(err)
	data, err := json.Marshal(graph)
	check(err)
	fmt.Println(string(data))
	// Output: {"sails":{"requires":{"Has":"knots"},"grants":["seaworthy"]}}
}
