package cli

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"os"
	"os/signal"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/session"
)

type exploreFlags struct {
	time            time.Duration
	megabytes       int64
	to, save, junit string
	force, strict   bool
}

func (a *app) exploreCommand() *cobra.Command {
	var flags exploreFlags
	command := &cobra.Command{
		Use: "explore PATH", Short: "Search all plays for dead lines, soft-locks and aborts", Args: needs(0, "PATH"),
		Example: "  plotloom explore game --time 1m\n  plotloom explore game --save game/journals/found\n" +
			"  plotloom explore game --strict --junit report.xml\n  plotloom explore game --to harbour.yaml:42",
		RunE: func(command *cobra.Command, args []string) error {
			switch given := command.Flags().Changed; {
			case flags.time <= 0:
				return usageError(command, errors.New("--time must be above zero, as in 10s or 2m"))
			case flags.megabytes < 16 || flags.megabytes > 1<<20:
				return usageError(command, errors.New("--memory is in megabytes, from 16 to 1048576"))
			case given("to") && flags.to == "":
				return usageError(command, errors.New("--to needs a sequence, an id or file:line"))
			case given("save") && flags.save == "":
				return usageError(command, errors.New("--save needs a folder"))
			case given("junit") && (flags.junit == "" || given("to")):
				return usageError(command, errors.New("--junit needs a file, and cannot go with --to"))
			}
			return a.explore(args[0], flags)
		},
	}
	command.Flags().DurationVar(&flags.time, "time", 10*time.Second, "stop the search after this long")
	command.Flags().Int64Var(&flags.megabytes, "memory", explore.DefaultMemory>>20,
		"the most that the search keeps, in `MB`")
	command.Flags().StringVar(&flags.to, "to", "", "only find the way to a `PLACE`: a sequence, an id or file:line")
	command.Flags().StringVar(&flags.save, "save", "", "write the journals into `DIR`")
	command.Flags().BoolVar(&flags.force, "force", false,
		"replace the journals of an earlier search, and let --junit replace a file that is not a report")
	command.Flags().BoolVar(&flags.strict, "strict", false, "fail if the search is not complete")
	command.Flags().StringVar(&flags.junit, "junit", "", "write a JUnit report to `FILE`")
	return command
}

func (a *app) explore(path string, flags exploreFlags) error {
	if flags.junit != "" {
		if err := checkTarget(flags.junit, flags.force || isReport(flags.junit)); err != nil {
			return err
		}
	}
	tests := junitSuite{Name: path}
	err := a.search(path, flags, &tests)
	if code := exitCode(err); flags.junit == "" || code != exitFine && code != exitFault {
		return err
	}
	if tests.Tests == 0 { // a report from an earlier run must not stand for this one
		tests.add(junitCase{Name: path, Error: &junitFault{Type: "content", Message: err.Error()}})
	}
	return cmp.Or(tests.write(flags.junit), err)
}

// projectJournals leaves out those that cannot be read. The replay command says what is wrong with them.
func projectJournals(project string) iter.Seq[*session.Journal] {
	return func(yield func(*session.Journal) bool) {
		paths, _ := journalsAt(filepath.Join(project, editor.JournalFolder))
		for _, path := range paths {
			data, _ := editor.ReadJournal(path)
			if journal, err := session.ParseJournal(data); err == nil && !yield(journal) {
				return
			}
		}
	}
}

func (a *app) search(path string, flags exploreFlags, tests *junitSuite) error {
	program, err := a.compile(path)
	if err != nil {
		return err
	}
	began := time.Now()
	explorer, err := explore.Prepare(context.Background(), program)
	if err != nil {
		return fault{err}
	}
	var goal place
	if flags.to != "" {
		goal, err = findPlace(program.Project(), flags.to)
		if err != nil {
			return err
		}
	}
	folder, err := openJournalFolder(flags.save, flags.force, flags.to != "")
	if err != nil {
		return err
	}
	// Preparing counts toward the time, but the search gets at least half of it, to have something to report.
	options := explore.Options{Time: max(flags.time-time.Since(began), flags.time/2, 1), Memory: flags.megabytes << 20}
	limitMemory(options.Memory)
	// Ctrl+C ends the search, and what it found is still reported.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if flags.to != "" {
		bar := a.startProgress("Searching", unknownTotal)
		way := goal.wayIn(ctx, explorer, options)
		bar.stop()
		stop()
		return a.reportWay(goal, way, explorer, folder)
	}
	lines := 0
	for _, sequence := range program.Project().Sequences {
		lines += sequence.Lines
	}
	bar := a.startProgress("Searching", lines+1)
	options.Progress = func(r *explore.Result) { bar.set(r.Lines.Total - r.Lines.Open) }
	options.Journals = projectJournals(path)
	result := explorer.Run(ctx, options)
	bar.stop()
	report := newExploreReport(result)
	if folder != nil {
		saving, done := withGrace(ctx, savingGrace)
		defer done()
		bar := a.startProgress("Saving", unknownTotal)
		err = folder.save(saving, result, &report)
		bar.stop()
	}
	stop() // from here on Ctrl+C ends the process, even while it waits for a pipe
	if err != nil {
		return err
	}
	report.addTests(tests, flags.strict)
	return cmp.Or(a.reportSearch(report), faultIf(tests.Failures > 0))
}
