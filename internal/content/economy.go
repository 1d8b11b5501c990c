package content

import (
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/numtext"
)

// Unlimited is the Ranks of a node that can be taken any number of times.
const Unlimited = math.MaxInt32

// Formula is a compiled expression that gives a number. One that did not compile has a nil Expr.
type Formula struct {
	Text  string
	Place Place
	Expr  *expr.Node
}

// Stat is a float that follows from its base and from the effects of the nodes that are taken.
type Stat struct {
	Name  string
	Index int
	Base  *Formula // nil if the declaration is broken
	Note  string
	Place Place
	// Effects are those of all nodes on this stat, in the order of the nodes.
	Effects []Effect
	Ref     *expr.Node // the stat, as expressions hold it
}

// Group is some nodes of one tree, such as an era or a school of magic.
type Group struct {
	Name  string
	Index int
	Tree  *Tree
	Title string // its name, if none is given
	Color string // "#rrggbb", or ""
	// Target is the turn in which the median of its nodes should be taken, or nil.
	Target *int
	// Entered is the turn in which the median player should take its first node, or nil.
	Entered *int
	Nodes   []*Node
	Place   Place
	Rank    *expr.Node // rank("name"), as expressions hold it
}

// Effect is what each rank of a node does to a stat.
type Effect struct {
	Node *Node
	Stat *Stat
	Kind EffectKind
	// Amount is as written: 2 for +2, 25 for +25%, and 1.5 for x1.5. A factor is never below zero.
	Amount float64
}

// EffectKind says how an effect changes a stat.
type EffectKind uint8

// The kinds, in the order in which they apply.
const (
	Flat EffectKind = iota
	Percent
	Factor
)

func (k EffectKind) String() string { return [...]string{"flat", "percent", "factor"}[k] }

var effectForm = regexp.MustCompile(`^([-+xX×]?) ?((?:\.\d+|\d+\.?\d*)(?:[eE][-+]?\d+)?) ?(%?)$`)

// ParseEffect reads an effect's kind and amount from text such as +2, -2, 2, +25%, x1.5 or ×1.5.
func ParseEffect(text string) (effect Effect, ok bool) {
	parts := effectForm.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return Effect{}, false
	}
	sign, isPercent := parts[1], parts[3] != ""
	amount, err := strconv.ParseFloat(parts[2], 64)
	switch sign {
	case "x", "X", "×":
		return Effect{Kind: Factor, Amount: amount}, err == nil && !isPercent
	case "-":
		amount = -amount
	}
	if isPercent {
		return Effect{Kind: Percent, Amount: amount}, err == nil
	}
	return Effect{Kind: Flat, Amount: amount}, err == nil
}

// Text writes the effect without its stat, as a file has it: +2, -10% or x1.5.
func (e Effect) Text() string {
	number := expr.FloatValue(e.Amount).Exact()
	if e.Kind == Factor {
		return "x" + number
	}
	if e.Amount >= 0 {
		number = "+" + number
	}
	if e.Kind == Percent {
		return number + "%"
	}
	return number
}

// Amount is so much of a numeric variable: a plain number, or a formula.
type Amount struct {
	Variable *Variable
	// Value is the plain number, and zero beside a formula. It has the variable's type, except that an income may
	// always be a float.
	Value   expr.Value
	Formula *Formula // nil for a plain number
}

// IsPlain reports whether the amount is a plain number, which is then its Value.
func (a Amount) IsPlain() bool { return a.Formula == nil }

// Text writes the number or the formula, without the variable.
func (a Amount) Text() string {
	if a.IsPlain() {
		return a.Value.String()
	}
	return a.Formula.Text
}

// Expr gives the amount as an expression, whether it is plain or not. That of a broken formula is nil.
func (a Amount) Expr() *expr.Node {
	if a.IsPlain() {
		return &expr.Node{Op: expr.OpConstant, Type: a.Value.Type(), Value: a.Value, Text: a.Text()}
	}
	return a.Formula.Expr
}

// AmountsText writes amounts, as in "1,200 gold, 1 point, wood: 2 * level".
func AmountsText(amounts []Amount) string {
	parts := make([]string, len(amounts))
	for i, amount := range amounts {
		if amount.IsPlain() {
			parts[i] = numtext.WithUnit(numtext.Separated(amount.Text()), amount.Variable.Name)
		} else {
			parts[i] = amount.Variable.Name + ": " + amount.Text()
		}
	}
	return strings.Join(parts, ", ")
}

// IsPicture reports whether an icon is the path of a picture in the project's folder, and not a text.
func IsPicture(icon string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp"}, strings.ToLower(path.Ext(icon)))
}

// RankOf gives rank("name") for a node, or else a group, or else a tree. For any other name it gives nil.
func (p *Project) RankOf(name string) *expr.Node {
	switch node, group, tree := p.Node(name), p.Group(name), p.Tree(name); {
	case node != nil:
		return node.Rank
	case group != nil:
		return group.Rank
	case tree != nil:
		return tree.Rank
	}
	return nil
}

// Counted gives the nodes whose takes an OpRank counts.
func (p *Project) Counted(rank *expr.Node) []*Node {
	_, nodes := p.ranked(rank)
	return nodes
}

// RankedName gives the node, the group or the tree that an OpRank names.
func (p *Project) RankedName(rank *expr.Node) Name {
	name, _ := p.ranked(rank)
	return name
}

// ranked says what an OpRank names. Its slots run through the nodes, then the groups, and then the trees.
func (p *Project) ranked(rank *expr.Node) (Name, []*Node) {
	i := rank.Slot
	if i < len(p.Nodes) {
		return Name{NodeName, p.Nodes[i].ID}, p.Nodes[i : i+1 : i+1]
	}
	i -= len(p.Nodes)
	if i < len(p.Groups) {
		return Name{GroupName, p.Groups[i].Name}, p.Groups[i].Nodes
	}
	tree := p.Trees[i-len(p.Groups)]
	return Name{TreeName, tree.Name}, tree.Nodes
}
