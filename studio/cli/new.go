package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/editor"
)

func (a *app) newCommand() *cobra.Command {
	var sample bool
	command := &cobra.Command{
		Use: "new DIR", Short: "Make a starter project, or the full sample", Args: needs(0, "DIR"),
		Example: "  plotloom new my-story\n  plotloom new drowned-bell --sample",
		RunE: func(_ *cobra.Command, args []string) error {
			dir, from := args[0], assets.Starter()
			if sample {
				from = assets.Sample()
			}
			if err := whileWriting(func(ctx context.Context) error {
				return editor.Create(ctx, dir, from)
			}); err != nil {
				return err
			}
			return a.reportWritten(dir,
				"Made %s. Open it with “plotloom %[1]s”, or play it here with “plotloom play %[1]s”.")
		},
	}
	command.Flags().BoolVar(&sample, "sample", false, "make the sample game, The Drowned Bell")
	return command
}
