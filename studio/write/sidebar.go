package write

import (
	"path"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

// sidebar lists the project's sequences and, below them, its other names. Each list scrolls by itself, so that no
// number of sequences can bury the cast.
type sidebar struct {
	*ui.Dock
	w                      *Workspace
	head, sequences, names *ui.ListView
	lists                  *fyne.Container
	filter                 *ui.Field
	openFiles              map[string]bool
}

// sidebarEntry is a row of the sidebar: a name, a file, or with only a kind the heading of a section.
type sidebarEntry struct {
	name content.Name
	file string
}

func newSidebar(w *Workspace) *sidebar {
	env := w.bench.Env
	s := &sidebar{w: w, filter: ui.NewField("", "Filter"), openFiles: map[string]bool{}}
	s.head, s.sequences = ui.NewListView(env, s.headRows), ui.NewListView(env, s.sequenceRows)
	s.names = ui.NewListView(env, s.nameRows)
	for _, view := range []*ui.ListView{s.head, s.sequences, s.names} {
		view.PadX, view.PadY, view.Minimum.Width = 14, 2, 140
	}
	s.filter.Font, s.filter.OnSubmit, s.filter.OnKey = ui.Control, s.openFirstMatch, s.pressInFilter
	s.filter.OnChange = s.filterChanged
	s.lists = ui.TwoLists(env, s.sequences, 0.55, s.names)
	s.Dock = ui.NewDock(s.head, ui.Top, 0.3, s.lists)
	return s
}

// Invalidate says that the rows have changed.
func (s *sidebar) Invalidate() {
	s.sequences.Invalidate()
	s.names.Invalidate()
	s.Dock.Invalidate()
	s.lists.Layout.Layout(s.lists.Objects, s.lists.Size())
}

// Repaint says that the play has come to another sequence.
func (s *sidebar) Repaint() { s.sequences.Repaint() }

// revealInSidebar opens the file of the sequence that is shown, and scrolls to the name that is.
func (w *Workspace) revealInSidebar() {
	s := w.sidebar
	isShown := func(e sidebarEntry) bool { return e.name == w.shown }
	s.openFiles[w.currentFile()] = true
	s.Invalidate()
	s.sequences.Reveal(slices.IndexFunc(s.sequenceEntries(), isShown))
	s.names.Reveal(slices.IndexFunc(s.nameEntries(), isShown))
}

// isOpen reports whether a section shows its names. A filter finds those of folded ones too.
func (s *sidebar) isOpen(section content.NameKind) bool {
	return s.isFiltered() || s.w.bench.Preference("sidebar "+string(section)) == ""
}

// isFileOpen reports whether a file lists its sequences. Only the current one does, until the user opens others.
func (s *sidebar) isFileOpen(file, current string) bool {
	isOpen, isKnown := s.openFiles[file]
	return isOpen || !isKnown && file == current
}

func (s *sidebar) toggle(section content.NameKind) {
	state := ""
	if s.isOpen(section) {
		state = "folded"
	}
	s.w.bench.SetPreference("sidebar "+string(section), state)
	s.Invalidate()
}

func (s *sidebar) sequenceEntries() (entries []sidebarEntry) {
	if !s.isOpen(content.SequenceName) {
		return nil
	}
	matches, isFiltered, current, last := s.matcher(), s.isFiltered(), s.w.currentFile(), ""
	for _, sequence := range s.w.bench.Content().Sequences {
		file := sequence.Place.File.Name
		if !matches(sequence.Name, sequence.Synopsis, sequence.Status, file) {
			continue
		}
		if file != last {
			entries, last = append(entries, sidebarEntry{file: file}), file
		}
		if isFiltered || s.isFileOpen(file, current) {
			entries = append(entries, sidebarEntry{name: sequenceName(sequence.Name)})
		}
	}
	return entries
}

func (s *sidebar) nameEntries() (entries []sidebarEntry) {
	project, matches := s.w.bench.Content(), s.matcher()
	opens := func(section content.NameKind) bool {
		entries = append(entries, sidebarEntry{name: content.Name{Kind: section}})
		return s.isOpen(section)
	}
	add := func(kind content.NameKind, name, shownName string) {
		if matches(name, shownName) {
			entries = append(entries, sidebarEntry{name: content.Name{Kind: kind, Text: name}})
		}
	}
	if opens(content.CharacterName) {
		for _, character := range project.Characters {
			add(content.CharacterName, character.ID, character.Name)
		}
	}
	if opens(content.VariableName) {
		for _, variable := range project.Variables {
			add(content.VariableName, variable.Name, "")
		}
	}
	if len(project.Lists) > 0 && opens(content.ListName) {
		for _, list := range project.Lists {
			add(content.ListName, list.Name, "")
			for i := 0; s.isFiltered() && i < len(list.Items); i++ {
				add(content.ItemName, list.Items[i].Name, list.Items[i].Title)
			}
		}
	}
	if len(project.Stats) > 0 && opens(content.StatName) {
		for _, stat := range project.Stats {
			add(content.StatName, stat.Name, "")
		}
	}
	if opens(content.KeyName) {
		for _, key := range project.Keys {
			if len(key.Nodes) == 0 || key.Declared || len(key.GrantedBy) > 0 { // the rest are in Trees
				add(content.KeyName, key.Name, "")
			}
		}
	}
	return entries
}

func (s *sidebar) headRows() ui.Rows {
	return ui.List(ui.Gap(6), s.filterRow(), s.sectionRow(content.SequenceName))
}

func (s *sidebar) sequenceRows() ui.Rows {
	project, worst := s.w.bench.Content(), map[string]content.Severity{}
	for _, problem := range project.Problems {
		if worst[problem.Sequence] != content.Error {
			worst[problem.Sequence] = problem.Severity
		}
	}
	entries := s.sequenceEntries()
	if len(entries) == 0 && s.isFiltered() {
		return ui.List(ui.Line{Spans: []ui.Span{ui.Note("None matches.")}, Indent: 18, Pad: 3})
	}
	return ui.Each(entries, func(e sidebarEntry) ui.Row {
		if e.file != "" {
			return s.fileRow(e.file)
		}
		line, name := s.line(e.name), e.name.Text
		line.DoubleTap = func() { s.w.WriteIn(name) }
		if name == s.w.playing {
			line.Lead[0] = ui.Span{Icon: paint.Play, Color: ui.Green, Font: paint.Regular.At(10), Width: 10}
		}
		if severity, has := worst[name]; has {
			line.Right = append(line.Right, inspect.SeverityIcon(severity).WithFont(ui.Small))
		}
		if status := project.Sequence(name).Status; status != "" {
			line.Right = append(line.Right, ui.Icon(paint.Dot, ui.StatusColor(status)))
		}
		return line
	})
}

func (s *sidebar) line(name content.Name) ui.Line {
	return ui.Line{
		Lead: []ui.Span{{Width: 10}}, Spans: []ui.Span{ui.Text(name.Text)}, Pad: 3, Cut: true,
		Selected: name == s.w.shown, Tap: s.w.bench.To(name.Kind, name.Text), Right: s.w.comparison.NameBadge(name),
		Menu: func() []ui.Command { return s.w.nameMenu(name) },
	}
}

func (s *sidebar) nameRows() ui.Rows {
	project := s.w.bench.Content()
	return ui.Each(s.nameEntries(), func(e sidebarEntry) ui.Row {
		if e.name.Text == "" {
			return ui.Stack{ui.Gap(4), s.sectionRow(e.name.Kind)}
		}
		line := s.line(e.name)
		if e.name.Kind == content.CharacterName {
			character := project.Character(e.name.Text)
			line.Spans[0].Text = character.Name
			line.Lead[0] = ui.Icon(paint.Dot, inspect.SpeakerColor(character)).WithFont(ui.Small).Column(10)
		}
		return line
	})
}

func chevron(isOpen bool) []ui.Span {
	icon := paint.ChevronRight
	if isOpen {
		icon = paint.ChevronDown
	}
	return []ui.Span{{Icon: icon, Color: ui.Muted, Font: paint.Regular.At(10), Width: 10}}
}

func (s *sidebar) fileRow(file string) ui.Row {
	isOpen := s.isFileOpen(file, s.w.currentFile()) || s.isFiltered()
	folder, name := path.Split(file) // the name comes first, since a narrow row loses its end
	return ui.Line{
		Lead: chevron(isOpen), Spans: []ui.Span{ui.Text(name).WithColor(ui.Muted), ui.Note(folder)}, Pad: 3, Cut: true,
		Selected: !isOpen && s.w.shown.Kind == content.SequenceName && file == s.w.currentFile(),
		Menu:     func() []ui.Command { return s.w.fileMenu(file) },
		Right:    s.w.comparison.FileBadge(file),
		Tap: func() {
			s.openFiles[file] = !isOpen
			s.Invalidate()
		},
	}
}

func (s *sidebar) sectionRow(section content.NameKind) ui.Row {
	create := s.w.newCommand(section)
	return ui.Line{
		Lead: chevron(s.isOpen(section)), Spans: []ui.Span{ui.Capitals(string(section)+"s", ui.Muted)},
		Right: []ui.Span{ui.Action(paint.Plus, "", create.Run)}, Pad: 5, Cut: true,
		Tap: func() { s.toggle(section) }, Menu: func() []ui.Command { return []ui.Command{create} },
	}
}
