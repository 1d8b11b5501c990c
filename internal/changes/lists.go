package changes

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// compareLists finds the steps that were added, removed or moved. What a step holds goes with it, and is no change of
// its own.
func (c *Comparison) compareLists() {
	above := map[*content.Step]*content.Step{} // the last step before each in its list, of those that are not new
	c.Newer.eachList(func(list List, steps []*content.Step) {
		_, isOldList := c.Newer.otherList(list)
		var last *content.Step
		for _, step := range steps {
			switch {
			case c.Newer.Other(step) != nil:
				above[step], last = last, step
			case isOldList:
				c.addNew(step)
			}
		}
	})
	c.Older.eachList(func(list List, steps []*content.Step) { c.compareList(list, steps, above) })
}

func (c *Comparison) addNew(step *content.Step) {
	change := c.add(Change{
		Kind: Added, Name: sequenceName(step.Sequence), New: []*content.Step{step}, After: Quote(step),
		Place: step.Place(), Holds: c.Newer.ownLinesIn(inside(step)), Does: c.Newer.ownLogicOf(step),
	})
	if to := c.Newer.splitAt[step]; to != nil {
		change.Kind, change.Move, change.Before, change.After = Moved, Split, step.Sequence.Name, to.Name
	}
}

func (c *Comparison) addGone(step *content.Step, home Gap) {
	change := c.add(Change{
		Kind: Removed, Name: sequenceName(home.Sequence), Old: []*content.Step{step}, Before: Quote(step), Home: &home,
		Place: home.place(), Holds: c.Older.ownLinesIn(inside(step)), Candidates: c.pairing.Match(step).Candidates,
		Does: c.Older.ownLogicOf(step),
	})
	if from := c.Older.splitAt[step]; from != nil {
		change.Kind, change.Move, change.Before, change.After = Moved, Merged, from.Name, home.Sequence.Name
	}
}

func (c *Comparison) compareList(list List, steps []*content.Step, above map[*content.Step]*content.Step) {
	newList, survives := c.Older.otherList(list)
	var moved []bool
	if survives {
		moved = c.outOfOrder(steps, c.Newer.unsplit(newList.steps()))
	}
	home := Gap{List: newList}
	var run *Change // the move that the next step may be part of
	for i, step := range steps {
		switch now := c.Older.Other(step); {
		case now == nil && survives:
			c.addGone(step, home)
		case now == nil:
		case survives && (moved == nil || !moved[i]):
			home, run = Gap{List{now.Sequence, now.Parent, list.Else}, now}, nil // it may be past a split
		case run != nil && above[now] == run.New[len(run.New)-1]:
			run.Old, run.New = append(run.Old, step), append(run.New, now)
		default:
			run = c.add(Change{
				Kind: Moved, Name: sequenceName(now.Sequence), Old: []*content.Step{step}, New: []*content.Step{now},
				Before: Quote(step), After: Quote(now), Place: now.Place(),
			})
			if survives {
				run.Home = new(home)
			}
		}
	}
}

func (g Gap) place() content.Place {
	place := g.Sequence.Place
	switch {
	case g.After != nil:
		place.Start = g.After.Place().End
	case g.Parent != nil:
		place.Start = g.Parent.Place().Start
	}
	place.End = place.Start
	return place
}

// outOfOrder says which steps of an old list have moved, or gives nil if none has. Those that stay are the heaviest
// increasing subsequence, so that a line moves past a whole menu and not the menu past the line.
func (c *Comparison) outOfOrder(older, newer []*content.Step) []bool {
	if slices.EqualFunc(older, newer, func(old, now *content.Step) bool { return c.Older.Other(old) == now }) {
		return nil
	}
	position := make(map[*content.Step]int, len(newer))
	for j, step := range newer {
		position[step] = j + 1
	}
	type chain struct{ weight, last int } // last counts in older, from 1
	best := make([]chain, len(newer)+1)   // a Fenwick tree of the heaviest chain that ends by each position
	heaviest := func(limit int) (found chain) {
		for j := limit; j > 0; j -= j & -j {
			if best[j].weight > found.weight {
				found = best[j]
			}
		}
		return found
	}
	previous := make([]int, len(older))
	for i, step := range older {
		at := position[c.Older.Other(step)]
		longer := heaviest(at - 1)
		previous[i], longer.last = longer.last, i+1
		for range content.Walk(older[i : i+1]) {
			longer.weight++
		}
		for j := at; j > 0 && j < len(best); j += j & -j {
			if longer.weight > best[j].weight {
				best[j] = longer
			}
		}
	}
	moved := slices.Repeat([]bool{true}, len(older))
	for i := heaviest(len(newer)).last; i > 0; i = previous[i-1] {
		moved[i-1] = false
	}
	return moved
}
