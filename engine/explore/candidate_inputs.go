package explore

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// This file picks the answers, external values and rolls that a search tries.

const (
	maxRelated = 12 // the cells, or the numbers, that are tried together
	fewRolls   = 12
)

// candidates gives values for a cell that rules are likely to tell apart, the
// plainest first. With more breadth it gives more. They serve to find plays; no proof rests on them.
func (f *flow) candidates(s *story.Story, c cell, breadth int) []expr.Value {
	typ := f.cell[c].typ
	if typ == expr.Bool {
		return []expr.Value{expr.BoolValue(false), expr.BoolValue(true)}
	}
	if typ == expr.Sequence {
		values := make([]expr.Value, len(f.project.Sequences))
		for i, sequence := range f.project.Sequences {
			values[i] = expr.SequenceValue(sequence.Name)
		}
		return values
	}
	family, sums := []cell{c}, false
	var seeds []expr.Value
	for i := 0; i < len(family); i++ {
		info := &f.cell[family[i]]
		seeds = append(append(seeds, info.hints...), info.literals...)
		sums = sums || info.inSums
		if i > 0 {
			seeds = append(seeds, f.valueIn(s, family[i]))
		}
		for _, threshold := range info.thresholds {
			seeds = append(seeds, expr.FloatValue(threshold))
		}
		for _, related := range info.related {
			if len(family) < maxRelated && !slices.Contains(family, related) {
				family = append(family, related)
			}
		}
	}
	if !isNumber(typ) {
		return distinct(textsNear(typ, distinct(seeds), breadth))
	}
	if !sums && len(family) == 1 {
		breadth = 0
	}
	return distinct(numbersNear(typ, distinct(seeds), breadth))
}

func distinct(values []expr.Value) []expr.Value {
	seen := make(map[expr.Value]bool, len(values))
	return slices.DeleteFunc(values, func(v expr.Value) bool {
		had := seen[v]
		seen[v] = true
		return had
	})
}

func numbersNear(typ expr.Type, seeds []expr.Value, breadth int) (values []expr.Value) {
	near := func(x float64) {
		for _, y := range []float64{x, x + 1, x - 1} {
			if typ == expr.Float && !math.IsNaN(y) && !math.IsInf(y, 0) {
				values = append(values, expr.FloatValue(y))
			} else if math.Abs(y) < exactInts {
				values = append(values, expr.IntValue(int64(math.Round(y))))
			}
		}
	}
	near(0)
	var numbers []float64
	for _, seed := range seeds {
		if seed.Type() == typ {
			values = append(values, seed)
		}
		if isNumber(seed.Type()) && !slices.Contains(numbers, seed.Float()) {
			numbers = append(numbers, seed.Float())
			near(seed.Float())
		}
	}
	if ordered := slices.Sorted(slices.Values(numbers)); typ == expr.Float {
		for i := 1; i < len(ordered); i++ {
			near(ordered[i-1]/2 + ordered[i]/2)
		}
	}
	if breadth == 0 {
		return values
	}
	numbers = numbers[:min(len(numbers), maxRelated)]
	for _, a := range numbers {
		near(-a)
		near(math.Sqrt(a))
		for _, b := range numbers {
			for _, x := range []float64{a - b, a + b, a / b, a * b} {
				near(x)
			}
			for i := 0; breadth > 2 && i < len(numbers); i++ {
				near((a - b) / numbers[i])
				near((a + b) / numbers[i])
			}
		}
	}
	for x := 3.0; x < float64(int(4)<<breadth); x += 3 {
		near(x)
		near(-x)
	}
	return values
}

func textsNear(typ expr.Type, seeds []expr.Value, breadth int) []expr.Value {
	values := []expr.Value{expr.Zero(typ)}
	var texts []string
	count := int64(1)
	for _, seed := range seeds {
		switch seed.Type() {
		case expr.String:
			texts = append(texts, seed.String())
		case expr.List:
			texts = slices.AppendSeq(texts, seed.Items())
		case expr.Int:
			count = max(count, min(seed.Int()+1, 64))
		}
		if seed.Type() == typ {
			values = append(values, seed)
		}
	}
	if typ == expr.String {
		values = append(values, expr.StringValue("something else"))
		for i := 0; breadth > 0 && i < len(texts)*len(texts) && i < maxHints; i++ {
			whole, part := texts[i/len(texts)], texts[i%len(texts)]
			if n := len(whole) - len(part); n > 0 && whole[n:] == part {
				values = append(values, expr.StringValue(whole[:n]))
			} else if n > 0 && whole[:len(part)] == part {
				values = append(values, expr.StringValue(whole[len(part):]))
			}
		}
		return values
	}
	values = append(values, expr.ListValue(texts...))
	for _, text := range texts {
		values = append(values, expr.ListValue(text))
	}
	for subset := 1; subset < 1<<min(len(texts), 3+breadth); subset++ {
		var items []string
		for i, text := range texts {
			if subset>>i&1 == 1 {
				items = append(items, text)
			}
		}
		values = append(values, expr.ListValue(items...))
	}
	var others []string
	for i := range count {
		others = append(others, "item "+expr.IntValue(i+1).String())
		values = append(values, expr.ListValue(others...), expr.ListValue(slices.Concat(others, texts)...))
		for _, text := range texts[:min(len(texts), 1+4*breadth)] {
			values = append(values, expr.ListValue(append(slices.Clip(others), text)...))
		}
	}
	return values
}

// rollsFor gives the results of a roll that are worth trying, the lowest first.
func (f *flow) rollsFor(s *story.Story, step *content.Step, low, high int64, breadth int) (rolls []int64) {
	if span := uint64(high - low); step.Verb == content.VerbVary || span < fewRolls<<(2*breadth) {
		for i := range span + 1 {
			rolls = append(rolls, low+int64(i))
		}
		return rolls
	}
	rolls = []int64{low, high}
	for _, value := range f.valuesToRoll(s, step, min(breadth, 3)) {
		if roll := int64(value.Float()); isNumber(value.Type()) && roll > low && roll < high {
			rolls = append(rolls, roll)
		}
	}
	slices.Sort(rolls)
	return slices.Compact(rolls)
}

// valuesToRoll gives the candidates for the variable that a step's dice go to, or else those near what its rule names.
func (f *flow) valuesToRoll(s *story.Story, step *content.Step, breadth int) (values []expr.Value) {
	switch {
	case step.Set != nil:
		return f.candidates(s, cell(step.Set.Variable.Slot), breadth)
	case step.Rule != nil:
		for n := range step.Rule.Expr.Walk() {
			if c, isCell := f.cellIn(n); isCell {
				values = append(values, f.valueIn(s, c))
			}
			values = append(values, n.Value)
		}
		return numbersNear(expr.Int, values, breadth)
	}
	if callers := s.Inspect().Callers(); len(callers) > 0 && f.sites[callers[len(callers)-1]].Step.Into != nil {
		return f.candidates(s, cell(f.sites[callers[len(callers)-1]].Step.Into.Index), breadth)
	}
	return nil
}
