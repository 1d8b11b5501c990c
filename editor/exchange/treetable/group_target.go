package treetable

// This file reads the columns group.target and group.entered, which have the targets of each node's first group.

import (
	"strconv"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

const groupTargetHeading, groupEnteredHeading = "group.target", "group.entered"

// groupField is one of a group's two targets.
type groupField struct {
	group string
	role  role
}

// groupTarget is what a cell sets a group's target to.
type groupTarget struct {
	at   source.Cell
	turn int // -1 for none
}

func (g groupTarget) value() edit.Value {
	if g.turn < 0 {
		return edit.Value{}
	}
	return edit.Of(expr.IntValue(int64(g.turn)))
}

func (c *column) groupTargetText(n *content.Node) string {
	if len(n.Groups) == 0 {
		return ""
	}
	turn := n.Groups[0].Target
	if c.role == roleGroupEntered {
		turn = n.Groups[0].Entered
	}
	if turn == nil {
		return ""
	}
	return strconv.Itoa(*turn)
}

// readGroupTarget reads a row's cell if it is new or edited, once the row's groups are known.
func (t *importer) readGroupTarget(n *node) {
	for _, c := range t.columns {
		at := n.row.At(c.heading.Column - 1)
		if c.role != roleGroupTarget && c.role != roleGroupEntered ||
			n.old == nil && isBlank(at.Text) || n.old != nil && !n.isEdited(c.role) {
			continue
		}
		at.Row, at.Line, at.Column = n.label().Row, n.label().Line, c.heading.Column
		turn, ok := t.wholeNumber(c, at, 0)
		if isBlank(at.Text) {
			turn, ok = -1, true
		}
		group := n.firstGroup()
		switch first, isSet := t.groupTargets[groupField{group, c.role}]; {
		case isBlank(at.Text) && (group == "" || n.isEdited(roleGroups)): // the target was that of the group it left
		case !ok || at.Kind == source.DateCell:
			t.lose(&n.notes, at, content.BadValue, badTarget)
		case group == "":
			t.lose(&n.notes, at, content.BadValue, "This node is in no group, so there is none to give a target.")
		case isSet && first.turn != turn:
			t.lose(&n.notes, at, content.BadValue,
				capitalized(t.nameOf(first.at))+" gives the group “"+group+"” another target.")
		default:
			t.groupTargets[groupField{group, c.role}] = groupTarget{at, turn}
		}
	}
}

func (n *node) firstGroup() string {
	switch {
	case len(n.groups) > 0:
		return n.groups[0]
	case n.old != nil && len(n.old.Groups) > 0 && !n.isEdited(roleGroups):
		return n.old.Groups[0].Name
	}
	return ""
}

// revisedGroups gives all the tree's groups as they should be.
func (t *importer) revisedGroups() (groups []edit.Field) {
	for key, value := range treeField(t.tree, "groups").Pairs() {
		group := edit.Field{Name: key.Text, Value: valueOf(value)}
		if fields, isSet := t.withTargets(fieldsOf(value), expr.Normalize(key.Text)); isSet {
			group.Value = edit.Map(fields...)
		}
		groups = append(groups, group)
	}
	return append(groups, t.newGroups()...)
}

func (t *importer) newGroups() (groups []edit.Field) {
	for _, group := range t.groups {
		title := edit.Field{Name: "title"}
		if group.title != group.name {
			title.Value = edit.Text(group.title)
		}
		fields, _ := t.withTargets([]edit.Field{title}, group.name)
		groups = append(groups, edit.Field{Name: group.name, Value: edit.Map(fields...)})
	}
	return groups
}

// withTargets puts among a group's fields the targets that the table sets, and reports whether it sets any.
func (t *importer) withTargets(fields []edit.Field, group string) (_ []edit.Field, setsAny bool) {
	for i, role := range []role{roleGroupTarget, roleGroupEntered} {
		if target, isSet := t.groupTargets[groupField{group, role}]; isSet {
			fields, setsAny = withField(fields, []string{"target", "entered"}[i], target.value(), nil), true
		}
	}
	return fields, setsAny
}
