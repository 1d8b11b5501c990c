package twee

// This file joins the text, values and small branches of one line into one term.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
)

// isInline reports whether the nodes only show something, within one line.
func isInline(nodes []*node) bool {
	return !slices.ContainsFunc(nodes, func(n *node) bool {
		return n.kind != plainText && n.kind != value && n.kind != bareName &&
			(n.kind != branch || n.isElse || !isInline(n.body) || !isInline(n.otherwise))
	})
}

// inlineTerms gives the pieces of a text, with a selection for each branch.
func inlineTerms(nodes []*node, termOf func(*node) *ir.Term) (pieces []*ir.Term) {
	for _, n := range nodes {
		switch n.kind {
		case plainText:
			pieces = append(pieces, ir.Leaf(ir.Text, n.text))
		case branch:
			pieces = append(pieces, ir.New(ir.Select, termOf(n), ir.New(ir.Join, inlineTerms(n.body, termOf)...),
				ir.New(ir.Join, inlineTerms(n.otherwise, termOf)...)))
		default:
			pieces = append(pieces, termOf(n))
		}
	}
	return pieces
}

var spaces = regexp.MustCompile(`\s{2,}|[\t\n]`)

func isPlainText(t *ir.Term) bool { return t.Op == ir.Text && t.Caveat == "" }

func isInlineBranch(t *ir.Term) bool {
	return t.Op == ir.Select && t.Args[1].Op == ir.Join && t.Args[2].Op == ir.Join
}

// collapseSpaces joins the pieces of a line as a browser shows them: with no space doubled, and none at either end.
func collapseSpaces(pieces []*ir.Term) *ir.Term {
	return ir.New(ir.Join, trimSpaces(pieces, true, true)...)
}

// trimSpaces tidies pieces that may follow a space, and may have one after them.
func trimSpaces(pieces []*ir.Term, afterSpace, beforeSpace bool) (tidied []*ir.Term) {
	pieces = mergeText(pieces)
	for i, piece := range pieces {
		spaceFollows := i+1 == len(pieces) && beforeSpace ||
			i+1 < len(pieces) && isPlainText(pieces[i+1]) && strings.HasPrefix(pieces[i+1].Text, " ")
		switch {
		case isPlainText(piece):
			if afterSpace {
				piece.Text = strings.TrimPrefix(piece.Text, " ")
			}
			if spaceFollows {
				piece.Text = strings.TrimSuffix(piece.Text, " ")
			}
			if piece.Text == "" {
				continue
			}
		case isInlineBranch(piece):
			// Where an arm may be empty, the space before it goes with its words.
			var lead []*ir.Term
			if last := len(tidied) - 1; spaceFollows && afterSpace && last >= 0 &&
				(len(piece.Args[1].Args) == 0 || len(piece.Args[2].Args) == 0) {
				tidied[last].Text, afterSpace, lead = strings.TrimSuffix(tidied[last].Text, " "), false,
					[]*ir.Term{ir.Leaf(ir.Text, " ")}
			}
			arm := func(t *ir.Term) *ir.Term {
				return ir.New(ir.Join, trimSpaces(slices.Concat(lead, t.Args), afterSpace, spaceFollows)...)
			}
			piece = ir.New(ir.Select, piece.Args[0], arm(piece.Args[1]), arm(piece.Args[2]))
		}
		afterSpace, tidied = isPlainText(piece) && strings.HasSuffix(piece.Text, " "), append(tidied, piece)
	}
	return tidied
}

// mergeText makes one new piece of each run of words.
func mergeText(pieces []*ir.Term) (joined []*ir.Term) {
	var run strings.Builder
	for i, piece := range pieces {
		if !isPlainText(piece) {
			joined = append(joined, piece)
			continue
		}
		run.WriteString(piece.Text)
		if i+1 == len(pieces) || !isPlainText(pieces[i+1]) {
			joined = append(joined, ir.Leaf(ir.Text, spaces.ReplaceAllString(run.String(), " ")))
			run.Reset()
		}
	}
	return joined
}
