package rule

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/plotloom/plotloom/internal/strictjson"
)

// wireRule has exactly one field set. It has no methods, so that encoding/json
// writes a whole tree in one pass.
type wireRule[K comparable] struct {
	Has     *K              `json:",omitempty"` // omitzero would drop a key whose IsZero says so
	All     []wireRule[K]   `json:",omitzero"`
	Any     []wireRule[K]   `json:",omitzero"`
	Not     *wireRule[K]    `json:",omitzero"`
	AtLeast *wireAtLeast[K] `json:",omitzero"`
}

type wireAtLeast[K comparable] struct {
	Count int           `json:"count"`
	Parts []wireRule[K] `json:"requirements"`
}

// MarshalJSON writes one of {"Has": K}, {"All": [R…]}, {"Any": [R…]}, {"Not": R}
// and {"AtLeast": {"count": N, "requirements": [R…]}}.
func (r Rule[K]) MarshalJSON() ([]byte, error) {
	return json.Marshal(r.wire())
}

func (r *Rule[K]) wire() wireRule[K] {
	parts := make([]wireRule[K], len(r.Parts))
	for i := range r.Parts {
		parts[i] = r.Parts[i].wire()
	}
	switch r.Kind {
	case KindHas:
		return wireRule[K]{Has: &r.Key}
	case KindAll:
		return wireRule[K]{All: parts}
	case KindAtLeast:
		return wireRule[K]{AtLeast: &wireAtLeast[K]{max(r.Count, 0), parts}}
	case KindNot:
		if len(parts) == 1 {
			return wireRule[K]{Not: &parts[0]}
		}
		return wireRule[K]{Not: &wireRule[K]{Any: parts}}
	default:
		return wireRule[K]{Any: parts}
	}
}

// UnmarshalJSON reads what [Rule.MarshalJSON] writes. It refuses unknown and
// repeated fields, and then leaves the rule as it was.
func (r *Rule[K]) UnmarshalJSON(data []byte) error {
	in, err := strictjson.NewReader(data)
	if err != nil {
		return err
	}
	var read Rule[K]
	if err := read.read(in); err != nil {
		return err
	}
	*r = read
	return nil
}

func (r *Rule[K]) read(in *strictjson.Reader) error {
	part := func() error {
		r.Parts = append(r.Parts, Rule[K]{})
		return r.Parts[len(r.Parts)-1].read(in)
	}
	parts := func() error { return in.Array(part) }
	bare, err := in.Variant(func(name string) error {
		switch name {
		case "Has":
			r.Kind = KindHas
			return strictjson.Into(in, &r.Key)()
		case "All":
			return parts()
		case "Any":
			r.Kind = KindAny
			return parts()
		case "Not":
			r.Kind = KindNot
			return part()
		case "AtLeast":
			r.Kind = KindAtLeast
			return in.Struct(strictjson.Fields{"count": strictjson.Into(in, &r.Count), "requirements": parts}, "count", "requirements")
		default:
			return fmt.Errorf("unknown rule %q: expected Has, All, Any, Not or AtLeast", name)
		}
	})
	switch {
	case bare != "":
		return fmt.Errorf(`expected a rule such as {"Has": %[1]q}, found %[1]q`, bare)
	case err == nil && r.Count < 0:
		return errors.New("the count of AtLeast is negative")
	default:
		return err
	}
}
