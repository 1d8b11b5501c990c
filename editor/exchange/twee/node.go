package twee

import (
	"cmp"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
)

type kind uint8

const (
	plainText   kind = iota // text
	lineBreak               // ends a line
	value                   // term is shown
	bareName                // text is shown as the variable term, or as itself if nothing sets that
	set                     // the variable text gets term
	branch                  // term decides between body and otherwise
	link                    // term is its text; body runs if it is picked, and then it goes to any target
	jump                    // to target
	include                 // target
	unsupported             // text says why
	comment                 // text
)

// node is a part of a passage, the same for either story format.
type node struct {
	kind            kind
	at              ir.Place
	source, text    string
	term, target    *ir.Term
	body, otherwise []*node
	// isElse marks an else that other nodes separate from its if.
	isElse bool
	last   *node // the last else that has been joined to a branch
	// repeatable marks a link that can be picked again.
	repeatable bool
}

func walk(nodes []*node, visit func(*node)) {
	for _, n := range nodes {
		visit(n)
		walk(n.body, visit)
		walk(n.otherwise, visit)
	}
}

func (n *node) targetName() (name string, fixed bool) {
	if n.target == nil {
		return "", false
	}
	name, fixed = n.target.ConstantText()
	return passageName(name), fixed
}

// effectsOf keeps only the nodes that change the state or the flow, and those that are unsupported.
func effectsOf(nodes []*node) (kept []*node) {
	for _, n := range nodes {
		switch copied := *n; n.kind {
		case set, unsupported, jump, include:
			kept = append(kept, n)
		case branch:
			copied.body, copied.otherwise = effectsOf(n.body), effectsOf(n.otherwise)
			kept = append(kept, &copied)
		}
	}
	return kept
}

func (n *node) lastArm() *node { return cmp.Or(n.last, n) }

func (n *node) isBlank() bool {
	return n.kind == lineBreak || n.kind == plainText && strings.TrimSpace(n.text) == ""
}
