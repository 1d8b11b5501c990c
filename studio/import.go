package studio

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/exchange"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// isForImport leaves out YAML and JSON, which may just as well be a project.
func isForImport(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return slices.Contains(exchange.Extensions(), extension) && extension != ".json" &&
		!loader.IsContent(filepath.Base(path))
}

// holdsRecords reports whether a JSON or YAML file is a table to import, and so no project.
func holdsRecords(path string) bool { return exchange.Previews(loader.Link(nil), path) != nil }

// Import is part of [bench.Navigator].
func (s *Shell) Import() { s.askImport(nil) }

// askImport asks what to import, unless several files are given, and where to.
func (s *Shell) askImport(paths []string) {
	source, folder := ui.NewPathField(strings.Join(paths, "")), ui.NewPathField(inHome("Imported"))
	if s.bench != nil && s.bench.Project.Path() == s.bench.Project.Dir() {
		folder.SetText(s.bench.Project.Dir())
	}
	if last := s.unfinishedImport; paths == nil && last.folder != "" {
		source.SetText(last.source)
		folder.SetText(last.folder)
	}
	form := ui.Form{
		Title: "Import", Intro: "ink, Yarn Spinner (.yarn), Twine (.twee), plotline, or a tech tree as a table " +
			"(.xlsx, .csv) or as records (.json, .yaml). " +
			"A table of a tree that the project has updates that tree.",
		Inputs: []ui.Input{source.File(s.overlay, "A file, or a folder of them"), folder.Folder(s.overlay,
			"Into the project")}, Confirm: "Import",
	}
	if len(paths) > 1 {
		form.Title, form.Inputs = "Import "+ui.Count(len(paths), "file"), form.Inputs[1:]
	}
	submit := func(alwaysAsk bool) (err error) {
		files := paths
		if len(paths) <= 1 {
			files, err = filesToImport(source.Path())
		}
		if folder.Path() == "" {
			err = errNoPath
		}
		if err == nil {
			s.overlay.Close()
			s.unfinishedImport = importPaths{folder: folder.Path()}
			if len(paths) <= 1 {
				s.unfinishedImport.source = source.Path()
			}
			s.previewImport(importJob{files: files, folder: folder.Path()}, alwaysAsk)
		}
		return err
	}
	form.Submit = func() error { return submit(false) }
	if len(paths) <= 1 {
		form.Others = []ui.Span{ui.Button("Choose the columns…", func() {
			if submit(true) != nil {
				s.overlay.Submit() // which shows what is wrong
			}
		})}
	}
	s.overlay.Ask(form)
}

func filesToImport(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil {
		return nil, errors.New("there is nothing at that path")
	} else if !info.IsDir() {
		return []string{path}, nil
	}
	err = filepath.WalkDir(path, func(name string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && isForImport(name) {
			files = append(files, name)
		}
		return err
	})
	if err == nil && files == nil {
		err = errors.New("that folder has nothing to import")
	}
	return files, err
}

// importPaths are what the dialog had. It starts with them again until an import has written something.
type importPaths struct{ source, folder string }

// importJob is an import that the user has asked for.
type importJob struct {
	files   []string
	folder  string
	options exchange.Options
	dialog  *columnsDialog // the one in which the options were chosen, if any
}

// previewImport asks about the columns of a single table, where there is a doubt, and then imports.
func (s *Shell) previewImport(job importJob, alwaysAsk bool) {
	if len(job.files) > 1 {
		s.importFiles(job)
		return
	}
	file, folder := job.files[0], job.folder
	var project *content.Project
	if s.isOpen(folder) {
		s.bench.Flush()
		project = s.bench.Content()
	}
	s.showMessage("Importing…")
	s.importing.Start(s.Env, func(context.Context) func() {
		if project == nil {
			transaction, err := editor.BeginOrCreate(folder)
			if err != nil {
				return func() { s.overlay.WhenFree(func() { s.imported(job, exchange.Report{}, err) }) }
			}
			project = transaction.State().Content
		}
		d := &columnsDialog{overlay: s.overlay, file: file, tables: exchange.Previews(project, file)}
		d.start = func(options exchange.Options) { s.importFiles(importJob{job.files, folder, options, d}) }
		for _, tree := range project.Trees {
			d.trees = append(d.trees, tree.Name)
		}
		if d.tables == nil || !alwaysAsk && !d.needsChoices() {
			return func() { s.importFiles(job) }
		}
		return func() {
			s.showMessage("")
			s.overlay.WhenFree(func() { d.show(d.tables[0]) })
		}
	})
}

func (s *Shell) importFiles(job importJob) {
	files, folder, options := job.files, job.folder, job.options
	s.showMessage("Importing…")
	if !s.isOpen(folder) {
		s.importing.Start(s.Env, func(ctx context.Context) func() {
			report, err := exchange.Import(ctx, files, folder, options)
			return func() { s.overlay.WhenFree(func() { s.imported(job, report, err) }) }
		})
		return
	}
	bench := s.bench
	bench.Flush()
	project := bench.Content()
	s.importing.Start(s.Env, func(context.Context) func() {
		op, report, err := exchange.Edit(project, files, options)
		return bench.WhenFree(func() {
			if op != nil {
				err = bench.Try(workbench.Edit{Op: op})
			}
			s.imported(job, report, err)
		})
	})
}

func (s *Shell) isOpen(folder string) bool {
	return s.bench != nil && s.bench.Project.Path() == filepath.Clean(folder)
}

func (s *Shell) imported(job importJob, report exchange.Report, err error) {
	folder := job.folder
	s.showMessage("")
	if err == nil && (report.OnlyUpdates || len(report.Written) > 0) {
		s.unfinishedImport = importPaths{}
	}
	switch {
	case err != nil:
		s.overlay.Tell("Nothing was imported", ui.Sentence(err))
	case report.OnlyUpdates && s.isOpen(folder):
		s.showUpdate(job, report)
	case len(report.Written) == 0:
		form := ui.Form{Title: "Nothing was imported"}
		if job.dialog != nil {
			form.Others = []ui.Span{ui.Button("Back to the columns", job.dialog.ask)}
		}
		s.showReport(form, report.Problems)
	default:
		form := ui.Form{Title: "Imported", Intro: "Wrote " + editor.ListNames(report.Written) + "."}
		if report.Failed() {
			form.Title, form.Intro = "Imported, but not all of it",
				form.Intro+" What was not carried over is listed here, and stays in a note at its place."
		}
		show := func() { s.showReport(form, report.Problems) }
		if s.isOpen(folder) {
			s.showFile(report.Written[0])
			form.Intro += " " + workbench.UndoHint
			show()
		} else {
			s.open(folder, show)
		}
	}
}

// showFile goes to the first sequence or node of a file.
func (s *Shell) showFile(name string) {
	project := s.bench.Content()
	if i := slices.IndexFunc(project.Sequences,
		func(q *content.Sequence) bool { return q.Place.File.Name == name }); i >= 0 {
		s.ShowName(content.Name{Kind: content.SequenceName, Text: project.Sequences[i].Name})
	} else if i := slices.IndexFunc(project.Nodes,
		func(n *content.Node) bool { return n.Place.File.Name == name }); i >= 0 {
		s.ShowName(content.Name{Kind: content.NodeName, Text: project.Nodes[i].ID})
	}
}

// showUpdate says what tables have changed in trees that the project had.
func (s *Shell) showUpdate(job importJob, report exchange.Report) {
	form := ui.Form{
		Title: "The tree follows the table",
		Intro: ui.Count(len(report.Changed), "node") + " changed, and " + ui.Number(len(report.Added)) +
			" added. It can be undone.",
	}
	switch {
	case len(report.Gone) > 0 && job.options.Force:
		return
	case len(report.Gone) > 0:
		form.Others = []ui.Span{ui.Button("Remove the "+ui.Count(len(report.Gone), "node")+" with no row", func() {
			job.options.Force = true
			s.overlay.Close()
			s.importFiles(job)
		})}
	}
	if len(report.Retargeted) > 0 {
		form.Intro = ui.Count(len(report.Retargeted), "group") + " got another target. " + form.Intro
	}
	if len(report.Written) == 0 {
		form.Intro = "There was nothing to change."
	}
	s.switchTo(s.trees)
	s.showReport(form, report.Problems)
}

// showReport lists the first problems of an import or an export, errors first and each message once,
// and offers them all as text.
func (s *Shell) showReport(form ui.Form, problems []content.Problem) {
	const most = 10
	problems = slices.Clone(problems)
	slices.SortStableFunc(problems, func(a, b content.Problem) int {
		return strings.Compare(string(a.Severity), string(b.Severity))
	})
	var all strings.Builder
	shown := map[string]bool{}
	for _, problem := range problems {
		fmt.Fprintln(&all, problem)
		if len(shown) < most && !shown[problem.Message] {
			shown[problem.Message] = true
			problem.Message = fmt.Sprintf("%s:%d: %s", filepath.Base(problem.File), problem.Line, problem.Message)
			form.Rows = append(form.Rows, inspect.ProblemNote(problem))
		}
	}
	if len(problems) > len(shown) {
		form.Rows = append(form.Rows, ui.Paragraph(ui.Note("And "+ui.Number(len(problems)-len(shown))+" more.")))
	}
	if len(problems) > 0 {
		form.Others = append(form.Others, ui.Button("Copy the whole list", func() { s.Copy(all.String()) }))
	}
	s.overlay.Ask(form)
}
