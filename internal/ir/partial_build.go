package ir

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/interval"
)

// partialBuild says whether a rule could hold after some of a set of takes. Whatever takes do not decide may suit:
// variables, keys from outside and negated parts.
type partialBuild struct {
	project *content.Project
	granted func(*content.Key) bool
	ranks   []int
	// next is the node that is being taken. All of its own earlier ranks are there, and any part of the others'.
	next  *content.Node
	known map[*expr.Node]interval.Span // of stats, computed keys and can_take, for this take
}

func (b *partialBuild) allows(node *content.Node) bool {
	b.next, b.known = node, nil
	return node.Requires == nil || b.eval(node.Requires.Expr).Hi == 1
}

func (b *partialBuild) rank(node *content.Node) interval.Span {
	ranks := float64(b.ranks[node.Index])
	if node == b.next {
		return interval.Span{Lo: ranks, Hi: ranks}
	}
	return interval.Span{Lo: 0, Hi: ranks}
}

func (b *partialBuild) mayHold(key *content.Key) bool {
	isFromOutside := key.Held || key.External || len(key.GrantedBy) > 0 || len(key.Nodes) == 0 || b.granted(key)
	return isFromOutside || slices.ContainsFunc(key.Nodes, func(n *content.Node) bool { return b.ranks[n.Index] > 0 })
}

func (b *partialBuild) eval(n *expr.Node) interval.Span {
	switch n.Op {
	case expr.OpConstant:
		if n.Type == expr.Bool {
			return interval.Truth(n.Value.Bool(), n.Value.Bool())
		}
		if n.Type == expr.Int || n.Type == expr.Float {
			return interval.Point(n.Value.Float())
		}
	case expr.OpKey:
		return interval.Truth(false, b.mayHold(b.project.Keys[n.Slot]))
	case expr.OpTaken:
		rank := b.rank(b.project.Nodes[n.Slot])
		return interval.Truth(rank.Lo > 0, rank.Hi > 0)
	case expr.OpRank:
		var sum interval.Span
		for _, node := range b.project.Counted(n) {
			rank := b.rank(node)
			sum = interval.Span{Lo: sum.Lo + rank.Lo, Hi: sum.Hi + rank.Hi}
		}
		return sum
	case expr.OpStat, expr.OpComputed, expr.OpCanTake:
		return b.defined(n)
	case expr.OpAll:
		return b.atLeast(interval.Point(float64(len(n.Args))), n.Args)
	case expr.OpAny:
		return b.atLeast(interval.Point(1), n.Args)
	case expr.OpAtLeast:
		return b.atLeast(b.eval(n.Args[0]), n.Args[1:])
	case expr.OpSelect:
		return interval.Select(b.eval(n.Args[0]), b.eval(n.Args[1]), b.eval(n.Args[2]))
	case expr.OpNegate, expr.OpAbs, expr.OpFloor, expr.OpCeil, expr.OpRound, expr.OpTrunc:
		return interval.Unary(n.Op, b.eval(n.Args[0]))
	case expr.OpEqual, expr.OpNotEqual, expr.OpLess, expr.OpLessOrEqual, expr.OpGreater, expr.OpGreaterOrEqual,
		expr.OpAdd, expr.OpSubtract, expr.OpMultiply, expr.OpDivide, expr.OpMin, expr.OpMax, expr.OpPow:
		value := interval.Binary(n.Op, b.eval(n.Args[0]), b.eval(n.Args[1]))
		if !value.IsFault() {
			return value
		}
	}
	if n.Type == expr.Bool {
		return interval.Either
	}
	return interval.Anything
}

func (b *partialBuild) defined(n *expr.Node) interval.Span {
	if value, known := b.known[n]; known {
		return value
	}
	value := interval.Either
	if n.Op == expr.OpStat {
		value = b.stat(b.project.Stats[n.Slot])
	} else if rule := b.project.Definition(n); rule != nil {
		value.Hi = b.eval(rule.Expr).Hi
	}
	if b.known == nil {
		b.known = map[*expr.Node]interval.Span{}
	}
	b.known[n] = value
	return value
}

func (b *partialBuild) stat(stat *content.Stat) interval.Span {
	least, most := NoEffects(), NoEffects()
	for _, effect := range stat.Effects {
		rank := b.rank(effect.Node)
		if effect.Amount < 0 || effect.Kind == content.Factor && effect.Amount < 1 {
			rank.Lo, rank.Hi = rank.Hi, rank.Lo
		}
		least, most = least.With(effect, int(rank.Lo)), most.With(effect, int(rank.Hi))
	}
	base := b.eval(stat.Base.Expr)
	var corners []float64
	for _, percent := range []float64{least.Percent, most.Percent} {
		for _, factor := range []float64{least.Factor, most.Factor} {
			corners = append(corners, EffectTotal{least.Flat, percent, factor}.Apply(base.Lo),
				EffectTotal{most.Flat, percent, factor}.Apply(base.Hi))
		}
	}
	return interval.Bounded(slices.Min(corners), slices.Max(corners))
}

func (b *partialBuild) atLeast(needed interval.Span, rules []*expr.Node) interval.Span {
	var count interval.Span
	for _, rule := range rules {
		holds := b.eval(rule)
		count = interval.Span{Lo: count.Lo + holds.Lo, Hi: count.Hi + holds.Hi}
	}
	return interval.Truth(count.Lo >= needed.Hi, count.Hi >= needed.Lo)
}
