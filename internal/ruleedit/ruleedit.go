// Package ruleedit changes one part of a rule's text, and keeps the rest as it was typed.
// A leaf is given by its text, such as sails or taken("sails").
package ruleedit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
)

// ruleText is a rule, and its parts before their names are resolved.
type ruleText struct {
	text string
	root *expr.Node
}

func parseRule(text string) (ruleText, error) {
	root, err := expr.Parse(text)
	return ruleText{text, root}, err
}

func endOf(n *expr.Node) int { return n.Offset + len(n.Text) }

func isGroup(n *expr.Node) bool {
	return n.Op == expr.OpAll || n.Op == expr.OpAny || n.Op == expr.OpAtLeast
}

// isCall tells all(a, b) from a and b.
func isCall(n *expr.Node) bool {
	return len(n.Args) == 0 || strings.Trim(n.Text[:n.Args[0].Offset-n.Offset], "( \t\r\n") != ""
}

func rulesOf(n *expr.Node) []*expr.Node {
	if n.Op == expr.OpAtLeast {
		return n.Args[1:]
	}
	return n.Args
}

func isLeaf(n *expr.Node, leaf string) bool {
	return expr.Normalize(n.Text) == leaf ||
		n.Op == expr.OpTaken && `taken("`+expr.Normalize(n.Args[0].Value.String())+`")` == leaf
}

// pathTo gives the groups around a leaf, outermost first, and then the leaf. It does not look under a not.
func pathTo(n *expr.Node, leaf string) []*expr.Node {
	if isLeaf(n, leaf) {
		return []*expr.Node{n}
	}
	for i := 0; isGroup(n) && i < len(rulesOf(n)); i++ {
		if path := pathTo(rulesOf(n)[i], leaf); path != nil {
			return append([]*expr.Node{n}, path...)
		}
	}
	return nil
}

// extent gives a part's range with the brackets that are its own.
func (r ruleText) extent(n, group *expr.Node) (start, end int) {
	low, high := 0, len(r.text)
	if group != nil && isCall(group) {
		low, high = group.Offset+strings.IndexByte(group.Text, '(')+1, endOf(group)-1
	} else if group != nil {
		low, high = group.Offset, endOf(group)
	}
	for start, end = n.Offset, endOf(n); ; {
		before, after := strings.TrimRight(r.text[low:start], " \t\r\n"), strings.TrimLeft(r.text[end:high], " \t\r\n")
		if !strings.HasSuffix(before, "(") || !strings.HasPrefix(after, ")") {
			return start, end
		}
		start, end = low+len(before)-1, high-len(after)+1
	}
}

// appendTo gives the text with one more part at the end of a group.
func (r ruleText) appendTo(group *expr.Node, leaf string) string {
	at, joint := endOf(group), map[expr.Op]string{expr.OpAll: " and ", expr.OpAny: " or "}[group.Op]
	if isCall(group) {
		at, joint = at-1, ", "
		if len(group.Args) == 0 {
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
	case r.root.Op == expr.OpAll:
		return r.appendTo(r.root, leaf), nil
	}
	return Conjunct(text) + " and " + leaf, nil
}

// Conjunct gives a rule as it is written beside an and: in brackets if it is an or, or may be one since it does
// not parse.
func Conjunct(text string) string {
	text = strings.TrimSpace(text)
	r, err := parseRule(text)
	if err != nil || r.root.Op == expr.OpAny && !isCall(r.root) && r.root.Text == text {
		return "(" + text + ")"
	}
	return text
}

// AllowInstead gives a rule in which a leaf will do in place of another.
// If that is one of several already, the leaf joins them.
func AllowInstead(text, other, leaf string) (string, error) {
	r, err := parseRule(text)
	if err != nil {
		return text, err
	}
	switch path := pathTo(r.root, other); {
	case path == nil:
		return text, nil
	case len(path) == 1:
		return strings.TrimSpace(text) + " or " + leaf, nil
	case path[len(path)-2].Op != expr.OpAll:
		return r.appendTo(path[len(path)-2], leaf), nil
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
		path := pathTo(r.root, leaf)
		if path == nil {
			break
		}
		for len(path) > 1 && len(rulesOf(path[len(path)-2])) == 1 {
			path = path[:len(path)-1] // its group would be left empty
		}
		text = r.remove(path)
	}
	return text, nil
}

func (r ruleText) remove(path []*expr.Node) string {
	if len(path) == 1 {
		return ""
	}
	group := path[len(path)-2]
	parts := rulesOf(group)
	i := slices.Index(parts, path[len(path)-1])
	if left := parts[len(parts)-1-i]; len(parts) == 2 && !isCall(group) &&
		(len(path) == 2 || left.Op != expr.OpAny || isCall(left)) {
		start, end := r.extent(group, slices.Concat([]*expr.Node{nil}, path)[len(path)-2])
		return r.text[:start] + left.Text + r.text[end:]
	}
	start, end := r.extent(parts[i], group)
	if i > 0 {
		_, start = r.extent(parts[i-1], group)
	} else {
		end, _ = r.extent(parts[1], group)
	}
	text := r.text[:start] + r.text[end:]
	if count := group.Args[0]; group.Op == expr.OpAtLeast && count.Op == expr.OpConstant &&
		count.Value.Int() >= int64(len(parts)) {
		return text[:count.Offset] + strconv.Itoa(len(parts)-1) + text[endOf(count):]
	}
	return text
}
