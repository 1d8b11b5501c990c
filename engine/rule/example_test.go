package rule_test

import (
	"encoding/json"
	"fmt"

	"github.com/plotloom/plotloom/engine/rule"
)

func Example() {
	door := rule.All(
		rule.Any(rule.Has("key"), rule.Has("lockpick")),
		rule.Not(rule.Has("alarm")),
	)
	held := rule.NewSet("lockpick")
	fmt.Println(door.Satisfies(held))
	held.Add("alarm")
	fmt.Println(door.Satisfies(held))
	// Output:
	// true
	// false
}

func ExampleAtLeast() {
	council := rule.AtLeast(2, rule.Has("smiths"), rule.Has("millers"), rule.Has("priests"))
	fmt.Println(council.Satisfies(rule.NewSet("priests")))
	fmt.Println(council.Satisfies(rule.NewSet("priests", "smiths")))
	// Output:
	// false
	// true
}

// A host may have its own key type, store some keys and compute others.
func ExampleHolderFunc() {
	type key struct {
		item  string
		level int
	}
	bag, level := rule.NewSet("sword"), 4
	hero := rule.HolderFunc[key](func(k key) bool {
		if k.item != "" {
			return bag.Has(k.item)
		}
		return level >= k.level
	})
	arena := rule.All(rule.Has(key{item: "sword"}), rule.Has(key{level: 5}))
	fmt.Println(arena.Satisfies(hero))
	level++
	fmt.Println(arena.Satisfies(hero))
	// Output:
	// false
	// true
}

func ExampleRule_Evaluate() {
	voyage := rule.All(
		rule.Has("boat"),
		rule.Any(rule.Has("chart"), rule.Has("pilot")),
		rule.AtLeast(2, rule.Has("bread"), rule.Has("water")),
		rule.Not(rule.Has("storm")),
	)
	fmt.Println(voyage.Evaluate(rule.NewSet("pilot", "water")))
	// Output:
	// ✗ all of 4
	//   ✗ boat
	//   ✓ any of 2
	//     ✗ chart
	//     ✓ pilot
	//   ✗ at least 2 of 2
	//     ✗ bread
	//     ✓ water
	//   ✓ not
	//     ✗ storm
}

func ExampleEvaluation_Explain() {
	names := []string{"Bronze Working", "Iron Working"}
	e := rule.All(rule.Has(0), rule.Has(1)).Evaluate(rule.NewSet(0))
	fmt.Println(e.Explain(func(key int) string { return names[key] }))
	// Output:
	// ✗ all of 2
	//   ✓ Bronze Working
	//   ✗ Iron Working
}

// Either a chart or a pilot would do, so neither is called missing.
func ExampleEvaluation_Missing() {
	voyage := rule.All(rule.Has("boat"), rule.Has("oars"), rule.Any(rule.Has("chart"), rule.Has("pilot")))
	fmt.Println(voyage.Evaluate(rule.NewSet("oars")).Missing())
	// Output: [boat]
}

func ExampleRule_Required() {
	voyage := rule.All(rule.Has("boat"), rule.Any(rule.Has("chart"), rule.Has("pilot")), rule.Not(rule.Has("storm")))
	fmt.Println("required:", voyage.Required())
	fmt.Println("optional:", voyage.Optional())
	fmt.Println("excluded:", voyage.Excluded())
	// Output:
	// required: [boat]
	// optional: [chart pilot]
	// excluded: [storm]
}

func ExampleRule_Warnings() {
	r := rule.All(rule.Any[string](), rule.AtLeast(0, rule.Has("a")), rule.AtLeast(2, rule.Has("b")))
	for _, warning := range r.Warnings() {
		fmt.Println(warning)
	}
	// Output:
	// any of nothing never holds
	// at least 0 of 1 always holds
	// at least 2 of 1 never holds
}

func ExampleRule_MarshalJSON() {
	data, err := json.Marshal(rule.AtLeast(1, rule.Has("ring"), rule.Not(rule.Any[string]())))
	fmt.Println(string(data), err)

	var r rule.Rule[string]
	fmt.Println(json.Unmarshal([]byte(`{"Holds": "ring"}`), &r))
	// Output:
	// {"AtLeast":{"count":1,"requirements":[{"Has":"ring"},{"Not":{"Any":[]}}]}} <nil>
	// unknown rule "Holds": expected Has, All, Any, Not or AtLeast
}
