package write

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

// sidebarEntry is a row of the sidebar: a name, or a group that folds.
type sidebarEntry struct {
	name      content.Name
	group     string
	isSection bool
}

func (w *Workspace) entries() (entries []sidebarEntry) {
	project := w.bench.Content()
	opens := func(group string, isSection bool) bool {
		entries = append(entries, sidebarEntry{group: group, isSection: isSection})
		return !w.folded[group]
	}
	add := func(kind content.NameKind, name string) {
		entries = append(entries, sidebarEntry{name: content.Name{Kind: kind, Text: name}})
	}
	if opens("Sequences", true) {
		file, open := "", false
		for _, sequence := range project.Sequences {
			if sequence.Place.File.Name != file {
				file = sequence.Place.File.Name
				open = opens(file, false)
			}
			if open {
				add(content.SequenceName, sequence.Name)
			}
		}
	}
	if opens("Characters", true) {
		for _, character := range project.Characters {
			add(content.CharacterName, character.ID)
		}
	}
	if opens("Variables", true) {
		for _, variable := range project.Variables {
			add(content.VariableName, variable.Name)
		}
	}
	if opens("Keys", true) {
		for _, key := range project.Keys {
			if len(key.Nodes) == 0 || key.Declared || len(key.GrantedBy) > 0 { // the rest are in Trees
				add(content.KeyName, key.Name)
			}
		}
	}
	return entries
}

func (w *Workspace) revealInSidebar() {
	w.sidebar.Invalidate()
	w.sidebar.Reveal(slices.IndexFunc(w.entries(), w.isCurrentEntry))
}

// isCurrentEntry reports whether an entry is the name that is shown, or the folded file that holds it.
func (w *Workspace) isCurrentEntry(e sidebarEntry) bool {
	if e.group == "" {
		return e.name == w.shown
	}
	return w.folded[e.group] && w.shown.Kind == content.SequenceName && e.group == w.currentFile()
}

func (w *Workspace) sidebarRows() ui.Rows {
	worst := map[string]content.Severity{}
	for _, problem := range w.bench.Content().Problems {
		if worst[problem.Sequence] != content.Error {
			worst[problem.Sequence] = problem.Severity
		}
	}
	return ui.Each(w.entries(), func(e sidebarEntry) ui.Row {
		if e.group != "" {
			return w.groupRow(e)
		}
		line := ui.Line{
			Lead: []ui.Span{{Width: 10}}, Spans: []ui.Span{ui.Text(e.name.Text)}, Pad: 3, Cut: true,
			Selected: e.name == w.shown,
		}
		line.Tap = w.bench.To(e.name.Kind, e.name.Text)
		switch e.name.Kind {
		case content.SequenceName:
			line.DoubleTap = func() { w.WriteIn(e.name.Text) }
			if e.name.Text == w.playing {
				line.Lead[0] = ui.Span{Icon: paint.Play, Color: ui.Green, Font: paint.Regular.At(10), Width: 10}
			}
			if severity, has := worst[e.name.Text]; has {
				line.Right = []ui.Span{inspect.SeverityIcon(severity).WithFont(ui.Small)}
			}
		case content.CharacterName:
			character := w.bench.Content().Character(e.name.Text)
			line.Spans[0].Text, line.Right = character.Name, []ui.Span{
				ui.Icon(paint.Dot, inspect.SpeakerColor(character)),
			}
		}
		return line
	})
}

func (w *Workspace) groupRow(e sidebarEntry) ui.Row {
	chevron := ui.Span{Icon: paint.ChevronDown, Color: ui.Muted, Font: paint.Regular.At(10), Width: 10}
	if w.folded[e.group] {
		chevron.Icon = paint.ChevronRight
	}
	line := ui.Line{Lead: []ui.Span{chevron}, Spans: []ui.Span{ui.Text(e.group).WithColor(ui.Muted)}, Pad: 3, Cut: true,
		Selected: w.isCurrentEntry(e), Tap: func() {
			w.fold(!w.folded[e.group], e.group)
		}}
	if !e.isSection {
		return line
	}
	add := w.askNew
	if kind := content.NameKind(strings.ToLower(strings.TrimSuffix(e.group, "s"))); kind != content.SequenceName {
		add = func() { form.AskDeclare(w.bench, kind) }
	}
	line.Spans[0], line.Right, line.Pad = ui.Capitals(e.group, ui.Muted), []ui.Span{ui.Action(paint.Plus, "", add)}, 5
	return ui.Stack{ui.Gap(8), line}
}
