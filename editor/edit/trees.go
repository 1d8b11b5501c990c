package edit

import (
	"cmp"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// CreateTree adds a tree to a file. With no file, it goes beside the other trees.
func CreateTree(name, file string, fields ...Field) Op {
	name = normal(name)
	return drafted("Add the tree “"+name+"”", func(d *draft) error {
		if err := checkFreeTree(d.project, name); err != nil {
			return err
		}
		trees, err := d.sectionFor(withExtension(file), "trees")
		if err != nil {
			return err
		}
		d.focus = newEntry(name, &part{kind: source.Map, entries: []*entry{newEntry("nodes", &part{})}})
		setFields(d.focus.value, fields, content.TreeFields)
		trees.insertAfter(nil, d.focus)
		return nil
	})
}

func onTree(label, name string, change func(*draft, definition) error) Op {
	return drafted(label, func(d *draft) error {
		found, err := named(d.definitions("trees"), "tree", name)
		if err != nil {
			return err
		}
		return change(d, found[0])
	})
}

// DefineTree sets or removes a tree's title, note and income.
func DefineTree(name string, fields ...Field) Op {
	return onTree("Change the tree “"+name+"”", name, func(d *draft, tree definition) error {
		return d.define(tree, fields, content.TreeFields, false)
	})
}

// DeleteTree removes a tree with its nodes.
func DeleteTree(name string) Op {
	return onTree("Delete the tree “"+name+"”", name, func(_ *draft, tree definition) error {
		removeAll([]definition{tree})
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
		reader(follow.apply).definitions(content.Sections.Find("trees"), &part{kind: source.Map, entries: []*entry{d.focus}})
		if title := d.focus.value.get("title"); title != nil {
			title.reword(title.text+" (copy)", asWords)
		}
		original.owner.insertAfter(original.entry, d.focus)
		return nil
	})
}
