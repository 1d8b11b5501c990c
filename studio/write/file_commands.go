package write

import (
	"errors"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// asFileName adds .yaml to a name that has no known extension.
func asFileName(name string) string {
	if name != "" && !loader.IsContent(name) && !source.IsJSON(name) {
		return name + ".yaml"
	}
	return name
}

// pickFile offers the project's files and, with orNew, one named as typed.
func (w *Workspace) pickFile(prompt string, orNew bool, take func(name string)) {
	picker := ui.Picker{Prompt: prompt}
	for _, file := range w.bench.Content().Files {
		picker.Items = append(picker.Items, ui.Item{Name: file.Name, Run: func() { take(file.Name) }})
	}
	picker.More = func(typed string) []ui.Item {
		if name := asFileName(typed); orNew && name != "" && w.bench.Content().File(name) == nil {
			return []ui.Item{{Name: name, Detail: "a new file", Run: func() { take(name) }}}
		}
		return nil
	}
	w.bench.Overlay.Pick(picker)
}

func (w *Workspace) askMove(names []string) {
	w.pickFile("Move to which file? Type a name for a new one", true, func(file string) {
		w.moveToFile(names, file)
	})
}

func (w *Workspace) fileCommands() []ui.Command {
	return []ui.Command{
		{Menu: "File", Name: "New file…", Run: w.askNewFile},
		{Menu: "File", Name: "Rename a file…", Run: func() {
			w.pickFile("Rename which file?", false, w.askRenameFile)
		}},
		{Menu: "File", Name: "Delete a file…", Run: func() {
			w.pickFile("Delete which file?", false, w.askDeleteFile)
		}},
	}
}

// withFileName gives what makes an edit with the name of a file, once that is typed.
func (w *Workspace) withFileName(op func(name string) edit.Op) func(string) error {
	return func(name string) error {
		if name == "" {
			return errors.New("type a name first")
		}
		return w.bench.Try(workbench.Edit{Op: op(asFileName(name))})
	}
}

func (w *Workspace) askNewFile() {
	w.bench.AskName("New file", "It may be in a folder, as in act2/harbour.", "", "Create", func(name string) error {
		err := w.withFileName(edit.CreateFile)(name)
		if err == nil {
			w.bench.ShowMessage("Created " + asFileName(name) + ". It is empty until you move a sequence to it.")
		}
		return err
	})
}

func (w *Workspace) askRenameFile(old string) {
	w.bench.AskName("Rename "+old, "", old, "Rename", w.withFileName(func(name string) edit.Op {
		return edit.RenameFile(old, name)
	}))
}

func (w *Workspace) askDeleteFile(name string) {
	w.bench.Overlay.Ask(ui.Form{Title: "Delete " + name + "?",
		Intro:   "All that it defines goes with it. Undo, or the local history, brings it back.",
		Confirm: "Delete",
		Submit:  func() error { return w.bench.Try(workbench.Edit{Op: edit.DeleteFile(name)}) }})
}
