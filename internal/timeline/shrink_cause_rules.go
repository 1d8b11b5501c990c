package timeline

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// decidingParts gives the innermost parts of an explanation that gave it its answer: for a failure, those that fail.
func decidingParts(e *story.Explanation) (found []*story.Explanation) {
	if e == nil {
		return nil
	}
	if len(e.Parts) == 0 {
		return []*story.Explanation{e}
	}
	agrees := func(part story.Explanation) bool { return part.Holds == e.Holds }
	isNegation := !slices.ContainsFunc(e.Parts, agrees)
	for i := range e.Parts {
		if isNegation || agrees(e.Parts[i]) {
			found = append(found, decidingParts(&e.Parts[i])...)
		}
	}
	return found
}

func sameDecidingParts(a, b *story.Explanation) bool {
	return slices.EqualFunc(decidingParts(a), decidingParts(b), func(x, y *story.Explanation) bool {
		return x.Text == y.Text && x.Holds == y.Holds
	})
}

// addExplained adds what the deciding parts of an explanation read. The story stands where it was explained.
func (c *causes) addExplained(at *story.Story, e *story.Explanation) {
	for _, part := range decidingParts(e) {
		if part.Leaf != nil {
			c.addReads(at, part.Leaf)
			continue
		}
		for _, cost := range part.Reads {
			c.addRef(at, cost.Ref, 1)
		}
	}
}

// addReads adds all that an expression reads, also by way of computed keys and can_take.
func (c *causes) addReads(at *story.Story, whole *expr.Node) {
	project := at.Program().Project()
	for ref := range whole.Walk() {
		if !ref.ReadsState() {
			continue
		}
		isNew := c.addRef(at, ref, directionOf(at, whole, ref))
		if isNew && ref.Op == expr.OpCanTake {
			c.addExplained(at, at.ExplainTake(project.Nodes[ref.Slot]))
		}
		if isNew && ref.Op == expr.OpComputed {
			c.addExplained(at, at.Explain(project.Definition(ref)))
		}
	}
}

// addRef adds one reading. A count of takes or a stat has no writes of its own, so it also adds what gives its value.
func (c *causes) addRef(at *story.Story, ref *expr.Node, direction int) (isNew bool) {
	project, of := at.Program().Project(), subject{ref.Op, ref.Text}
	if name, named := project.NameOf(ref); named {
		of.name = name.Text
	}
	isNew = c.add(of, reader(ref), direction)
	if isNew && ref.Op == expr.OpRank {
		for _, node := range project.Counted(ref) {
			c.addTakes(node)
		}
	}
	if isNew && ref.Op == expr.OpStat {
		c.addReads(at, project.Stats[ref.Slot].Base.Expr)
		for _, effect := range project.Stats[ref.Slot].Effects {
			c.addTakes(effect.Node)
		}
	}
	return isNew
}

func (c *causes) addTakes(node *content.Node) {
	ref := node.Taken
	if node.Ranks > 1 {
		ref = node.Rank
	}
	c.add(subject{ref.Op, node.ID}, reader(ref), 0)
}

func reader(ref *expr.Node) func(*story.Story) expr.Value {
	return func(at *story.Story) expr.Value {
		value, _ := ref.Eval(at.Inspect()) // one that fails is the zero Value in both plays
		return value
	}
}

// directionOf says whether a number must rise or fall to change a rule's answer, by trying both. It gives 0 if unsure.
func directionOf(at *story.Story, rule, number *expr.Node) (direction int) {
	rolls := false
	for part := range rule.Walk() {
		rolls = rolls || part.Rolls()
	}
	if rolls || rule.Type != expr.Bool || number.Type != expr.Int && number.Type != expr.Float {
		return 0
	}
	const far = 1 << 30
	for _, sign := range []int{1, -1} {
		answer, err := rule.Eval(shiftedEnv{at.Inspect(), number, sign * far})
		if err == nil && answer.Bool() != at.Has(rule) {
			direction += sign
		}
	}
	return direction
}

// shiftedEnv is a state in which one number is higher or lower than it really is.
type shiftedEnv struct {
	expr.Env
	number *expr.Node
	by     int
}

func (e shiftedEnv) Variable(slot int) expr.Value {
	value := e.Env.Variable(slot)
	switch {
	case e.number.Op != expr.OpVariable || e.number.Slot != slot:
		return value
	case value.Type() == expr.Int:
		return expr.IntValue(value.Int() + int64(e.by))
	}
	return expr.FloatValue(value.Float() + float64(e.by))
}

func (e shiftedEnv) Visits(sequence string) (count, turnsSince int) {
	count, turnsSince = e.Env.Visits(sequence)
	switch e.number.Op {
	case expr.OpVisits:
		count += e.by
	case expr.OpTurnsSince:
		turnsSince += e.by
	}
	return count, turnsSince
}
