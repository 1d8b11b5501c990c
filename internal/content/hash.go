package content

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
)

// Hash identifies what the content means for a play. Comments, notes, titles, synopses, statuses,
// colours, icons, targets, spacing, file names and the order of definitions do not move it.
func (p *Project) Hash() string {
	hash := cmp.Or(p.hash, new(lazyHash)) // the zero Project has none
	hash.once.Do(func() {
		sum := sha256.New()
		h := hasher{bufio.NewWriter(sum), map[*expr.Node]bool{}}
		h.project(p)
		h.economy(p)
		h.lists(p)
		if p.CollapsesSpaces {
			h.text("collapse_spaces")
		}
		h.calls(p)
		_ = h.Flush() // a hash accepts every write
		hash.text = hex.EncodeToString(sum.Sum(nil)[:16])
	})
	return hash.text
}

// hasher writes each part with its length, so that no two projects give the same bytes.
type hasher struct {
	*bufio.Writer
	ranks map[*expr.Node]bool // the uses of rank() so far
}

func (h hasher) number(n int) { _, _ = h.Write(binary.AppendVarint(h.AvailableBuffer(), int64(n))) }

func (h hasher) text(texts ...string) {
	h.number(len(texts))
	for _, text := range texts {
		h.number(len(text))
		_, _ = h.WriteString(text)
	}
}

// present writes whether a part is there, and gives that back.
func (h hasher) present(there bool) bool {
	if there {
		h.number(1)
	} else {
		h.number(0)
	}
	return there
}

func hashByName[T any](h hasher, items []*T, name func(*T) string, write func(*T)) {
	h.number(len(items))
	for _, item := range slices.SortedFunc(slices.Values(items),
		func(a, b *T) int { return cmp.Compare(name(a), name(b)) }) {
		h.text(name(item))
		write(item)
	}
}

func (h hasher) project(p *Project) {
	h.target(p.Start)
	hashByName(h, p.Characters, func(c *Character) string { return c.ID }, func(c *Character) { h.text(c.Name) })
	hashByName(h, p.Variables, func(v *Variable) string { return v.Name }, func(v *Variable) { h.value(v.Start) })
	hashByName(h, p.Keys, func(k *Key) string { return k.Name }, func(k *Key) {
		h.present(k.Held)
		h.rule(k.Computed)
	})
	hashByName(h, p.Sequences, func(s *Sequence) string { return s.Name }, func(s *Sequence) {
		h.text(p.Renamed.Sequences.Oldest(s.Name)) // it seeds the dice
		h.steps(s.Steps)
	})
	hashByName(h, p.Nodes, func(n *Node) string { return n.ID }, func(n *Node) {
		h.rule(n.Requires)
		h.keys(n.Grants)
		h.number(len(n.Cost))
		for _, amount := range n.Cost {
			h.text(amount.Variable.Name)
			if amount.IsPlain() {
				h.value(amount.Value)
			} else {
				h.formula(amount.Formula)
			}
		}
		h.data(n.Data)
	})
}

// economy writes nothing for a project with no stats, groups or ranks, whose hash so stays as it was released.
func (h hasher) economy(p *Project) {
	hasRanks := slices.ContainsFunc(p.Nodes, func(n *Node) bool { return n.Ranks > 1 })
	if !hasRanks && len(p.Stats)+len(p.Groups)+len(h.ranks) == 0 {
		return
	}
	id := func(n *Node) string { return n.ID }
	members := func(nodes []*Node) { hashByName(h, nodes, id, func(*Node) {}) }
	hashByName(h, p.Stats, func(s *Stat) string { return s.Name }, func(s *Stat) { h.formula(s.Base) })
	hashByName(h, p.Groups, func(g *Group) string { return g.Name }, func(g *Group) { members(g.Nodes) })
	hashByName(h, p.Trees, func(t *Tree) string { return t.Name }, func(t *Tree) { members(t.Nodes) })
	hashByName(h, p.Nodes, id, func(n *Node) {
		h.number(n.Ranks)
		var effects []string
		for _, effect := range n.Effects {
			effects = append(effects, effect.Stat.Name+" "+effect.Text())
		}
		slices.Sort(effects)
		h.text(effects...)
	})
}

// lists writes nothing for a project that declares none.
func (h hasher) lists(p *Project) {
	if len(p.Lists) == 0 {
		return
	}
	hashByName(h, p.Lists, func(l *List) string { return l.Name }, func(l *List) {
		h.number(len(l.Items))
		for _, item := range l.Items {
			h.text(item.Name, item.Title)
			h.number(int(item.Number))
		}
	})
}

// calls writes nothing for a project with no params, topics or limits, for the same reason.
func (h hasher) calls(p *Project) {
	isPlain := func(s *Sequence) bool { return s.Params == nil && s.Topics == nil }
	sequences := slices.DeleteFunc(slices.Clone(p.Sequences), isPlain)
	if len(sequences) == 0 && p.Limits == (Limits{}) {
		return
	}
	h.number(p.Limits.Depth)
	h.number(p.Limits.Steps)
	hashByName(h, sequences, func(s *Sequence) string { return s.Name }, func(s *Sequence) {
		hashByName(h, s.Params, func(v *Variable) string { return v.Name }, func(v *Variable) { h.value(v.Start) })
		h.number(len(s.Topics))
		for _, topic := range s.Topics {
			h.target(topic)
		}
	})
}

func (h hasher) formula(f *Formula) {
	if h.present(f != nil && f.Expr != nil) {
		h.expression(f.Expr)
	}
}

func (h hasher) steps(steps []*Step) {
	h.number(len(steps))
	for _, s := range steps {
		h.text(s.Verb.String(), s.Order.String(), s.ID)
		h.text(s.Tags...)
		h.present(s.Once)
		h.present(s.Repeat)
		h.present(s.Leave)
		h.rule(s.When)
		h.rule(s.Rule)
		h.target(s.Target)
		h.keys(s.Keys)
		h.data(s.With)
		switch {
		case h.present(s.Set != nil):
			h.expression(s.Set.Variable)
			h.expression(s.Set.Value)
		case s.Result != nil:
			h.formula(s.Result)
		default:
			h.text(s.Text.Source)
			h.languageOf(Data{Template: s.Text})
		}
		if s.Verb == VerbOffer {
			h.present(s.Returns)
		}
		if h.present(s.Speaker != nil) {
			h.text(s.Speaker.ID)
		}
		if h.present(s.Into != nil) {
			h.text(s.Into.Name)
		}
		if s.Join != JoinNone {
			h.text("join", s.Join.String())
		}
		if variable := cmp.Or(s.Who, s.Capture); variable != nil {
			h.text("variable", variable.Name)
		}
		if s.Refunds != nil {
			h.expression(s.Refunds)
		}
		h.steps(s.Steps)
		if h.present(s.Else != nil) {
			h.target(s.Else.Target)
			h.steps(s.Else.Steps)
		}
	}
}

func (h hasher) target(t *Target) {
	if h.present(t != nil) {
		h.text(t.Name)
		h.present(t.Call)
		if t.Jump {
			h.text("jump")
		}
	}
}

func (h hasher) keys(keys []*Key) {
	h.number(len(keys))
	for _, key := range keys {
		h.text(key.Name)
	}
}

func (h hasher) data(d *Data) {
	if h.present(d != nil) {
		h.text(string(d.appendJSON(nil, expr.Value.Exact)))
		h.languageOf(*d)
	}
}

// languageOf writes the language of each number that is worded in a text, whose source does not show it.
func (h hasher) languageOf(d Data) {
	for _, part := range d.Template.Parts {
		if part.Value == nil {
			continue
		}
		for n := range part.Value.Walk() {
			if n.IsWording() {
				h.value(n.Value)
			}
		}
	}
	for _, item := range d.Items {
		h.languageOf(item)
	}
}

func (h hasher) value(v expr.Value) {
	text := v.Quoted()
	if v.Type() == expr.Float {
		text = v.Exact() // a digit that is not printed can still change a result
	}
	h.text(v.Type().String(), text)
	for item := range v.Items() {
		if item == "" || strings.Contains(item, ", ") { // the printed list does not show where this one ends
			h.text(item)
		}
	}
}

func (h hasher) rule(r *Rule) {
	if h.present(r != nil && r.Expr != nil) {
		h.expression(r.Expr)
	}
}

func (h hasher) expression(n *expr.Node) {
	h.number(int(n.Op))
	h.number(len(n.Args))
	if n.Op == expr.OpConstant || n.IsWording() {
		h.value(n.Value)
	} else if n.ReadsState() && n.Args == nil && n.Op != expr.OpTurns {
		h.text(n.Text)
	}
	if n.Op == expr.OpRank {
		h.ranks[n] = true
	}
	for _, arg := range n.Args {
		h.expression(arg)
	}
}
