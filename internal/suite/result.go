package suite

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// Ran reports whether the journal ran a step, or picked an option.
func (r *Result) Ran(step *content.Step) bool { return r.ran.has(step) }

// WasOffered reports whether the journal could pick an option.
func (r *Result) WasOffered(option *content.Step) bool { return r.offered.has(option) }

// Entered reports whether the journal came to a sequence.
func (r *Result) Entered(sequence *content.Sequence) bool { return r.sequences.has(sequence) }

// Took reports whether the journal took a node.
func (r *Result) Took(node *content.Node) bool { return r.nodes.has(node) }

func (t tally[K]) has(key K) bool {
	return slices.ContainsFunc(t, func(h hit[K]) bool { return h.key == key })
}
