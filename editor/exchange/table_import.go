package exchange

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
	"github.com/plotloom/plotloom/engine/expr"
)

var tables = &format{convert: convertTables}

func convertTables(inputs []input, project *content.Project, options Options) (files []*source.File, problems []content.Problem) {
	refused := false
	for _, in := range inputs {
		job := newTableImport(in, project, options)
		if job.tree != nil {
			change := job.update(in.data)
			for _, file := range change.Files {
				files = append(files, file.After)
			}
			project = content.Link(change.Applied(project.Files))
		} else if grown, draft := job.run(in.data, freeFileName(in.stem(), project)); draft != nil {
			project, files = grown, append(files, draft)
		}
		problems = append(problems, job.sortedProblems()...)
		refused = refused || job.refused
	}
	if refused {
		return nil, problems
	}
	return files, problems
}

func newTableImport(in input, project *content.Project, options Options) *tableImport {
	name := expr.Normalize(cmp.Or(options.Tree, in.stem()))
	return &tableImport{file: in.path, treeName: name, project: project, tree: project.Tree(name), force: options.Force}
}

// tableImport turns one table into a new content file of a project, or into a change to the tree of its name.
type tableImport struct {
	file, treeName string
	project        *content.Project // as it was before

	tree  *content.Tree // the one to update, if any
	force bool
	gone  []string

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
	if t.read(data); t.refused {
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

func (t *tableImport) read(data []byte) {
	table, fault := readTable(data)
	if fault != nil {
		t.refuse(fault.at, content.Syntax, fault.message)
		return
	}
	t.byID, t.byTableID, t.calledAs = map[string]*node{}, map[string]*node{}, map[string][]*node{}
	t.granted, t.grantedAs = map[string]bool{}, map[string]string{}
	t.readColumns(table)
	for _, row := range table.rows {
		t.readRow(row)
	}
	if len(t.nodes) == 0 {
		t.refuse(table.header[0], content.BadValue, "No row below this header has an id or a title, so there is nothing to import.")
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
	known := map[problemKey]bool{}
	for _, problem := range t.project.Problems {
		known[keyOf(problem)] = true
	}
	for _, problem := range grown.Problems {
		at, n := wholeFile, t.byID[problem.Node]
		if n != nil {
			at = cmp.Or(n.requiresCell, n.label())
		}
		switch {
		case known[keyOf(problem)]:
		case isError(problem) && (t.tree != nil || t.project.File(problem.File) == nil || problem.Code == content.DuplicateName):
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

func (t *tableImport) report(at cell, severity content.Severity, code content.Code, message string) {
	if at.row > 0 {
		message = "Cell " + at.name() + ": " + message
	}
	t.problems = append(t.problems, content.Problem{Severity: severity, Code: code, File: t.file, Line: at.line, Column: at.column, Message: message})
}

func (t *tableImport) warn(at cell, code content.Code, format string, args ...any) {
	t.report(at, content.Warning, code, fmt.Sprintf(format, args...))
}

// lose reports a cell whose meaning is not carried over, and keeps its text in a note. An update is refused for it.
func (t *tableImport) lose(notes *[]string, at cell, code content.Code, cause string) {
	if t.tree != nil {
		t.refuse(at, code, fmt.Sprintf("%s The cell holds “%.80s”.", cause, strings.ReplaceAll(at.text, "\n", " ")))
		return
	}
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
