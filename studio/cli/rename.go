package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/internal/content"
)

var renameKinds = []content.NameKind{
	content.SequenceName, content.VariableName, content.KeyName, content.NodeName, content.CharacterName,
	content.StatName, content.GroupName, content.TreeName, content.ParamName, content.ListName, content.ItemName,
}

func (a *app) renameCommand() *cobra.Command {
	var forget bool
	command := &cobra.Command{
		Use:   "rename PATH sequence|variable|key|node|character|stat|group|tree|param|list|item OLD NEW",
		Short: "Change a name everywhere, and nothing else",
		Args:  needs(0, "PATH", "the kind of name", "OLD", "NEW"),
		Example: "  plotloom rename game variable gold coins\n" +
			"  plotloom rename game param haggle.price cost\n" +
			"  plotloom rename game sequence intro prologue --forget",
		RunE: func(command *cobra.Command, args []string) error {
			old := content.Name{Kind: content.NameKind(args[1]), Text: args[2]}
			if !slices.Contains(renameKinds, old.Kind) {
				return usageError(command, fmt.Errorf("“%s” is not a kind of name", old.Kind))
			}
			transaction, err := a.stage("Renaming", args[0], func(state editor.State) edit.Op {
				op := edit.Rename(old, args[3], !forget)
				return state.WithPins(op, graph.RenamePin(state.Pins, state.Content, old, args[3]))
			})
			if refused, is := errors.AsType[refusedEdit](err); is {
				return a.refusal(transaction.State().Content, refused.error)
			} else if err != nil {
				return err
			}
			written := transaction.Changed()
			if err := a.commit(transaction); err != nil {
				return err
			}
			if a.json {
				return a.out.encode(writtenJSON{written})
			}
			a.tell(plain.f("Renamed the %s “%s” to “%s” in %s.",
				old.Kind, old.Text, args[3], count(len(written), "file")))
			return nil
		},
	}
	command.Flags().BoolVar(&forget, "forget", false,
		"add nothing to “renamed”, so that old journals and saves lose the name")
	return command
}

// refusal blames the content if a file cannot be read, and shows why not. Any other refusal lies in the call.
func (a *app) refusal(project *content.Project, err error) error {
	for _, file := range project.Sources() {
		if len(file.Latest().Faults) == 0 {
			continue
		}
		for _, problem := range project.AllProblems() {
			if problem.File == file.Name && (problem.Code == content.Syntax || problem.Code == content.Limit) {
				a.messages.problem(problem)
			}
		}
		return fault{fmt.Errorf("nothing was renamed, since %s cannot be read and may hold the name", file.Name)}
	}
	return err
}
