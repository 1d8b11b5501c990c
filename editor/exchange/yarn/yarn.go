// Package yarn reads the scripts of Yarn Spinner 2 and 3.
package yarn

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/lower"
	"github.com/plotloom/plotloom/editor/exchange/syntax"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// node is a Yarn node. Its terms are as parsed until reader.resolve has run.
type node struct {
	ir.Sequence
	// title is its Name, or the name of its node group.
	title, subtitle string
	untracked       bool
	conditions      []condition // its “when” headers
	notes           []string
}

// condition is what stands after “when:”, or at the end of a line.
type condition struct {
	rule *ir.Term
	once bool
}

// reader holds what all the files share.
type reader struct {
	*lower.Program
	nodes    []*node
	byName   map[string][]*node // by title, and a group's members by their own names too
	declared []*declaration
	byKey    map[string]*declaration
	enums    map[string]*enum
	cases    map[string][]*enum // by the name of a case
	visits   visits
	// complexity is Yarn's complexity score for each line's condition, as it was typed.
	complexity map[*ir.Step]int
}

// Read imports the files of one Yarn project, to be added to the target.
func Read(sources []ir.Source, target *content.Project) *ir.Project {
	r := &reader{Program: lower.NewProgram(sources, target), byName: map[string][]*node{},
		byKey: map[string]*declaration{},
		enums: map[string]*enum{}, cases: map[string][]*enum{}, complexity: map[*ir.Step]int{}}
	r.Floats = true
	for _, source := range sources {
		r.readFile(source)
	}
	r.nameNodes()
	if r.Refused {
		return r.Project
	}
	r.findDetours()
	r.declare()
	if r.Refused {
		return r.Project
	}
	for _, n := range r.nodes {
		r.resolve(n)
	}
	for _, n := range r.nodes {
		if n.conditions != nil && r.byName[n.title][0] == n {
			r.Sequences = append(r.Sequences, r.nodeGroup(n.title))
		}
		r.Sequences = append(r.Sequences, &n.Sequence)
	}
	if r.Refused {
		return r.Project
	}
	r.markDetours()
	r.findEntries()
	return r.Lower()
}

func (r *reader) readFile(source ir.Source) {
	text, ok := source.Text(&r.Report, "UTF-8")
	if !ok {
		return
	}
	p := &parser{reader: r, lines: r.splitLines(source.Path, text)}
	before := len(r.nodes)
	for p.more() {
		p.node()
	}
	if len(r.nodes) == before && !p.failed {
		r.Refuse(ir.Place{File: source.Path}, content.Syntax,
			"There is no Yarn node in this file. A node starts with a line such as “title: Start”.")
	}
}

// node reads headers and a body, if there is any before the end of the file.
func (p *parser) node() {
	n := &node{}
	p.failed = !p.CountStep(p.peek().at)
	for p.more() && p.peek().text != "---" {
		switch l := p.next(); {
		case l.text == "" || strings.HasPrefix(l.text, "//"):
		case strings.HasPrefix(l.text, "#") && n.At.Line == 0:
			n.notes = append(n.notes, l.text)
			p.Warn(l.at, ir.Changed, "A file has no tags here, so “%s” is kept in a note.", ir.Excerpt(l.text))
		default:
			p.header(n, l)
		}
	}
	switch {
	case !p.more() && n.At.Line == 0:
		return
	case !p.more():
		p.fail(n.At, "This node has no body. Put “---” below its headers, and “===” below its lines.")
		return
	case n.title == "":
		p.fail(p.peek().at, "This node has no title. Put a line such as “title: Start” above the “---”.")
		return
	}
	p.next()
	n.Body = p.block(outermost)
	if !p.more() {
		p.fail(n.At, "The node “%s” never ends. Put “===” below its last line.", ir.Excerpt(n.title))
	} else if l := p.next(); l.text != "===" {
		p.fail(l.at,
			"Nothing above is waiting for this “%s”. Remove it, or add the line that opens it.", ir.Excerpt(l.text))
	}
	if n.notes != nil {
		n.Body = slices.Insert(n.Body, 0, ir.Note(n.At, n.notes...))
	}
	p.nodes = append(p.nodes, n)
}

func (p *parser) header(n *node, l line) {
	key, value, _ := strings.Cut(l.text, ":")
	key = strings.TrimSpace(key)
	if !expr.IsName(key) || !strings.Contains(l.text, ":") {
		p.fail(l.at,
			"A header such as “title: Start” belongs here, and not “%s”. A node's lines stand between “---” and “===”.",
			ir.Excerpt(l.text))
		return
	}
	if comment := syntax.IndexOutsideQuotes(value, "//"); comment >= 0 && (key == "title" || key == "when") {
		value = value[:comment]
	}
	value = strings.TrimSpace(value)
	if n.At.Line == 0 || key == "title" {
		n.At = l.at
	}
	switch {
	case key == "title" && n.title != "":
		p.fail(l.at, "This node already has a title. Put “---” and “===” between two nodes.")
	case key == "title":
		n.title = expr.Normalize(value)
	case key == "subtitle":
		n.subtitle = expr.Normalize(value)
	case key == "tracking":
		n.untracked = value == "never"
	case key == "when" && value == "always":
		n.conditions = append(n.conditions, condition{})
	case key == "when":
		if word, _ := firstWord(value); word != "once" {
			value = "if " + value
		}
		n.conditions = append(n.conditions, p.condition(l.at, value))
	case value == "":
	case slices.Contains([]string{"position", "color", "colorID", "group", "style", "image"}, key):
		p.Warn(l.at, ir.Dropped, "The card's %s is dropped.", key)
	default:
		n.notes = append(n.notes, l.text)
		p.Warn(l.at, ir.Changed, "A sequence has no headers, so “%s” is kept in a note.", ir.Excerpt(l.text))
	}
}

// findEntries names the start and, since a game can start any node, those that no other leads to.
func (r *reader) findEntries() {
	if r.byName["Start"] != nil {
		r.Start = "Start"
	}
	reached := map[string]bool{}
	for _, s := range r.Sequences {
		ir.Walk(s.Body, func(step *ir.Step) {
			if step.Term != nil && step.IsJump() {
				if name, _ := step.Term.ConstantText(); name != s.Name {
					reached[name] = true
				}
			}
		})
	}
	for _, s := range r.Sequences {
		if !reached[s.Name] {
			r.Entries = append(r.Entries, s.Name)
		}
	}
}
