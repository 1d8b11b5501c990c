package sequence

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/internal/serde"
)

// MarshalJSON writes one of {"Act": A}, {"When": {"rule": R, "step": S}},
// {"Branch": {"rule": R, "if_true": NAME, "if_false": NAME}}, {"Call": NAME},
// {"Goto": NAME} and "Return". A null NAME ends the chain.
func (s Step[A, K]) MarshalJSON() ([]byte, error) { return serde.Marshal(s.variant()) }

func (s *Step[A, K]) variant() any {
	switch s.kind {
	case KindAct:
		return serde.Variant("Act", &s.action)
	case KindWhen:
		return serde.Variant("When", serde.Object{}.With("rule", s.fork.rule).With("step", s.fork.inner.variant()))
	case KindBranch:
		return serde.Variant("Branch", serde.Object{}.With("rule", s.fork.rule).
			With("if_true", nameOrNull(s.target)).With("if_false", nameOrNull(s.fork.ifFalse)))
	case KindCall:
		return serde.Variant("Call", s.target)
	case KindGoto:
		return serde.Variant("Goto", nameOrNull(s.target))
	default:
		return "Return"
	}
}

func nameOrNull(name string) any {
	if name == "" {
		return nil
	}
	return name
}

// UnmarshalJSON reads what [Step.MarshalJSON] writes. It refuses unknown and
// repeated fields, in the action too, and then leaves the step as it was.
func (s *Step[A, K]) UnmarshalJSON(data []byte) error {
	var read Step[A, K]
	if err := serde.Unmarshal(data, &read); err != nil {
		return err
	}
	*s = read
	return nil
}

// UnmarshalJSONFrom is [Step.UnmarshalJSON] for a decoder, whose options then apply to the actions, keys and names.
func (s *Step[A, K]) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	if in.PeekKind() == '"' {
		name, err := in.ReadToken()
		if err != nil {
			return err
		}
		if name.String() != "Return" {
			return serde.Errorf(in, `unknown step %q: only "Return" stands alone`, name.String())
		}
		*s = Return[A, K]()
		return nil
	}
	var read Step[A, K]
	const expected = `Act, When, Branch, Call, Goto, or "Return" alone`
	if err := serde.ReadVariant(in, "step", expected, read.bodyOf); err != nil {
		return err
	}
	*s = read
	return nil
}

// bodyOf makes the step a variant of this name, and gives the target for what that holds.
func (s *Step[A, K]) bodyOf(name string) any {
	switch name {
	case "Act":
		return &s.action
	case "When":
		s.kind, s.fork = KindWhen, &fork[A, K]{}
		return serde.Struct(map[string]any{"rule": &s.fork.rule, "step": &s.fork.inner}, "rule", "step")
	case "Branch":
		s.kind, s.fork = KindBranch, &fork[A, K]{}
		return serde.Struct(map[string]any{
			"rule": &s.fork.rule, "if_true": readTarget(&s.target), "if_false": readTarget(&s.fork.ifFalse),
		}, "rule")
	case "Call":
		s.kind = KindCall
		return &s.target
	case "Goto":
		s.kind = KindGoto
		return readTarget(&s.target)
	}
	return nil
}

// readTarget reads the name of a sequence, or null for the end of the chain.
func readTarget(name *string) serde.Reader {
	return func(in *jsontext.Decoder) error {
		if in.PeekKind() == 'n' {
			return in.SkipValue()
		}
		err := serde.Read(in, name)
		if err == nil && *name == "" {
			return serde.Errorf(in, "%w", ErrEmptyName)
		}
		return err
	}
}

// MarshalJSON writes {NAME: [STEP…]}, in the order the sequences were added.
func (l Library[A, K]) MarshalJSON() ([]byte, error) {
	var sequences serde.Object
	for name, steps := range l.All() {
		variants := make([]any, len(steps))
		for i := range steps {
			variants[i] = steps[i].variant()
		}
		sequences = sequences.With(name, variants)
	}
	return serde.Marshal(sequences)
}

// UnmarshalJSON replaces the library with the one in data. It refuses unknown
// fields and repeated names, and then leaves the library as it was.
func (l *Library[A, K]) UnmarshalJSON(data []byte) error {
	var read Library[A, K]
	sequences := serde.Members(func(name string, in *jsontext.Decoder) error {
		var steps []Step[A, K]
		if err := serde.List(&steps)(in); err != nil {
			return err
		}
		return read.Add(name, steps...)
	})
	if err := serde.Unmarshal(data, &sequences, "sequence %q", "step %s"); err != nil {
		return err
	}
	*l = read
	return nil
}
