package rule

import "fmt"

// WarningKind names a way in which a rule's answer cannot depend on any key.
type WarningKind uint8

// The kinds of warning. The zero value is none of them.
const (
	EmptyAny       WarningKind = iota + 1 // never holds
	AtLeastZero                           // always holds
	AtLeastTooMany                        // never holds
)

// Warning is a part of a rule that is legal, and almost surely a mistake.
type Warning struct {
	Kind  WarningKind
	Count int // how many parts an AtLeast needs
	Of    int // how many parts it has
}

// String says what is wrong.
func (w Warning) String() string {
	switch w.Kind {
	case EmptyAny:
		return "any of nothing never holds"
	case AtLeastZero:
		return fmt.Sprintf("at least %d of %d always holds", w.Count, w.Of)
	case AtLeastTooMany:
		return fmt.Sprintf("at least %d of %d never holds", w.Count, w.Of)
	default:
		return "no warning"
	}
}

// Warnings returns the suspicious parts at any depth, in rule order.
func (r Rule[K]) Warnings() []Warning {
	return r.appendWarnings(nil)
}

func (r *Rule[K]) appendWarnings(found []Warning) []Warning {
	switch {
	case r.Kind == KindAny && len(r.Parts) == 0:
		found = append(found, Warning{Kind: EmptyAny})
	case r.Kind == KindAtLeast && r.Count <= 0:
		found = append(found, Warning{Kind: AtLeastZero, Count: r.Count, Of: len(r.Parts)})
	case r.Kind == KindAtLeast && r.Count > len(r.Parts):
		found = append(found, Warning{Kind: AtLeastTooMany, Count: r.Count, Of: len(r.Parts)})
	}
	for i := range r.Parts {
		found = r.Parts[i].appendWarnings(found)
	}
	return found
}
