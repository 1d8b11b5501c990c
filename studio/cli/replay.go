package cli

import (
	"errors"
	"math"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/story"
)

type replayOptions struct {
	to                     *int
	strict, approve, force bool
	junit                  string
}

func (a *app) replayCommand() *cobra.Command {
	var o replayOptions
	command := &cobra.Command{
		Use: "replay PATH JOURNAL...", Short: "Run recorded plays against the content as it is now",
		Args: needs(math.MaxInt, "PATH", "JOURNAL"),
		Long: "Run recorded plays against the content as it is now.\n\n" +
			"Each JOURNAL is a file, or a folder to search for *" + editor.JournalSuffix + ".",
		Example: "  plotloom replay game bug.journal.json --to 3\n" +
			"  plotloom replay game game/journals --approve\n" +
			"  plotloom replay game game/journals --junit report.xml",
		RunE: func(command *cobra.Command, args []string) error {
			if o.approve && o.to != nil {
				return usageError(command, errors.New("--approve needs the whole journal, so it cannot go with --to"))
			}
			return a.replay(args[0], args[1:], o)
		},
	}
	flags := command.Flags()
	flags.Func("to", "stop at the pause after the first `N` events", func(text string) error {
		n, err := strconv.Atoi(text)
		o.to = &n
		if err != nil || n < 0 {
			return errors.New("it must be a count of events, from 0")
		}
		return nil
	})
	flags.BoolVar(&o.strict, "strict", false, "fail on a warning, or on a change in the state at the end")
	flags.BoolVar(&o.approve, "approve", false, "record in each journal what it now gives, as what it must give")
	flags.StringVar(&o.junit, "junit", "", "write a JUnit report to `FILE`")
	flags.BoolVar(&o.force, "force", false, "let --junit replace a file that is not a report")
	return command
}

func (a *app) replay(path string, args []string, o replayOptions) error {
	if o.junit != "" {
		if err := checkTarget(o.junit, o.force || isReport(o.junit)); err != nil {
			return err
		}
	}
	paths, err := findJournals(args)
	if err != nil {
		return err
	}
	report := junitSuite{Name: path}
	first := make(chan *replayCase, 1)
	go func() { first <- readCase(paths[0], o) }() // while the project loads
	program, err := a.compile(path)
	switch exitCode(err) {
	case exitFine:
		err = a.replayAll(program, <-first, paths, o, &report)
	case exitFault:
		// A report from an earlier run must not stand for this one.
		report.add(junitCase{Name: path, Error: &junitFault{Type: "content", Message: err.Error()}})
	default:
		return err
	}
	if o.junit != "" {
		if err := report.write(o.junit); err != nil {
			return err
		}
	}
	return err
}

func (a *app) replayAll(
	program *story.Program, first *replayCase, paths []string, o replayOptions, report *junitSuite,
) error {
	total, failed := len(paths), 0
	if total == 1 {
		total = unknownTotal
	}
	var worst error
	bar := a.startProgress("Replaying", total)
	run := func(path string) *replayCase {
		if path == first.path {
			return a.runCase(program, first, len(paths) == 1)
		}
		return a.runCase(program, readCase(path, o), false)
	}
	for pending := range inOrder(paths, run) {
		t := <-pending
		if err := t.verdict(); err != nil {
			failed++
			if exitCode(err) > exitCode(worst) {
				worst = err
			}
		}
		if o.junit != "" {
			report.add(t.junitCase())
		}
		bar.step(func() { a.printCase(t) })
	}
	bar.stop()
	if !a.json && len(paths) > 1 {
		a.tell(strong.f("%d of %s passed.", len(paths)-failed, count(len(paths), "journal")))
	}
	return worst
}

// inOrder works on the items in parallel, and gives each result in its item's turn.
// It runs only a little ahead of the reader, so that finished results do not pile up.
func inOrder[T, R any](items []T, work func(T) R) <-chan chan R {
	results := make(chan chan R, runtime.GOMAXPROCS(0))
	go func() {
		defer close(results)
		for _, item := range items {
			result := make(chan R, 1)
			results <- result
			go func() { result <- work(item) }()
		}
	}()
	return results
}
