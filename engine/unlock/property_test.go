package unlock_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/internal/ruletest"
)

const keyCount = 10

// forRandomGraphs stops at the first graph that fails, and prints it.
func forRandomGraphs(t *testing.T, check func(*unlock.Graph[int], *rand.Rand)) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		nodes := make([]unlock.Node[int], 1+dice.IntN(10))
		for i := range nodes {
			nodes[i] = unlock.Node[int]{ID: strconv.Itoa(i), Requires: ruletest.Rule(dice, keyCount, 2)}
			for range dice.IntN(3) {
				nodes[i].Grants = append(nodes[i].Grants, dice.IntN(keyCount))
			}
		}
		g := build(t, nodes)
		check(g, dice)
		if t.Failed() {
			data, err := json.Marshal(g)
			t.Fatal(string(data), err)
		}
	}
}

func otherGranters(g *unlock.Graph[int], node, key int) []int {
	var found []int
	for i, n := range g.Nodes() {
		if i != node && slices.Contains(n.Grants, key) {
			found = append(found, i)
		}
	}
	return found
}

// playRounds takes all that can be taken, round after round.
func playRounds(g *unlock.Graph[int], canTake func(node int, held rule.Set[int]) bool) []int {
	rounds := slices.Repeat([]int{unlock.NoRank}, len(g.Nodes()))
	held := rule.NewSet[int]()
	for round := range rounds {
		var gained []int
		for i, n := range g.Nodes() {
			if rounds[i] == unlock.NoRank && canTake(i, held) {
				rounds[i] = round
				gained = append(gained, n.Grants...)
			}
		}
		held.Add(gained...)
	}
	return rounds
}

func TestRankIsTheRoundOfAPlayerWhoTakesEverything(t *testing.T) {
	forRandomGraphs(t, func(g *unlock.Graph[int], _ *rand.Rand) {
		want := playRounds(g, func(node int, held rule.Set[int]) bool {
			return !slices.ContainsFunc(g.Nodes()[node].Requires.Required(), func(key int) bool {
				return !held.Has(key) && otherGranters(g, node, key) != nil
			})
		})
		for i, shape := range g.Shape() {
			if shape.Rank != want[i] {
				t.Errorf("node %d has rank %d, want %d", i, shape.Rank, want[i])
			}
		}
	})
}

func TestValidateFlagsExactlyTheNodesThatPlayerNeverGets(t *testing.T) {
	forRandomGraphs(t, func(g *unlock.Graph[int], dice *rand.Rand) {
		external := ruletest.Set(dice, keyCount)
		rounds := playRounds(g, func(node int, held rule.Set[int]) bool {
			return !slices.ContainsFunc(g.Nodes()[node].Requires.Required(), func(key int) bool {
				return !held.Has(key) && !external.Has(key)
			})
		})
		flagged := rule.NewSet[string]()
		for _, w := range g.Validate(external) {
			if w.Kind == unlock.Ungrantable || w.Kind == unlock.Unreachable {
				flagged.Add(w.Node)
			}
		}
		for i, n := range g.Nodes() {
			if flagged.Has(n.ID) != (rounds[i] == unlock.NoRank) {
				t.Errorf("given %v, node %d is taken in round %d; flagged: %v", external, i, rounds[i], flagged)
			}
		}
	})
}

func TestEdgesFollowFromWhoGrantsWhat(t *testing.T) {
	forRandomGraphs(t, func(g *unlock.Graph[int], _ *rand.Rand) {
		edges := 0
		for i, shape := range g.Shape() {
			edges += len(shape.Solid) + len(shape.Dashed)
			if edges > g.EdgeBound() {
				t.Errorf("there are more edges than the bound of %d", g.EdgeBound())
			}
			var solid, dashed []int
			requires := g.Nodes()[i].Requires
			for _, key := range slices.Concat(requires.Required(), requires.Optional()) {
				if from := otherGranters(g, i, key); len(from) == 1 && slices.Contains(requires.Required(), key) {
					solid = append(solid, from...)
				} else {
					dashed = append(dashed, from...)
				}
			}
			dashed = slices.DeleteFunc(dashed, rule.NewSet(solid...).Has)
			slices.Sort(solid)
			slices.Sort(dashed)
			if !slices.Equal(shape.Solid, slices.Compact(solid)) ||
				!slices.Equal(shape.Dashed, slices.Compact(dashed)) {
				t.Errorf("node %d has %+v, want solid %v and dashed %v", i, shape, solid, dashed)
			}
		}
	})
}

// canBeMet reads a rule as a drawing does: an exclusion, or a count that can
// never be reached, asks for no more edges than there are.
func canBeMet(r rule.Rule[int], has func(key int) bool) bool {
	if r.Kind == rule.KindHas {
		return has(r.Key)
	}
	need := min(r.Threshold(), len(r.Parts))
	for _, part := range r.Parts {
		if canBeMet(part, has) {
			need--
		}
	}
	return need <= 0 || r.Kind == rule.KindNot
}

func TestAReachableNodeCanBeMetFromTheColumnsToItsLeft(t *testing.T) {
	forRandomGraphs(t, func(g *unlock.Graph[int], _ *rand.Rand) {
		meets := func(node int, has func(key int) bool) bool {
			return canBeMet(g.Nodes()[node].Requires, func(key int) bool {
				return has(key) || otherGranters(g, node, key) == nil
			})
		}
		rounds := playRounds(g, func(node int, held rule.Set[int]) bool { return meets(node, held.Has) })
		shapes := g.Shape()
		for i, shape := range shapes {
			onTheLeft := func(source int) bool { return shapes[source].Column < shape.Column }
			fromTheLeft := func(key int) bool { return slices.ContainsFunc(otherGranters(g, i, key), onTheLeft) }
			if rounds[i] != unlock.NoRank && !meets(i, fromTheLeft) {
				t.Errorf("node %d cannot be met from the left: %+v", i, shapes)
			}
			for _, source := range shape.Solid {
				if shape.Rank != unlock.NoRank && !onTheLeft(source) {
					t.Errorf("the solid edge from %d to %d does not come from the left: %+v", source, i, shapes)
				}
			}
		}
	})
}

func TestGraphsRoundTripThroughJSON(t *testing.T) {
	forRandomGraphs(t, func(g *unlock.Graph[int], _ *rand.Rand) {
		data, err := json.Marshal(g)
		if err != nil {
			t.Fatal(err)
		}
		var back unlock.Graph[int]
		if err := json.Unmarshal(data, &back); err != nil || !reflect.DeepEqual(back.Nodes(), g.Nodes()) ||
			!reflect.DeepEqual(back.Shape(), g.Shape()) {
			t.Errorf("came back as %+v, with error %v", back.Nodes(), err)
		}
	})
}
