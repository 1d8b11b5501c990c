package expr

import (
	"slices"
	"strconv"
	"strings"
)

// These functions change one part of a rule's text, and keep the rest as it was typed.
// A leaf is given by its text, such as sails or taken("sails").

// ruleText is a rule, and its parts before their names are resolved.
type ruleText struct {
	text string
	root *Node
}

func parseRule(text string) (ruleText, error) {
	root, err := newParser(text, 0).whole()
	return ruleText{text, root}, err
}

func (n *Node) end() int { return n.offset + len(n.Text) }

func (n *Node) isGroup() bool { return n.Op == OpAll || n.Op == OpAny || n.Op == OpAtLeast }

// isCall tells all(a, b) from a and b.
func (n *Node) isCall() bool {
	return len(n.Args) == 0 || strings.Trim(n.Text[:n.Args[0].offset-n.offset], "( \t\r\n") != ""
}

func (n *Node) rules() []*Node {
	if n.Op == OpAtLeast {
		return n.Args[1:]
	}
	return n.Args
}

func (n *Node) isLeaf(leaf string) bool {
	return Normalize(n.Text) == leaf || n.Op == OpTaken && `taken("`+Normalize(n.Args[0].Value.text)+`")` == leaf
}

// pathTo gives the groups around a leaf, outermost first, and then the leaf. It does not look under a not.
func (n *Node) pathTo(leaf string) []*Node {
	if n.isLeaf(leaf) {
		return []*Node{n}
	}
	for i := 0; n.isGroup() && i < len(n.rules()); i++ {
		if path := n.rules()[i].pathTo(leaf); path != nil {
			return append([]*Node{n}, path...)
		}
	}
	return nil
}

// extent gives a part's range with the brackets that are its own.
func (r ruleText) extent(n, group *Node) (start, end int) {
	low, high := 0, len(r.text)
	if group != nil && group.isCall() {
		low, high = group.offset+strings.IndexByte(group.Text, '(')+1, group.end()-1
	} else if group != nil {
		low, high = group.offset, group.end()
	}
	for start, end = n.offset, n.end(); ; {
		before, after := strings.TrimRight(r.text[low:start], " \t\r\n"), strings.TrimLeft(r.text[end:high], " \t\r\n")
		if !strings.HasSuffix(before, "(") || !strings.HasPrefix(after, ")") {
			return start, end
		}
		start, end = low+len(before)-1, high-len(after)+1
	}
}

// joining gives the text with one more part at the end of a group.
func (r ruleText) joining(group *Node, leaf string) string {
	at, joint := group.end(), map[Op]string{OpAll: " and ", OpAny: " or "}[group.Op]
	if group.isCall() {
		if at, joint = at-1, ", "; len(group.Args) == 0 {
			joint = ""
		}
	}
	return r.text[:at] + joint + leaf + r.text[at:]
}

// AlsoRequire gives a rule that also needs a leaf.
func AlsoRequire(text, leaf string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return leaf, nil
	}
	r, err := parseRule(text)
	switch {
	case err != nil:
		return text, err
	case r.root.Op == OpAll:
		return r.joining(r.root, leaf), nil
	}
	return Conjunct(text) + " and " + leaf, nil
}

// Conjunct gives a rule as it is written beside an and: in brackets if it is an or, or may be one since it does
// not parse.
func Conjunct(text string) string {
	text = strings.TrimSpace(text)
	r, err := parseRule(text)
	if err != nil || r.root.Op == OpAny && !r.root.isCall() && r.root.Text == text {
		return "(" + text + ")"
	}
	return text
}

// AllowInstead gives a rule in which a leaf will do in place of another. If that is one of several already, the leaf joins them.
func AllowInstead(text, other, leaf string) (string, error) {
	r, err := parseRule(text)
	if err != nil {
		return text, err
	}
	switch path := r.root.pathTo(other); {
	case path == nil:
		return text, nil
	case len(path) == 1:
		return strings.TrimSpace(text) + " or " + leaf, nil
	case path[len(path)-2].Op != OpAll:
		return r.joining(path[len(path)-2], leaf), nil
	default:
		n := path[len(path)-1]
		start, end := r.extent(n, path[len(path)-2])
		return text[:start] + "(" + n.Text + " or " + leaf + ")" + text[end:], nil
	}
}

// Without gives a rule that no longer asks for a leaf, or "" if it asked for nothing else. What it excludes stays.
func Without(text, leaf string) (string, error) {
	for text != "" {
		r, err := parseRule(text)
		if err != nil {
			return text, err
		}
		path := r.root.pathTo(leaf)
		if path == nil {
			break
		}
		for len(path) > 1 && len(path[len(path)-2].rules()) == 1 {
			path = path[:len(path)-1] // its group would be left empty
		}
		text = r.cutting(path)
	}
	return text, nil
}

func (r ruleText) cutting(path []*Node) string {
	if len(path) == 1 {
		return ""
	}
	group := path[len(path)-2]
	parts := group.rules()
	i := slices.Index(parts, path[len(path)-1])
	if left := parts[len(parts)-1-i]; len(parts) == 2 && !group.isCall() && (len(path) == 2 || left.Op != OpAny || left.isCall()) {
		start, end := r.extent(group, slices.Concat([]*Node{nil}, path)[len(path)-2])
		return r.text[:start] + left.Text + r.text[end:]
	}
	start, end := r.extent(parts[i], group)
	if i > 0 {
		_, start = r.extent(parts[i-1], group)
	} else {
		end, _ = r.extent(parts[1], group)
	}
	text := r.text[:start] + r.text[end:]
	if count := group.Args[0]; group.Op == OpAtLeast && count.Op == OpConstant && count.Value.Int() >= int64(len(parts)) {
		return text[:count.offset] + strconv.Itoa(len(parts)-1) + text[count.end():]
	}
	return text
}
