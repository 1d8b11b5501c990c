package content

import (
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
)

// Renames lets old journals and saves find what has been renamed since.
type Renames struct {
	Sequences, Variables, Keys, Nodes, Stats, Groups, Trees RenameTable
	Lists, Items                                            RenameTable
	// Params has names as [ParamOf] gives them, with the present name of the sequence.
	Params RenameTable
	// Ranks has those of nodes, groups and trees together, as rank() and a refund tell them apart.
	Ranks RenameTable
}

// RenameTable maps old names of one kind to the present ones.
type RenameTable struct {
	// New has the end of each old name's chain of renames, and First the oldest name that leads to each present one.
	New, First map[string]string
}

// Current gives the present name of an old one, or the name itself.
func (t RenameTable) Current(name string) string {
	if current, renamed := t.New[expr.Normalize(name)]; renamed {
		return current
	}
	return name
}

// Oldest gives the first listed name that leads to this one, or the name itself.
func (t RenameTable) Oldest(name string) string {
	if oldest, renamed := t.First[name]; renamed {
		return oldest
	}
	return name
}

// Of gives the table of a kind. That of characters is empty.
func (r *Renames) Of(kind NameKind) RenameTable {
	return map[NameKind]RenameTable{
		SequenceName: r.Sequences, VariableName: r.Variables, KeyName: r.Keys, NodeName: r.Nodes,
		StatName: r.Stats, GroupName: r.Groups, TreeName: r.Trees,
		ListName: r.Lists, ItemName: r.Items, ParamName: r.Params,
	}[kind]
}

// IsEmpty reports whether nothing has been renamed.
func (r *Renames) IsEmpty() bool {
	return len(r.Sequences.New)+len(r.Variables.New)+len(r.Keys.New)+len(r.Nodes.New)+
		len(r.Stats.New)+len(r.Groups.New)+len(r.Trees.New)+len(r.Lists.New)+len(r.Items.New)+len(r.Params.New) == 0
}

// InText brings the names inside each {EXPR} of recorded text up to date.
func (r *Renames) InText(text string) string {
	if r.IsEmpty() {
		return text
	}
	return expr.RenameIn(text, func(kind expr.RefKind, name string) string {
		switch kind {
		case expr.RefSequence:
			return r.Sequences.Current(name)
		case expr.RefTaken:
			return r.Nodes.Current(name)
		case expr.RefRank:
			return r.Ranked(name)
		case expr.RefList:
			return r.Lists.Current(name)
		}
		return r.Stats.Current(r.Keys.Current(r.Variables.Current(name)))
	})
}

// Ranked brings the name of a node, or else of a group, or else of a tree up to date.
func (r *Renames) Ranked(name string) string { return r.Ranks.Current(name) }

// Target brings a recorded target up to date: a sequence's name, or a $variable.
func (r *Renames) Target(name string) string {
	if variable, is := strings.CutPrefix(name, "$"); is {
		return "$" + r.Variables.Current(variable)
	}
	return r.Sequences.Current(name)
}

// Param gives the present name of a param, given its own and its sequence's at any time.
func (r *Renames) Param(sequence, param string) string {
	name := ParamOf(r.Sequences.Current(sequence), param)
	name.Text = r.Params.Current(name.Text)
	_, current := name.Split()
	return current
}

// Value brings a sequence, or the items of a list, up to date, and leaves any other value alone.
func (r *Renames) Value(value expr.Value) expr.Value {
	if value.Type() == expr.Sequence {
		return expr.SequenceValue(expr.Normalize(r.Sequences.Current(value.String())))
	}
	if value.Type() != expr.List || len(r.Items.New) == 0 {
		return value
	}
	var items []string
	for item := range value.Items() {
		items = append(items, r.Items.Current(item))
	}
	return expr.ListValue(items...)
}
