package replay

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/engine/timeline"
	"github.com/plotloom/plotloom/studio/ui"
)

// Commands gives what the menus offer of the workspace.
func (w *Workspace) Commands() []ui.Command {
	onOpen := func(name string, run func()) ui.Command {
		return ui.Command{Menu: "Journal", Name: name, Run: func() {
			if w.come(); w.trial == nil {
				w.desk.Say("Open a journal first.")
			} else {
				run()
			}
		}}
	}
	return []ui.Command{
		{Menu: "Journal", Name: "Resume a journal in the player…", Run: w.AskResume},
		{Menu: "Journal", Name: "Open a journal…", Run: w.askOpen},
		{Menu: "Journal", Name: "Paste a journal", Run: w.paste},
		{Menu: "Journal", Name: "Switch between recorded and live externals", Run: w.toggleLive},
		onOpen("Show the next difference", w.showNextDifference), onOpen("Approve the journal", w.approve), onOpen("Compare with another journal…", w.askCompare),
		onOpen("Show the history of a value…", w.askTrace), onOpen("Pick another option at the divergence…", w.pickAnother),
		onOpen("Shrink the journal", w.shrinkTrouble), onOpen("Copy a bug report", w.copyReport), onOpen("Play on from this moment", w.playOn),
	}
}

func (w *Workspace) items(take func(*record)) (items []ui.Item) {
	for _, r := range w.shelf.all() {
		items = append(items, ui.Item{Name: r.name, Kind: "journal", Take: func() { take(r) }})
	}
	return items
}

// Journals lists the journals, for the palette.
func (w *Workspace) Journals() []ui.Item { return w.items(w.bringUp) }

func (w *Workspace) bringUp(r *record) {
	w.show(r)
	w.come()
}

// OpenFile shows a journal from anywhere.
func (w *Workspace) OpenFile(path string) {
	r := w.shelf.find(path)
	if r == nil || r.file.Name == "" {
		r = fileRecord(filepath.Base(path), path)
		w.shelf.borrow(r)
	}
	w.bringUp(r)
}

func (w *Workspace) askOpen() {
	path := ui.NewPathField("")
	w.desk.Overlay.Ask(ui.Form{Title: "Open a journal", Inputs: []ui.Input{path.File(w.desk.Overlay, "File")}, Confirm: "Open", Submit: func() error {
		_, err := os.Stat(path.Path())
		if err != nil {
			return errors.New("there is no file at that path")
		}
		w.OpenFile(path.Path())
		return nil
	}})
}

// paste takes a journal's text, as a bug tracker's code block has it, or else its path.
func (w *Workspace) paste() {
	text := strings.TrimSpace(fyne.CurrentApp().Clipboard().Content())
	start, end := strings.Index(text, "{"), strings.LastIndex(text, "```")
	if start < 0 {
		if path := ui.PlainPath(text); filepath.IsAbs(path) {
			w.OpenFile(path)
		} else {
			w.desk.Say("The clipboard holds neither a journal nor the path of one.")
		}
		return
	}
	if end < start {
		end = len(text)
	}
	r := newRecord("pasted "+strconv.Itoa(len(w.shelf.borrowed)+1), "", func() ([]byte, error) { return []byte(text[start:end]), nil })
	w.shelf.borrow(r)
	w.bringUp(r)
}

func (w *Workspace) keep() {
	w.desk.AskToSave("Keep it with the project, where it is replayed after every edit.", w.open.name, w.trial.Journal(), w.OpenFile)
}

// withJournal reads a journal in the background. then runs there too, and gives what to do with the result.
func (w *Workspace) withJournal(r *record, then func(context.Context, parsed) (func(), error)) {
	new(ui.Job).Start(w.desk.Env, func(ctx context.Context) (apply func()) {
		file, err := r.read()
		if err == nil {
			apply, err = then(ctx, file)
		}
		if err != nil {
			return func() { w.desk.Overlay.Tell("That did not work", ui.Sentence(err)) }
		}
		return apply
	})
}

// AskResume offers the journals, to make one the live play.
func (w *Workspace) AskResume() {
	items := append(w.items(func(r *record) {
		w.withJournal(r, func(_ context.Context, file parsed) (func(), error) {
			return func() {
				w.desk.Play.Resume(file.journal)
				w.desk.ShowPlayer()
			}, nil
		})
	}), ui.Item{Name: "Open one from elsewhere, in Replay…", Take: w.askOpen})
	w.desk.Overlay.Pick(ui.Picker{Prompt: "Resume which journal?", Items: items})
}

func (w *Workspace) playOn() {
	journal := w.trial.Journal()
	w.desk.Play.Resume(&session.Journal{Seed: journal.Seed, Note: journal.Note, Events: w.trial.Events()[:w.now.Index]})
	w.desk.ShowPlayer()
}

func (w *Workspace) approve() {
	r, program := w.open, w.shelf.program
	if r.path == "" {
		w.keep()
		return
	}
	w.withJournal(r, func(_ context.Context, file parsed) (func(), error) {
		var transcript []session.Output
		replay := session.NewReplay(program, file.journal)
		replay.OnOutput = func(o story.Output) { transcript = append(transcript, session.Describe(o)) }
		if replay.Run(); replay.Mismatch != nil {
			return nil, errors.New("only a journal that replays to its end can be approved. " + replay.Mismatch.Message)
		}
		approved, err := session.Approve(file.data, replay, transcript)
		if err != nil {
			return nil, err
		}
		if onDisk, err := editor.ReadJournal(r.path); err != nil || !bytes.Equal(onDisk, file.data) {
			return nil, errors.New("the file has changed since it was opened, so it was left alone. Open it again")
		}
		return func() {
			if w.desk.Say("Approved " + r.name + "."); r.file.Name == "" {
				w.OpenFile(r.path)
			}
		}, editor.WriteFile(r.path, approved, true)
	})
}

func (w *Workspace) askCompare() {
	program := w.shelf.program
	w.desk.Overlay.Pick(ui.Picker{Prompt: "Compare B with the end of which journal?", Items: w.items(func(r *record) {
		w.withJournal(r, func(ctx context.Context, file parsed) (func(), error) {
			other, err := timeline.Run(ctx, program, file.journal, timeline.Options{})
			if err != nil {
				return nil, err
			}
			a := &base{other: r.name, snapshot: other.Story().Snapshot()}
			if len(other.Tail()) > 0 {
				a.other += " (as far as it replays)"
			}
			return func() {
				w.base = a
				w.right.Open("Diff A → B")
				w.refresh()
			}, nil
		})
	})})
}

func (w *Workspace) askTrace() {
	var items []ui.Item
	add := func(kind content.NameKind, name string) {
		items = append(items, ui.Item{Name: name, Kind: string(kind), Take: func() { w.trace(content.Name{Kind: kind, Text: name}) }})
	}
	for _, variable := range w.desk.Content().Variables {
		add(content.VariableName, variable.Name)
	}
	for _, key := range w.desk.Content().Keys {
		if key.Computed == nil {
			add(content.KeyName, key.Name)
		}
	}
	w.desk.Overlay.Pick(ui.Picker{Prompt: "Show the history of which variable or key?", Items: items})
}

func (w *Workspace) pickAnother() {
	t, name := w.trial, w.open.name
	if t.Outcome != session.Diverged {
		w.desk.Say("This journal does not diverge.")
		return
	}
	mend := func(journal func() *session.Journal) func() {
		return func() {
			w.desk.AskToSave("That one event is mended, and the rest follow as recorded. The old journal stays as it is.", name+"-mended", journal(), w.OpenFile)
		}
	}
	var items []ui.Item
	pause, _ := t.Story().Current()
	for i, option := range pause.Options {
		items = append(items, ui.Item{Name: option.Text, Kind: "option " + strconv.Itoa(i+1), Take: mend(func() *session.Journal { return t.Mended(i) })})
	}
	items = append(items, ui.Item{Name: "Leave this event out", Kind: "or", Take: mend(t.Skipping)})
	w.desk.Overlay.Pick(ui.Picker{Prompt: "In place of: " + t.Tail()[0].String(), Items: items})
}

func (w *Workspace) shrinkTrouble() {
	if goal, troubled := w.trial.Trouble(); troubled {
		w.shrink(goal)
	} else {
		w.desk.Say("This journal neither aborts nor diverges. To shrink it to a value, open that value's history.")
	}
}

func (w *Workspace) shrinkValue() { w.shrink(timeline.ValueGoal(w.now.Story, w.traced)) }

// shrink shows its progress in a dialog. Closing that drops the search.
func (w *Workspace) shrink(goal timeline.Goal) {
	overlay, name, journal, program, from := w.desk.Overlay, w.open.name, w.trial.Journal(), w.shelf.program, w.trial.total()
	if w.live {
		journal = &session.Journal{Seed: journal.Seed, Note: journal.Note, Events: append(w.trial.Events(), w.trial.Tail()...)}
	}
	var job ui.Job
	shortest := from
	overlay.Ask(ui.Form{Title: "Shrinking", Intro: "Looking for the shortest journal with this result: " + goal.Text + ".", OnClose: job.Cancel, Rows: []ui.Row{
		ui.RowFunc(func(p ui.Pen) float32 { return ui.Say(ui.Text(ui.Count(shortest, "event") + " so far")).Draw(p) }),
	}})
	job.Start(w.desk.Env, func(ctx context.Context) func() {
		played, err := timeline.Run(ctx, program, journal, timeline.Options{}) // its own, since the window goes on reading the other
		if err != nil {
			return nil
		}
		shrunk := timeline.Shrink(ctx, played, goal, func(events int) {
			w.desk.Do(func() {
				shortest = events
				overlay.Invalidate()
			})
		})
		return func() {
			if shrunk == nil || len(shrunk.Events) >= from {
				overlay.Tell("Nothing shorter was found", "No journal of fewer than "+ui.Count(from, "event")+" turned up with this result: "+goal.Text+".")
				return
			}
			w.desk.AskToSave("Shrunk from "+ui.Number(from)+" to "+ui.Count(len(shrunk.Events), "event")+", with this result: "+goal.Text+".", name+"-short", shrunk, w.OpenFile)
		}
	})
}

func (w *Workspace) copyReport() {
	fyne.CurrentApp().Clipboard().SetContent(w.trial.Report(w.open.name, w.baseMoment(), w.now.Index))
	w.desk.Say("The report is on the clipboard, as Markdown.")
}
