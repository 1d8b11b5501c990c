package expr_test

import (
	"errors"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/rule"
)

func pick[T any](dice *rand.Rand, from ...T) T { return from[dice.IntN(len(from))] }

// randomText is grammatical, with no regard for types.
func randomText(dice *rand.Rand, depth int) string {
	if depth == 0 || dice.IntN(4) == 0 {
		return pick(dice, "n", "zero", "most", "least", "x", "huge", "2", "-1", "0.5", "hero", `"hub"`, "met", "ring",
			"true", "false", "pack", "after")
	}
	a, b := randomText(dice, depth-1), randomText(dice, depth-1)
	switch dice.IntN(4) {
	case 0:
		return pick(dice, "not ", "-", "") + "(" + a + ")"
	case 1:
		return pick(dice, expr.FunctionNames()...) + "(" +
			pick(dice, a, a, a+", "+b, "met, "+a+", "+b, "1, "+a+", "+b) + ")"
	default:
		return a + " " + pick(dice, strings.Fields("and or == != < >= has + - * / %")...) + " " + b
	}
}

func garble(dice *rand.Rand, text string) string {
	for range dice.IntN(3) {
		at := dice.IntN(len(text) + 1)
		text = text[:at] + pick(dice, "", "(", ")", "{", "}", `"`, `\`, ",", ".", "=", "\xff", "é", "\n") +
			text[min(len(text), at+dice.IntN(3)):]
	}
	return text
}

// exercise gives text to each compiler. What compiles must give a value of its
// checked type or a run-time fault; what does not must be placed in the text.
func exercise(t *testing.T, text string) (compiled int) {
	t.Helper()
	w := newWorld()
	check := func(source string, n *expr.Node, err error) {
		if fault, ok := errors.AsType[*expr.Error](err); ok && (fault.Offset < 0 || fault.Offset > len(source)) {
			t.Fatalf("%q: error at %d", source, fault.Offset)
		}
		if err != nil || n == nil {
			return
		}
		compiled++
		for part := range n.Walk() {
			if v, err := part.Eval(w); err == nil && v.Type() != part.Type {
				t.Fatalf("in %q, %q is checked as %v and gives %s", source, part, part.Type, describe(v))
			}
		}
	}
	n, requirement, err := expr.CompileRule(text, w)
	check(text, n, err)
	if err == nil {
		if v, err := n.Eval(w); err == nil && v.Bool() != requirement.Satisfies(w) {
			t.Fatalf("%q gives %v, but its requirement is\n%v", text, v, requirement.Evaluate(w))
		}
	}
	for _, source := range []string{text, "x = " + text, "n *= " + text, "pack += " + text} {
		assignment, err := expr.CompileAssignment(source, w)
		if err != nil {
			check(source, nil, err)
			continue
		}
		check(source, assignment.Value, nil)
		if assignment.Value.Type != assignment.Variable.Type {
			t.Fatalf("%q gives %v", source, assignment.Value.Type)
		}
	}
	line := "{" + text + "}"
	template, err := expr.CompileTemplate(line, w)
	check(line, nil, err)
	for _, part := range template.Parts {
		check(line, part.Value, nil)
	}
	if same := expr.RenameIn(line, func(_ expr.RefKind, name string) string { return name }); same != line {
		t.Fatalf("renaming nothing in %q gave %q", line, same)
	}
	return compiled
}

func TestRandomTextIsRefusedOrRunsTrueToItsType(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	compiled := 0
	for range 20_000 {
		compiled += exercise(t, garble(dice, randomText(dice, 3)))
	}
	if compiled < 2000 {
		t.Errorf("only %d texts compiled, too few to show that they run", compiled)
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{typicalRule, "x = random(1, 6) / 2", `n} {{ {select(met, "a\"", 'b')`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { exercise(t, text) })
}

func TestIntArithmeticIsExactOrOverflows(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	operand := func() int64 {
		return pick[int64](dice, 0, math.MaxInt64, math.MinInt64, 1<<31, -1<<32, dice.Int64()) + dice.Int64N(3) - 1
	}
	operations := map[string]func(z, a, b *big.Int) *big.Int{
		"+": (*big.Int).Add, "-": (*big.Int).Sub, "*": (*big.Int).Mul,
	}
	for range 5000 {
		a, sign, b := operand(), pick(dice, "+", "-", "*"), operand()
		text := strconv.FormatInt(a, 10) + sign + strconv.FormatInt(b, 10)
		want := operations[sign](new(big.Int), big.NewInt(a), big.NewInt(b))
		got, err := newWorld().eval(t, text)
		if errors.Is(err, expr.ErrOverflow) == want.IsInt64() || err == nil && got.Int() != want.Int64() {
			t.Fatalf("%s = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestAListBehavesAsASortedSet(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 3))
	w, model := &world{}, rule.NewSet[string]()
	w.declare("bag", expr.ListValue())
	for range 2000 {
		item, sign := pick(dice, "", "a", "ab", "b", "a, b", "é", "\x00"), pick(dice, "+=", "-=")
		model.Add(item)
		if sign == "-=" {
			model.Remove(item)
		}
		bag, err := w.set(t, "bag "+sign+` "`+item+`"`)
		want := slices.Sorted(maps.Keys(model))
		if err != nil || !slices.Equal(slices.Collect(bag.Items()), want) || bag != expr.ListValue(want...) ||
			bag.Contains(item) != model.Has(item) {
			t.Fatalf("got %s, %v; want %q", bag.Quoted(), err, want)
		}
		w.values[0] = bag
	}
}
