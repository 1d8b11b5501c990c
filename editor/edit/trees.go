package edit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// CreateTree adds a tree to a file. With no file, it goes beside the other trees.
func CreateTree(name, file string, fields ...Field) Op {
	name = normal(name)
	return newOp("Add the tree “"+name+"”", func(wc *workingCopy) error {
		if err := checkFree(wc.project, treeName(name), ""); err != nil {
			return err
		}
		trees, err := wc.sectionFor(withExtension(file), "trees")
		if err != nil {
			return err
		}
		wc.focus = newEntry(name, mapOf("nodes", &pendingNode{}))
		setFields(wc.focus.value, fields, content.TreeFields)
		trees.insertAfter(nil, wc.focus)
		return nil
	})
}

func onTree(label, name string, change func(*workingCopy, definition) error) Op {
	return newOp(label, func(wc *workingCopy) error {
		found, err := named(wc.definitions("trees"), "tree", name)
		if err != nil {
			return err
		}
		return change(wc, found[0])
	})
}

// DefineTree sets or removes fields of a tree, such as its title and its income.
func DefineTree(name string, fields ...Field) Op {
	return onTree("Change the tree “"+name+"”", name, func(wc *workingCopy, tree definition) error {
		return wc.define(tree, fields, content.TreeFields, false)
	})
}

// DeleteTree removes a tree with its nodes. Other trees no longer ask for what only these gave.
func DeleteTree(name string) Op {
	return onTree("Delete the tree “"+name+"”", name, func(wc *workingCopy, def definition) error {
		removeAll([]definition{def})
		tree := wc.project.Tree(name)
		if tree == nil {
			return nil
		}
		ranks := []*expr.Node{tree.Rank}
		for _, group := range tree.Groups {
			ranks = append(ranks, group.Rank)
		}
		return wc.forgetNodes(tree.Nodes, ranks...)
	})
}

func treeName(name string) content.Name { return content.Name{Kind: content.TreeName, Text: name} }

// addTo makes an entry of a tree's nodes or groups, after another or else last.
func addTo(tree definition, field, name, after string) (definition, error) {
	if !tree.value.ensureKind(source.Map) {
		return definition{}, wrongShape(tree.name())
	}
	owner := tree.value.get(field)
	if owner == nil {
		owner = tree.value.set(field, &pendingNode{}, content.TreeFields.Names(), 0).value
	}
	if !owner.ensureKind(source.Map) {
		return definition{}, wrongShape(field)
	}
	added := definition{owner: owner, entry: newEntry(name, &pendingNode{kind: source.Map})}
	owner.insertAfter(owner.find(normal(after)), added.entry)
	return added, nil
}

// DuplicateTree adds a copy of a tree. Its nodes, its groups and the keys that only they grant get free names,
// and its rules and costs follow those.
func DuplicateTree(old, name string) Op {
	name = normal(name)
	return onTree("Duplicate the tree “"+old+"”", old, func(wc *workingCopy, original definition) error {
		if err := checkFree(wc.project, treeName(name), ""); err != nil {
			return err
		}
		tree, names, taken := wc.project.Tree(old), map[content.Name]string{}, map[string]bool{}
		give := func(old content.Name, name string) {
			names[old], taken[name] = name, true
			if isRanked(wc.project, old) {
				names[content.Name{Kind: rankedName, Text: old.Text}] = name
			}
		}
		give(treeName(tree.Name), name)
		for _, node := range tree.Nodes {
			give(nodeName(node.ID), freeName(wc.project, content.NodeName, node.ID, taken))
		}
		for _, group := range tree.Groups {
			give(groupName(group.Name), freeName(wc.project, content.GroupName, group.Name, taken))
		}
		for _, node := range tree.Nodes {
			for _, key := range node.Grants {
				keyName := content.Name{Kind: content.KeyName, Text: key.Name}
				if id, isDefault := names[nodeName(key.Name)]; isDefault {
					names[keyName] = id
				} else if names[keyName] == "" && !key.Declared && key.GrantedBy == nil {
					give(keyName, freeName(wc.project, content.KeyName, key.Name, taken))
				}
			}
		}
		duplicates, _ := named(newWorkingCopy(wc.project).definitions("trees"), "tree", old)
		wc.focus = duplicates[0].copied()
		follow := renamer(func(met content.Name) string { return cmp.Or(names[met], met.Text) })
		mentionVisitor(follow.apply).definitions(wc.project, content.Sections.Find("trees"), &pendingNode{
			kind: source.Map, entries: []*entry{wc.focus},
		})
		if title := wc.focus.value.get("title"); title != nil {
			title.setText(title.text+" (copy)", asAnyText)
		}
		original.owner.insertAfter(original.entry, wc.focus)
		return nil
	})
}

// SetEntered sets the turns in which groups should be entered, by their names.
func SetEntered(turns map[string]int) Op {
	var ops []Op
	for _, name := range slices.Sorted(maps.Keys(turns)) {
		turn := Field{"entered", Of(expr.IntValue(int64(turns[name])))}
		ops = append(ops, Define(content.Name{Kind: content.GroupName, Text: name}, turn))
	}
	return Then("Change when a group is entered", ops...)
}
