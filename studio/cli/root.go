package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor"
)

const rootExamples = `  plotloom --sample                    # open the sample game in the studio
  plotloom new game --sample           # make a copy of it in the folder "game"
  plotloom game                        # open that in the studio
  plotloom play game                   # play it in the terminal
  plotloom check game --strict         # list its errors and warnings
  plotloom replay game game/journals   # run its recorded plays as tests`

var errNoWindow = errors.New("this build has only the commands, and no window to display a project in.\n" +
	"The studio is in the full build (on Windows, plotloom-studio.exe). " +
	"To make that, Go needs a C compiler and CGO_ENABLED=1.\nSee: plotloom --help")

func (a *app) rootCommand(openWindow Window) *cobra.Command {
	var sample bool
	about := "Without a command it opens the window. The commands need no display."
	if openWindow == nil {
		about = "This build has only the commands, and no window."
	}
	root := &cobra.Command{
		Use:   "plotloom [PATH]",
		Short: "A studio for branching dialog and tech trees",
		Long: "Plotloom is a studio for branching dialog and tech trees.\n\n" + about +
			"\nPATH is a project's folder, or its one file.",
		Example: rootExamples,
		Version: version(openWindow != nil), SilenceErrors: true, SilenceUsage: true, SuggestionsMinimumDistance: 2,
		Args: checkStudioArgs, ValidArgsFunction: completeFirstWord,
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case sample && len(args) > 0:
				return errors.New("--sample opens the sample, so it cannot go with a PATH")
			case openWindow == nil:
				return errNoWindow
			}
			if err := openWindow(append(args, "")[0], sample); err != nil {
				return fault{err}
			}
			return nil
		},
	}
	root.SetVersionTemplate("plotloom {{.Version}}\n")
	root.Flags().BoolVar(&sample, "sample", false, "open your own copy of the sample")
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print JSON, for programs")
	root.SetFlagErrorFunc(usageError)
	for _, command := range []*cobra.Command{
		a.newCommand(), a.checkCommand(), a.playCommand(), a.replayCommand(), a.coverageCommand(), a.mendCommand(),
		a.diffCommand(), a.treeCommand(), a.changesCommand(), a.balanceCommand(), a.fitCommand(),
		a.exploreCommand(), a.renderCommand(), a.renameCommand(), a.stringsCommand(), a.importCommand(),
		a.exportCommand(),
	} {
		command.PreRun = func(*cobra.Command, []string) { tuneCollector() }
		addCompletions(command)
		root.AddCommand(command)
	}
	return root
}

func checkStudioArgs(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Lstat(args[0]); err != nil && args[0] != "" {
		if similar := root.SuggestionsFor(args[0]); len(similar) > 0 {
			return fmt.Errorf("“%s” is not a command or a project. Did you mean “%s”?", args[0], similar[0])
		}
	}
	if len(args) > 1 {
		return fmt.Errorf("“%s” is not a command, and the studio opens one project at a time.\nSee: plotloom --help",
			args[0])
	}
	return editor.CanOpen(args[0])
}
