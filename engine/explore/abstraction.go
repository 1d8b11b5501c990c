package explore

import (
	"context"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// maxPrecision is the last level of refinement. Each level keeps eight times as many values of a cell apart.
const maxPrecision = 4

// abstraction says which cells a model tracks, and how many values of each it keeps apart.
type abstraction struct {
	cells     []cell
	coarse    []cell // the numbers among them that are known only between their thresholds
	precision int
	keptCalls int            // the callers of a recursion that a coarse model keeps before it forgets them
	dead      bitset         // points that are known to be unreachable, or nil
	spending  map[point]bool // whether a step is proved to run only so often, where that has been asked
	byHand    bool           // the plays that it starts from may have other values in the variables that are fixed
	goal      point          // it gets states of its own, so that there is a path to it
}

// env is an abstract store. It has four bytes for each tracked cell: an index in the slice's values, where 0 is
// anything. It is a string so that it can be a map key.
type env string

// slice is the part of the state that a model keeps. Any cell outside it may hold anything at any time,
// unless it is fixed.
type slice struct {
	*flow
	precision int
	byHand    bool
	columns   []column
	columnOf  map[cell]int
	values    []value
	numbers   map[value]uint32
}

type column struct {
	cell
	live   bitset
	coarse bool
	// admitted are the values that it has held exactly, of which so many lay within its thresholds and so many beyond.
	admitted       map[value]bool
	within, beyond int
}

// newSlice takes the liveness of each tracked cell.
func (f *flow) newSlice(on abstraction, live []bitset) *slice {
	s := &slice{
		flow: f, precision: on.precision, byHand: on.byHand, columnOf: map[cell]int{}, values: []value{anything},
		numbers: map[value]uint32{anything: 0},
	}
	for i, c := range on.cells {
		s.columnOf[c] = i
		s.columns = append(s.columns, column{
			cell: c, live: live[i], coarse: slices.Contains(on.coarse, c), admitted: map[value]bool{},
		})
	}
	return s
}

// livenessOf gives the liveness of each of some cells. It fails only if ctx ends.
func (f *flow) livenessOf(ctx context.Context, cells []cell) ([]bitset, error) {
	live := make([]bitset, len(cells))
	for i := 0; i < len(cells) && ctx.Err() == nil; i++ {
		live[i] = f.liveness(cells[i])
	}
	return live, ctx.Err()
}

// liveness gives the points from which something may read a cell before it is written afresh.
func (f *flow) liveness(c cell) bitset {
	if known := f.live[c].Load(); known != nil {
		return *known
	}
	readers := f.cell[c].readers
	if slices.ContainsFunc(readers, func(at point) bool { return f.sites[at].isByHost() }) {
		readers = slices.Concat(readers, f.boundaries)
	}
	overwrites, live := newBitset(len(f.sites)), newBitset(len(f.sites))
	for _, write := range f.cell[c].writers {
		if write.Replaces {
			overwrites.add(write.at)
		}
	}
	ways, owner := f.links, f.cell[c].owner
	if owner != nil {
		ways = f.inner
	}
	keeps := func(at point) bool { return !overwrites.has(at) && (owner == nil || f.sites[at].Sequence == owner) }
	for at, distance := range ways.distancesTo(readers, keeps) {
		if distance < far {
			live.add(point(at))
		}
	}
	f.live[c].Store(&live)
	return live
}

func (s *slice) tracked() []cell { return slices.Sorted(maps.Keys(s.columnOf)) }

// unknown gives the store in which each cell may hold anything.
func (s *slice) unknown() env { return env(make([]byte, 4*len(s.columns))) }

func (e env) number(column int) uint32 {
	return binary.LittleEndian.Uint32([]byte(e[4*column : 4*column+4]))
}

func (e env) with(column int, number uint32) env {
	if e.number(column) == number {
		return e
	}
	changed := []byte(e)
	binary.LittleEndian.PutUint32(changed[4*column:], number)
	return env(changed)
}

func (s *slice) valueOf(e env, c cell) value {
	if column, kept := s.columnOf[c]; kept {
		return s.values[e.number(column)]
	}
	if s.cell[c].fixed && !s.byHand {
		return exactly(s.project.Variables[c].Start)
	}
	return anything
}

func (s *slice) keeps(c cell) bool {
	_, kept := s.columnOf[c]
	return kept
}

// put stores a value, if the cell is kept.
func (s *slice) put(e env, c cell, v value) env {
	column, kept := s.columnOf[c]
	if !kept {
		return e
	}
	number, known := s.numbers[v]
	if !known {
		number = uint32(len(s.values))
		s.numbers[v] = number
		s.values = append(s.values, v)
	}
	return e.with(column, number)
}

// forget drops what nothing can read from a point on.
func (s *slice) forget(e env, at point) env {
	for i := range s.columns {
		if !s.columns[i].live.has(at) {
			e = e.with(i, 0)
		}
	}
	return e
}

// assign gives, for each of some states, one for each part of the value that rules can tell apart.
func (s *slice) assign(before []env, c cell, v value) []env {
	column, kept := s.columnOf[c]
	if !kept {
		return before
	}
	var after []env
	for _, part := range s.split(c, v) {
		part = s.widen(&s.columns[column], part)
		for _, e := range before {
			after = append(after, s.put(e, c, part))
		}
	}
	return after
}

// split cuts a set into parts, none of them empty.
func (s *slice) split(c cell, v value) (parts []value) {
	info := &s.cell[c]
	switch {
	case v.isKnown():
	case info.typ == expr.Bool:
		return []value{no, yes}
	case info.typ == expr.String:
		for _, word := range info.literals {
			parts = append(parts, exactly(word))
		}
		v = anything
		v.unlike = c + 1
	case info.typ == expr.Sequence && !slices.Contains(s.dynamicTargets, (*content.Sequence)(nil)):
		for _, sequence := range s.dynamicTargets {
			parts = append(parts, exactly(expr.SequenceValue(sequence.Name)))
		}
		return parts
	case isNumber(info.typ):
		return s.splitNumbers(c, v)
	}
	return append(parts, v)
}

func (s *slice) splitNumbers(c cell, v value) (parts []value) {
	// Thresholds decide all there is to ask of a number that is only compared with constants.
	info, few := &s.cell[c], 1.0
	if !s.columns[s.columnOf[c]].coarse && (info.isInArithmetic() || s.precision >= maxPrecision-1) {
		few = float64(int(8) << (3 * s.precision))
	}
	add := func(low, high float64) {
		part := v.within(info.typ, low, high)
		if step := float64(part.step()); info.typ == expr.Int && step > 0 && (part.high-part.low)/step < few {
			for x := part.low; x <= part.high; x += step {
				parts = append(parts, exactly(expr.IntValue(int64(x))))
			}
		} else if !part.void {
			parts = append(parts, part)
		}
	}
	low := math.Inf(-1)
	first, _ := slices.BinarySearchFunc(info.thresholds, v.low, info.compare)
	for _, threshold := range info.thresholds[first:] {
		if info.compare(threshold, v.high) <= 0 && math.Abs(threshold) < exactInts/2 {
			below, above := info.below(threshold), info.above(threshold)
			add(low, below)
			add(math.Nextafter(below, threshold), math.Nextafter(above, threshold))
			low = above
		}
	}
	add(low, math.Inf(1))
	return parts
}

// widen keeps a value exact while the cell has had few. After that it gives the interval between the nearest
// thresholds, so that every model is finite.
func (s *slice) widen(in *column, v value) value {
	info := &s.cell[in.cell]
	if info.typ == expr.Bool || info.typ == expr.Sequence || v.unlike > 0 || in.admitted[v] ||
		slices.Contains(info.literals, v.known) {
		return v
	}
	next, onThreshold := slices.BinarySearchFunc(info.thresholds, v.low, info.compare)
	if onThreshold && info.compare(v.low, v.high) == 0 {
		return v
	}
	count, allowed := &in.within, 32<<(3*s.precision)
	if compared := len(info.thresholds) > 0 || info.modulus > 0; compared &&
		(next == 0 || next == len(info.thresholds)) {
		count, allowed = &in.beyond, allowed/4
		if (s.precision == 0 || !info.isInArithmetic()) && !info.mayDecrease && next == len(info.thresholds) {
			allowed = 0
		}
	}
	if !in.coarse && *count < allowed && (isNumber(info.typ) || len(v.known.String()) < 8*allowed) {
		*count++
		in.admitted[v] = true
		return v
	}
	if !isNumber(info.typ) {
		return anything
	}
	return info.gapAround(v, next)
}

// gapAround widens a number to the thresholds on either side. It keeps its sign, and what is left over by its modulus.
func (info *cellInfo) gapAround(v value, next int) value {
	low, high := math.Inf(-1), math.Inf(1)
	if next > 0 {
		low = info.above(info.thresholds[next-1])
	}
	if next < len(info.thresholds) && info.compare(info.thresholds[next], v.high) > 0 {
		high = info.below(info.thresholds[next])
	}
	all := anything
	if v.high < 0 {
		high = min(high, -math.SmallestNonzeroFloat64)
	} else if v.low >= 0 {
		all.low = 0
	}
	if info.typ == expr.Int && info.modulus > 1 && v.low >= 0 && v.step()%info.modulus == 0 {
		all.low, all.stride = float64(int64(v.low)%info.modulus), info.modulus
	}
	return all.within(info.typ, low, high)
}

// allows reports whether a real value is in a set.
func (s *slice) allows(v value, actual expr.Value) bool {
	switch {
	case v.isKnown():
		return v.known == actual
	case v.unlike > 0:
		return !slices.Contains(s.cell[v.unlike-1].literals, actual)
	}
	return !isNumber(actual.Type()) || v.includes(actual.Float())
}
