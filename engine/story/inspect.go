package story

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
	"github.com/plotloom/plotloom/internal/playview"
	"github.com/plotloom/plotloom/internal/stepref"
)

// Inspect is for Plotloom's own tools. What it gives may change from one version to the next.
func (s *Story) Inspect() playview.Inspector { return s.env() }

func (e *env) Read(location ir.Location) expr.Value {
	switch i := location.Index; location.Kind {
	case ir.Variable:
		return e.Variable(i)
	case ir.Key:
		return expr.BoolValue(e.keys.has(i))
	case ir.Taken:
		return expr.BoolValue(e.taken.has(i))
	case ir.Spent:
		return expr.BoolValue(e.spent.has(i))
	case ir.Varied:
		return expr.IntValue(int64(e.varied[i]))
	case ir.Turns:
		return expr.IntValue(int64(e.turn))
	case ir.Visits:
		return expr.IntValue(int64(e.sequences[i].visits))
	default:
		return expr.IntValue(int64(e.turnsSince(i)))
	}
}

func (e *env) Meets(r *content.Rule) bool { return r == nil || (*Story)(e).Has(r.Expr) }

func (e *env) CanAfford(node *content.Node) bool {
	s := (*Story)(e)
	return !slices.ContainsFunc(s.takeOf(node).Prices, func(price ir.Price) bool { return !s.Has(price.InHand) })
}

func (e *env) IsSpent(step *content.Step) bool { return (*Story)(e).isSpent(step) }

func (e *env) LastLine() string { return e.lastLine }

func (e *env) Refs() *stepref.Index { return e.program.refs }

func (e *env) Seed() uint64 { return uint64(e.seed) }

func (e *env) Locale() *content.Locale { return e.program.locale }

func (e *env) Stack() (places []playview.Place) {
	for _, f := range (*Story)(e).frames() {
		in := e.program.at(f.pc)
		places = append(places, playview.Place{Sequence: in.Sequence, Step: in.Step, Params: f.params.values})
	}
	return places
}

func (e *env) Gathered() (options []*content.Step) {
	isOption := func(arm ir.Address) bool { return e.program.at(arm).Op == ir.OpPick }
	if !slices.ContainsFunc(e.program.at(e.pc).Arms, func(arm ir.Address) bool { return !isOption(arm) }) {
		return nil
	}
	seen := map[ir.Address]bool{}
	for _, arm := range (*Story)(e).arms(&e.frame) {
		if isOption(arm) && !seen[arm] {
			seen[arm], options = true, append(options, e.program.at(arm).Step)
		}
	}
	return options
}

func (e *env) Callers() (callers []ir.Address) {
	for _, caller := range e.callers {
		callers = append(callers, caller.pc)
	}
	return callers
}

func (e *env) Frames() []playview.Frame { return viewOf(append(slices.Clip(e.callers), e.frame)) }

func viewOf(frames []frame) []playview.Frame {
	views := make([]playview.Frame, len(frames))
	for i, f := range frames {
		views[i] = playview.Frame{At: f.pc, Params: f.params.values}
		for _, c := range f.gathered {
			views[i].Gathered = append(views[i].Gathered, playview.Gathered{Arm: c.arm, Frames: viewOf(c.frames)})
		}
	}
	return views
}

func (e *env) Deck(vary *content.Step) []int { return (*Story)(e).deckOf(vary) }

func (e *env) Expect(ok bool, input string) error { return (*Story)(e).expect(ok, input) }

func (e *env) Paid(node *content.Node) (paid [][]content.Amount) {
	for p := e.nodes[node.Index].last; p != nil; p = p.earlier {
		paid = append(paid, p.amounts)
	}
	return paid
}

func (e *env) HasReason(key *content.Key, reason int) bool {
	return e.keys.has(e.program.grantedBit(key) + reason)
}
