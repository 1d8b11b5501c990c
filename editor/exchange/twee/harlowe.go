package twee

// This file reads Harlowe's macros and hooks into nodes.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/syntax"
	"github.com/plotloom/plotloom/internal/content"
)

var (
	macroStart = regexp.MustCompile(`^\(([a-zA-Z][\w-]*|[$_]\w+):`)
	hookName   = regexp.MustCompile(`^\|[\w-]+([>)])\[`)
	hookTag    = regexp.MustCompile(`^([<(])[\w-]+\|`)
	openHook   = regexp.MustCompile(`^\[=+`)
	toHook     = regexp.MustCompile(`^\s*(\|[\w-]+>)?\[`)
	toChanger  = regexp.MustCompile(`^\s*\+\s*\(`)

	harloweLinks    = strings.Fields("link linkreplace linkreveal linkappend linkrepeat linkrerun linkrevealgoto")
	harloweChangers = append(strings.Fields("if unless elseif else"), harloweLinks...)
	harloweStyles   = strings.Fields(
		`align bg background b4r border b4rcolour b4rcolor bordercolour bordercolor b4rsize bordersize box
		charstyle color colour cornerradius css enchant enchantin change floatbox font hoverstyle hook
		linestyle linkstyle opacity button collapse animate t8ntime transitiontime t8nskip transitionskip
		size textsize textcolor textcolour textindent textrotate textrotatex textrotatey textrotatez textstyle
		t8n transition t8narrive transitionarrive t8ndepart transitiondepart t8ndelay transitiondelay`)
	// harloweDeferred show their hook later, which is better than never.
	harloweDeferred = strings.Fields(
		"live after event more click clickreplace clickappend clickprepend mouseover mouseout append prepend replace")
)

// macro is a call as it was typed.
type macro struct {
	start      int
	name, args string
}

func (s *scanner) harlowe() ([]*node, bool) {
	start := s.pos
	switch s.text[start] {
	case '(':
		if m, ok := s.harloweMacro(); ok {
			return s.changers(m), true
		}
	case '`':
		ticks := s.rest()[:len(s.rest())-len(strings.TrimLeft(s.rest(), "`"))]
		inside, closed := s.between(ticks, ticks)
		if !closed {
			inside, s.pos = ticks, start+len(ticks)
		}
		return s.literal(start, inside), true
	case '{':
		if s.find("}", start) >= 0 {
			s.pos++
			s.collapsed++
			nodes := s.nodes(func() bool { return s.startsWith("}") })
			s.collapsed--
			s.pos = min(s.pos+1, len(s.text))
			return nodes, true
		}
	case '|':
		if found := s.match(hookName); found != nil {
			s.pos--
			return s.namedHook(start, found[1] == ")"), true
		}
	case '[':
		if !s.startsLink() && (s.find("]", start) >= 0 || s.startsWith("[=")) {
			s.drop(start, "The pair of brackets around a hook")
			return s.namedHook(start, false), true
		}
	}
	return nil, false
}

// startsLink tells a link from a hook that starts with one, or with another hook.
func (s *scanner) startsLink() bool {
	if !s.startsWith("[[") || s.startsWith("[[[") {
		return false
	}
	end := s.findInLine("]", s.pos)
	return end >= 0 && strings.HasPrefix(s.text[end:], "]]")
}

func (s *scanner) namedHook(start int, hidden bool) []*node {
	nodes := s.hook()
	if found := s.match(hookTag); hidden || found != nil && found[1] == "(" {
		return s.lose(start, "A hidden hook has no counterpart here.")
	}
	return nodes
}

// hook reads from a “[” to its “]”, or from a “[=” to the end.
func (s *scanner) hook() []*node {
	start := s.pos
	isOpen := s.match(openHook) != nil
	if !isOpen {
		s.pos++
	}
	nodes := s.nodes(func() bool { return s.startsWith("]") && (!isOpen || s.depth > 2) })
	switch {
	case isOpen:
	case s.pos < len(s.text):
		s.pos++
	case strings.HasSuffix(s.text[:start], ")"):
		s.fail(start, content.Syntax, "This “[” is never closed. Put “]” after its text or, for a bracket, write `[`.")
	default:
		return append(s.literal(start, "["), nodes...)
	}
	return nodes
}

func (s *scanner) harloweMacro() (m macro, ok bool) {
	m.start = s.pos
	found := s.match(macroStart)
	if found == nil || s.startsWith("//") {
		s.pos = m.start
		return m, false
	}
	for depth, from := 1, s.pos; s.pos < len(s.text); s.pos++ {
		switch {
		case syntax.IsQuoteAt(s.text, s.pos):
			_, length := syntax.Quoted(s.rest())
			s.pos += length - 1
			if length == 0 {
				s.pos = len(s.text)
			}
		case s.startsWith("("):
			depth++
		case s.startsWith(")"):
			depth--
			if depth == 0 {
				m.name, m.args = syntax.MacroName(found[1]), s.text[from:s.pos]
				s.pos++
				return m, true
			}
		}
	}
	s.fail(m.start, content.Syntax, "This (%s:) is never closed. Close its quotes, and put “)” at its end.", found[1])
	return m, true
}

// changers reads a macro, any that are added to it, and the hook that they apply to.
func (s *scanner) changers(first macro) []*node {
	if nodes, ok := s.harloweCommand(first); ok {
		return nodes
	}
	macros := []macro{first}
	for end := s.pos; s.match(toChanger) != nil; end = s.pos {
		s.pos--
		next, ok := s.harloweMacro()
		if !ok {
			s.pos = end
			break
		}
		macros = append(macros, next)
	}
	heads := s.text[first.start:s.pos]
	var nodes []*node
	// A macro that is not known may be a command, which has nothing to do with a link or a macro after it.
	if known := macros[len(macros)-1].name; slices.Contains(harloweChangers, known) ||
		slices.Contains(harloweStyles, known) ||
		slices.Contains(harloweDeferred, known) || s.startsWith("[") && !s.startsLink() {
		nodes = s.attached()
	}
	for _, m := range slices.Backward(macros) {
		nodes = s.changer(m, heads, nodes)
	}
	return nodes
}

// attached reads the hook, the link or the command that a changer stands before.
func (s *scanner) attached() []*node {
	end := s.pos
	if s.match(toHook) != nil {
		s.pos--
		if !s.startsLink() {
			return s.namedHook(end, false)
		}
		nodes, _ := s.link()
		return nodes
	}
	if m, ok := s.harloweMacro(); ok {
		if nodes, isCommand := s.harloweCommand(m); isCommand || s.failed {
			return nodes
		}
	}
	s.pos = end
	return nil
}

func (s *scanner) harloweArguments(m macro) []*ir.Term {
	args, err := harloweGrammar.ParseList(m.args)
	if err != nil {
		return []*ir.Term{ir.Unsupported("%v", err)}
	}
	for i, arg := range args {
		args[i] = s.resolve(arg, nil)
	}
	return args
}

func (s *scanner) harloweCommand(m macro) ([]*node, bool) {
	n := s.newNode(value, m.start)
	switch m.name {
	case "set", "put":
		return s.assignments(m.start, m.args), true
	case "goto", "redirect":
		n.kind, n.target = jump, s.expression(m.args)
	case "display":
		n.kind, n.target = include, s.expression(m.args)
	case "linkgoto":
		args := s.harloweArguments(m)
		if len(args) == 0 {
			return s.lose(m.start, "This link names no passage."), true
		}
		n.kind, n.term, n.target = link, s.labelOf(m.start, args[0]), args[len(args)-1]
	case "print":
		return s.printed(m.start, s.expression(m.args)), true
	default:
		t := s.expression(n.source)
		if t.Op == ir.Call || t.Op == ir.Unknown {
			return nil, false
		}
		return s.printed(m.start, t), true
	}
	return []*node{n}, true
}

func (s *scanner) changer(m macro, heads string, hook []*node) []*node {
	n := s.newNode(branch, m.start)
	n.source, n.body = heads, hook
	switch {
	case m.name == "if":
		n.term = s.expression(m.args)
	case m.name == "unless":
		n.term = ir.Invert(s.expression(m.args))
	case m.name == "elseif":
		n.term, n.isElse = s.expression(m.args), true
	case m.name == "else":
		n.isElse = true
	case slices.Contains(harloweLinks, m.name):
		args := s.harloweArguments(m)
		if len(args) == 0 {
			return s.lose(m.start, "This link has no text.")
		}
		n.kind, n.term, n.repeatable = link, s.labelOf(m.start, args[0]), m.name == "linkrepeat" ||
			m.name == "linkrerun"
		if m.name == "linkrevealgoto" {
			n.target = args[len(args)-1]
		}
	case slices.Contains(harloweStyles, m.name):
		s.drop(m.start, "Styling")
		return hook
	default:
		loss := s.lose(m.start, "The macro ("+m.name+":) has no counterpart here.")
		if slices.Contains(harloweDeferred, m.name) {
			loss[0].source = heads
			return append(loss, hook...)
		}
		return loss
	}
	return []*node{n}
}

// attach adds a node to a list. An else that has only space before it becomes part of its if.
func attach(nodes []*node, n *node) []*node {
	last := len(nodes) - 1
	for n.isElse && last >= 0 && (nodes[last].isBlank() || nodes[last].kind == comment) {
		last--
	}
	if !n.isElse || last < 0 || nodes[last].kind != branch || nodes[last].lastArm().term == nil ||
		nodes[last].lastArm().otherwise != nil {
		return append(nodes, n)
	}
	arm := nodes[last].lastArm()
	n.isElse, arm.otherwise, nodes[last].last = false, []*node{n}, n
	if n.term == nil {
		arm.otherwise = n.body
	}
	return nodes[:last+1]
}
