package balance

import (
	"fmt"
	"math"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/numtext"
)

// Target is the turn in which a node or a group should be taken, and the turn in which it is.
type Target struct {
	// One of these is set.
	Node  *content.Node
	Group *content.Group
	// Entered says that it is about the turn in which a player first takes any of the group's nodes.
	Entered bool
	// Turn is what the designer wants. Median is what the simulated players do, or [Never].
	Turn, Median int
}

// ID gives the node's id, or the group's name.
func (t Target) ID() string {
	if t.Group != nil {
		return t.Group.Name
	}
	return t.Node.ID
}

// Title gives that of the node or the group, as in "Medieval entered" if that is what it is about.
func (t Target) Title() string {
	if t.Entered {
		return t.Group.Title + " entered"
	}
	if t.Group != nil {
		return t.Group.Title
	}
	return t.Node.Title
}

// Met reports whether the median is within 5% of the target, or within one turn.
func (t Target) Met() bool {
	return t.Median != Never && max(t.Median-t.Turn, t.Turn-t.Median) <= t.tolerance()
}

// Miss gives how late the median is, as a share of the target: -0.2 is 20% early. It is infinite for [Never].
func (t Target) Miss() float64 {
	if t.Median == Never {
		return math.Inf(1)
	}
	return float64(t.Median-t.Turn) / float64(max(t.Turn, 1))
}

func (t Target) tolerance() int { return max(1, t.Turn/20) }

func (t Target) nodes() []*content.Node {
	if t.Group != nil {
		return t.Group.Nodes
	}
	return []*content.Node{t.Node}
}

// measured gives the target with the median that follows from those of its nodes.
func (t Target) measured(c *plays, median func(node int) int) Target {
	switch {
	case t.Entered:
		t.Median = entrySpread(t.Group, c.turns).Median
	case t.Group != nil:
		t.Median = groupSpread(t.Group, median).Median
	default:
		t.Median = median(indexOf(t.Node))
	}
	return t
}

// targets leaves out groups with no nodes yet.
func (c *plays) targets(median func(node int) int) (targets []Target) {
	for _, group := range c.Tree.Groups {
		if group.Entered != nil && len(group.Nodes) > 0 {
			targets = append(targets, Target{Group: group, Entered: true, Turn: *group.Entered}.measured(c, median))
		}
		if group.Target != nil && len(group.Nodes) > 0 {
			targets = append(targets, Target{Group: group, Turn: *group.Target}.measured(c, median))
		}
	}
	for _, node := range c.Tree.Nodes {
		if node.Target != nil {
			targets = append(targets, Target{Node: node, Turn: *node.Target}.measured(c, median))
		}
	}
	return targets
}

// MoveEntry gives the turns, by name, in which groups should be entered so that one of them moves to a turn and those
// before it stay. It leaves out an earlier group that has a target, or shares a node with it. It needs the Pacing.
func (r *Result) MoveEntry(moved *content.Group, turn int) map[string]int {
	turns, now := map[string]int{moved.Name: turn}, r.Pacing.Entries[slices.Index(r.Tree.Groups, moved)].Median
	isMoved := func(node *content.Node) bool { return slices.Contains(node.Groups, moved) }
	for i, group := range r.Tree.Groups {
		entry := r.Pacing.Entries[i].Median
		if entry < now && group.Target == nil && group.Entered == nil && !slices.ContainsFunc(group.Nodes, isMoved) {
			turns[group.Name] = entry
		}
	}
	return turns
}

// offTarget lists every miss, the widest first.
func (r *Result) offTarget() (findings []Finding) {
	if r.Pacing == nil {
		return nil
	}
	missed := slices.DeleteFunc(slices.Clone(r.Pacing.Targets), Target.Met)
	slices.SortStableFunc(missed, func(a, b Target) int {
		return greatestFirst(math.Abs(a.Miss()), math.Abs(b.Miss()))
	})
	for _, t := range missed {
		f := Finding{Code: OffTarget, Node: t.nodes()[0], Group: t.Group}
		name, verdict := fmt.Sprintf("“%.100s”", t.Title()), "no simulated player takes it"
		if t.Group != nil {
			name, f.Related = "The group "+name, t.Group.Nodes
		}
		if t.Entered {
			name = fmt.Sprintf("Entering the group “%.100s”", t.Group.Title)
		}
		if t.Median != Never {
			side, turns := "late", t.Median-t.Turn
			if turns < 0 {
				side, turns = "early", -turns
			}
			verdict = fmt.Sprintf("its median is turn %s, which is %s turns %s",
				numtext.Int(t.Median), numtext.Int(turns), side)
		}
		f.Message = fmt.Sprintf("%s has a target of turn %s, but %s.", name, numtext.Int(t.Turn), verdict)
		findings = append(findings, f)
	}
	return findings
}
