package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/exchange"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/jsonfmt"
)

type exportOptions struct {
	path, format, tree, output string
	force                      bool
}

// exporters give a file, and what does not fit in it.
var exporters = map[string]func(*content.Project, exportOptions) ([]byte, []content.Problem, error){
	"csv": exportTable, "plotline": exportPlotline, "script": exportScript,
}

func (a *app) exportCommand() *cobra.Command {
	var o exportOptions
	command := &cobra.Command{
		Use: "export PATH --format csv|plotline|script -o OUT", Short: "Write a tree as a table, plotline JSON, or a script for actors", Args: needs(0, "PATH"),
		Example: "  plotloom export game --format csv --tree crafts -o crafts.csv\n" +
			"  plotloom export game --format script -o script.html\n" +
			"  plotloom export game --format plotline -o library.json --force",
		RunE: func(command *cobra.Command, args []string) error {
			switch o.path = args[0]; {
			case o.format == "":
				return usageError(command, errors.New("--format is missing"))
			case exporters[o.format] == nil:
				return usageError(command, fmt.Errorf("“%s” is not a format", o.format))
			case o.output == "":
				return usageError(command, errors.New("-o OUT is missing"))
			case o.format == "script" && o.tree != "":
				return usageError(command, errors.New("a script has no trees, so --tree cannot go with it"))
			}
			return a.export(o)
		},
	}
	flags := command.Flags()
	flags.StringVar(&o.format, "format", "", "write `FORMAT`: csv, plotline or script")
	flags.StringVarP(&o.output, "output", "o", "", "write to the file `OUT`")
	flags.StringVar(&o.tree, "tree", "", "write `TREE`, where there are several, or sequences too")
	flags.BoolVar(&o.force, "force", false, "replace OUT if it exists")
	return command
}

func (a *app) export(o exportOptions) error {
	if err := checkTarget(o.output, o.force); err != nil {
		return err
	}
	project, err := a.load(o.path)
	if err != nil {
		return err
	}
	if isFileOf(project, o.path, o.output) {
		return cannot("write", o.output, errors.New("it is a file of the project"))
	}
	if err := a.reportErrors(o.path, project); err != nil {
		return err
	}
	data, problems, err := exporters[o.format](project, o)
	if err != nil {
		return err
	}
	if err := editor.WriteFile(o.output, data, o.force); err != nil {
		return err
	}
	lost := faultIf(exchange.Report{Problems: problems}.Failed())
	if a.json {
		return cmp.Or(a.out.encode(struct {
			Problems []content.Problem `json:"problems"`
			Written  []string          `json:"written"`
		}{jsonfmt.List(problems), []string{o.output}}), lost)
	}
	for _, problem := range problems {
		a.out.problem(problem)
	}
	a.tell(plain.f("Wrote %s.", o.output))
	return lost
}

// isFileOf reports whether a path leads to content or translations of the project that was loaded from another.
func isFileOf(project *content.Project, from, path string) bool {
	if !isFolder(from) {
		from = filepath.Dir(from)
	}
	return editor.IsFileOf(project, from, path)
}

func exportTable(project *content.Project, o exportOptions) ([]byte, []content.Problem, error) {
	tree, err := findTree(project, o.tree)
	if err != nil {
		return nil, nil, err
	}
	return exchange.Table(project, tree), nil, nil
}

// exportPlotline writes the sequences, unless a tree is named or the project has nothing but trees.
func exportPlotline(project *content.Project, o exportOptions) (data []byte, problems []content.Problem, err error) {
	var tree *content.Tree
	if o.tree != "" || len(project.Sequences) == 0 && len(project.Trees) > 0 {
		if tree, err = findTree(project, o.tree); err != nil {
			return nil, nil, err
		}
	}
	data, problems = exchange.Plotline(project, tree)
	return data, problems, nil
}

func exportScript(project *content.Project, o exportOptions) ([]byte, []content.Problem, error) {
	if len(project.Sequences) == 0 {
		return nil, nil, errors.New("the project has no sequences to make a script of")
	}
	path, err := filepath.Abs(o.path)
	if err != nil {
		return nil, nil, err
	}
	page, err := exchange.Script(project, filepath.Base(path))
	return page, nil, err
}
