package edit

import (
	"slices"

	"github.com/plotloom/plotloom/internal/changes"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// These functions revert a change of a sequence as a whole, of any other definition, or of the project's settings.

// olderCopy gives the older version, with the names that are now in use.
func (r *reverter) olderCopy() *workingCopy {
	older := newWorkingCopy(r.Older.Project)
	if len(r.Renames) > 0 {
		mentionVisitor(r.followRenames).project(older)
	}
	return older
}

// restoreDefinition puts one back in the file or the tree that had it, after those that it followed.
func (r *reverter) restoreDefinition(name content.Name) error {
	if err := checkFree(r.project, name, ""); err != nil {
		return err
	}
	old, err := r.olderCopy().definitionOf(name)
	if err != nil {
		return err
	}
	r.focus = old.copied()
	switch name.Kind {
	case content.SequenceName:
		if steps := stepsOf(old.value); steps != nil {
			r.renewIDs(steps.items(), false)
		}
		r.takeBackSurvivors(old.value, r.Older.Sequence(name.Text).Steps)
	case content.TreeName: // what has moved to another tree is a change of its own
		if nodes := old.value.get("nodes"); nodes != nil {
			nodes.removeIf(func(e *entry) bool { return r.project.Node(e.name()) != nil })
		}
		if groups := old.value.get("groups"); groups != nil {
			groups.removeIf(func(e *entry) bool { return r.project.Group(e.name()) != nil })
		}
	}
	var body *pendingNode
	switch name.Kind {
	case content.NodeName:
		body, err = r.bodyInTree(name.Kind, r.Older.Node(name.Text).Tree.Name)
	case content.GroupName:
		body, err = r.bodyInTree(name.Kind, r.Older.Group(name.Text).Tree.Name)
	default:
		body, err = r.sectionFor(old.section.tree.name, sectionOf(name.Kind))
	}
	if err != nil {
		return err
	}
	at := 0
	for i := slices.Index(old.owner.entries, old.entry) - 1; i >= 0 && at == 0; i-- {
		at = slices.Index(body.items(), body.find(old.owner.entries[i].name())) + 1
	}
	body.insert(at, old.entry)
	return nil
}

// dropAddedTree refuses while the tree has an older node or group, which would be lost with it.
func dropAddedTree(c *changes.Comparison, name string) Op {
	for _, change := range c.Changes {
		if slices.Equal(change.Fields, []string{changes.Tree}) && change.After == name {
			return func(*content.Project) (Change, error) {
				return Change{}, refuse("“%s” has moved into this tree. Revert that first.", change.Name.Text)
			}
		}
	}
	return DeleteTree(name)
}

// bodyInTree gives the nodes or the groups of a tree, ready to take entries.
func (r *reverter) bodyInTree(kind content.NameKind, oldTree string) (*pendingNode, error) {
	tree, err := r.definitionOf(r.NameNow(content.Name{Kind: content.TreeName, Text: oldTree}))
	if err != nil {
		return nil, err
	}
	if !tree.value.ensureKind(source.Map) {
		return nil, wrongShape(tree.name())
	}
	body := tree.value.get(sectionOf(kind))
	if body == nil {
		body = tree.value.set(sectionOf(kind), &pendingNode{}, content.TreeFields.Names(), 0).value
	}
	if !body.ensureKind(source.Map) {
		return nil, wrongShape(sectionOf(kind))
	}
	return body, nil
}

func (r *reverter) moveToTree(name content.Name, tree string) error {
	def, err := r.definitionOf(name)
	if err != nil {
		return err
	}
	body, err := r.bodyInTree(name.Kind, tree)
	if err != nil {
		return err
	}
	def.owner.remove(def.entry)
	r.focus = def.copied()
	body.insertAfter(nil, r.focus)
	return nil
}

func (r *reverter) restoreDefinitionFields(change *changes.Change) error {
	name, older, names := change.Name, r.olderCopy(), change.Fields
	var was *pendingNode
	if name == changes.Settings {
		was, _ = older.header() // one that cannot be read has no fields to give
	} else if old, err := older.definitionOf(name); err == nil { // a key need not be declared
		was = old.value
	}
	if name.Kind == content.ListName {
		def, err := r.definitionOf(name)
		if err == nil {
			r.focus = def.entry
			def.value.replaceWith(was.clone())
		}
		return err
	}
	if (name.Kind == content.VariableName || name.Kind == content.StatName) && was != nil && was.kind != source.Map {
		was = mapOf(fieldsOf(name.Kind)[0].Name, was)
	}
	if name.Kind == content.VariableName && slices.Contains(names, "start") {
		names = append(slices.Clip(names), "type")
	}
	var fields []Field
	for _, field := range names {
		fields = append(fields, Field{field, Value{tree: was.get(field).clone()}})
	}
	if name == changes.Settings {
		return r.setHeader(fields)
	}
	return r.defineNamed(name, fields)
}
