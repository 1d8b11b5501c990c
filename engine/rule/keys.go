package rule

import (
	"iter"
	"slices"
)

// Keys yields the key of every leaf in rule order, repeats included.
func (r Rule[K]) Keys() iter.Seq[K] {
	return func(yield func(K) bool) {
		r.leaves(func(Kind) bool { return true }, yield)
	}
}

// Required returns the keys reached through All alone, once each, in rule order.
func (r Rule[K]) Required() []K {
	var keys []K
	r.leaves(func(k Kind) bool { return k == KindAll }, appendTo(&keys))
	return distinct(keys)
}

// Optional returns the keys under an Any or an AtLeast that are not also
// required, once each, in rule order. A key under a Not is neither.
func (r Rule[K]) Optional() []K {
	if !r.hasChoice() {
		return nil
	}
	keys := r.Required()
	required := len(keys)
	r.leaves(func(k Kind) bool { return k != KindNot }, appendTo(&keys))
	keys = distinct(keys)
	if len(keys) == required {
		return nil
	}
	return keys[required:]
}

// hasChoice reports whether an Any or an AtLeast is reached through All alone.
func (r *Rule[K]) hasChoice() bool {
	for i := 0; r.Kind == KindAll && i < len(r.Parts); i++ {
		if r.Parts[i].hasChoice() {
			return true
		}
	}
	return r.Kind == KindAny || r.Kind == KindAtLeast
}

// Excluded returns the keys that fail the rule just by being held, once each,
// in rule order: those of "not a" and "not (a or b)", reached through All alone.
func (r Rule[K]) Excluded() []K {
	return distinct(r.appendExcluded(nil, false))
}

// leaves yields the keys reached through the kinds that enter accepts. It
// reports whether yield still wants more.
func (r *Rule[K]) leaves(enter func(Kind) bool, yield func(K) bool) bool {
	if r.Kind == KindHas {
		return yield(r.Key)
	}
	if enter(r.Kind) {
		for i := range r.Parts {
			if !r.Parts[i].leaves(enter, yield) {
				return false
			}
		}
	}
	return true
}

func (r *Rule[K]) appendExcluded(keys []K, negated bool) []K {
	if r.Kind == KindHas && negated {
		return append(keys, r.Key)
	}
	if bindsEveryPart(r.Kind, r.Count, negated) {
		for i := range r.Parts {
			keys = r.Parts[i].appendExcluded(keys, negated != (r.Kind == KindNot))
		}
	}
	return keys
}

// bindsEveryPart reports whether one part going the wrong way is enough to
// spoil a rule that must hold or, if negated, must fail.
func bindsEveryPart(kind Kind, count int, negated bool) bool {
	if negated {
		return kind == KindNot || kind == KindAny || kind == KindAtLeast && count == 1
	}
	return kind == KindNot || kind == KindAll
}

func appendTo[K any](keys *[]K) func(K) bool {
	return func(key K) bool {
		*keys = append(*keys, key)
		return true
	}
}

// distinct drops repeats in place, keeping the first of each.
func distinct[K comparable](keys []K) []K {
	const few = 16 // up to here, comparing each with each is quicker than a map
	if len(keys) <= few {
		kept := keys[:0]
		for _, key := range keys {
			if !slices.Contains(kept, key) {
				kept = append(kept, key)
			}
		}
		return kept
	}
	seen := make(Set[K], len(keys))
	return slices.DeleteFunc(keys, func(key K) bool {
		repeat := seen.Has(key)
		seen[key] = struct{}{}
		return repeat
	})
}
