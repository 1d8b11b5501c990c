package cli

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/difftext"
)

func (a *app) diffCommand() *cobra.Command {
	return &cobra.Command{
		Use: "diff PATH A B", Short: "Compare the state at two moments of recorded plays",
		Args: needs(0, "PATH", "A", "B"),
		Long: "Compare the state at two moments of recorded plays.\n\n" +
			"Each side is a journal, or JOURNAL@N for the pause after its first N events.",
		Example: "  plotloom diff game good.journal.json bug.journal.json\n" +
			"  plotloom diff game bug.journal.json@3 bug.journal.json",
		RunE: func(_ *cobra.Command, args []string) error { return a.diff(args[0], args[1], args[2]) },
	}
}

func (a *app) diff(path, sideA, sideB string) error {
	program, err := a.compile(path)
	if err != nil {
		return err
	}
	before, err := a.snapshotAt(program, sideA)
	if err != nil {
		return err
	}
	after, err := a.snapshotAt(program, sideB)
	if err != nil {
		return err
	}
	diff := story.Compare(before, after)
	if a.json {
		return a.out.encode(diff)
	}
	if diff.IsEmpty() {
		a.out.line(plain.of("The two states are the same."))
	}
	a.out.table("", diffRows(diff))
	return nil
}

var momentPattern = regexp.MustCompile(`^(.+)@(-?\d+)$`)

// snapshotAt gives the state at the end of J, or at J@N.
func (a *app) snapshotAt(program *story.Program, side string) (story.Snapshot, error) {
	path, moment := side, momentPattern.FindStringSubmatch(side)
	if _, err := os.Stat(side); err == nil {
		moment = nil // the @ is part of the file's name
	} else if moment != nil {
		path = moment[1]
	}
	journal, _, err := readJournal(path)
	if err != nil {
		return story.Snapshot{}, err
	}
	var played *session.Session
	var result session.Result
	var arrived bool
	if moment == nil {
		restored, err := session.Restore(program, journal)
		if err != nil {
			return story.Snapshot{}, fault{fmt.Errorf("%s: %w", path, err)}
		}
		played, result, arrived = restored.Session, restored.Result, restored.Complete
	} else {
		n, err := strconv.Atoi(moment[2])
		if err != nil || n < 0 || n > len(journal.Events) {
			return story.Snapshot{}, noSuchMoment(path, moment[2], journal)
		}
		journal.Shown = nil // J@N is a pause, also where the journal was saved short of it
		replay := session.NewReplay(program, journal)
		replay.RunTo(n)
		played, result, arrived = replay.Session, replay.Result, replay.Applied() == n
	}
	if !arrived || len(result.Warnings) > 0 {
		a.messages.line(strong.of(side + ":"))
		a.messages.result(program, result, journal)
		_ = a.messages.Flush()
	}
	if !arrived {
		return story.Snapshot{}, fault{fmt.Errorf("%s no longer replays that far", side)}
	}
	return played.Story().Snapshot(), nil
}

func noSuchMoment(path, n string, journal *session.Journal) error {
	return fmt.Errorf("%s has %s, so there is no pause after %s of them", path, count(len(journal.Events), "event"), n)
}

// diffRows gives what changed as rows of a kind, a name and the change.
func diffRows(d story.Diff) (rows [][]span) {
	for _, row := range difftext.Rows(d) {
		add := func(change span) {
			rows = append(rows, []span{quiet.of(string(row.Section)), plain.of(row.Name), change})
		}
		if row.Before != "" {
			add(plain.of(row.Before + " → " + row.After))
		}
		if len(row.Added) > 0 {
			add(good.of("+ " + strings.Join(row.Added, ", ")))
		}
		if len(row.Removed) > 0 {
			add(bad.of("- " + strings.Join(row.Removed, ", ")))
		}
	}
	return rows
}
