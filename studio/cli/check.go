package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/jsonfmt"
)

func (a *app) checkCommand() *cobra.Command {
	var strict bool
	command := &cobra.Command{
		Use: "check PATH", Short: "List a project's errors and warnings", Args: needs(0, "PATH"),
		Example: "  plotloom check game\n" +
			"  plotloom check game --strict --json",
		RunE: func(_ *cobra.Command, args []string) error { return a.check(args[0], strict) },
	}
	command.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	return command
}

func (a *app) check(path string, strict bool) error {
	defer collectWithin(workingMemory)()
	project, err := a.load(path)
	if err != nil {
		return err
	}
	_, layoutProblems := editor.LoadPins(path)
	problems, errorCount := slices.Concat(project.AllProblems(), layoutProblems), 0
	for _, problem := range problems {
		if problem.Severity == content.Error {
			errorCount++
		}
	}
	if a.json {
		if err := a.out.encode(struct {
			Problems []content.Problem `json:"problems"`
		}{jsonfmt.List(problems)}); err != nil {
			return err
		}
	} else {
		for _, problem := range problems {
			a.out.problem(problem)
		}
		a.tell(checkSummary(project, problems, errorCount))
	}
	return faultIf(errorCount > 0 || strict && len(problems) > 0)
}

func checkSummary(project *content.Project, problems []content.Problem, errorCount int) span {
	files := count(len(project.Sources()), "file")
	switch {
	case len(project.Files) == 0:
		return caution.of("There is nothing to check: the folder has no .yaml or .yml files.")
	case len(problems) == 0:
		return good.f("No problems in %s, with %s and %s.", files, count(len(project.Sequences), "sequence"), count(len(project.Nodes), "node"))
	}
	return strong.f("%s and %s in %s.", count(errorCount, "error"), count(len(problems)-errorCount, "warning"), files)
}
