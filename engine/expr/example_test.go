package expr_test

import (
	"fmt"
	"log"

	"github.com/plotloom/plotloom/engine/expr"
)

func ExampleCompileRule() {
	game := newWorld() // the host's Scope and Env: n is 7, and ring is held
	_, requirement, err := expr.CompileRule("ring and (n >= 10 or proud)", game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(requirement.Evaluate(game))
	// Output:
	// ✗ all of 2
	//   ✓ ring
	//   ✗ any of 2
	//     ✗ n >= 10
	//     ✗ proud
}

func ExampleCompileTemplate() {
	game := newWorld() // the host's Scope and Env: n is 7, and hero is Ada
	line, err := expr.CompileTemplate(`{hero} has {n} {select(n == 1, "candle", "candles")}.`, game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(line.Render(game))
	// Output: Ada has 7 candles. <nil>
}

func ExampleCompileAssignment() {
	game := newWorld() // the host's Scope and Env: pack holds flint and rope
	set, err := expr.CompileAssignment(`pack += "map"`, game)
	if err != nil {
		log.Fatal(err)
	}
	value, err := set.Value.Eval(game)
	fmt.Println(set.Variable, "becomes", value.Quoted(), err)
	// Output: pack becomes [flint, map, rope] <nil>
}
