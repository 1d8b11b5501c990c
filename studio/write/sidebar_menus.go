package write

import (
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
)

// newCommand gives the command that makes a name of a kind.
func (w *Workspace) newCommand(kind content.NameKind) ui.Command {
	if kind == content.ItemName { // it is made in its list's form
		kind = content.ListName
	}
	command := ui.Command{Menu: "Edit", Name: "New " + string(kind) + "…", Run: w.askNew}
	if kind != content.SequenceName {
		command.Run = func() { form.AskDeclare(w.bench, kind) }
	}
	return command
}

// nameMenu shows a name, and gives its context menu.
func (w *Workspace) nameMenu(name content.Name) []ui.Command {
	bench := w.bench
	rename := ui.Command{Name: "Rename…", Separator: true, Run: func() { bench.AskRename(name) }}
	uses := ui.Command{Name: "List the uses", Run: func() { w.ShowUses(name) }}
	create := w.newCommand(name.Kind).WithSeparator()
	if name.Kind == content.SequenceName || w.view != graphView {
		w.ShowName(name)
	}
	if name.Kind != content.SequenceName {
		return []ui.Command{
			{Name: "Open", Run: func() { w.ShowName(name) }}, uses, rename,
			{Name: "Delete…", Run: func() { form.AskUndeclare(bench, name) }}, create,
		}
	}
	return slices.Concat([]ui.Command{
		{Name: "Open", Run: func() { w.WriteIn(name.Text) }},
		{Name: "Play from here", Run: func() { bench.PlayFrom(name.Text, nil) }}, uses, rename,
		{Name: "Duplicate", Run: func() { bench.ApplyAndShow(edit.DuplicateSequences(name.Text)) }},
		{Name: "Move to a file…", Run: func() { w.askMove([]string{name.Text}) }},
		{Name: "Merge into its only caller", Run: func() { w.script.Merge(name.Text) }},
		{Name: "Delete…", Run: func() { w.askDelete([]string{name.Text}) }},
	}, w.statusCommands(edit.Subject{Sequence: name.Text}), []ui.Command{create})
}

func (w *Workspace) statusCommands(on edit.Subject) (commands []ui.Command) {
	for i, status := range content.Statuses {
		commands = append(commands, ui.Command{
			Name: "Status: " + status, Separator: i == 0, Run: func() { w.bench.Apply(edit.SetStatus(status, on)) },
		})
	}
	return append(commands, ui.Command{Name: "No status", Run: func() { w.bench.Apply(edit.SetStatus("", on)) }})
}

func (w *Workspace) fileMenu(file string) []ui.Command {
	last := ""
	for _, sequence := range w.bench.Content().Sequences {
		if sequence.Place.File.Name == file {
			last = sequence.Name
		}
	}
	return []ui.Command{
		{Name: "Open its source", Run: func() { w.ShowPlace(content.Place{File: w.bench.Content().File(file)}) }},
		{Name: "Rename " + file + "…", Separator: true, Run: func() { w.askRenameFile(file) }},
		{Name: "Delete " + file + "…", Run: func() { w.askDeleteFile(file) }},
		{Name: "New sequence in it…", Separator: true, Run: func() {
			w.askSequence("New sequence in "+file, last, func(string) edit.Op { return nil })
		}},
	}
}
