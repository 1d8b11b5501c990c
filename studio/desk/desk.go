// Package desk is what the workspaces of one window share: the open project,
// the live play, and the way from any name to its place. It is for the UI goroutine only.
package desk

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// Navigator takes the user to a place, in whichever workspace shows it.
type Navigator interface {
	ShowName(content.Name)
	ShowStep(*content.Step)
	ShowPlace(content.Place)
	ShowUses(content.Name)
	// WriteIn shows a sequence, with the caret in the empty row at its end.
	WriteIn(sequence string)
	// ShowEdit shows what an edit has made.
	ShowEdit(content.Place)
	// ShowUndone shows what an undo or a redo has changed since a state, in whichever workspace that is.
	ShowUndone(before editor.State, place content.Place)
	// ShowJournal replays a journal that is in no file.
	ShowJournal(name string, journal *session.Journal)
	// ShowPlayer gives the player the focus.
	ShowPlayer()
	// Import asks for a file to bring into the project.
	Import()
	// ResumeJournal asks for a journal to make the live play.
	ResumeJournal()
}

// Desk is an open project in a window.
type Desk struct {
	*ui.Env
	Navigator
	Overlay *ui.Overlay
	Project *editor.Project
	State   editor.State
	Play    *Play
	// Say shows a passing message in the status line, and Complain why something was not done.
	Say      func(message string)
	Complain func(error)

	// ContentChanged follows a change of State.Content, and FilesChanged one of any part of State.
	ContentChanged, FilesChanged Signal
	// StatusChanged says that a workspace's line in the status bar has changed.
	ThemeChanged, StatusChanged, StraysChanged Signal

	// Outside is set while the views hear of a change that the user has not made in this window.
	Outside bool
	// Undone is set while the views hear of an undo or a redo.
	Undone bool
	// Renamed is set while they hear of a rename.
	Renamed Renaming

	opened      version
	tellsOfUndo bool // the status bar does, and the next edit outdates that
	problemsOf  map[*content.Step][]content.Problem
	fixes       map[content.Problem][]edit.Fix
	typing
	strays
	translations
	end context.CancelFunc
}

// Signal tells those who listen that something has changed.
type Signal struct{ listeners []func() }

// Listen adds listeners.
func (s *Signal) Listen(listeners ...func()) { s.listeners = append(s.listeners, listeners...) }

// Send calls each listener.
func (s *Signal) Send() {
	for _, listener := range s.listeners {
		listener()
	}
}

// New lays out a project. The caller sets the Navigator, Say and Complain, and then calls [Desk.Watch].
func New(env *ui.Env, overlay *ui.Overlay, project *editor.Project) *Desk {
	d := &Desk{Env: new(*env), Overlay: overlay, Project: project, State: project.Current()}
	d.Life, d.end = context.WithCancel(env.Life)
	d.Do = func(f func()) {
		env.Do(func() {
			if !d.isClosed() { // or work that ends late would reach for views that are gone
				f()
			}
		})
	}
	d.ThemeChanged.Listen(func() { d.Palette = env.Palette })
	d.opened, d.Play = rememberVersion(d.Content()), newPlay(d)
	d.ContentChanged.Listen(d.matchTranslations)
	d.matchTranslations()
	return d
}

func (d *Desk) isClosed() bool { return d.Life.Err() != nil }

// Watch follows the files until the project is closed.
func (d *Desk) Watch() error {
	d.notify(d.State)
	return d.Project.Watch(d.newStateQueue().add)
}

// WhenFree gives what shows the result of background work, but not over a dialog, nor once the project is closed.
func (d *Desk) WhenFree(show func()) func() {
	return func() {
		d.Overlay.WhenFree(func() {
			if !d.isClosed() {
				show()
			}
		})
	}
}

func (d *Desk) notify(state editor.State) {
	if state.Notice != "" {
		d.WhenFree(func() { d.Overlay.Tell("About your files", state.Notice) })()
	}
}

// Close saves, and stops following the files.
func (d *Desk) Close() error {
	d.Flush()
	d.end()
	d.KeepRefused()
	return d.Project.Close()
}

// update shows a state, unless a newer one is shown. first, if set, runs before anyone else hears of it.
func (d *Desk) update(state editor.State, first func()) {
	before := d.State
	if d.notify(state); d.isClosed() || state.Version < before.Version {
		state = before
	}
	if d.State = state; first != nil {
		first()
	}
	if state.Content != before.Content {
		d.problemsOf, d.fixes = nil, nil
		wasOutside := d.Outside // a view may make an edit of its own meanwhile
		d.Outside = first == nil && !d.Undone
		d.ContentChanged.Send()
		d.Outside = wasOutside
	}
	d.FilesChanged.Send()
	if state.Playable != before.Playable {
		d.Play.follow(d.State.Playable)
	}
	if state.Content != before.Content {
		d.placeStrays()
	}
}

// Content gives the newest outline, broken or not.
func (d *Desk) Content() *content.Project { return d.State.Content }

// Title gives the project's title, or else the name of its folder or file.
func (d *Desk) Title() string {
	if title := d.Content().Title; title != "" {
		return title
	}
	return d.Project.Name()
}

// TreeOrFirst gives the tree of a name, or else the first, or nil if there are none.
func (d *Desk) TreeOrFirst(name string) *content.Tree {
	project := d.Content()
	if tree := project.Tree(name); tree != nil || len(project.Trees) == 0 {
		return tree
	}
	return project.Trees[0]
}

// ProblemsOf gives the problems of one step.
func (d *Desk) ProblemsOf(step *content.Step) []content.Problem {
	if d.problemsOf == nil {
		d.problemsOf = map[*content.Step][]content.Problem{}
		for _, problem := range d.Content().Problems {
			d.problemsOf[problem.Step] = append(d.problemsOf[problem.Step], problem)
		}
	}
	return d.problemsOf[step]
}

// Current finds a step of older content, such as a stale play's, in the newest. It gives nil if it is gone.
func (d *Desk) Current(step *content.Step) *content.Step { return edit.Locate(d.Content(), step) }

// NamesOf gives what has a text for its name. A node stands for its own key too.
func (d *Desk) NamesOf(text string) (names []content.Name) {
	for _, kind := range []content.NameKind{content.VariableName, content.KeyName, content.NodeName, content.SequenceName, content.CharacterName} {
		name := content.Name{Kind: kind, Text: text}
		if _, defined := d.Content().PlaceOf(name); defined && (kind != content.KeyName || d.Content().Node(text) == nil) {
			names = append(names, name)
		}
	}
	return names
}

// Remember stores something about how this project is shown, outside the project.
func (d *Desk) Remember(what, value string) {
	fyne.CurrentApp().Preferences().SetString(what+"."+d.Project.Path(), value)
}

// Recall gives what [Desk.Remember] stored, or "".
func (d *Desk) Recall(what string) string {
	return fyne.CurrentApp().Preferences().String(what + "." + d.Project.Path())
}
