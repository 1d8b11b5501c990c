package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/translate"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/jsonfmt"
)

func (a *app) stringsCommand() *cobra.Command {
	var locale string
	command := &cobra.Command{
		Use: "strings PATH --locale L", Short: "Give lines ids, and create or update a table of translations",
		Args: needs(0, "PATH"),
		Example: "  plotloom strings game --locale fr\n" +
			"  plotloom strings game --locale pt-BR --json",
		RunE: func(command *cobra.Command, args []string) error {
			if locale == "" {
				return usageError(command, errors.New("--locale is missing"))
			}
			return a.updateStrings(args[0], locale)
		},
	}
	command.Flags().StringVar(&locale, "locale", "", "write locales/`L`.csv, as in fr or pt-BR")
	return command
}

func (a *app) updateStrings(path, name string) error {
	transaction, err := a.stage("Updating", path, func(editor.State) edit.Op { return translate.Update(name) })
	if blocked, is := errors.AsType[*translate.Blocked](err); is {
		a.messages.problem(blocked.First)
		return fault{fmt.Errorf("nothing was written, since %s has an error", blocked.First.File)}
	} else if err != nil {
		return err
	}
	written := transaction.Changed()
	if err := a.commit(transaction); err != nil {
		return err
	}
	locale := transaction.State().Content.Locale(name)
	counts := locale.Counts()
	if a.json {
		return a.out.encode(struct {
			File    string   `json:"file"`
			Written []string `json:"written"`
			content.Counts
		}{locale.File.Name, jsonfmt.List(written), counts})
	}
	a.tell(plain.f("%s: %d translated, %d missing, %d stale, %d unused.",
		locale.File.Name, counts.Translated, counts.Missing, counts.Stale, counts.Unused))
	return nil
}

// inLocale makes a program speak a locale. It prints the errors in the table, where the play falls back to the source.
func (a *app) inLocale(program *story.Program, name string) (*story.Program, error) {
	if name == "" {
		return program, nil
	}
	locale := program.Project().Locale(name)
	if locale == nil {
		return nil, notFound("locale", name, program.Project().Locales, localeName)
	}
	for _, problem := range locale.Problems() {
		if problem.Severity == content.Error {
			a.messages.problem(problem)
		}
	}
	_ = a.messages.Flush()
	if len(locale.File.Faults) > 0 {
		return nil, fault{fmt.Errorf("%s cannot be read", locale.File.Name)}
	}
	return program.In(locale), nil
}
