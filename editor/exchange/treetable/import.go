// Package treetable reads and writes a tech tree as a spreadsheet's table.
package treetable

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/lazyregexp"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// Import gives the change that a table makes to a project. There is none if the report says that it is refused.
// A new tree gets a content file of the given name.
func Import(from *Table, project *content.Project, file string) (edit.Change, *ir.Report) {
	t := &importer{Table: from, project: project, tree: project.Tree(from.Tree)}
	var change edit.Change
	if t.tree != nil {
		change = t.update()
	} else {
		change = t.create(file)
	}
	if t.Refused {
		return edit.Change{}, &t.Report
	}
	return change, &t.Report
}

// importer turns one table into a new content file of a project, or into a change to the tree of its name.
type importer struct {
	ir.Report
	*Table
	project *content.Project // as it was before

	tree    *content.Tree // the one to update, if any
	missing []string

	columns        []*column
	costs          map[string]bool // the variables of the columns
	resources      []string        // those, and the tree's own
	commaSeparated bool
	nodes          []*node
	notes          []string // the tree's

	byID      map[string]*node
	byTableID map[string]*node   // by the id as the table spells it
	byName    map[string][]*node // by folded id or title
	granted   map[string]bool    // the keys that the nodes grant
	keyByName map[string]string  // those of the grants column, by their folded text
	// maxNameTokens is the most pieces that an id or a title has.
	maxNameTokens int

	// The stats and groups to declare.
	stats        []*newStat
	statByName   map[string]*newStat
	incomes      []*incomeStat
	groups       []newGroup
	groupTargets map[groupField]groupTarget
	groupByText  map[string]string // the names of all the tree's, by folded name or title

	repeats     map[string]*repeated // by format
	warnedOfIDs bool                 // the warning about them was given
}

// create gives a new file with the tree in it.
func (t *importer) create(name string) (change edit.Change) {
	t.read()
	if t.Refused {
		return change
	}
	link := func() *content.Project {
		change.Files = []edit.FileChange{{Name: name, After: parse.File(name, []byte(t.newFile().YAML(edit.Value{})))}}
		return loader.Link(change.Applied(t.project.Files))
	}
	// Cells that the loader rejects are moved into notes, and the file is written again.
	// That takes a second go where a node with unlimited ranks has lost its cost.
	linked := link()
	for goes := 0; goes < 2 && t.dropBrokenCells(linked) && !t.Refused; goes++ {
		linked = link()
	}
	t.reportProblems(linked)
	return change
}

func (t *importer) read() {
	t.byID, t.byTableID, t.byName = map[string]*node{}, map[string]*node{}, map[string][]*node{}
	t.costs, t.granted, t.keyByName = map[string]bool{}, map[string]bool{}, map[string]string{}
	t.commaSeparated, t.repeats = t.Separator == ',', map[string]*repeated{}
	t.statByName, t.groupTargets = map[string]*newStat{}, map[groupField]groupTarget{}
	t.indexGroups()
	t.readColumns()
	for _, row := range t.Rows {
		for i, at := range row {
			if t.columnOf(at).role == roleIgnored {
				row[i].Text = ""
			}
		}
		// Each cell becomes a name and a value.
		if !t.CountTokens(t.place(row[0]), 2*len(filledCells(row))) {
			return
		}
		t.readRow(row)
	}
	t.chooseNotations()
	if len(t.nodes) == 0 {
		t.refuse(t.Header[0], content.BadValue,
			"No row below this header has an id or a title, so there is nothing to import.")
	}
	if t.tree != nil {
		t.matchRows()
	}
	for _, n := range t.nodes {
		t.readCells(n)
		t.readGroupTarget(n)
	}
	t.reportStats()
	t.reportIncomes()
	t.nameNodes()
	t.indexNodes()
	for _, n := range t.nodes {
		t.readRequires(n)
	}
}

// dropBrokenCells takes out the rules, costs, ranks and icons in which the loader finds an error.
func (t *importer) dropBrokenCells(linked *content.Project) (dropped bool) {
	for _, problem := range linked.Problems {
		n, loaded := t.byID[problem.Node], linked.Node(problem.Node)
		if problem.Severity != content.Error || n == nil || loaded == nil {
			continue
		}
		isIn := func(value *source.Node) bool {
			return value != nil && int(value.Start) <= problem.Place.Start && problem.Place.Start <= int(value.End)
		}
		for _, at := range n.read {
			switch c := t.columnOf(at); {
			case c.role == roleRequires && isIn(loaded.Source.Get("requires")) && loaded.Requires != nil &&
				loaded.Requires.Expr == nil:
				n.requires = ""
			case c.role == roleCost && loaded.Source.Get("cost") != nil && isIn(loaded.Source.Get("cost").Get(c.name)):
				n.cost = slices.DeleteFunc(n.cost, func(f edit.Field) bool { return f.Name == c.name })
			case c.role == roleRanks && isIn(loaded.Source.Get("ranks")):
				n.ranks = edit.Value{}
			case c.role == roleIcon && isIn(loaded.Source.Get("icon")):
				n.icon = ""
			default:
				continue
			}
			t.lose(&n.notes, at, problem.Code, problem.Message)
			dropped = true
		}
	}
	return dropped
}

// reportProblems reports the loader's warnings at the nodes' rows,
// and refuses a file that would add an error to the project.
func (t *importer) reportProblems(linked *content.Project) {
	known := map[problemKey]bool{}
	for _, problem := range t.project.Problems {
		known[keyOf(problem)] = true
	}
	for _, problem := range linked.Problems {
		at, n := wholeFile, t.byID[problem.Node]
		if n != nil {
			at = cmp.Or(n.requiresCell, n.label())
		}
		switch {
		case known[keyOf(problem)]:
		case problem.Severity == content.Error &&
			(t.tree != nil || t.project.File(problem.File) == nil || problem.Code == content.DuplicateName):
			t.refuse(at, problem.Code, "The table would add an error to the project: "+problem.String())
		case n != nil:
			t.warn(at, problem.Code, "%s", problem.Message)
		case t.tree != nil:
			t.warn(at, problem.Code, "%s", problem)
		}
	}
}

// problemKey is what stays of a problem when lines above it come and go.
type problemKey struct{ file, node, sequence, message string }

var lineNumber = lazyregexp.New(`:\d+`)

func keyOf(p content.Problem) problemKey {
	return problemKey{p.File, p.Node, p.Sequence, lineNumber().ReplaceAllString(p.Message, "")}
}
