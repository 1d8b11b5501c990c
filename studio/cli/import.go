package cli

import (
	"errors"
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor/exchange"
	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/jsonfmt"
)

func (a *app) importCommand() *cobra.Command {
	var dir string
	var columns []string
	options := exchange.Options{Columns: treetable.Columns{}}
	command := &cobra.Command{
		Use:   "import FILE... -o DIR",
		Short: "Bring in dialog and trees from other tools, or update a tree from its table",
		Args:  needs(math.MaxInt, "FILE"),
		Example: "  plotloom import dialogue/*.yarn -o game\n" +
			"  plotloom import story/main.ink -o game\n" +
			"  plotloom import story.twee -o game\n" +
			"  plotloom import Sheet1.csv --tree crafts -o game\n" +
			"  plotloom import techs.xlsx --column \"Tech Name=title\" --column Beakers=cost.science -o game",
		RunE: func(command *cobra.Command, files []string) error {
			if dir == "" {
				return usageError(command, errors.New("-o DIR is missing"))
			}
			for _, choice := range columns {
				if err := options.Columns.Set(choice); err != nil {
					return usageError(command, err)
				}
			}
			return a.importFiles(files, dir, options)
		},
	}
	command.Flags().StringVarP(&dir, "output", "o", "", "add to the project in `DIR`, which is made if needed")
	command.Flags().StringVar(&options.Tree, "tree", "", "update or make the tree `NAME`, whatever the file is called")
	command.Flags().StringVar(&options.Sheet, "sheet", "", "read only the sheet `NAME` of a workbook")
	command.Flags().StringArrayVar(&columns, "column", nil,
		"read a column as title, cost.gold, ignore or the like: `HEADING=MEANING`")
	command.Flags().BoolVar(&options.Guess, "guess", false, "guess what the other columns hold")
	command.Flags().BoolVar(&options.Force, "force", false, "remove the nodes that a tree's table has no row for")
	return command
}

func (a *app) importFiles(files []string, dir string, options exchange.Options) error {
	transaction, report, err := exchange.Stage(files, dir, options)
	if err != nil {
		return err
	}
	if err := a.commit(transaction); err != nil {
		return err
	}
	if a.json {
		if err := a.out.encode(struct {
			Problems []content.Problem `json:"problems"`
			Written  []string          `json:"written"`
			Added    []string          `json:"added"`
			Changed  []string          `json:"changed"`
			Gone     []string          `json:"gone"`
		}{jsonfmt.List(report.Problems), jsonfmt.List(report.Written), jsonfmt.List(report.Added),
			jsonfmt.List(report.Changed), jsonfmt.List(report.Gone)}); err != nil {
			return err
		}
		return faultIf(report.Failed())
	}
	for _, problem := range report.Problems {
		a.out.problem(problem)
	}
	a.tellImported(report, dir, options.Force)
	return faultIf(report.Failed())
}

func (a *app) tellImported(report exchange.Report, project string, forced bool) {
	tellNodes := func(verb string, ids []string) {
		if len(ids) > 0 {
			a.tell(plain.f("%s %s: %s.", verb, count(len(ids), "node"), firstFew(ids)))
		}
	}
	tellNodes("Changed", report.Changed)
	if len(report.Retargeted) > 0 {
		a.tell(plain.f("Changed the target of %s.", firstFew(report.Retargeted)))
	}
	tellNodes("Added", report.Added)
	if forced {
		tellNodes("Removed", report.Gone)
	} else if len(report.Gone) > 0 {
		a.tell(plain.f("To remove the %s with no row, add --force.", count(len(report.Gone), "node")))
	}
	for _, name := range report.Written {
		path := project
		if isFolder(project) {
			path = filepath.Join(project, name)
		}
		a.tell(plain.f("Wrote %s.", path))
	}
	switch {
	case len(report.Written) > 0:
	case report.Failed():
		a.tell(plain.of("Nothing was written."))
	default:
		a.tell(plain.of("There was nothing to change."))
	}
}
