package rule

import (
	"fmt"
	"strings"
)

// Evaluation is a rule with the answer of each of its parts.
type Evaluation[K comparable] struct {
	Kind  Kind
	Key   K
	Count int
	Holds bool
	Parts []Evaluation[K]
}

// Evaluate answers every part of the rule, even those that [Rule.Satisfies]
// would not need.
func (r Rule[K]) Evaluate(h Holder[K]) Evaluation[K] {
	e := Evaluation[K]{Kind: r.Kind, Key: r.Key, Count: r.Count}
	if r.Kind == KindHas {
		e.Holds = h.Has(r.Key)
		return e
	}
	if len(r.Parts) > 0 {
		e.Parts = make([]Evaluation[K], len(r.Parts))
	}
	held := 0
	for i, part := range r.Parts {
		e.Parts[i] = part.Evaluate(h)
		if e.Parts[i].Holds {
			held++
		}
	}
	e.Holds = (held >= r.Threshold()) != (r.Kind == KindNot)
	return e
}

// Missing returns the key of each failed leaf reached through All alone, in
// rule order. It is conservative: it never picks a side of a choice, so a rule
// can fail with nothing missing. A key that is asked for twice is listed twice.
func (e Evaluation[K]) Missing() []K {
	return e.appendMissing(nil)
}

func (e *Evaluation[K]) appendMissing(keys []K) []K {
	if e.Kind == KindHas && !e.Holds {
		return append(keys, e.Key)
	}
	if e.Kind == KindAll {
		for i := range e.Parts {
			keys = e.Parts[i].appendMissing(keys)
		}
	}
	return keys
}

// BlockedBy returns the keys of [Rule.Excluded] that are held.
func (e Evaluation[K]) BlockedBy() []K {
	return distinct(e.appendBlockers(nil, false))
}

func (e *Evaluation[K]) appendBlockers(keys []K, negated bool) []K {
	if e.Kind == KindHas && negated && e.Holds {
		return append(keys, e.Key)
	}
	if bindsEveryPart(e.Kind, e.Count, negated) {
		for i := range e.Parts {
			keys = e.Parts[i].appendBlockers(keys, negated != (e.Kind == KindNot))
		}
	}
	return keys
}

// Label describes this part alone: "all of 3", "any of 2", "not",
// "at least 2 of 3", or the name of its key. A nil name prints keys as fmt does.
func (e Evaluation[K]) Label(name func(K) string) string {
	switch e.Kind {
	case KindHas:
		if name == nil {
			return fmt.Sprint(e.Key)
		}
		return name(e.Key)
	case KindAll:
		return fmt.Sprintf("all of %d", len(e.Parts))
	case KindAtLeast:
		return fmt.Sprintf("at least %d of %d", e.Count, len(e.Parts))
	case KindNot:
		return "not"
	default:
		return fmt.Sprintf("any of %d", len(e.Parts))
	}
}

// Explain prints the tree, one part a line, indented and marked ✓ or ✗. Keys
// are named as in [Evaluation.Label].
func (e Evaluation[K]) Explain(name func(K) string) string {
	var out strings.Builder
	e.explain(&out, name, 0)
	return strings.TrimSuffix(out.String(), "\n")
}

// String is [Evaluation.Explain] with keys printed as fmt does.
func (e Evaluation[K]) String() string { return e.Explain(nil) }

func (e *Evaluation[K]) explain(out *strings.Builder, name func(K) string, depth int) {
	mark := "✗"
	if e.Holds {
		mark = "✓"
	}
	fmt.Fprintf(out, "%*s%s %s\n", 2*depth, "", mark, e.Label(name))
	for i := range e.Parts {
		e.Parts[i].explain(out, name, depth+1)
	}
}
