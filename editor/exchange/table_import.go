package exchange

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
	"github.com/plotloom/plotloom/engine/expr"
)

var tables = &format{convert: convertTables}

func convertTables(inputs []input, project *content.Project, options Options) (drafts []*source.File, problems []content.Problem) {
	for _, in := range inputs {
		job := tableImport{file: in.path, treeName: expr.Normalize(cmp.Or(options.Tree, in.stem())), project: project}
		if grown, draft := job.run(in.data, freeFileName(in.stem(), project)); draft != nil {
			project, drafts = grown, append(drafts, draft)
		}
		problems = append(problems, job.sortedProblems()...)
	}
	if len(drafts) < len(inputs) {
		return nil, problems
	}
	return drafts, problems
}

// tableImport turns one table into one content file of a project.
type tableImport struct {
	file, treeName string
	project        *content.Project // without the new file

	columns        []*column
	commaSeparated bool
	nodes          []*node
	notes          []string // the tree's

	byID      map[string]*node
	byTableID map[string]*node   // by the id as the table spells it
	calledAs  map[string][]*node // by folded id or title
	granted   map[string]bool    // the keys that the nodes grant
	grantedAs map[string]string  // those of the grants column, by their folded text
	// longestName is the most pieces that an id or a title has.
	longestName int

	problems   []content.Problem
	respeltIDs bool // the warning about them was given
	refused    bool
}

// run gives the new file and the project with it, or nil if the import is refused.
func (t *tableImport) run(data []byte, name string) (*content.Project, *source.File) {
	table, fault := readTable(data)
	if fault != nil {
		t.refuse(fault.at, content.Syntax, fault.message)
		return nil, nil
	}
	t.read(table)
	if t.refused {
		return nil, nil
	}
	// The loader is the judge of rules. Those that it rejects go into notes, and it is asked again.
	grown, draft := t.link(name)
	if t.dropBrokenRules(grown) {
		grown, draft = t.link(name)
	}
	if t.passOnProblems(grown); t.refused {
		return nil, nil
	}
	return grown, draft
}

func (t *tableImport) read(table *table) {
	t.byID, t.byTableID, t.calledAs = map[string]*node{}, map[string]*node{}, map[string][]*node{}
	t.granted, t.grantedAs = map[string]bool{}, map[string]string{}
	if other := t.project.Tree(t.treeName); other != nil {
		t.refuseTaken(cell{line: 1, column: 1}, "a tree", t.treeName, other.Place, "Give this one another name, or import into another folder.")
		return
	}
	t.readColumns(table)
	for _, row := range table.rows {
		t.readRow(row)
	}
	if len(t.nodes) == 0 {
		t.refuse(table.header[0], content.BadValue, "No row below this header has an id or a title, so there is nothing to import.")
	}
	t.nameNodes()
	t.indexNodes()
	for _, n := range t.nodes {
		t.readRequires(n)
	}
}

func (t *tableImport) link(name string) (*content.Project, *source.File) {
	draft := source.Parse(name, t.yaml())
	return linkWith(t.project, draft), draft
}

func (t *tableImport) dropBrokenRules(grown *content.Project) (dropped bool) {
	for _, problem := range grown.Problems {
		n, loaded := t.byID[problem.Node], grown.Node(problem.Node)
		if isError(problem) && n != nil && n.requires != "" && loaded != nil && loaded.Requires != nil && loaded.Requires.Expr == nil {
			t.lose(&n.notes, n.requiresCell, problem.Code, problem.Message)
			n.requires, dropped = "", true
		}
	}
	return dropped
}

// passOnProblems reports the loader's warnings at the nodes' rows, and refuses a file that would add an error to the project.
func (t *tableImport) passOnProblems(grown *content.Project) {
	known := map[string]bool{}
	for _, problem := range t.project.Problems {
		known[problem.String()] = true
	}
	for _, problem := range grown.Problems {
		at, n := cell{line: 1, column: 1}, t.byID[problem.Node]
		if n != nil {
			at = cmp.Or(n.requiresCell, n.label())
		}
		switch {
		case known[problem.String()]:
		case isError(problem) && (t.project.File(problem.File) == nil || problem.Code == content.DuplicateName):
			t.refuse(at, problem.Code, "The table would add an error to the project: "+problem.String())
		case n != nil:
			t.warn(at, problem.Code, "%s", problem.Message)
		}
	}
}

func (t *tableImport) report(at cell, severity content.Severity, code content.Code, message string) {
	if at.row > 0 {
		message = "Cell " + at.name() + ": " + message
	}
	t.problems = append(t.problems, content.Problem{Severity: severity, Code: code, File: t.file, Line: at.line, Column: at.column, Message: message})
}

func (t *tableImport) warn(at cell, code content.Code, format string, args ...any) {
	t.report(at, content.Warning, code, fmt.Sprintf(format, args...))
}

// lose reports a cell whose meaning is not carried over, and keeps its text in a note.
func (t *tableImport) lose(notes *[]string, at cell, code content.Code, cause string) {
	t.report(at, content.Error, code, fmt.Sprintf("%s The text “%.80s” is kept in a note.", cause, strings.ReplaceAll(at.text, "\n", " ")))
	note := fmt.Sprintf("Not imported from cell %s: %s", at.name(), at.text)
	if len(*notes) == 0 || (*notes)[len(*notes)-1] != note {
		*notes = append(*notes, note)
	}
}

func (t *tableImport) refuse(at cell, code content.Code, message string) {
	t.report(at, content.Error, code, message)
	t.refused = true
}

func (t *tableImport) refuseTaken(at cell, what, name string, place content.Place, advice string) {
	t.refuse(at, content.DuplicateName, fmt.Sprintf("The project already has “%s”, %s, at %s:%d. %s", name, what, place.File.Name, place.Line(), advice))
}

func (t *tableImport) sortedProblems() []content.Problem {
	slices.SortStableFunc(t.problems, func(a, b content.Problem) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return t.problems
}
