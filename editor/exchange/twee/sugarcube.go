package twee

// This file reads SugarCube's macros, and its own markup, into nodes.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/syntax"
	"github.com/plotloom/plotloom/internal/content"
)

var (
	macroOpening = regexp.MustCompile(`^<<(/?[A-Za-z][\w-]*|[=-])`)
	macroEnd     = regexp.MustCompile(`<<(?:/|end)([A-Za-z][\w-]*)\s*>>`)
	picture      = regexp.MustCompile(`^\[[<>]?img\[`)
	inlineStyle  = regexp.MustCompile(`^@@([.#][\w.#-]+;|[\w-]+:[^;\n@]*;)*`)

	sugarCubeStyles = strings.Fields("addclass removeclass toggleclass type capture done")
	// sugarCubeDeferred show their text later or elsewhere, which is better than never.
	sugarCubeDeferred = strings.Fields("timed append prepend replace")
)

func (s *scanner) sugarCubeMarkup() ([]*node, bool) {
	start := s.pos
	for _, marks := range [][2]string{{`"""`, `"""`}, {"<nowiki>", "</nowiki>"}, {"{{{", "}}}"}} {
		if inside, ok := s.between(marks[0], marks[1]); ok {
			return s.literal(start, inside), true
		}
	}
	switch {
	case s.startsWith("/*"):
		return s.comment("/*", "*/")
	case s.startsWith("/%"):
		return s.comment("/%", "%/")
	case s.startsWith("$$"):
		s.pos += 2
		return s.literal(start, "$"), true
	case s.startsWith("@@"):
		s.match(inlineStyle)
		s.drop(start, "Styling")
		return nil, true
	case s.startsWith("[") && s.findInLine("]]", start) >= 0 && s.match(picture) != nil:
		inside, _ := s.between("", "]]")
		s.drop(start, "A picture or a recording")
		if _, target, isLink := strings.Cut(inside, "]["); isLink {
			return []*node{s.linkFrom(start, target)}, true
		}
		return nil, true
	case s.startsWith("<<"):
		if m, ok := s.sugarCubeMacro(); ok {
			return s.sugarCubeNodes(m), true
		}
	}
	return nil, false
}

func (s *scanner) sugarCubeMacro() (m macro, ok bool) {
	m.start = s.pos
	found := s.match(macroOpening)
	if found == nil {
		return m, false
	}
	length := syntax.IndexOutsideQuotes(s.rest(), ">>")
	if length < 0 {
		s.fail(m.start, content.Syntax,
			"This <<%s is never closed. Close its quotes, and put “>>” at its end.", found[1])
		return m, true
	}
	m.name, m.args = found[1], strings.TrimSpace(s.rest()[:length])
	if closed, isOld := strings.CutPrefix(m.name, "end"); isOld && s.closed[closed] {
		m.name = "/" + closed
	}
	s.pos += length + 2
	return m, true
}

// section reads the text of a macro, up to its end or one of its other parts, and gives that too.
func (s *scanner) section(of macro, parts ...string) (nodes []*node, next macro) {
	nodes = s.nodes(func() bool {
		if !s.startsWith("<<") {
			return false
		}
		start := s.pos
		found := s.match(macroOpening)
		s.pos = start
		return found != nil &&
			(found[1] == "/"+of.name || found[1] == "end"+of.name || slices.Contains(parts, found[1]))
	})
	if s.pos == len(s.text) {
		s.fail(of.start, content.Syntax, "This <<%s>> is never closed. Put <</%[1]s>> after its text.", of.name)
		return nodes, macro{}
	}
	next, _ = s.sugarCubeMacro()
	return nodes, next
}

func (s *scanner) sugarCubeNodes(m macro) []*node {
	n := s.newNode(value, m.start)
	switch m.name {
	case "set", "run":
		return s.assignments(m.start, m.args)
	case "print", "=", "-":
		return s.printed(m.start, s.expression(m.args))
	case "if":
		return s.conditional(m, n)
	case "switch":
		return s.cases(m)
	case "goto", "include", "display":
		args := s.arguments(m)
		n.kind, n.target = include, args[0].target
		if m.name == "goto" {
			n.kind = jump
		}
	case "link", "button", "click", "linkreplace", "linkappend", "linkprepend":
		args := s.arguments(m)
		n.kind, n.term, n.repeatable = link, s.labelOf(m.start, args[0].term), m.name == "link" || m.name == "button" ||
			m.name == "click"
		if last := args[len(args)-1]; last.kind == link || len(args) > 1 && n.repeatable {
			n.target = last.target
		}
		n.body, _ = s.section(m)
		if n.repeatable {
			n.body = append(effectsOf(n.body), args[0].body...)
		}
	case "nobr":
		s.collapsed++
		nodes, _ := s.section(m)
		s.collapsed--
		return nodes
	case "silently", "silent":
		nodes, _ := s.section(m)
		return effectsOf(nodes)
	case "script":
		s.between("", "<</script>>")
		return s.lose(m.start, "JavaScript does not run here.")
	default:
		return s.otherMacro(m)
	}
	return []*node{n}
}

func (s *scanner) otherMacro(m macro) (nodes []*node) {
	if strings.HasPrefix(m.name, "/") || m.name == "else" || m.name == "elseif" {
		s.fail(m.start, content.Syntax,
			"Nothing above is waiting for this <<%s>>. Remove it, or add the macro that opens it.", m.name)
		return nil
	}
	cause := "The macro <<" + m.name + ">> has no counterpart here."
	opening := s.lose(m.start, cause)
	if s.closed[m.name] {
		nodes, _ = s.section(m)
	}
	switch {
	case slices.Contains(sugarCubeStyles, m.name):
		s.drop(m.start, "Styling")
		return nodes
	case slices.Contains(sugarCubeDeferred, m.name):
		return append(opening, nodes...)
	}
	return s.lose(m.start, cause)
}

func (s *scanner) conditional(m macro, first *node) []*node {
	first.kind, first.term = branch, s.expression(m.args)
	for arm := first; ; arm = arm.otherwise[0] {
		var next macro
		arm.body, next = s.section(m, "elseif", "else")
		rule, isElseIf := strings.CutPrefix(next.args, "if ")
		if next.name != "elseif" && !isElseIf {
			if next.name == "else" {
				arm.otherwise, _ = s.section(m)
			}
			return []*node{first}
		}
		arm.otherwise = []*node{s.newNode(branch, next.start)}
		arm.otherwise[0].term = s.expression(rule)
	}
}

// cases makes a chain of branches of a <<switch>>.
func (s *scanner) cases(m macro) (nodes []*node) {
	subject, tail := s.expression(m.args), &nodes
	if subject.Find(ir.Random) != nil {
		held := s.NewHelper(s.place(m.start), "rolled", ir.Int(0))
		nodes, subject = s.sets(m.start, held.Text, subject), held
	}
	_, next := s.section(m, "case", "default")
	for next.name == "case" {
		arm := s.newNode(branch, next.start)
		var rules []*ir.Term
		for _, arg := range s.arguments(next) {
			rules = append(rules, ir.New(ir.Equal, subject, arg.term))
		}
		arm.term = ir.Any(rules...)
		arm.body, next = s.section(m, "case", "default")
		*tail, tail = append(*tail, arm), &arm.otherwise
	}
	if next.name == "default" {
		body, _ := s.section(m)
		*tail = append(*tail, body...)
	}
	return nodes
}

// arguments reads at least one: texts, bare words, variables, `expressions` and [[links]].
// Each is a term, and a target too.
func (s *scanner) arguments(m macro) (args []*node) {
	for rest := m.args; rest != "" && s.CountTokens(s.passage.at, 1); rest = strings.TrimSpace(rest) {
		arg, inside := &node{kind: value}, ""
		switch {
		case strings.HasPrefix(rest, "[["):
			inside, rest, _ = strings.Cut(rest[2:], "]]")
			args = append(args, s.linkFrom(m.start, inside))
			continue
		case rest[0] == '`':
			inside, rest, _ = strings.Cut(rest[1:], "`")
			arg.term = s.expression(inside)
		case syntax.IsQuoteAt(rest, 0):
			text, length := syntax.Quoted(rest)
			if length == 0 {
				text, length = rest, len(rest)
			}
			arg.term, rest = ir.Leaf(ir.Text, text), rest[length:]
		default:
			inside, rest, _ = strings.Cut(rest, " ")
			arg.term = s.expression(inside)
			if _, constant := arg.term.Constant(); !constant && !strings.ContainsAny(inside[:1], "$_") &&
				!strings.ContainsAny(inside, "(.[") {
				arg.term = ir.Leaf(ir.Text, inside)
			}
		}
		arg.target, args = arg.term, append(args, arg)
	}
	if args == nil {
		missing := ir.Unsupported("This macro needs an argument.")
		return []*node{{kind: value, term: missing, target: missing}}
	}
	return args
}
