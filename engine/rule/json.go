package rule

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/internal/serde"
)

// MarshalJSON writes one of {"Has": K}, {"All": [R…]}, {"Any": [R…]}, {"Not": R}
// and {"AtLeast": {"count": N, "requirements": [R…]}}.
func (r Rule[K]) MarshalJSON() ([]byte, error) { return serde.Marshal(r.variant()) }

func (r *Rule[K]) variant() serde.Object {
	parts := make([]serde.Object, len(r.Parts))
	for i := range r.Parts {
		parts[i] = r.Parts[i].variant()
	}
	switch r.Kind {
	case KindHas:
		return serde.Variant("Has", &r.Key)
	case KindAll:
		return serde.Variant("All", parts)
	case KindAtLeast:
		return serde.Variant("AtLeast", serde.Object{}.With("count", max(r.Count, 0)).With("requirements", parts))
	case KindNot:
		if len(parts) == 1 {
			return serde.Variant("Not", parts[0])
		}
		return serde.Variant("Not", serde.Variant("Any", parts))
	default:
		return serde.Variant("Any", parts)
	}
}

// UnmarshalJSON reads what [Rule.MarshalJSON] writes. It refuses unknown and
// repeated fields, and then leaves the rule as it was.
func (r *Rule[K]) UnmarshalJSON(data []byte) error {
	var read Rule[K]
	if err := serde.Unmarshal(data, &read); err != nil {
		return err
	}
	*r = read
	return nil
}

// UnmarshalJSONFrom is [Rule.UnmarshalJSON] for a decoder, whose options then apply to the keys.
func (r *Rule[K]) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	if in.PeekKind() == '"' {
		key, _ := in.ReadValue() // a broken string is no rule either
		return serde.Errorf(in, `expected a rule such as {"Has": %[1]s}, found %[1]s`, key)
	}
	var read Rule[K]
	if err := serde.ReadVariant(in, "rule", "Has, All, Any, Not or AtLeast", read.bodyOf); err != nil {
		return err
	}
	*r = read
	return nil
}

// bodyOf makes the rule a variant of this name, and gives the target for what that holds.
func (r *Rule[K]) bodyOf(name string) any {
	switch name {
	case "Has":
		r.Kind = KindHas
		return &r.Key
	case "All":
		return serde.List(&r.Parts)
	case "Any":
		r.Kind = KindAny
		return serde.List(&r.Parts)
	case "Not":
		r.Kind, r.Parts = KindNot, make([]Rule[K], 1)
		return &r.Parts[0]
	case "AtLeast":
		r.Kind = KindAtLeast
		fields := map[string]any{"count": serde.Reader(r.readCount), "requirements": serde.List(&r.Parts)}
		return serde.Struct(fields, "count", "requirements")
	}
	return nil
}

func (r *Rule[K]) readCount(in *jsontext.Decoder) error {
	err := serde.Read(in, &r.Count)
	if err == nil && r.Count < 0 {
		return serde.Errorf(in, "the count of AtLeast is negative")
	}
	return err
}
