package exchange

import (
	"reflect"

	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/internal/content"
)

// TreeUpdate names the nodes that a table has a bearing on.
type TreeUpdate struct {
	Added, Changed []string
	// Gone have no row any more. They are removed only with [Options.Force].
	Gone []string
}

// compareTrees fills in what happened to the trees that were there before.
func (r *Report) compareTrees(before, after *content.Project) {
	for _, n := range after.Nodes {
		switch old := before.Node(n.ID); {
		case before.Tree(n.Tree.Name) == nil:
		case old == nil:
			r.Added = append(r.Added, n.ID)
		case old.Place.File != n.Place.File && old.Source.Inline() != n.Source.Inline():
			r.Changed = append(r.Changed, n.ID)
		}
	}
	for _, group := range after.Groups {
		old := before.Group(group.Name)
		if old != nil && !reflect.DeepEqual([]*int{old.Target, old.Entered}, []*int{group.Target, group.Entered}) {
			r.Retargeted = append(r.Retargeted, group.Name)
		}
	}
	for _, problem := range r.Problems {
		if problem.Code == treetable.MissingRow {
			r.Gone = append(r.Gone, problem.Node)
		}
	}
}
