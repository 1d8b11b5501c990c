package write

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

var newSequenceKey = ui.With(ui.Ctrl, fyne.KeyN)

// canvasCommands are those on the selected sequences. Their keys work while the canvas has the focus.
func (w *Workspace) canvasCommands() []ui.Command {
	on := func(name string, key ui.Key, run func(names []string)) ui.Command {
		return ui.Command{Menu: "Sequence", Name: name, Key: key, OnSelection: true, Run: func() {
			w.activate()
			w.bench.Flush()
			names := w.board.Selected()
			// The canvas acts on its selection only.
			if w.view == scriptView || len(names) == 0 && w.bench.Window.Canvas().Focused() != w.board.Canvas {
				names = []string{w.sequence}
			}
			// Drops the cards of files and folders.
			names = slices.DeleteFunc(names, func(name string) bool { return w.bench.Content().Sequence(name) == nil })
			if len(names) == 0 {
				w.bench.ShowMessage("Select a sequence first.")
				return
			}
			run(names)
		}}
	}
	return []ui.Command{
		{Menu: "Sequence", Name: "New sequence…", Key: newSequenceKey, Run: w.askNew},
		on("List what leads here", ui.Key{}, func(names []string) { w.ShowUses(sequenceName(names[len(names)-1])) }),
		on("Show what is around it", ui.Key{}, func(names []string) {
			w.ShowGraph()
			w.setScope(graph.Scope{Around: names[len(names)-1]})
			w.board.Pick(names[len(names)-1], true)
		}),
		on("Rename the sequence…", ui.Key{}, func(names []string) {
			w.bench.AskRename(sequenceName(names[len(names)-1]))
		}),
		on("Cut sequences", ui.With(ui.Ctrl, fyne.KeyX), func(names []string) {
			w.cutFile = w.bench.Content().Sequence(names[0]).Place.File.Name
			w.bench.Copy(edit.CopySequences(w.bench.Content(), names...))
			w.bench.Apply(edit.DeleteSequences(names...))
		}).WithSeparator(),
		on("Copy sequences", ui.With(ui.Ctrl, fyne.KeyC), func(names []string) {
			w.cutFile = ""
			w.bench.Copy(edit.CopySequences(w.bench.Content(), names...))
			w.bench.ShowMessage("Copied " + ui.Count(len(names), "sequence") + ".")
		}),
		{Menu: "Sequence", Name: "Paste sequences", Key: pasteKey, Run: w.pasteSequences},
		on("Duplicate sequences", ui.With(ui.Ctrl, fyne.KeyD), func(names []string) {
			w.bench.ApplyAndShow(edit.DuplicateSequences(names...))
		}),
		on("Set the status…", ui.Key{}, w.pickStatus).WithSeparator(),
		on("Set the colour…", ui.Key{}, w.pickColor),
		on("Move to a file…", ui.Key{}, w.askMove).WithSeparator(),
		on("Fold its file", ui.Key{}, w.foldFilesOf),
		on("Make it the start", ui.Key{}, func(names []string) {
			w.bench.Apply(edit.SetHeader(form.Optional("start", names[len(names)-1])))
		}),
		on("Delete sequences…", ui.Bare(fyne.KeyDelete), w.askDelete),
	}
}

var pasteKey = ui.With(ui.Ctrl, fyne.KeyV)

// pasteSequences also takes any other text, as the first scene of a project that has none.
func (w *Workspace) pasteSequences() {
	w.activate()
	op := edit.PasteSequences(fyne.CurrentApp().Clipboard().Content(), cmp.Or(w.cutFrom(), w.currentFile()))
	if _, err := op(w.bench.Content()); err == nil || len(w.bench.Content().Sequences) > 0 {
		w.bench.ApplyAndShow(op)
	} else if w.bench.Apply(edit.CreateSequence("start", "", "")) {
		w.WriteIn("start")
		w.script.Press(pasteKey)
	}
}

func sequenceName(name string) content.Name {
	return content.Name{Kind: content.SequenceName, Text: name}
}

// currentFile gives the file of the selected sequence, or "".
func (w *Workspace) currentFile() string {
	if sequence := w.bench.Content().Sequence(w.sequence); sequence != nil {
		return sequence.Place.File.Name
	}
	return ""
}

// cutFrom gives the file to paste cut sequences back into, or "" if a card has been selected since.
func (w *Workspace) cutFrom() string {
	if len(w.board.Selected()) > 0 || w.bench.Content().File(w.cutFile) == nil {
		return ""
	}
	return w.cutFile
}

func (w *Workspace) askNew() {
	w.askSequence("New sequence", w.sequence, func(string) edit.Op { return nil })
}

// askNewIn asks for a sequence to go at the end of a file or a folder.
func (w *Workspace) askNewIn(group string) {
	after := w.sequence
	if path := graph.Outline(w.bench.Content()).Path(group); len(path) > 0 {
		sequences := path[len(path)-1].Sequences
		after = sequences[len(sequences)-1].Name
	}
	w.askSequence("New sequence", after, func(string) edit.Op { return nil })
}

// askSequence asks for a name, creates that sequence after another, and puts the caret in it. link may give an edit
// that leads to the new sequence.
func (w *Workspace) askSequence(title, after string, link func(name string) edit.Op) {
	suggested := "start"
	if len(w.bench.Content().Sequences) > 0 {
		suggested = edit.FreeName(w.bench.Content(), content.SequenceName, "scene")
	}
	if w.bench.Content().Sequence(after) == nil {
		after = ""
	}
	w.bench.AskName(title, "", suggested, "Create", func(typed string) error {
		name := form.NameFor(w.bench.Content(), content.SequenceName, typed)
		op := edit.CreateSequence(name.Text, "", after)
		if linking := link(name.Text); linking != nil {
			op = edit.Then("Add a linked sequence", op, linking)
		}
		err := w.bench.Try(workbench.Edit{Op: op})
		if err == nil {
			w.bench.Overlay.Close()
			w.bench.WriteIn(name.Text)
			name.Tell(w.bench)
		}
		return err
	})
}

func hasPort(row *graph.Row) bool {
	return row.Step != nil && !row.Step.Broken && row.Step.Verb.TakesTarget()
}

// link handles a drag from a port. A drop on the background creates a sequence.
func (w *Workspace) link(from graph.Hit, to *graph.Card) {
	if to == nil {
		w.askSequence("New linked sequence", from.Card.ID, func(name string) edit.Op { return w.linkEdit(from, name) })
		return
	}
	if to.IsGroup() {
		w.bench.ShowMessage("Right click " + to.Title + " to unfold it, and link to one of its sequences.")
		return
	}
	var made *content.Step
	done := func(place content.Place) { made = edit.StepAt(w.bench.Content(), place) }
	if w.bench.Make(workbench.Edit{Op: w.linkEdit(from, to.ID), Done: done}) && from.Row == nil && made != nil &&
		made.Verb.IsInMenu() {
		w.ShowStep(made)
		w.script.Retype()
	}
}

// linkEdit gives the edit that points a row at a sequence. From the card's own port it adds an option, if the sequence
// ends with a choice, and otherwise a goto.
func (w *Workspace) linkEdit(from graph.Hit, target string) edit.Op {
	if row := from.Row; row != nil {
		return edit.Link(row.Step, row.IsElse, target, row.Step.Target != nil && row.Step.Target.Call && !row.IsElse)
	}
	at, leads := edit.Position{Sequence: from.Card.ID, AtEnd: true}, form.Optional("goto", target)
	var last *content.Step
	if sequence := w.bench.Content().Sequence(from.Card.ID); sequence != nil && len(sequence.Steps) > 0 {
		last = sequence.Steps[len(sequence.Steps)-1]
	}
	switch {
	case last != nil && last.Verb == content.VerbChoose:
		at.Parent = last
		return edit.Insert(at, edit.Map(form.Optional("text", target), leads))
	case last != nil && last.Verb == content.VerbGoto && last.Leaves():
		return edit.Link(last, false, target, false)
	}
	return edit.Insert(at, edit.Map(leads))
}

func (w *Workspace) askDelete(names []string) {
	var pointing []ui.Row
	for _, sequence := range w.bench.Content().Sequences {
		for _, link := range sequence.Links {
			if slices.Contains(names, link.Name) && !slices.Contains(names, sequence.Name) {
				pointing = append(pointing, inspect.UseLine(content.Use{Place: link.Place, Step: link.Step}))
			}
		}
	}
	project := w.bench.Content()
	for _, entry := range append([]*content.Target{project.Start}, project.Entries...) {
		if entry != nil && slices.Contains(names, entry.Name) && !project.IsDefaultStart(entry) {
			pointing = append(pointing, inspect.UseLine(content.Use{Place: entry.Place}))
		}
	}
	what := "“" + names[0] + "”"
	if len(names) > 1 {
		what = ui.Count(len(names), "sequence")
	}
	w.bench.AskDelete(what, edit.DeleteSequences(names...), pointing)
}
