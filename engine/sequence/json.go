package sequence

import (
	"encoding/json"
	"fmt"

	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/internal/strictjson"
)

// target is a sequence name in JSON, where the end of the chain is null.
type target string

func (t target) MarshalJSON() ([]byte, error) {
	if t == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(t))
}

func (t *target) UnmarshalJSON(data []byte) error {
	if string(data) == `""` {
		return ErrEmptyName
	}
	return json.Unmarshal(data, (*string)(t))
}

type wireBranch[K comparable] struct {
	Rule    rule.Rule[K] `json:"rule"`
	IfTrue  target       `json:"if_true"`
	IfFalse target       `json:"if_false"`
}

// MarshalJSON writes one of {"Act": A}, {"When": {"rule": R, "step": S}},
// {"Branch": {"rule": R, "if_true": NAME, "if_false": NAME}}, {"Call": NAME},
// {"Goto": NAME} and "Return". A null NAME ends the chain.
func (s Step[A, K]) MarshalJSON() ([]byte, error) {
	var out, closing []byte
	for ; s.kind == KindWhen; s = s.fork.inner {
		guard, err := json.Marshal(s.fork.rule)
		if err != nil {
			return nil, err
		}
		out = fmt.Appendf(out, `{"When":{"rule":%s,"step":`, guard)
		closing = append(closing, "}}"...)
	}
	inner, err := s.marshalUnguarded()
	if err != nil {
		return nil, err
	}
	return append(append(out, inner...), closing...), nil
}

func (s *Step[A, K]) marshalUnguarded() ([]byte, error) {
	switch s.kind {
	case KindAct:
		return tagged("Act", &s.action)
	case KindBranch:
		return tagged("Branch", wireBranch[K]{s.fork.rule, target(s.target), target(s.fork.ifFalse)})
	case KindCall:
		return tagged("Call", s.target)
	case KindGoto:
		return tagged("Goto", target(s.target))
	default:
		return json.Marshal("Return")
	}
}

func tagged[T any](tag string, value T) ([]byte, error) {
	return json.Marshal(map[string]T{tag: value})
}

// UnmarshalJSON reads what [Step.MarshalJSON] writes. It refuses unknown and
// repeated fields, in the action too, and then leaves the step as it was.
func (s *Step[A, K]) UnmarshalJSON(data []byte) error {
	in, err := strictjson.NewReader(data)
	if err != nil {
		return err
	}
	var read Step[A, K]
	if err := read.read(in); err != nil {
		return err
	}
	*s = read
	return nil
}

func (s *Step[A, K]) read(in *strictjson.Reader) error {
	bare, err := in.Variant(func(name string) error { return s.readBody(in, name) })
	switch bare {
	case "":
		return err
	case "Return":
		s.kind = KindReturn
		return nil
	default:
		return fmt.Errorf(`unknown step %q: only "Return" stands alone`, bare)
	}
}

func (s *Step[A, K]) readBody(in *strictjson.Reader, name string) error {
	switch name {
	case "Act":
		return strictjson.Into(in, &s.action)()
	case "When":
		s.kind, s.fork = KindWhen, &fork[A, K]{}
		return in.Struct(strictjson.Fields{
			"rule": strictjson.Into(in, &s.fork.rule),
			"step": func() error { return s.fork.inner.read(in) },
		}, "rule", "step")
	case "Branch":
		s.kind, s.fork = KindBranch, &fork[A, K]{}
		return in.Struct(strictjson.Fields{
			"rule":     strictjson.Into(in, &s.fork.rule),
			"if_true":  strictjson.Into(in, (*target)(&s.target)),
			"if_false": strictjson.Into(in, (*target)(&s.fork.ifFalse)),
		}, "rule")
	case "Call":
		s.kind = KindCall
		return strictjson.Into(in, &s.target)()
	case "Goto":
		s.kind = KindGoto
		return strictjson.Into(in, (*target)(&s.target))()
	default:
		return fmt.Errorf(`unknown step %q: expected Act, When, Branch, Call, Goto, or "Return" alone`, name)
	}
}

// MarshalJSON writes {NAME: [STEP…]}, in the order the sequences were added.
func (l Library[A, K]) MarshalJSON() ([]byte, error) {
	return strictjson.MarshalObject(func(yield func(string, []Step[A, K]) bool) {
		for name, steps := range l.All() {
			if !yield(name, append([]Step[A, K]{}, steps...)) {
				return
			}
		}
	})
}

// UnmarshalJSON replaces the library with the one in data. It refuses unknown
// fields and repeated names, and then leaves the library as it was.
func (l *Library[A, K]) UnmarshalJSON(data []byte) error {
	in, err := strictjson.NewReader(data)
	if err != nil {
		return err
	}
	var read Library[A, K]
	err = in.Object(func(name string) error {
		var steps []Step[A, K]
		err := in.Array(func() error {
			steps = append(steps, Step[A, K]{})
			if err := steps[len(steps)-1].read(in); err != nil {
				return fmt.Errorf("step %d: %w", len(steps)-1, err)
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("sequence %q: %w", name, err)
		}
		return read.Add(name, steps...)
	})
	if err == nil {
		*l = read
	}
	return err
}
