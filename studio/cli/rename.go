package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/content"
)

var renameKinds = []content.NameKind{content.SequenceName, content.VariableName, content.KeyName, content.NodeName, content.CharacterName}

func (a *app) renameCommand() *cobra.Command {
	var forget bool
	command := &cobra.Command{
		Use:   "rename PATH sequence|variable|key|node|character OLD NEW",
		Short: "Change a name everywhere, and nothing else",
		Args:  needs(0, "PATH", "the kind of name", "OLD", "NEW"),
		RunE: func(command *cobra.Command, args []string) error {
			old := content.Name{Kind: content.NameKind(args[1]), Text: args[2]}
			if !slices.Contains(renameKinds, old.Kind) {
				return usageError(command, fmt.Errorf("“%s” is not a kind of name", old.Kind))
			}
			written, err := a.rename(args[0], old, args[3], !forget)
			if err != nil {
				return err
			}
			if a.json {
				return a.out.encode(struct {
					Written []string `json:"written"`
				}{written})
			}
			a.tell(plain.f("Renamed the %s “%s” to “%s” in %s.", old.Kind, old.Text, args[3], count(len(written), "file")))
			return nil
		},
	}
	command.Flags().BoolVar(&forget, "forget", false, "add nothing to “renamed”, so that old journals and saves lose the name")
	return command
}

// rename gives the files that it has changed.
func (a *app) rename(path string, old content.Name, name string, remember bool) (written []string, err error) {
	defer a.startProgress("Renaming", unknownTotal).stop()
	project, err := editor.Open(path)
	if err != nil {
		return nil, err
	}
	_, _, err = project.Edit(func(p *content.Project) (edit.Change, error) {
		change, err := edit.Rename(old, name, remember)(p)
		written = mapped(change.Files, func(file edit.FileChange) string { return file.Name })
		return change, err
	}, "")
	if err != nil {
		return nil, errors.Join(a.refusal(project.Current().Content, err), project.Close())
	}
	if err := project.Save(); err != nil {
		// A command that fails must not leave its edit for the studio to finish later.
		_, _, _ = project.Undo()
		_ = project.Close()
		return nil, err
	}
	return written, project.Close()
}

// refusal blames the content if a file is not YAML, and shows why it is not. Any other refusal lies in the call.
func (a *app) refusal(project *content.Project, err error) error {
	for _, file := range project.Files {
		if len(file.Faults) == 0 {
			continue
		}
		for _, problem := range project.Problems {
			if problem.File == file.Name && (problem.Code == content.Syntax || problem.Code == content.Limit) {
				a.messages.problem(problem)
			}
		}
		return fault{fmt.Errorf("nothing was renamed, since %s cannot be read and may hold the name", file.Name)}
	}
	return err
}
