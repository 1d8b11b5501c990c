// Package cli is the command line: every command that works without a display.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor"
)

// Main runs the command in args, which do not include the program's name, and gives the exit code.
// Without a command it calls openWindow, with the project's path or "", and whether the sample is asked for.
func Main(args []string, openWindow func(path string, sample bool) error) int {
	cobra.MousetrapHelpText = "" // a double click on Windows opens the studio
	cobra.EnableCommandSorting = false
	a := &app{in: os.Stdin, out: newPrinter(os.Stdout), messages: newPrinter(os.Stderr)}
	root := a.rootCommand(openWindow)
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	err := root.Execute()
	if unwritten := a.out.Flush(); err == nil && unwritten != nil {
		err = fmt.Errorf("cannot write the output: %w", unwritten)
	}
	if err != nil && !errors.Is(err, errReported) {
		a.complain(err)
	}
	return exitCode(err)
}

// app is what the commands share.
type app struct {
	in            io.Reader
	out, messages *printer
	json          bool
}

// fault marks an error that lies in the content or a journal. Any other lies in the call, or in a file that cannot be opened.
type fault struct{ error }

func (f fault) Unwrap() error { return f.error }

// errReported ends a command that has already said what is wrong.
var errReported = errors.New("already reported")

func faultIf(failed bool) error {
	if failed {
		return fault{errReported}
	}
	return nil
}

const (
	exitFine = iota
	exitFault
	exitWrongCall
)

func exitCode(err error) int {
	if err == nil {
		return exitFine
	}
	if _, is := errors.AsType[fault](err); is {
		return exitFault
	}
	return exitWrongCall
}

// tell prints a message, after whatever output came before it.
func (a *app) tell(message ...span) {
	_ = a.out.Flush() // the error stays, for Main to report
	a.messages.paragraph("", message...)
	_ = a.messages.Flush()
}

func (a *app) complain(err error) { a.tell(bad.of("plotloom: "), plain.of(err.Error())) }

func (a *app) rootCommand(openWindow func(path string, sample bool) error) *cobra.Command {
	var sample bool
	root := &cobra.Command{
		Use:   "plotloom [PATH]",
		Short: "A studio for branching dialog and tech trees",
		Long: "Plotloom is a studio for branching dialog and tech trees.\n\n" +
			"Without a command it opens the window. The commands need no display.\nPATH is a project's folder, or its one file.",
		Version: version(), SilenceErrors: true, SilenceUsage: true, SuggestionsMinimumDistance: 2,
		Args: checkStudioArgs,
		RunE: func(_ *cobra.Command, args []string) error {
			if sample && len(args) > 0 {
				return errors.New("--sample opens the sample, so it cannot go with a PATH")
			}
			if err := openWindow(append(args, "")[0], sample); err != nil {
				return fault{err}
			}
			return nil
		},
	}
	root.Flags().BoolVar(&sample, "sample", false, "open your own copy of the sample")
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print JSON, for programs")
	root.SetFlagErrorFunc(usageError)
	for _, command := range []*cobra.Command{
		a.newCommand(), a.checkCommand(), a.playCommand(), a.replayCommand(), a.diffCommand(), a.treeCommand(), a.balanceCommand(), a.exploreCommand(), a.renderCommand(), a.renameCommand(), a.stringsCommand(), a.importCommand(), a.exportCommand(),
	} {
		command.PreRun = func(*cobra.Command, []string) { collectLessOften() }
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
		return fmt.Errorf("“%s” is not a command, and the studio opens one project at a time.\nSee: plotloom --help", args[0])
	}
	return editor.CanOpen(args[0])
}

func usageError(command *cobra.Command, err error) error {
	return fmt.Errorf("%w\nUsage: %s\nSee: %s --help", err, command.UseLine(), command.CommandPath())
}

// needs accepts the named arguments, and up to so many more.
func needs(more int, names ...string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return usageError(command, fmt.Errorf("%s is missing", names[len(args)]))
		}
		if extra := args[len(names):]; len(extra) > more {
			return usageError(command, fmt.Errorf("“%s” is one argument too many", extra[more]))
		}
		return nil
	}
}

// collectLessOften trades memory for time: a command keeps most of what it allocates until it exits.
func collectLessOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
}

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
