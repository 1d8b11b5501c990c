package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/engine/content"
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
	problems, errorCount := project.AllProblems(), 0
	for _, problem := range problems {
		if problem.Severity == content.Error {
			errorCount++
		}
	}
	if a.json {
		if err := a.out.encode(struct {
			Problems []content.Problem `json:"problems"`
		}{listed(problems)}); err != nil {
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

// problem prints file:line:column: message, and on a terminal the source under it.
func (p *printer) problem(problem content.Problem) {
	severity := caution
	if problem.Severity == content.Error {
		severity = bad
	}
	p.line(strong.f("%s:%d:%d: ", problem.File, problem.Line, problem.Column), plain.of(problem.Message), severity.f(" [%s: %s]", problem.Severity, problem.Code))
	if file := problem.Place.File; p.terminal && file != nil && file.Text != "" {
		p.source(problem.Place, severity)
	}
}

// source prints the line that a place starts on, and marks the place. Of a long line it shows only that part.
func (p *printer) source(place content.Place, mark tone) {
	const context, longest = 50, 60
	start, line := place.File.Line(place.Line())
	from := min(place.Start-start, len(line))
	to := min(max(place.End-start, from), len(line))
	before, marked, after := lastRunes(line[:from], context), firstRunes(line[from:to], longest), ""
	if len(marked) == to-from {
		after = firstRunes(line[to:], context/2)
	}
	p.line(quiet.f("%6d │ ", place.Line()), plain.of(before+marked+after))
	p.line(quiet.of("       │ "), plain.of(strings.Repeat(" ", width(before))), mark.of(strings.Repeat("^", max(width(marked), 1))))
}

func firstRunes(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

func lastRunes(text string, n int) string {
	const longestRune = 4
	if tail := []rune(text[max(len(text)-(n+1)*longestRune, 0):]); len(tail) > n {
		return "…" + string(tail[len(tail)-n:])
	}
	return text
}
