package explore

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file numbers the parts of a play's state, and notes which instructions read each.

// cell is one piece of a play's state. A search or a proof keeps to the few that its question depends on.
type cell int32

// These kinds of cell are no locations of the program. The ir.Taken of a node with ranks is its rank, as an int.
const (
	cellItem   = ir.Turns + 1 + iota // whether a list has one item
	cellReason                       // whether a key is held for one of its reasons
	cellPaid                         // what each take of a node paid of one price, as text
)

// maxReads bounds the cells noted for one point. Leaving one out costs precision, and never soundness.
const maxReads = 512

type cellInfo struct {
	kind     ir.LocationKind
	index    int // in the project's list of that kind; for an item, its list's
	item     string
	part     int // which of a key's reasons, or of a node's prices
	typ      expr.Type
	external bool
	fixed    bool              // a variable that neither the story nor the game can change
	owner    *content.Sequence // of a param, or of an item of one

	readers     []point
	writers     []writer
	thresholds  []float64    // the numbers that rules compare it with, sorted
	literals    []expr.Value // the texts that they compare it with
	modulus     int64        // a multiple of all that rules divide it by; 0 for none
	mayDecrease bool         // something may lower it
	hints       []expr.Value // the constants of the expressions that it stands in
	related     []cell       // the other cells in those
	inSums      bool         // it takes part in arithmetic
	sources     []cell       // what its sets read
	items       []cell       // of a list
	payments    []cell       // the cellPaid of each price that is paid from it
}

type cells struct {
	cell      []cellInfo
	first     [cellItem]cell
	itemCells map[listItem]cell
	externals []cell
	texts     []int                    // the variables that are strings or lists
	defined   map[*expr.Node][]cell    // what each stat, computed key and can_take reads
	read      []cell                   // those that anything reads
	live      []atomic.Pointer[bitset] // by cell, once it has been asked for
	feedback  []int32                  // by cell: a number shared by variables that are made from each other
	largest   float64                  // no number that the project names is larger
	refundCells
}

type listItem struct {
	list int
	item string
}

func (c *cells) cellOf(kind ir.LocationKind, index int) cell { return c.first[kind] + cell(index) }

func (c *cells) cellAt(location ir.Location) cell { return c.cellOf(location.Kind, location.Index) }

func (c *cells) rankCell(node *content.Node) cell { return c.cellOf(ir.Taken, node.Index) }

func (f *flow) findCells() {
	p := f.project
	f.itemCells, f.defined = map[listItem]cell{}, map[*expr.Node][]cell{}
	for kind, count := range []int{
		len(p.Variables) + len(p.Params), len(p.Keys), len(p.Nodes), len(p.Marks), len(p.Varies),
		len(p.Sequences), len(p.Sequences), 1,
	} {
		f.first[kind] = cell(len(f.cell))
		info := cellInfo{kind: ir.LocationKind(kind), typ: expr.Int}
		if info.kind <= ir.Spent {
			info.typ = expr.Bool
		}
		for info.index = range count {
			f.cell = append(f.cell, info)
		}
	}
	f.largest = 1 << 31
	for i, variable := range p.Variables {
		f.noteSize(variable.Start)
		if variable.Ref.Type == expr.String || variable.Ref.Type == expr.List {
			f.texts = append(f.texts, i)
		}
		f.cell[i].typ, f.cell[i].mayDecrease = variable.Ref.Type, variable.External
		if variable.External {
			f.externals = append(f.externals, cell(i))
		}
	}
	f.findFixed()
	for _, sequence := range p.Sequences {
		for _, param := range sequence.Params {
			f.noteSize(param.Start)
			info := &f.cell[param.Index]
			info.typ, info.owner, info.mayDecrease = param.Ref.Type, sequence, true
		}
	}
	for i, key := range p.Keys {
		if key.External && key.Computed == nil {
			f.externals = append(f.externals, f.cellOf(ir.Key, i))
		}
	}
	for _, node := range p.Nodes {
		if info := &f.cell[f.rankCell(node)]; node.Ranks == content.Unlimited {
			info.typ, info.thresholds = expr.Int, []float64{0, 1}
		} else if node.Ranks > 1 {
			info.typ, info.thresholds = expr.Int, []float64{0, 1, float64(node.Ranks)}
		}
	}
	f.findRefundCells()
	for i := range f.sites {
		f.sites[i].reads = f.readsAt(&f.sites[i])
		for _, c := range f.sites[i].reads {
			f.cell[c].readers = append(f.cell[c].readers, point(i))
		}
	}
	for i := range f.sites {
		f.noteWrites(point(i))
		f.notePassing(point(i))
	}
	for i := range f.sites {
		for _, write := range f.sites[i].Writes() {
			// A counter that only rises is left out, so that all its values past the last threshold stay equivalent.
			if write.Kind == ir.Variable && write.Value != nil && f.cell[write.Index].mayDecrease {
				f.relate(write.Value, cell(write.Index))
			}
		}
	}
	for i := range f.cell {
		info := &f.cell[i]
		f.shareWriters(info)
		// The values that a number falls through from its start are as few as those between two comparisons.
		if !f.isNoNumberVariable(cell(i)) && info.mayDecrease && len(info.thresholds) > 0 {
			info.thresholds = append(info.thresholds, p.VariableAt(i).Start.Rounded().Float())
		}
		slices.Sort(info.thresholds)
		info.thresholds, info.related, info.sources = slices.Compact(info.thresholds), sorted(info.related),
			sorted(info.sources)
		f.noteStride(info)
		if len(info.readers) > 0 {
			f.read = append(f.read, cell(i))
		}
	}
	for _, c := range f.externals {
		f.cell[c].external = true
	}
	f.live = make([]atomic.Pointer[bitset], len(f.cell))
	f.feedback = components(len(f.cell), func(i int32) []cell { return f.cell[i].sources }, itself).of
}

func (c *cells) noteSize(v expr.Value) {
	if isNumber(v.Type()) {
		c.largest = max(c.largest, math.Abs(v.Float()))
	}
}

func sorted(some []cell) []cell {
	slices.Sort(some)
	return slices.Compact(some)
}

func (f *flow) readsAt(s *site) (cells []cell) {
	if s.Op == ir.OpRefund {
		cells = f.refundReads(s.Refund)
	}
	if s.Op == ir.OpRefund && s.isByHost() {
		return sorted(cells)
	}
	reads := s.Reads()
	for _, n := range reads.Exprs {
		f.noteConstants(n)
		cells = f.appendReads(cells, n)
	}
	for _, location := range reads.Locations {
		cells = append(cells, f.cellAt(location))
	}
	return sorted(cells)
}

// cellIn gives the cell that an expression is no more than a reading of.
func (f *flow) cellIn(n *expr.Node) (cell, bool) {
	switch n.Op {
	case expr.OpVariable:
		return cell(n.Slot), true
	case expr.OpKey:
		return f.cellOf(ir.Key, n.Slot), true
	case expr.OpTurns:
		return f.cellOf(ir.Turns, 0), true
	case expr.OpTaken:
		return f.cellOf(ir.Taken, n.Slot), true
	case expr.OpRank:
		if nodes := f.project.Counted(n); len(nodes) == 1 && nodes[0].Ranks > 1 {
			return f.rankCell(nodes[0]), true
		}
	case expr.OpVisits, expr.OpTurnsSince:
		if n.Args[0].Op == expr.OpConstant {
			return f.visitCell(n.Op, n.Args[0].Value.String())
		}
	case expr.OpHas:
		if isItemTest(n) {
			c, found := f.itemCells[listItem{n.Args[0].Slot, n.Args[1].Value.String()}]
			return c, found
		}
	}
	return 0, false
}

func isItemTest(n *expr.Node) bool {
	return n.Op == expr.OpHas && n.Args[0].Op == expr.OpVariable && n.Args[1].Op == expr.OpConstant
}

// itemsTested gives the items that a “has” with a constant looks for in a variable.
func itemsTested(n *expr.Node) (items []listItem) {
	switch {
	case isItemTest(n):
		return []listItem{{n.Args[0].Slot, n.Args[1].Value.String()}}
	case n.Op == expr.OpHasAll && n.Args[0].Op == expr.OpVariable && n.Args[1].Op == expr.OpConstant:
		for item := range n.Args[1].Value.Items() {
			items = append(items, listItem{n.Args[0].Slot, item})
		}
	}
	return items
}

func (f *flow) visitCell(op expr.Op, name string) (cell, bool) {
	sequence := f.project.Sequence(name)
	if sequence == nil {
		return 0, false
	}
	if op == expr.OpVisits {
		return f.cellOf(ir.Visits, sequence.Index), true
	}
	return f.cellOf(ir.TurnsSince, sequence.Index), true
}

func (f *flow) appendReads(reads []cell, n *expr.Node) []cell {
	if c, is := f.cellIn(n); is {
		return append(reads, c)
	}
	switch n.Op {
	case expr.OpComputed, expr.OpCanTake, expr.OpStat:
		return append(reads, f.defined[n]...)
	case expr.OpHasAll:
		if items := itemsTested(n); items != nil {
			for _, item := range items {
				reads = append(reads, cmp.Or(f.itemCells[item], cell(item.list)))
			}
			return reads
		}
	case expr.OpRank:
		return f.appendRanks(reads, f.project.Counted(n))
	case expr.OpVisits, expr.OpTurnsSince:
		for _, sequence := range f.dynamicTargets[:min(len(f.dynamicTargets), maxReads)] {
			if sequence != nil {
				c, _ := f.visitCell(n.Op, sequence.Name)
				reads = append(reads, c)
			}
		}
	}
	for _, arg := range n.Args {
		reads = f.appendReads(reads, arg)
	}
	return reads
}

func (c *cells) appendRanks(reads []cell, nodes []*content.Node) []cell {
	for _, node := range nodes[:min(len(nodes), maxReads)] {
		reads = append(reads, c.rankCell(node))
	}
	return reads
}

// valueIn reads a cell of a real play.
func (f *flow) valueIn(s *story.Story, c cell) expr.Value {
	info := &f.cell[c]
	switch {
	case info.kind == cellItem:
		return info.partOf(s.Inspect().Variable(info.index))
	case info.kind == cellReason:
		return expr.BoolValue(s.Inspect().HasReason(f.project.Keys[info.index], info.part))
	case info.kind == ir.Varied && f.project.Varies[info.index].Order == content.OrderShuffle:
		return packDeck(s.Inspect().Deck(f.project.Varies[info.index]))
	case info.kind == cellPaid:
		return paidIn(s, f.project.Nodes[info.index], info.part)
	case info.kind == ir.Taken && info.typ == expr.Int:
		return expr.IntValue(int64(s.Rank(f.project.Nodes[info.index].ID)))
	}
	value := s.Inspect().Read(ir.Location{Kind: info.kind, Index: info.index})
	if info.kind == ir.Varied {
		return expr.IntValue(varyPhase(f.project.Varies[info.index], value.Int()))
	}
	return value
}

// partOf gives what the cell holds of the value of its variable.
func (info *cellInfo) partOf(whole expr.Value) expr.Value {
	if info.kind == cellItem {
		return expr.BoolValue(whole.Contains(info.item))
	}
	return whole
}

// countsTurns reports whether each choice may raise the cell.
func (info *cellInfo) countsTurns() bool { return info.kind == ir.TurnsSince || info.kind == ir.Turns }

// maxDeck bounds the steps of a shuffle whose deck fits in a cell. That of a longer one tells only of its first steps.
const maxDeck = 24

// packDeck gives two bits to each step.
func packDeck(deck []int) expr.Value {
	var packed int64
	for i, card := range deck[:min(len(deck), maxDeck)] {
		packed |= int64(card) << (2 * i)
	}
	return expr.IntValue(packed)
}

func unpackDeck(packed int64, steps int) []int {
	deck := make([]int, steps)
	for i := range deck {
		deck[i] = int(packed >> (2 * i) & 3)
	}
	return deck
}

// textIn counts the bytes of a real play's strings and lists.
func (c *cells) textIn(s *story.Story) (bytes int) {
	for _, variable := range c.texts {
		bytes += s.Inspect().Variable(variable).Size()
	}
	return bytes
}

// varyPhase gives the least count of runs that picks the same steps as this one, from now on.
func varyPhase(vary *content.Step, runs int64) int64 {
	steps := int64(max(1, len(vary.Steps)))
	if vary.Order != content.OrderCycle {
		return min(runs, steps-1)
	}
	period, allowed := steps, steps
	for _, step := range vary.Steps {
		if step.When != nil || step.Once {
			allowed = max(1, allowed-1)
			period = lcm(period, allowed)
			if period > 1<<32 {
				return runs
			}
		}
	}
	return runs % period
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func lcm(a, b int64) int64 { return a / gcd(a, b) * b }
