package ink

// This file declares a story's names, and finds them again as ink does.

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

// symbols has all that a story declares.
type symbols struct {
	project *ir.Project
	files   []*parser.File
	// flows are in the order of the scripts. The first is the top of the story, and has the knots as its children.
	flows     []*flow
	globals   []*variable
	global    map[string]*variable
	lists     []*list
	items     map[string][]*item // by name, with and without that of their list
	externals map[string]*parser.Declaration
	labels    map[parser.Node]*label
	byPath    map[string]*label
	// names are those of variables, params and keys.
	names      ir.Names
	localNames map[string]string
	labelNames map[string]int // how many labels have each last name
	losses     []loss
	warnings   map[string]ir.Place
}

// flow is a knot, a stitch, a function, or the top of the story.
type flow struct {
	*parser.Flow
	*label
	parent   *flow
	children map[string]*flow
	inside   map[string]*label
	locals   map[string]*variable
	params   []*variable
	result   *variable
	// mayOffer says that it may come to a choice, here or wherever it leads.
	mayOffer bool
	// isEnteredOtherwise says that it is not only called as a tunnel, by name. See collectors.go for isCollector.
	isEnteredOtherwise, isCollector bool
	// The rest are facts, which only ever become true.
	isReached  bool
	prints     bool // a function that may write text
	hasEffects bool // a function that may change what its caller reads
	acts       bool // a function that may call the game
	isLeft     bool // may be entered or left for good, so that no return can hand a “ref” back
}

// label is a place whose visits can be counted: a flow, a gather or a choice.
type label struct {
	path string
	at   ir.Place
	flow *flow
	// sequence starts at the label. A gather or a choice has one only if a divert can lead to it.
	sequence *sequence
	counts
}

func (l *label) isFlow() bool { return l == l.flow.label }

// encloses reports whether other is this flow, or a stitch of it.
func (f *flow) encloses(other *flow) bool { return f == other || f == other.parent }

// list is a LIST.
type list struct {
	*parser.Declaration
	items []*item
}

type item struct {
	parser.Item
	list *list
	// id is its name in Plotloom, where no two items share one.
	id string
}

func declare(files []*parser.File, target *content.Project, project *ir.Project) *symbols {
	s := &symbols{
		project: project, files: files, global: map[string]*variable{}, items: map[string][]*item{},
		externals: map[string]*parser.Declaration{}, labels: map[parser.Node]*label{}, byPath: map[string]*label{},
		localNames: map[string]string{}, labelNames: map[string]int{},
	}
	for _, file := range files {
		for _, declaration := range file.Declarations {
			s.declareGlobal(declaration)
		}
	}
	s.nameItems()
	for _, v := range target.Variables {
		s.names.Reserve(v.Name)
	}
	for _, key := range target.Keys {
		s.names.Reserve(key.Name)
	}
	start := parser.Origin{At: ir.Place{File: files[0].Path, Line: 1}}
	knots := []*parser.Flow{}
	for _, file := range files {
		knots = append(knots, file.Flows...)
	}
	isTaken := func(name string) bool {
		isKnot := slices.ContainsFunc(knots, func(knot *parser.Flow) bool { return knot.Name == name })
		return isKnot || target.Sequence(name) != nil
	}
	top := &parser.Flow{Origin: start, Name: ir.UniqueName("start", 2, isTaken), Stitches: knots}
	top.Body = append(slices.Clip(files[0].Top), &parser.Divert{Origin: start, Target: "DONE"})
	s.declareFlow(top, nil)
	s.findTargets()
	s.makeThreadsOfCollectors()
	for _, f := range s.flows {
		f.Body = s.nest(f.Body, false)
	}
	return s
}

func (s *symbols) refuse(at ir.Place, code content.Code, format string, args ...any) {
	s.project.Refuse(at, code, format, args...)
}

// loss is a way in which the import may play otherwise than ink does.
type loss struct {
	at      ir.Place
	message string
}

func (s *symbols) lose(at ir.Place, message string) { s.losses = append(s.losses, loss{at, message}) }

// warn lists a change that loses nothing, or hardly ever. One message is listed once.
func (s *symbols) warn(at ir.Place, message string) {
	if _, isListed := s.warnings[message]; !isListed {
		s.warnings[message] = at
	}
}

func (s *symbols) refuseTwice(at, first ir.Place, name string) {
	s.refuse(at, content.DuplicateName, "“%s” is already declared, at %s:%d.", name, first.File, first.Line)
}

func (s *symbols) declareGlobal(d *parser.Declaration) {
	if d.Keyword == "EXTERNAL" {
		s.externals[d.Name] = d
		return
	}
	if first := s.global[d.Name]; first != nil {
		earlier := first.declaration
		if d.Keyword != "CONST" || earlier.Keyword != "CONST" || earlier.Value.Text != d.Value.Text {
			s.refuseTwice(d.At, first.at, d.Name)
		}
		return
	}
	v := &variable{name: s.names.Unique(ir.Identifier(d.Name, "var")), at: d.At, declaration: d}
	s.global[d.Name], s.globals = v, append(s.globals, v)
	if d.Keyword != "LIST" {
		return
	}
	v.list = &list{Declaration: d}
	s.lists = append(s.lists, v.list)
	for _, declared := range d.Items {
		it := &item{Item: declared, list: v.list}
		v.list.items = append(v.list.items, it)
		s.items[it.Name] = append(s.items[it.Name], it)
		s.items[d.Name+"."+it.Name] = []*item{it}
	}
}

func (s *symbols) nameItems() {
	var ids ir.Names
	for _, l := range s.lists {
		for _, it := range l.items {
			name := it.Name
			if len(s.items[name]) > 1 {
				name = l.Name + "_" + name
			}
			it.id = ids.Unique(ir.Identifier(name, "item"))
		}
	}
}

func (s *symbols) declareFlow(parsed *parser.Flow, parent *flow) {
	f := &flow{
		Flow: parsed, parent: parent, children: map[string]*flow{}, inside: map[string]*label{},
		locals: map[string]*variable{}, isReached: len(parsed.Params) == 0 && s.externals[parsed.Name] == nil,
	}
	path := f.Name
	if parent != nil {
		if first := parent.children[f.Name]; first != nil {
			s.refuseTwice(f.At, first.At, f.Name)
		}
		parent.children[f.Name] = f
		if parent.parent != nil {
			path = parent.path + "." + f.Name
		}
	}
	f.label = s.newLabel(path, f.At, f)
	f.needsSequence()
	f.result = &variable{name: ir.Identifier(f.Name+"_returned", "var"), at: f.At, isHelper: true}
	s.flows = append(s.flows, f)
	for _, param := range f.Params {
		f.params = append(f.params, s.declareLocal(f, param.Name, f.At))
		f.params[len(f.params)-1].isRef = param.IsRef
	}
	if len(f.Body) == 0 && len(f.Stitches) > 0 && len(f.Stitches[0].Params) == 0 {
		f.Body = []parser.Node{&parser.Divert{Origin: parser.Origin{At: f.At}, Target: f.Stitches[0].Name}}
	}
	parser.Walk(f.Body, func(node parser.Node) { s.declareInside(f, node) }, func(*parser.Expr) {})
	for _, stitch := range f.Stitches {
		s.declareFlow(stitch, f)
	}
}

func (s *symbols) declareInside(f *flow, node parser.Node) {
	name := ""
	switch n := node.(type) {
	case *parser.Assign:
		if n.IsTemp && f.locals[n.Name] == nil {
			s.declareLocal(f, n.Name, n.At)
		}
	case *parser.Gather:
		name = n.Label
	case *parser.Choice:
		name, f.mayOffer = n.Label, true
		s.labels[n] = &label{path: f.path + ".option", at: n.At, flow: f}
	}
	if name == "" {
		return
	}
	if first := f.inside[name]; first != nil {
		s.refuseTwice(node.From().At, first.at, name)
	}
	s.labels[node] = s.newLabel(f.path+"."+name, node.From().At, f)
	f.inside[name] = s.labels[node]
}

func (s *symbols) newLabel(path string, at ir.Place, f *flow) *label {
	path = ir.UniqueName(path, 2, func(path string) bool { return s.byPath[path] != nil })
	s.byPath[path] = &label{path: path, at: at, flow: f}
	s.labelNames[lastName(path)]++
	return s.byPath[path]
}

func lastName(path string) string { return path[strings.LastIndex(path, ".")+1:] }

func (l *label) needsSequence() {
	if l.sequence == nil {
		l.sequence = &sequence{name: l.path, at: l.at, flow: l.flow}
	}
}

func (s *symbols) declareLocal(f *flow, name string, at ir.Place) *variable {
	f.locals[name] = &variable{name: s.localName(name, name), at: at, flow: f}
	return f.locals[name]
}

// localName gives a name that no variable or key has. All params with the same key share it.
func (s *symbols) localName(key, wanted string) string {
	if s.localNames[key] == "" {
		s.localNames[key] = s.names.Unique(ir.Identifier(wanted, "var"))
	}
	return s.localNames[key]
}

// findVariable gives nil if the name is not a variable's.
func (s *symbols) findVariable(from *flow, name string) *variable {
	if local := from.locals[name]; local != nil {
		return local
	}
	return s.global[name]
}

// exactPath starts a path that the import wrote in place of a value, and that means the same everywhere.
const exactPath = "/"

// findLabel looks in the flow, then anywhere in its knot, and then at the top of the story.
func (s *symbols) findLabel(from *flow, path string) (found *label) {
	if exact, isExact := strings.CutPrefix(path, exactPath); isExact {
		return s.byPath[exact]
	}
	names := strings.Split(path, ".")
	for f := from; f != nil && found == nil; f = f.parent {
		if f.parent != nil && f.Name == names[0] && (f != from || f.inside[f.Name] == nil) {
			found = f.label
		} else {
			found = f.find(names[0], f.parent != nil || f == from)
		}
	}
	for _, name := range names[1:] {
		if found == nil || !found.isFlow() {
			return nil
		}
		found = found.flow.find(name, true)
	}
	return found
}

func (f *flow) find(name string, deep bool) *label {
	if f.inside[name] != nil {
		return f.inside[name]
	}
	if f.children[name] != nil {
		return f.children[name].label
	}
	for i := 0; deep && i < len(f.Stitches); i++ {
		if found := f.children[f.Stitches[i].Name].find(name, false); found != nil {
			return found
		}
	}
	return nil
}

// findTargets gives a sequence to each label that a divert can lead to, and finds the flows that may offer choices.
func (s *symbols) findTargets() {
	leadsTo, counted := map[*flow][]*flow{}, map[*parser.Expr]bool{}
	for _, f := range s.flows {
		target := func(path string, asTunnel bool) *label {
			to := s.findLabel(f, path)
			if to != nil {
				to.needsSequence()
				to.flow.isEnteredOtherwise = to.flow.isEnteredOtherwise || !asTunnel
			}
			return to
		}
		node := func(node parser.Node) {
			d, isDivert := node.(*parser.Divert)
			if !isDivert {
				return
			}
			if s.findVariable(f, d.Target) != nil {
				f.mayOffer = true
			} else if to := target(d.Target, d.Kind == parser.Tunnel); to != nil {
				leadsTo[to.flow] = append(leadsTo[to.flow], f)
			}
		}
		expr := func(x *parser.Expr) {
			if x.Op == parser.Call && (x.Text == "TURNS_SINCE" || x.Text == "READ_COUNT") && len(x.Args) == 1 {
				counted[x.Args[0]] = true
			} else if x.Op == parser.Target && !counted[x] {
				target(x.Text, false)
			}
		}
		parser.Walk(f.Body, node, expr)
		for i := 0; f.parent == nil && i < len(s.globals); i++ {
			s.globals[i].declaration.Value.Walk(node, expr)
		}
	}
	work := slices.DeleteFunc(slices.Clone(s.flows), func(f *flow) bool { return !f.mayOffer })
	for i := 0; i < len(work); i++ {
		for _, from := range leadsTo[work[i]] {
			if !from.mayOffer {
				from.mayOffer, work = true, append(work, from)
			}
		}
	}
}
