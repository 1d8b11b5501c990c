package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/internal/content"
)

func (a *app) fitCommand() *cobra.Command {
	var write bool
	var enter string
	command := &cobra.Command{
		Use: "fit PATH [TREE]", Short: "Find costs with which players meet a tree's targets",
		Args:    needs(1, "PATH"),
		Example: "  plotloom fit game crafts\n  plotloom fit game crafts --enter medieval=+20% --write",
		RunE: func(command *cobra.Command, args []string) error {
			if write || enter != "" {
				return a.editAndFit(command.Context(), args[0], append(args, "")[1], enter, write)
			}
			project, err := a.load(args[0])
			if err != nil {
				return err
			}
			fitting, err := a.fit(command.Context(), args[0], project, append(args, "")[1])
			if err != nil {
				return err
			}
			return a.reportFitting(fitting, nil)
		},
	}
	command.Flags().BoolVar(&write, "write", false, "save the new costs in the project's files")
	command.Flags().StringVar(&enter, "enter", "",
		"move the turn in which a group is entered, and keep the earlier ones: `GROUP=TURN` or GROUP=+20%")
	return command
}

func (a *app) fit(ctx context.Context, path string, project *content.Project, name string) (*balance.Fitting, error) {
	if err := a.reportErrors(path, project); err != nil {
		return nil, err
	}
	tree, err := findTree(project, name)
	if err != nil {
		return nil, err
	}
	defer a.startProgress("Fitting costs", unknownTotal).stop()
	fitting, err := balance.Fit(ctx, project, tree, balanceOptions{effort: 1}.search(nil))
	if errors.Is(err, balance.ErrTooLarge) {
		return nil, fault{err}
	}
	return fitting, err
}

// moveEntry adds the targets that --enter stands for.
func (a *app) moveEntry(ctx context.Context, transaction editor.Transaction, path, name, enter string) error {
	project := transaction.State().Content
	if err := a.reportErrors(path, project); err != nil {
		return err
	}
	groupName, text, _ := strings.Cut(enter, "=")
	group := project.Group(groupName)
	if group == nil || name != "" && name != group.Tree.Name {
		return fmt.Errorf("--enter: the tree has no group “%s”", groupName)
	}
	result, err := balance.Paced(ctx, project, group.Tree, balanceOptions{effort: 1}.search(nil))
	if err != nil {
		return err
	}
	now := result.Pacing.Entries[slices.Index(group.Tree.Groups, group)].Median
	turn, err := strconv.Atoi(text)
	switch {
	case now == balance.Never:
		return fault{fmt.Errorf("no simulated player enters “%s”, so it cannot be moved", groupName)}
	case treetable.IsRelative(text):
		turn, err = treetable.ScaledTurn(text, now)
	case err != nil:
		err = errors.New("write a turn or a change after the group, as in medieval=80 or medieval=+20%")
	}
	if err != nil {
		return fmt.Errorf("--enter: %w", err)
	}
	return transaction.Edit(edit.SetEntered(result.MoveEntry(group, turn)))
}

// editAndFit fits the very text that it edits, so that a file which changes meanwhile is not overwritten.
func (a *app) editAndFit(ctx context.Context, path, name, enter string, write bool) error {
	transaction, err := editor.Begin(path)
	if err != nil {
		return err
	}
	if enter != "" {
		if err := a.moveEntry(ctx, transaction, path, name, enter); err != nil {
			return err
		}
	}
	fitting, err := a.fit(ctx, path, transaction.State().Content, name)
	if err != nil {
		return err
	}
	if !write || len(fitting.Conflicts) > 0 || len(fitting.Changes) == 0 && enter == "" {
		return a.reportFitting(fitting, nil)
	}
	if err := transaction.Edit(edit.SetCosts(fitting.Costs())); err != nil {
		return fault{fmt.Errorf("nothing was written: %w", err)}
	}
	written := transaction.Changed()
	if err := a.commit(transaction); err != nil {
		return err
	}
	return a.reportFitting(fitting, written)
}

func (a *app) reportFitting(f *balance.Fitting, written []string) error {
	if a.json {
		return errors.Join(a.out.encode(fittingToJSON(f, written)), faultIf(len(f.Conflicts) > 0))
	}
	if len(f.Changes) > 0 {
		rows := [][]span{mapped([]string{"node", "cost", "fitted"}, strong.of)}
		for _, c := range f.Changes {
			rows = append(rows, []span{
				plain.of(c.Node.ID), plain.of(c.Node.CostText()), accent.of(content.AmountsText(c.After)),
			})
		}
		a.out.table("", rows)
		a.out.line()
	}
	a.out.targets(f.Targets)
	for _, note := range f.Notes {
		a.tell(plain.of(note))
	}
	for _, conflict := range f.Conflicts {
		a.tell(bad.of(conflict.Message))
	}
	switch {
	case len(f.Conflicts) > 0:
		return fault{errors.New("the targets conflict, so no cost was changed")}
	case len(f.Targets) == 0:
		a.tell(caution.of("The tree has no targets. Give a node or a group one, as in “target: 30”, " +
			"or move a group with --enter GROUP=+20%."))
	case len(f.Changes) == 0:
		a.tell(plain.of("All targets are met, so no cost has to change."))
	case written == nil:
		a.tell(plain.f("With --write, this changes the cost of %s.", count(len(f.Changes), "node")))
	default:
		a.tell(plain.f("Changed the cost of %s in %s.", count(len(f.Changes), "node"), count(len(written), "file")))
	}
	return nil
}

type fittingJSON struct {
	Changes   []costChangeJSON   `json:"changes"`
	Targets   []targetChangeJSON `json:"targets"`
	Conflicts []conflictJSON     `json:"conflicts"`
	Written   []string           `json:"written"`
}

type costChangeJSON struct {
	ID     string                    `json:"id"`
	Before map[string]jsontext.Value `json:"before"`
	After  map[string]jsontext.Value `json:"after"`
}

type conflictJSON struct {
	Targets []string `json:"targets"`
	Message string   `json:"message"`
}

func fittingToJSON(f *balance.Fitting, written []string) fittingJSON {
	return fittingJSON{
		Changes: mapped(f.Changes, func(c balance.CostChange) costChangeJSON {
			return costChangeJSON{c.Node.ID, plainCosts(c.Node.Cost), plainCosts(c.After)}
		}),
		Targets: mapped(f.Targets, targetChangeToJSON),
		Conflicts: mapped(f.Conflicts, func(c balance.Conflict) conflictJSON {
			return conflictJSON{mapped(c.Targets, balance.Target.ID), c.Message}
		}),
		Written: append([]string{}, written...),
	}
}

func plainCosts(costs []content.Amount) map[string]jsontext.Value {
	numbers := map[string]jsontext.Value{}
	for _, cost := range costs {
		if cost.IsPlain() {
			numbers[cost.Variable.Name] = jsontext.Value(cost.Text())
		}
	}
	return numbers
}
