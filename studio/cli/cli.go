// Package cli is the command line: every command that works without a display.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/internal/suite"
)

// Window opens the studio on the sample, on a project, or for "" on the last one.
type Window func(path string, sample bool) error

// Main runs the command in args, which do not include the program's name, and gives the exit code.
// Without a command it calls openWindow, which is nil in a build that has no window.
func Main(args []string, openWindow Window) int {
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
		a.printError(err)
	}
	return exitCode(err)
}

// app is what the commands share.
type app struct {
	in            io.Reader
	out, messages *printer
	json          bool
	journals      suite.Parser
}

// fault marks an error that lies in the content or a journal.
// Any other lies in the call, or in a file that cannot be opened.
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
	exitInterrupted = 130 // as a shell reports Ctrl+C
)

func exitCode(err error) int {
	if err == nil {
		return exitFine
	}
	if errors.Is(err, errInterrupted) {
		return exitInterrupted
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

func (a *app) printError(err error) { a.tell(bad.of("plotloom: "), plain.of(err.Error())) }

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
