package replay

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/studio/ui"
)

func (w *Workspace) items(take func(*journalEntry)) (items []ui.Item) {
	for _, j := range w.journals.all() {
		items = append(items, ui.Item{Name: j.name, Kind: "journal", Run: func() { take(j) }})
	}
	return items
}

// Journals lists the journals, for the palette.
func (w *Workspace) Journals() []ui.Item { return w.items(w.openAndActivate) }

func (w *Workspace) openAndActivate(j *journalEntry) {
	w.show(j)
	w.activate()
}

// OpenFile shows a journal from anywhere.
func (w *Workspace) OpenFile(path string) {
	j := w.journals.find(path)
	if j == nil || j.file.Name == "" {
		j = fileEntry(filepath.Base(path), path)
		w.journals.addExternal(j)
	}
	w.openAndActivate(j)
}

func (w *Workspace) askOpen() {
	path := ui.NewPathField("")
	w.bench.Overlay.Ask(ui.Form{Title: "Open a journal", Inputs: []ui.Input{path.File(w.bench.Overlay, "File")},
		Confirm: "Open", Submit: func() error {
			_, err := os.Stat(path.Path())
			if err != nil {
				return errors.New("there is no file at that path")
			}
			w.OpenFile(path.Path())
			return nil
		}})
}

const journalFence = "```json\n"

// paste opens the journal on the clipboard: its text, a bug report whose last JSON block it is, or its path.
func (w *Workspace) paste() {
	text := strings.TrimSpace(fyne.CurrentApp().Clipboard().Content())
	if fence := strings.LastIndex("\n"+strings.ReplaceAll(text, "\r", "\n"), "\n"+journalFence); fence >= 0 {
		text = text[fence:]
	}
	start, end := strings.Index(text, "{"), strings.LastIndex(text, "```")
	if start < 0 {
		if path := ui.PlainPath(text); filepath.IsAbs(path) {
			w.OpenFile(path)
		} else {
			w.bench.ShowMessage("The clipboard holds neither a journal nor the path of one.")
		}
		return
	}
	if end < start {
		end = len(text)
	}
	name := "pasted " + strconv.Itoa(len(w.journals.external)+1)
	w.openUnsaved(name, func() []byte { return []byte(text[start:end]) })
}

func (w *Workspace) saveToProject() {
	w.bench.AskToSave("Keep it with the project, where it is replayed after every edit.",
		w.open.name, w.result.Journal(), w.OpenFile)
}

// withJournal reads a journal in the background. then runs there too, and gives what to do with the result.
func (w *Workspace) withJournal(j *journalEntry, then func(context.Context, parsedJournal) (func(), error)) {
	new(ui.Job).Start(w.bench.Env, func(ctx context.Context) (apply func()) {
		file, err := j.read()
		if err == nil {
			apply, err = then(ctx, file)
		}
		if err != nil {
			return func() { w.bench.Overlay.Tell("That did not work", ui.Sentence(err)) }
		}
		return apply
	})
}

// Show shows a journal that is in no file, such as one that a search has found.
func (w *Workspace) Show(name string, journal *session.Journal) { w.openUnsaved(name, journal.Bytes) }

func (w *Workspace) openUnsaved(name string, data func() []byte) {
	j := newEntry(name, "", func() ([]byte, error) { return data(), nil })
	w.journals.addExternal(j)
	w.openAndActivate(j)
}
