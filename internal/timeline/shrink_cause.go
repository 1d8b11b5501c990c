package timeline

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
)

// subject is a variable, a key or a node, as a [story.Write] names it, or a count of visits.
type subject struct {
	op   expr.Op
	name string
}

// cause is a value that a failure depends on. A shorter play must come by it in the same way, or else it could fail
// for a reason of its own, which mending the content would not remove.
type cause struct {
	read func(*story.Story) expr.Value
	// direction is 1 or -1 for a number that would avert the failure if it were higher or lower, and else 0.
	direction int
	// value and trace are those of the whole play.
	value expr.Value
	trace trace
}

// trace sums up the writes of one subject. A copy is independent.
type trace struct {
	writers []writer      // each step once, in a list that is never changed in place
	last    *content.Step // nil for the host, and where there is no writer
	// gained and lost are the sums of a number's rises and of its falls.
	gained, lost float64
}

type writer struct {
	step *content.Step
	// replaced is the number that the step last replaced, unless it only adds or subtracts.
	replaced expr.Value
}

func (t *trace) add(w story.Write) {
	by := writer{step: w.Step}
	if w.After.Type() == expr.Int || w.After.Type() == expr.Float {
		change := w.After.Float() - w.Before.Float()
		t.gained += max(change, 0)
		t.lost += max(-change, 0)
		if replacesValue(w.Step) {
			by.replaced = w.Before.Rounded()
		}
	}
	t.last = w.Step
	if !slices.Contains(t.writers, by) {
		t.writers = slices.DeleteFunc(slices.Clone(t.writers), by.hasSameStep)
		t.writers = append(t.writers, by)
	}
}

func (t *trace) hasSameWriters(other trace) bool {
	isMissing := func(by writer) bool { return !slices.Contains(other.writers, by) }
	return len(t.writers) == len(other.writers) && !slices.ContainsFunc(t.writers, isMissing)
}

func (w writer) hasSameStep(other writer) bool { return w.step == other.step }

func replacesValue(step *content.Step) bool {
	return step != nil && step.Set != nil && step.Set.Value.Op != expr.OpAdd && step.Set.Value.Op != expr.OpSubtract
}

// holdsIn reports whether a play has the same cause. The same step must have written the value last. Besides, either
// the same steps gave it the same value, or the play has left out only writes that worked toward the failure.
func (c *cause) holdsIn(at *story.Story, got trace) bool {
	if got.last != c.trace.last || (len(got.writers) == 0) != (len(c.trace.writers) == 0) {
		return false
	}
	value := c.read(at)
	switch {
	case expr.Compare(value, c.value) == 0 && got.hasSameWriters(c.trace):
		return true
	case c.direction > 0:
		return decimal.Compare(value.Float()+got.lost, c.value.Float()+c.trace.lost) >= 0
	case c.direction < 0:
		return decimal.Compare(value.Float()-got.gained, c.value.Float()-c.trace.gained) <= 0
	}
	return false
}

// causes are those of one goal.
type causes struct {
	list    []cause
	indexOf map[subject]int
}

// add notes a cause, and reports whether it is new.
func (c *causes) add(of subject, read func(*story.Story) expr.Value, direction int) bool {
	if i, known := c.indexOf[of]; known {
		if c.list[i].direction != direction {
			c.list[i].direction = 0
		}
		return false
	}
	if c.indexOf == nil {
		c.indexOf = map[subject]int{}
	}
	c.indexOf[of] = len(c.list)
	c.list = append(c.list, cause{read: read, direction: direction})
	return true
}

// fillIn notes how a play came by each cause, from its entries and the state after them.
func (c *causes) fillIn(entries []Entry, at *story.Story) {
	for _, entry := range entries {
		if entry.Kind != Wrote {
			continue
		}
		if i, isCause := c.indexOf[subject{entry.Write.Op, entry.Write.Name}]; isCause {
			c.list[i].trace.add(*entry.Write)
		}
	}
	for i := range c.list {
		c.list[i].value = c.list[i].read(at)
	}
}
