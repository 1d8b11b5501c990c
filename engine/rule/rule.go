// Package rule describes requirements as data over any key type, and explains
// why one holds or fails.
//
// A rule is a tree of [Has], [All], [Any], [Not] and [AtLeast]. It is checked
// against a [Holder]: a plain [Set], or a host type that stores some keys and
// computes others.
package rule

// Kind says how a rule combines its parts.
type Kind uint8

// The kinds of rule. KindAll comes first so that the zero Rule holds.
const (
	KindAll Kind = iota
	KindHas
	KindAny
	KindNot
	KindAtLeast
)

// Rule is a requirement over keys of type K. The zero Rule always holds.
type Rule[K comparable] struct {
	Kind  Kind
	Key   K         // the key that a KindHas asks for
	Count int       // how many parts a KindAtLeast needs
	Parts []Rule[K] // none for KindHas, and one for KindNot
}

// Has holds while the key is held.
func Has[K comparable](key K) Rule[K] {
	return Rule[K]{Kind: KindHas, Key: key}
}

// All holds when every part does, and so when there are none.
func All[K comparable](parts ...Rule[K]) Rule[K] {
	return Rule[K]{Kind: KindAll, Parts: parts}
}

// Any holds when some part does, and so never when there are none.
func Any[K comparable](parts ...Rule[K]) Rule[K] {
	return Rule[K]{Kind: KindAny, Parts: parts}
}

// Not holds when its part fails.
func Not[K comparable](part Rule[K]) Rule[K] {
	return Rule[K]{Kind: KindNot, Parts: []Rule[K]{part}}
}

// AtLeast holds when n or more of its parts do.
func AtLeast[K comparable](n int, parts ...Rule[K]) Rule[K] {
	return Rule[K]{Kind: KindAtLeast, Count: n, Parts: parts}
}

// Satisfies reports whether the rule holds for h. It asks for keys from left to
// right, stops as soon as the answer is known, and allocates nothing.
func (r Rule[K]) Satisfies(h Holder[K]) bool {
	return r.holds(h)
}

func (r *Rule[K]) holds(h Holder[K]) bool {
	if r.Kind == KindHas {
		return h.Has(r.Key)
	}
	need := r.Threshold()
	for i := 0; need > 0 && need <= len(r.Parts)-i; i++ {
		if r.Parts[i].holds(h) {
			need--
		}
	}
	return (need <= 0) != (r.Kind == KindNot)
}

// Threshold is how many parts must hold for the rule to hold or, for a
// KindNot, to fail. A KindHas counts its key as its one part.
func (r Rule[K]) Threshold() int {
	switch r.Kind {
	case KindAll:
		return len(r.Parts)
	case KindAtLeast:
		return r.Count
	default:
		return 1
	}
}
