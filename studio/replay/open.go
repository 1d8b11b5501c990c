package replay

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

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
	switch {
	case j == nil:
		j = externalEntry(filepath.Base(path), path)
		w.addExternal(j)
	case !j.isOwn():
		j = externalEntry(j.name, path)
		w.addExternal(j)
	}
	w.openAndActivate(j)
}

// Open shows one journal, or else the overview of several, which may be in folders.
func (w *Workspace) Open(paths ...string) {
	if len(paths) == 1 && !isFolder(paths[0]) {
		w.OpenFile(paths[0])
		return
	}
	w.opening.Start(w.bench.Env, func(context.Context) func() {
		entries, err := entriesAt(paths)
		return func() {
			if err != nil {
				w.bench.Overlay.Tell("Not all could be opened", ui.Sentence(err))
			}
			if len(entries) > 0 {
				w.addExternal(entries...)
				ids := idsOf(entries)
				w.showOverview(filter{folder: commonFolder(w.journals.all(), ids)})
				w.activate()
			}
		}
	})
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func entriesAt(paths []string) (entries []*journalEntry, failed error) {
	for _, path := range paths {
		if !isFolder(path) {
			entries = append(entries, externalEntry(filepath.Base(path), path))
			continue
		}
		inside, err := folderEntries(path)
		entries, failed = append(entries, inside...), errors.Join(failed, err)
	}
	return entries, failed
}

// commonFolder gives the innermost folder of the sidebar that holds all the journals with some ids.
func commonFolder(entries []*journalEntry, ids map[string]bool) string {
	entries = slices.DeleteFunc(entries, func(j *journalEntry) bool { return !ids[j.id()] })
	for folder := entries[0].folder; folder != "."; folder = path.Dir(folder) {
		if count(entries, filter{folder: folder}.matches) == len(entries) {
			return folder
		}
	}
	return ""
}

// addExternal adds journals from elsewhere. If one is a newer version of the open journal, that is shown.
func (w *Workspace) addExternal(entries ...*journalEntry) {
	w.journals.addExternal(entries...)
	w.followOpen()
}

// closeFolder takes journals from elsewhere out of the list, and leaves their files alone.
func (w *Workspace) closeFolder(folder string) {
	w.journals.external = slices.DeleteFunc(w.journals.external, filter{folder: folder}.matches)
	w.journals.replayAll()
	w.showOverview(filter{})
}

func (w *Workspace) askOpen() {
	path := ui.NewPathField("")
	w.askPath("Open a journal", path, path.File(w.bench.Overlay, "File"), func(path string) { w.Open(path) })
}

func (w *Workspace) askOpenFolder() {
	path := ui.NewPathField("")
	w.askPath("Open a folder of journals", path, path.Folder(w.bench.Overlay, "Folder"),
		func(path string) { w.Open(path) })
}

func (w *Workspace) askPath(title string, path ui.PathField, input ui.Input, open func(path string)) {
	w.bench.Overlay.Ask(ui.Form{Title: title, Inputs: []ui.Input{input}, Confirm: "Open", Submit: func() error {
		_, err := os.Stat(path.Path())
		if err != nil {
			return errors.New("there is nothing at that path")
		}
		open(path.Path())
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
			w.Open(path)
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
	j := newEntry(name, "", sync.OnceValues(func() ([]byte, error) { return data(), nil }))
	w.addExternal(j)
	w.openAndActivate(j)
}
