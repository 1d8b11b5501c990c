package exchange

import (
	"errors"
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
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
	for _, problem := range r.Problems {
		if problem.Code == treetable.MissingRow {
			r.Gone = append(r.Gone, problem.Node)
		}
	}
}

// UpdateTree gives the edit that brings a tree in line with a table, or nil if the project has no tree of that name.
// The edit changes only the values whose cells differ. If the report has failed, so does the edit.
func UpdateTree(p *content.Project, tablePath string, options Options) (edit.Op, Report, error) {
	batches, err := readBatches([]string{tablePath})
	if err != nil || batches[0].format != tables {
		return nil, Report{}, err
	}
	in := batches[0].sources[0]
	o := options.forTable(in, p)
	tree := p.Tree(o.Tree)
	if tree == nil {
		return nil, Report{}, nil
	}
	change, read := treetable.Import(in, p, o)
	report := Report{Problems: read.Sorted()}
	report.compareTrees(p, loader.Link(change.Applied(p.Files)))
	for _, file := range change.Files {
		report.Written = append(report.Written, file.Name)
	}
	return func(now *content.Project) (edit.Change, error) {
		if now == p {
			return change, refusal(read)
		}
		sameID := func(a, b *content.Node) bool { return a.ID == b.ID }
		if present := now.Tree(o.Tree); present == nil || !slices.EqualFunc(present.Nodes, tree.Nodes, sameID) {
			return edit.Change{}, edit.ErrChanged
		}
		change, read := treetable.Import(in, now, o)
		return change, refusal(read)
	}, report, nil
}

func refusal(read *ir.Report) error {
	if i := slices.IndexFunc(read.Problems, isError); i >= 0 {
		return errors.New(read.Problems[i].Message)
	}
	return nil
}
