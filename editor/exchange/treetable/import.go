// Package treetable reads and writes a tech tree as a spreadsheet's table.
package treetable

import (
	"cmp"
	"regexp"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/internal/table"
)

// Options say where a table goes.
type Options struct {
	Tree  string // its name. A tree that the project has is updated
	File  string // the name of the content file for a new tree
	Force bool   // remove the nodes that the table has no row for
}

// Import gives the change that a table makes to a project. There is none if the report says that it is refused.
func Import(in ir.Source, project *content.Project, o Options) (edit.Change, *ir.Report) {
	t := &importer{file: in.Path, treeName: o.Tree, project: project, tree: project.Tree(o.Tree), force: o.Force}
	var change edit.Change
	if t.tree != nil {
		change = t.update(in)
	} else {
		change = t.create(in, o.File)
	}
	if t.Refused {
		return edit.Change{}, &t.Report
	}
	return change, &t.Report
}

// importer turns one table into a new content file of a project, or into a change to the tree of its name.
type importer struct {
	ir.Report
	file, treeName string
	project        *content.Project // as it was before

	tree    *content.Tree // the one to update, if any
	force   bool
	missing []string

	columns        []*column
	costs          map[string]bool // the variables of the columns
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

	warnedOfIDs bool // the warning about them was given
}

// create gives a new file with the tree in it.
func (t *importer) create(in ir.Source, name string) (change edit.Change) {
	t.read(in)
	if t.Refused {
		return change
	}
	link := func() *content.Project {
		change.Files = []edit.FileChange{{Name: name, After: parse.File(name, []byte(t.newFile().YAML(edit.Value{})))}}
		return loader.Link(change.Applied(t.project.Files))
	}
	// Rules that the loader rejects are moved into notes, and the file is written again.
	linked := link()
	if t.dropBrokenRules(linked) && !t.Refused {
		linked = link()
	}
	t.reportProblems(linked)
	return change
}

func (t *importer) readTable(in ir.Source) *source.Table {
	text, ok := in.Text(&t.Report, "CSV UTF-8")
	if !ok {
		return nil
	}
	read, fault := table.Read(text, knownHeadings)
	switch {
	case fault != nil && fault.Limit:
		t.refuse(fault.At, content.Limit, fault.Message)
	case fault != nil:
		t.refuse(fault.At, content.Syntax, fault.Message)
	case read == nil:
		t.refuse(source.Cell{Row: 1, Column: 1}, content.Syntax,
			"No row of this file names the columns. Add a header with “id” or “title”, as in: id,title,cost,requires")
	}
	return read
}

func (t *importer) read(in ir.Source) {
	read := t.readTable(in)
	if read == nil {
		return
	}
	t.byID, t.byTableID, t.byName = map[string]*node{}, map[string]*node{}, map[string][]*node{}
	t.costs, t.granted, t.keyByName = map[string]bool{}, map[string]bool{}, map[string]string{}
	t.commaSeparated = read.Separator == ','
	t.readColumns(read)
	for _, row := range read.Rows {
		// Each cell becomes a name and a value.
		if !t.CountTokens(t.place(row[0]), 2*len(filledCells(row))) {
			return
		}
		t.readRow(row)
	}
	t.chooseNotations(read)
	if len(t.nodes) == 0 {
		t.refuse(read.Header[0], content.BadValue,
			"No row below this header has an id or a title, so there is nothing to import.")
	}
	if t.tree != nil {
		t.matchRows()
	}
	for _, n := range t.nodes {
		t.readCells(n)
	}
	t.nameNodes()
	t.indexNodes()
	for _, n := range t.nodes {
		t.readRequires(n)
	}
}

func (t *importer) dropBrokenRules(linked *content.Project) (dropped bool) {
	for _, problem := range linked.Problems {
		n, loaded := t.byID[problem.Node], linked.Node(problem.Node)
		if problem.Severity == content.Error && n != nil && n.requires != "" && loaded != nil &&
			loaded.Requires != nil && loaded.Requires.Expr == nil {
			t.lose(&n.notes, n.requiresCell, problem.Code, problem.Message)
			n.requires, dropped = "", true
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

var lineNumber = regexp.MustCompile(`:\d+`)

func keyOf(p content.Problem) problemKey {
	return problemKey{p.File, p.Node, p.Sequence, lineNumber.ReplaceAllString(p.Message, "")}
}
