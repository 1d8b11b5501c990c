package cli

import (
	"context"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/suite"
)

func (a *app) coverageCommand() *cobra.Command {
	return &cobra.Command{
		Use: "coverage PATH JOURNAL...", Short: "Count what recorded plays saw and picked, and where they stopped",
		Args: needs(math.MaxInt, "PATH", "JOURNAL"),
		Long: "Count what recorded plays saw and picked, where they stopped, and why some no longer fit.\n\n" +
			"Each JOURNAL is a file, or a folder to search for *" + editor.JournalSuffix + ".",
		Example: "  plotloom coverage game game/journals\n  plotloom coverage game players --json",
		RunE:    func(_ *cobra.Command, args []string) error { return a.coverage(args[0], args[1:]) },
	}
}

// coverageReport is what the journals at some paths did in a project.
type coverageReport struct {
	*suite.Counts
	project *content.Project
	paths   []string
}

func (a *app) coverage(path string, args []string) error {
	for _, arg := range args {
		if _, err := os.Stat(arg); err != nil {
			return cannot("open", arg, err)
		}
	}
	paths, err := findJournals(args)
	if err != nil {
		return err
	}
	program, err := a.compile(path)
	if err != nil {
		return err
	}
	s, bar := suite.New(program), a.startProgress("Replaying", len(paths))
	parser := suite.Parser{SkipCheckpoints: true}
	results, err := s.Run(context.Background(), len(paths), func(i int) (*session.Journal, error) {
		bar.advance()
		journal, _, err := readJournalWith(parser.Parse, paths[i])
		return journal, err
	})
	bar.stop()
	if err != nil {
		return err
	}
	report := coverageReport{s.Count(results, nil), program.Project(), paths}
	if a.json {
		return a.out.encode(report.json())
	}
	a.out.coverage(report)
	for i, group := range report.Failures {
		a.out.line()
		a.out.causeHeading(i, len(report.Failures), group.Journals, paths)
		// A result keeps too little to say where each value was set, so one journal of the group is played again.
		if t := a.runCase(s, a.readCase(paths[group.Journals[0]], replayOptions{}), false); t.Play != nil {
			a.out.line(quiet.f("  In %s:", t.path))
			a.out.caseDetails(t)
		} else {
			a.out.line(plain.of("  "+group.Of.Message), bad.f(" [%s]", group.Of.Reason))
		}
	}
	return nil
}

// menus gives each choose step of a project, in the order of the text.
func menus(project *content.Project) (found []*content.Step) {
	for _, sequence := range project.Sequences {
		for step := range sequence.Walk() {
			if step.Verb == content.VerbChoose {
				found = append(found, step)
			}
		}
	}
	return found
}
