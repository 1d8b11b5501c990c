package twee

import (
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/logic"
)

// isInline reports whether the nodes only show something, within one line.
func isInline(nodes []*node) bool {
	return !slices.ContainsFunc(nodes, func(n *node) bool {
		return n.kind != words && n.kind != value && n.kind != bare && (n.kind != branch || n.isElse || !isInline(n.body) || !isInline(n.otherwise))
	})
}

// phrase gives the pieces of a text, with a selection for each branch.
func phrase(nodes []*node, termOf func(*node) *logic.Term) (pieces []*logic.Term) {
	for _, n := range nodes {
		switch n.kind {
		case words:
			pieces = append(pieces, logic.Leaf(logic.Text, n.text))
		case branch:
			pieces = append(pieces, logic.New(logic.Select, termOf(n), logic.New(logic.Join, phrase(n.body, termOf)...), logic.New(logic.Join, phrase(n.otherwise, termOf)...)))
		default:
			pieces = append(pieces, termOf(n))
		}
	}
	return pieces
}

var spaces = regexp.MustCompile(`\s{2,}|[\t\n]`)

func isWords(t *logic.Term) bool { return t.Op == logic.Text && t.Doubt == "" }

func isWordSelection(t *logic.Term) bool {
	return t.Op == logic.Select && t.Args[1].Op == logic.Join && t.Args[2].Op == logic.Join
}

// tidy joins the pieces of a line as a browser shows them: with no space doubled, and none at either end.
func tidy(pieces []*logic.Term) *logic.Term {
	return logic.New(logic.Join, spaced(pieces, true, true)...)
}

// spaced tidies pieces that may follow a space, and may have one after them.
func spaced(pieces []*logic.Term, afterSpace, beforeSpace bool) (tidied []*logic.Term) {
	pieces = merged(pieces)
	for i, piece := range pieces {
		spaceFollows := i+1 == len(pieces) && beforeSpace || i+1 < len(pieces) && isWords(pieces[i+1]) && strings.HasPrefix(pieces[i+1].Text, " ")
		switch {
		case isWords(piece):
			if afterSpace {
				piece.Text = strings.TrimPrefix(piece.Text, " ")
			}
			if spaceFollows {
				piece.Text = strings.TrimSuffix(piece.Text, " ")
			}
			if piece.Text == "" {
				continue
			}
		case isWordSelection(piece):
			// Where an arm may be empty, the space before it goes with its words.
			var lead []*logic.Term
			if last := len(tidied) - 1; spaceFollows && afterSpace && last >= 0 && (len(piece.Args[1].Args) == 0 || len(piece.Args[2].Args) == 0) {
				tidied[last].Text, afterSpace, lead = strings.TrimSuffix(tidied[last].Text, " "), false, []*logic.Term{logic.Leaf(logic.Text, " ")}
			}
			arm := func(t *logic.Term) *logic.Term {
				return logic.New(logic.Join, spaced(slices.Concat(lead, t.Args), afterSpace, spaceFollows)...)
			}
			piece = logic.New(logic.Select, piece.Args[0], arm(piece.Args[1]), arm(piece.Args[2]))
		}
		afterSpace, tidied = isWords(piece) && strings.HasSuffix(piece.Text, " "), append(tidied, piece)
	}
	return tidied
}

// merged makes one new piece of each run of words.
func merged(pieces []*logic.Term) (joined []*logic.Term) {
	var run strings.Builder
	for i, piece := range pieces {
		if !isWords(piece) {
			joined = append(joined, piece)
			continue
		}
		if run.WriteString(piece.Text); i+1 == len(pieces) || !isWords(pieces[i+1]) {
			joined = append(joined, logic.Leaf(logic.Text, spaces.ReplaceAllString(run.String(), " ")))
			run.Reset()
		}
	}
	return joined
}
