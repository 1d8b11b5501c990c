package edit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
	"github.com/plotloom/plotloom/engine/expr"
)

// Nobody authors an edge of a tree, so these operations rewrite rules.

func nodeName(id string) content.Name { return content.Name{Kind: content.NodeName, Text: id} }

func nodeCalled(p *content.Project, id string) (*content.Node, error) {
	if node := p.Node(id); node != nil {
		return node, nil
	}
	return nil, refuse("No tree has a node “%s”.", id)
}

func ruleOf(node *content.Node) string {
	if node.Requires == nil {
		return ""
	}
	return node.Requires.Text
}

func takenLeaf(node *content.Node) string { return node.Taken.Text }

// leafFor gives what a rule says to need this very node: a key that it alone grants, or else that it is taken.
func leafFor(node *content.Node) string {
	for _, key := range node.Grants {
		if len(key.Nodes) == 1 {
			return key.Name
		}
	}
	return takenLeaf(node)
}

// leavesOf gives all that a rule can say which this node would satisfy.
func leavesOf(node *content.Node) []string {
	leaves := []string{takenLeaf(node)}
	for _, key := range node.Grants {
		leaves = append(leaves, key.Name)
	}
	return leaves
}

func (d *draft) defineNode(id string, fields ...Field) error {
	def, err := d.definitionOf(nodeName(id))
	if err != nil {
		return err
	}
	return d.defineAs(content.NodeName, def, fields)
}

func (d *draft) rewriteRule(node *content.Node, rewrite func(text string) (string, error)) error {
	text, err := rewrite(ruleOf(node))
	switch {
	case err != nil:
		return refuse("The rule of “%s” cannot be changed until it is mended. %v", node.ID, err)
	case text == ruleOf(node):
		return nil
	case text == "":
		return d.defineNode(node.ID, Field{Name: "requires"})
	}
	return d.defineNode(node.ID, Field{"requires", Text(text)})
}

func betweenNodes(label, id, from string, rewrite func(text string, origin *content.Node) (string, error)) Op {
	return drafted(label, func(d *draft) error {
		node, err := nodeCalled(d.project, id)
		if err != nil {
			return err
		}
		origin, err := nodeCalled(d.project, from)
		if err != nil {
			return err
		}
		if node == origin {
			return refuse("A node cannot require itself.")
		}
		return d.rewriteRule(node, func(text string) (string, error) { return rewrite(text, origin) })
	})
}

// Require makes a node also need another, which gives a solid edge.
func Require(id, from string) Op {
	return betweenNodes("Require a node", id, from, func(text string, origin *content.Node) (string, error) {
		return expr.AlsoRequire(text, leafFor(origin))
	})
}

// AllowInstead makes another node do in place of a leaf of a node's rule, which gives dashed edges.
func AllowInstead(id, leaf, from string) Op {
	return betweenNodes("Add an alternative", id, from, func(text string, origin *content.Node) (string, error) {
		return expr.AllowInstead(text, leaf, leafFor(origin))
	})
}

// Unrequire removes the edge from another node. A key that several nodes grant takes their edges with it.
func Unrequire(id, from string) Op {
	return betweenNodes("Remove an edge", id, from, func(text string, origin *content.Node) (string, error) {
		return withoutAll(text, leavesOf(origin))
	})
}

func withoutAll(text string, leaves []string) (_ string, err error) {
	for i := 0; i < len(leaves) && err == nil; i++ {
		text, err = expr.Without(text, leaves[i])
	}
	return text, err
}

// DeleteNodes removes nodes, and their edges: other nodes no longer ask for what only these gave.
func DeleteNodes(ids ...string) Op {
	return drafted("Delete nodes", func(d *draft) error {
		goes := func(node *content.Node) bool { return slices.Contains(ids, node.ID) }
		gone := map[string]bool{}
		var definitions []definition
		for _, id := range ids {
			def, err := d.definitionOf(nodeName(id))
			if err != nil {
				return err
			}
			node := d.project.Node(id)
			definitions, gone[takenLeaf(node)] = append(definitions, def), true
			for _, key := range node.Grants {
				hasOtherSource := key.Held || key.External || key.GrantedBy != nil || slices.ContainsFunc(key.Nodes, func(n *content.Node) bool { return !goes(n) })
				gone[key.Name] = !hasOtherSource
			}
		}
		for _, node := range d.project.Nodes {
			var lost []string
			for leaf := range node.Requirement().Keys() {
				if gone[leaf.Text] && !goes(node) {
					lost = append(lost, leaf.Text)
				}
			}
			if err := d.rewriteRule(node, func(text string) (string, error) { return withoutAll(text, lost) }); err != nil {
				return err
			}
		}
		removeAll(definitions)
		return nil
	})
}

// DuplicateNodes adds a copy of each node after it, under a free id.
func DuplicateNodes(ids ...string) Op {
	ops := make([]Op, len(ids))
	for i, id := range ids {
		ops[i] = func(p *content.Project) (Change, error) {
			node, err := nodeCalled(p, id)
			if err != nil {
				return Change{}, err
			}
			var fields []Field
			for key, value := range node.Source.Pairs() {
				field := Field{key.Text, Text(node.Title + " (copy)")}
				if key.Text != "title" && !value.IsEmpty() {
					if field.Value, err = Parse(value.Inline()); err != nil {
						return Change{}, err
					}
				}
				if !value.IsEmpty() {
					fields = append(fields, field)
				}
			}
			return CreateNode(node.Tree.Name, FreeName(p, content.NodeName, id), id, fields...)(p)
		}
	}
	return Then("Duplicate nodes", ops...)
}

// Amounts gives a cost or an income as a value. With none it is the zero Value, which removes the field.
func Amounts(amounts []content.Amount) Value {
	if len(amounts) == 0 {
		return Value{}
	}
	fields := make([]Field, len(amounts))
	for i, amount := range amounts {
		fields[i] = Field{amount.Variable.Name, Of(amount.Value)}
	}
	return Map(fields...)
}

// SetCosts changes the costs of nodes, by id.
func SetCosts(costs map[string][]content.Amount) Op {
	return drafted("Change costs", func(d *draft) error {
		for _, id := range slices.Sorted(maps.Keys(costs)) {
			if err := d.defineNode(id, Field{"cost", Amounts(costs[id])}); err != nil {
				return err
			}
		}
		return nil
	})
}

func checkFreeTree(p *content.Project, name string) error {
	if name == "" {
		return refuse("The tree needs a name.")
	} else if p.Tree(name) != nil {
		return refuse("There is already a tree “%s”.", name)
	}
	return nil
}

// RenameTree gives a tree another name. Nothing in the content refers to a tree by its name.
func RenameTree(old, name string) Op {
	name = normal(name)
	return onTree("Rename the tree “"+old+"”", old, func(d *draft, tree definition) error {
		if name == normal(old) {
			return nil
		}
		d.focus = tree.entry
		tree.key.reword(name, asWords)
		return checkFreeTree(d.project, name)
	})
}

// DuplicateTree adds a copy of a tree. Its nodes, and the keys that only they grant, get free names, and its rules follow those.
func DuplicateTree(old, name string) Op {
	name = normal(name)
	return onTree("Duplicate the tree “"+old+"”", old, func(d *draft, original definition) error {
		if err := checkFreeTree(d.project, name); err != nil {
			return err
		}
		tree, names, taken := d.project.Tree(old), map[content.Name]string{}, map[string]bool{}
		for _, node := range tree.Nodes {
			names[nodeName(node.ID)] = freeName(d.project, content.NodeName, node.ID, taken)
			taken[names[nodeName(node.ID)]] = true
		}
		for _, node := range tree.Nodes {
			for _, key := range node.Grants {
				keyName := content.Name{Kind: content.KeyName, Text: key.Name}
				if id, isDefault := names[nodeName(key.Name)]; isDefault {
					names[keyName] = id
				} else if names[keyName] == "" && !key.Declared && key.GrantedBy == nil {
					names[keyName] = freeName(d.project, content.KeyName, key.Name, taken)
					taken[names[keyName]] = true
				}
			}
		}
		twins, _ := named(newDraft(d.project).definitions("trees"), "tree", old)
		d.focus = twins[0].copied()
		d.focus.key.reword(name, asWords)
		follow := renamer(func(met content.Name) string { return cmp.Or(names[met], met.Text) })
		reader(follow.apply).section("trees", &part{kind: source.Map, entries: []*entry{d.focus}})
		if title := d.focus.value.get("title"); title != nil {
			title.reword(title.text+" (copy)", asWords)
		}
		original.owner.insertAfter(original.entry, d.focus)
		return nil
	})
}
