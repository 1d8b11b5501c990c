package cli

import (
	"errors"
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor/exchange"
	"github.com/plotloom/plotloom/engine/content"
)

func (a *app) importCommand() *cobra.Command {
	var dir string
	var options exchange.Options
	command := &cobra.Command{
		Use: "import FILE... -o DIR", Short: "Turn tables from a spreadsheet (.csv, .tsv) into trees", Args: needs(math.MaxInt, "FILE"),
		RunE: func(command *cobra.Command, files []string) error {
			if dir == "" {
				return usageError(command, errors.New("-o DIR is missing"))
			}
			return a.importFiles(files, dir, options)
		},
	}
	command.Flags().StringVarP(&dir, "output", "o", "", "add to the project in `DIR`, which is made if needed")
	command.Flags().StringVar(&options.Tree, "tree", "", "call the tree `NAME`, and not after its file")
	return command
}

func (a *app) importFiles(files []string, dir string, options exchange.Options) error {
	report, err := exchange.Import(files, dir, options)
	if err != nil {
		return err
	}
	if a.json {
		if err := a.out.encode(struct {
			Problems []content.Problem `json:"problems"`
			Written  []string          `json:"written"`
		}{listed(report.Problems), listed(report.Written)}); err != nil {
			return err
		}
		return faultIf(report.Failed())
	}
	for _, problem := range report.Problems {
		a.out.problem(problem)
	}
	for _, name := range report.Written {
		a.tell(plain.f("Wrote %s.", filepath.Join(dir, name)))
	}
	if len(report.Written) == 0 {
		a.tell(plain.of("Nothing was written."))
	}
	return faultIf(report.Failed())
}
