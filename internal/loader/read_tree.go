package loader

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

func (l *linker) declareTree(nameNode, value *source.Node) {
	name, named := l.word(nameNode, "the name of a tree")
	tree := &content.Tree{Name: name, Title: name, Place: l.entryPlace(nameNode, value)}
	if first := l.p.ByName.Trees[name]; first != nil {
		l.reportDuplicate(l.place(nameNode), first.Place, "The tree", name)
		tree = first
	} else if named {
		l.p.ByName.Trees[name], l.p.Trees = tree, append(l.p.Trees, tree)
	}
	for f := range l.fields(value, "a tree", content.TreeFields) {
		l.readField(f, tree)
		if f.Name == "nodes" && l.isMap(f.value, "“nodes”") {
			for id, fields := range f.value.Pairs() {
				l.declareNode(tree, id, fields)
			}
		}
	}
}

func (l *linker) declareNode(tree *content.Tree, idNode, fields *source.Node) {
	id, ok := l.newName(idNode, "a node")
	node := &content.Node{
		ID: id, Index: len(l.p.Nodes), Tree: tree, Title: id, Place: l.entryPlace(idNode, fields), Source: fields,
	}
	node.Taken = &expr.Node{Op: expr.OpTaken, Type: expr.Bool, Slot: node.Index, Text: `taken("` + id + `")`}
	node.CanTake = &expr.Node{Op: expr.OpCanTake, Type: expr.Bool, Slot: node.Index, Text: `can_take("` + id + `")`}
	l.node = node
	defer func() { l.node = nil }()
	l.readNodeFields(node, fields)
	if first := l.p.ByName.Nodes[id]; first != nil {
		l.reportDuplicate(l.place(idNode), first.Place, "The node", id)
		return
	}
	if !ok {
		return
	}
	l.p.ByName.Nodes[id], l.p.Nodes, tree.Nodes = node, append(l.p.Nodes, node), append(tree.Nodes, node)
	if node.Grants == nil {
		l.grantOwnKey(node, idNode)
	}
	for _, key := range node.Grants {
		if len(key.Nodes) == 0 || key.Nodes[len(key.Nodes)-1] != node {
			key.Nodes = append(key.Nodes, node)
		}
	}
}

func (l *linker) readNodeFields(node *content.Node, fields *source.Node) {
	for f := range l.fields(fields, "a node", content.NodeFields) {
		l.readField(f, node)
		if f.Grants && f.value.Kind == source.List && len(f.value.Items) == 0 {
			l.report(content.GrantsNothing, f.value, "“%s” grants no key, so no rule can name it. "+
				"Remove “grants” to let it grant a key of its own name.", node.ID)
		}
	}
}

func (l *linker) grantOwnKey(node *content.Node, id *source.Node) {
	var clash *content.Place
	if variable := l.p.ByName.Variables[node.ID]; variable != nil {
		clash = &variable.Place
	} else if key := l.p.ByName.Keys[node.ID]; key != nil && key.Ref.Op == expr.OpComputed {
		clash = &key.Place
	}
	if clash != nil {
		l.report(content.DuplicateName, id,
			"This node would grant a key of its own name, but “%s” is already defined at %s:%d. Rename one of the "+
				"two, or give the node “grants”.", node.ID, clash.File.Name, clash.Line()).relate(*clash)
		return
	}
	node.Grants = []*content.Key{l.introduceKey(node.ID, l.place(id))}
}

// amounts reads a cost or an income.
func (l *linker) amounts(n *source.Node, mayBeNegative bool) []content.Amount {
	if n.Kind == source.Scalar && !n.IsNull() {
		l.report(content.BadValue, n, "An amount names its variable, as in {gold: %s}.", short(n.Text))
		return nil
	}
	if !l.isMap(n, "An amount") || l.isThousandsCut(n) {
		return nil
	}
	var amounts []content.Amount
	listed := map[*content.Variable]bool{}
	for key, value := range n.Pairs() {
		variable := l.findVariable(expr.Normalize(key.Text), l.place(key))
		switch {
		case variable == nil:
		case variable.Ref.Type != expr.Int && variable.Ref.Type != expr.Float:
			l.report(content.BadValue, key, "“%s” is %s, so there is no amount of it.",
				variable.Name, variable.Ref.Type.Noun())
		case listed[variable]:
			l.report(content.DuplicateName, key, "“%s” is listed twice here. Remove one of the two.", variable.Name)
		default:
			amount := l.value(value, variable.Ref.Type)
			if amount.Float() < 0 && !mayBeNegative {
				l.report(content.BadValue, value, "A cost cannot be below zero. To give something, use a set step.")
			}
			amounts = append(amounts, content.Amount{Variable: variable, Value: amount})
			listed[variable] = true
		}
	}
	return amounts
}

// isThousandsCut reports a number like 1,200 in braces, which YAML splits at the comma.
func (l *linker) isThousandsCut(n *source.Node) bool {
	for i := 2; n.Flow && i < len(n.Items); i += 2 {
		if number, rest := &n.Items[i-1], n.Items[i].Text; decimal.MatchString(rest) {
			l.report(content.BadValue, number,
				"A comma ends the number here. Write it with no separator for thousands, "+
					"and with a point for decimals, as in 1200 or 1.5.")
			return true
		}
	}
	return false
}

func graphOf(nodes []*content.Node) *unlock.Graph[*expr.Node] {
	plain := make([]unlock.Node[*expr.Node], len(nodes))
	for i, node := range nodes {
		grants := make([]*expr.Node, 0, len(node.Grants)+1)
		for _, key := range node.Grants {
			grants = append(grants, key.Ref)
		}
		plain[i] = unlock.Node[*expr.Node]{
			ID: node.ID, Requires: node.Requirement(), Grants: append(grants, node.Taken),
		}
	}
	graph, _ := unlock.New(plain) // it fails only on a repeated id, and those were left out
	return graph
}

// linkTrees gives each tree its graph, and checks all the trees together.
func (l *linker) linkTrees() {
	all := graphOf(l.p.Nodes)
	for _, tree := range l.p.Trees {
		tree.Graph = all
		if len(tree.Nodes) < len(l.p.Nodes) {
			tree.Graph = graphOf(tree.Nodes)
		}
	}
	fromOutside := rule.HolderFunc[*expr.Node](func(leaf *expr.Node) bool {
		if leaf.Op != expr.OpKey {
			return leaf.Op != expr.OpTaken
		}
		key := l.p.Keys[leaf.Slot]
		return key.Held || key.External || len(key.GrantedBy) > 0 || l.mayBeInUnparsedFile(key.Name)
	})
	for _, warning := range all.Validate(fromOutside) {
		l.node = l.p.ByName.Nodes[warning.Node]
		switch {
		case warning.Kind == unlock.Ungrantable && warning.Key.Op == expr.OpKey:
			name := warning.Key.Text
			l.reportAt(content.Ungrantable, l.node.Requires.Place,
				"“%s” can never be taken: it requires “%s”, which nothing else grants.",
				l.node.ID, name).missing(content.KeyName, name).
				suggest(l.speller.nearest(name, l.introducedKeyNames()),
					"Grant that key somewhere, or declare it as held from the start or external.").Key = name
		case warning.Kind == unlock.Ungrantable || warning.Kind == unlock.Unreachable:
			l.reportAt(content.UnreachableNode, l.node.Requires.Place,
				"“%s” can never be taken: what it requires waits on this node, or on another that cannot be taken.",
				l.node.ID)
		}
	}
}
