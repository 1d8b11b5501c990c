package studio

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
)

var errNoPath = errors.New("type or paste a path first")

// inHome gives a path in the folder where the studio makes projects unless told otherwise.
func inHome(name string) string {
	home, _ := os.UserHomeDir() // with none, the path is relative
	return filepath.Join(home, "Plotloom", name)
}

// OpenSample opens the sample game.
func (s *Shell) OpenSample() { s.openExample(assets.Story, func() {}) }

func (s *Shell) openEmpire()  { s.openExample(assets.Empire, func() { s.switchTo(s.trees) }) }
func (s *Shell) openTalents() { s.openExample(assets.Talents, func() { s.switchTo(s.trees) }) }

// openExample opens the user's own copy of a sample, which it makes the first time.
func (s *Shell) openExample(example assets.Example, then func()) {
	folder := inHome(example.Title)
	if err := editor.Create(s.Life, folder, example.Files); err != nil && !errors.Is(err, fs.ErrExist) {
		s.overlay.Tell("The sample cannot be copied", ui.Sentence(err))
		return
	}
	s.open(folder, then)
}

func (s *Shell) askNew() {
	folder := ui.NewPathField(inHome("My story"))
	folder.Select(len(filepath.Dir(folder.Text()))+1, len(folder.Text()))
	example := true
	switchRow := ui.RowFunc(func(p ui.Pen) float32 {
		return ui.Checkbox("Start with a small example story", example, func() {
			example = !example
			s.overlay.Invalidate()
		}).Draw(p)
	})
	s.overlay.Ask(ui.Form{
		Title: "New project", Intro: "A project is a folder of plain YAML files.", Rows: []ui.Row{ui.Gap(6), switchRow},
		Inputs: []ui.Input{folder.Folder(s.overlay, "Folder")}, Confirm: "Create",
		Submit: func() (err error) {
			switch {
			case folder.Path() == "":
				err = errNoPath
			case example:
				err = editor.Create(s.Life, folder.Path(), assets.Starter())
			default:
				err = os.MkdirAll(folder.Path(), 0o755)
			}
			if err == nil {
				s.open(folder.Path(), func() {
					if example {
						s.bench.Apply(edit.SetHeader(form.Optional("title", s.bench.Project.Name())))
					}
				})
			}
			return err
		},
	})
}

func (s *Shell) askOpen() {
	path := ui.NewPathField("")
	s.overlay.Ask(ui.Form{
		Title: "Open a project", Inputs: []ui.Input{path.Folder(s.overlay, "Folder, or one YAML file")},
		Confirm: "Open",
		Submit: func() error {
			if _, err := os.Stat(path.Path()); errors.Is(err, fs.ErrNotExist) {
				return errors.New("there is nothing at that path")
			}
			s.Open(path.Path())
			return nil
		},
	})
}

func (s *Shell) askRecent() {
	var items []ui.Item
	for _, path := range recentProjects() {
		items = append(items, ui.Item{Name: projectName(path), Detail: path, Run: func() { s.Open(path) }})
	}
	s.overlay.Pick(ui.Picker{Prompt: "Open which project?", Items: items})
}

func (s *Shell) dropped(items []fyne.URI) {
	if len(items) == 0 {
		return
	}
	s.overlay.Close()
	paths := make([]string, len(items))
	for i, item := range items {
		paths[i] = item.Path()
	}
	switch first := paths[0]; {
	case isJournal(first) && s.bench == nil:
		s.overlay.Tell("Open its project first",
			"A journal is a recorded play. Open the project that it was played on, and then drop it here again.")
	case isJournal(first) || s.bench != nil && holdsOnlyJournals(first):
		s.replay.Open(paths...)
	case isForImport(first) || holdsRecords(first):
		s.askImport(paths)
	default:
		s.Open(first)
	}
}

// holdsOnlyJournals tells a folder of journals from a project, which has content too.
func holdsOnlyJournals(folder string) bool {
	contentFiles, _ := loader.Find(os.DirFS(folder)) // what cannot be listed holds neither
	journals, _ := editor.ListJournals(os.DirFS(folder), ".")
	return len(contentFiles) == 0 && len(journals) > 0
}

// isJournal also goes by how a file starts, since browsers and bug trackers rename what they hand out.
func isJournal(path string) bool {
	start, _ := editor.ReadUpTo(path, 4096)
	return editor.IsJournal(path) ||
		bytes.Contains(start, []byte(`"version"`)) && bytes.Contains(start, []byte(`"events"`))
}
