package cli

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/mend"
)

func (a *app) mendCommand() *cobra.Command {
	var write bool
	command := &cobra.Command{
		Use: "mend PATH JOURNAL...", Short: "Bring recorded plays up to date with the content",
		Args: needs(math.MaxInt, "PATH", "JOURNAL"),
		Long: "Bring recorded plays up to date with the content, without changing what the player chose.\n\n" +
			"Each JOURNAL is a file, or a folder to search for *" + editor.JournalSuffix + ".",
		Example: "  plotloom mend game game/journals           # say what they need\n" +
			"  plotloom mend game game/journals --write   # change the files",
		RunE: func(command *cobra.Command, args []string) error {
			return a.mend(command.Context(), args[0], args[1:], write)
		},
	}
	command.Flags().BoolVar(&write, "write", false, "change in place each journal that can be mended")
	return command
}

// mendCase is one journal's file.
type mendCase struct {
	path string
	// sum is that of the bytes that were read, to notice a change before writing.
	sum     [sha256.Size]byte
	journal *session.Journal
	result  *mend.Result // nil if the file could not be read
	written bool
	err     error
}

func (a *app) readMendCase(path string, write bool) *mendCase {
	journal, data, err := readJournalWith(a.journals.Parse, path)
	c := &mendCase{path: path, journal: journal, err: err}
	if err == nil {
		journal.Transcript = nil // it is most of an approved journal, and stays in the file as it is
	}
	if write {
		c.sum = sha256.Sum256(data)
	}
	return c
}

func (c *mendCase) write() error {
	data, err := editor.ReadJournal(c.path)
	if err == nil && sha256.Sum256(data) != c.sum {
		err = errors.New("it has changed since it was read; run the command again")
	}
	if err == nil {
		data, err = c.result.Rewrite(data)
	}
	if err != nil {
		return fault{fmt.Errorf("cannot mend %s: %w", c.path, err)}
	}
	return editor.WriteFile(c.path, data, true)
}

func (a *app) mend(ctx context.Context, path string, args []string, write bool) error {
	paths, err := findJournals(args)
	if err != nil {
		return err
	}
	program, err := a.compile(path)
	if err != nil {
		return err
	}
	var cases, readable []*mendCase
	bar := a.startProgress("Mending", unknownTotal)
	for pending := range inOrder(paths, func(path string) *mendCase { return a.readMendCase(path, write) }) {
		c := <-pending
		cases = append(cases, c)
		if c.err == nil {
			readable = append(readable, c)
		}
	}
	report, err := mend.All(ctx, program, mapped(readable, func(c *mendCase) *session.Journal { return c.journal }))
	bar.stop()
	if err != nil {
		return err
	}
	for i, c := range readable {
		c.result = report.Results[i]
	}
	if write {
		a.writeMended(readable)
	}
	a.printMended(report, cases, readable, write)
	return mendVerdict(cases)
}

func (a *app) writeMended(cases []*mendCase) {
	bar := a.startProgress("Writing", len(cases))
	defer bar.stop()
	var writers errgroup.Group
	writers.SetLimit(32) // each waits for the disk, which can serve many together
	for _, c := range cases {
		writers.Go(func() error {
			if c.result.Outcome == mend.Mended {
				c.err = c.write()
				c.written = c.err == nil
			}
			bar.advance()
			return nil
		})
	}
	_ = writers.Wait() // each case has its own error
}

func mendVerdict(cases []*mendCase) error {
	failed := false
	for _, c := range cases {
		if exitCode(c.err) == exitWrongCall {
			return errReported
		}
		failed = failed || c.err != nil || c.result.Outcome == mend.Stuck
	}
	return faultIf(failed)
}
