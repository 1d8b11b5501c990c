package script

import "github.com/plotloom/plotloom/engine/content"

// item is one row of the script: a step, or the else of one.
type item struct {
	step   *content.Step
	isElse bool
	depth  int
}

func outline(items []item, steps []*content.Step, depth int) []item {
	for _, step := range steps {
		items = outline(append(items, item{step: step, depth: depth}), step.Steps, depth+1)
		if step.Else != nil {
			items = outline(append(items, item{step: step, isElse: true, depth: depth}), step.Else.Steps, depth+1)
		}
	}
	return items
}
