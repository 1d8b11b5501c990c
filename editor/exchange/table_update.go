package exchange

import (
	"errors"
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
	"github.com/plotloom/plotloom/engine/expr"
)

// MissingRow is the code of the warning about a node that its tree's table has no row for.
const MissingRow content.Code = "missing-row"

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
		case old.Place.File != n.Place.File && inline(old.Source) != inline(n.Source):
			r.Changed = append(r.Changed, n.ID)
		}
	}
	for _, problem := range r.Problems {
		if problem.Code == MissingRow {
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
	in := batches[0].inputs[0]
	job := newTableImport(in, p, options)
	if job.tree == nil {
		return nil, Report{}, nil
	}
	change := job.update(in.data)
	report := Report{Problems: job.sortedProblems()}
	report.compareTrees(p, content.Link(change.Applied(p.Files)))
	for _, file := range change.Files {
		report.Written = append(report.Written, file.Name)
	}
	return func(now *content.Project) (edit.Change, error) {
		if now == p {
			return change, job.refusal()
		}
		again := newTableImport(in, now, options)
		if again.tree == nil || !slices.Equal(nodeIDs(again.tree), nodeIDs(job.tree)) {
			return edit.Change{}, edit.ErrChanged
		}
		change := again.update(in.data)
		return change, again.refusal()
	}, report, nil
}

func nodeIDs(tree *content.Tree) []string {
	ids := make([]string, len(tree.Nodes))
	for i, n := range tree.Nodes {
		ids[i] = n.ID
	}
	return ids
}

func (t *tableImport) refusal() error {
	if i := slices.IndexFunc(t.problems, isError); i >= 0 {
		return errors.New(t.problems[i].Message)
	}
	return nil
}

// update gives the change to the tree, which is none if any cell is at fault.
func (t *tableImport) update(data []byte) edit.Change {
	if file := t.tree.Place.File; len(file.Latest().Faults) > 0 || len(typedNodes(t.tree).Items) != 2*len(t.tree.Nodes) {
		t.refuse(wholeFile, content.BadValue, "Some of the tree in "+file.Name+" cannot be read. Mend the problems of that file first.")
		return edit.Change{}
	}
	if t.read(data); t.refused {
		return edit.Change{}
	}
	change, err := edit.Then("Update the tree “"+t.treeName+"” from a table", t.edits()...)(t.project)
	if err != nil {
		t.refuse(wholeFile, content.BadValue, err.Error())
		return edit.Change{}
	}
	updated := content.Link(change.Applied(t.project.Files))
	t.dropBrokenRules(updated)
	if !t.refused {
		t.passOnProblems(updated)
	}
	if t.refused {
		return edit.Change{}
	}
	t.reportGone()
	return change
}

func (t *tableImport) edits() (ops []edit.Op) {
	for _, c := range t.columns {
		if c.role == roleCost && c.declare && slices.ContainsFunc(t.nodes, func(n *node) bool { return indexOf(n.cost, c.name) >= 0 }) {
			start := expr.IntValue(0)
			if c.fractional {
				start = expr.FloatValue(0)
			}
			ops = append(ops, edit.Declare(content.Name{Kind: content.VariableName, Text: c.name}, edit.Of(start)))
		}
	}
	setNodes := func(p *content.Project) (edit.Change, error) {
		nodes, err := edit.Parse(t.revisedNodes(typedNodes(t.tree)))
		if err != nil {
			return edit.Change{}, err
		}
		change, err := edit.DefineTree(t.treeName, edit.Field{Name: "nodes", Value: nodes})(p)
		if shared, is := errors.AsType[*edit.ErrInAlias](err); is {
			return shared.Op(p)
		}
		return change, err
	}
	// An alias follows its edited anchor, though its own cell says otherwise. A second go gives it text of its own.
	if slices.ContainsFunc(t.tree.Nodes, func(n *content.Node) bool { return isShared(n.Source) }) {
		ops = append(ops, setNodes)
	}
	return append(ops, setNodes)
}

// isShared reports whether some of a value comes of an alias or a merge key, and so stands outside its own text.
func isShared(n *source.Node) bool {
	return n.Alias || slices.ContainsFunc(n.Items, func(item source.Node) bool { return item.Start < n.Start || isShared(&item) })
}

func (t *tableImport) reportGone() {
	fate := "It was kept."
	if t.force {
		fate = "It was removed."
	}
	for _, id := range t.gone {
		t.report(wholeFile, content.Warning, MissingRow, fmt.Sprintf("The node “%s” has no row in the table. %s", id, fate))
		t.problems[len(t.problems)-1].Node = id
	}
}
