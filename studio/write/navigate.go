package write

import (
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/graph"
)

// pickAgain finds the picked sequence in new content, or falls back to the start.
func (w *Workspace) pickAgain() {
	project := w.desk.Content()
	sequence := project.Sequence(project.Renamed.Sequences.Current(w.sequence))
	if sequence == nil && project.Start != nil {
		sequence = project.Start.Sequence
	}
	if sequence == nil && len(project.Sequences) > 0 {
		sequence = project.Sequences[0]
	}
	if w.script.Show(sequence); sequence != nil && (w.shown == content.Name{} || sequence.Name != w.sequence) {
		w.sequence = sequence.Name
		w.board.Pick(w.sequence, false)
	}
	if w.page.Shows(w.script.Sheet) {
		w.shown = content.Name{Kind: content.SequenceName, Text: w.sequence}
	}
	w.sidebar.Invalidate()
}

// open shows a name's page, and marks it in the sidebar.
func (w *Workspace) open(name content.Name) {
	if w.shown = name; name.Kind == content.SequenceName {
		w.sequence = name.Text
		w.desk.Remember("sequence", name.Text)
		w.script.Show(w.desk.Content().Sequence(name.Text))
		w.page.Put(w.script.Sheet)
	} else {
		w.definition.ScrollTo(0)
		w.definition.Invalidate()
		w.page.Put(w.definition)
	}
	w.revealInSidebar()
	w.showSource()
}

// ShowName shows a sequence, a character, a variable or a key.
func (w *Workspace) ShowName(name content.Name) {
	sequence := w.desk.Content().Sequence(name.Text)
	if name.Kind != content.SequenceName {
		w.open(name)
		return
	}
	if sequence == nil {
		w.desk.Say("There is no sequence “" + name.Text + "”.")
		return
	}
	if w.scope.File != "" && w.scope.File != sequence.Place.File.Name {
		w.scope.File = sequence.Place.File.Name
		w.board.Update()
	} else if w.scope.Around != "" && w.scope.Around != name.Text {
		w.scope.Around = name.Text
		w.board.Update()
	}
	w.banner.Invalidate()
	w.board.Pick(name.Text, true)
	w.open(name)
}

// ShowStep shows a step in its script.
func (w *Workspace) ShowStep(step *content.Step) {
	current := w.desk.Current(step)
	if current == nil {
		w.ShowName(content.Name{Kind: content.SequenceName, Text: step.Sequence.Name})
		return
	}
	w.ShowName(content.Name{Kind: content.SequenceName, Text: current.Sequence.Name})
	w.script.Select(current)
	w.showSource()
}

// ShowPlace shows a place in the source.
func (w *Workspace) ShowPlace(place content.Place) {
	w.reader.Open("Source")
	w.source.Show(place)
	w.reader.Invalidate()
}

// showSource brings the Source tab to the place of the other.
func (w *Workspace) showSource() {
	place, _ := w.desk.Content().PlaceOf(w.shown)
	if w.shown.Kind == content.SequenceName {
		place = w.script.Place()
	}
	w.source.Show(place)
	w.reader.Invalidate()
}

func (w *Workspace) selected(ids []string) {
	if len(ids) > 0 {
		w.open(content.Name{Kind: content.SequenceName, Text: ids[len(ids)-1]})
	}
}

func (w *Workspace) tapped(hit graph.Hit) {
	if hit.Chip != nil && len(hit.Chip.Targets) > 0 {
		w.ShowName(content.Name{Kind: content.SequenceName, Text: hit.Chip.Targets[0]})
		return
	}
	if w.selected([]string{hit.Card.ID}); hit.Row != nil && hit.Row.Step != nil {
		w.script.Select(w.desk.Current(hit.Row.Step))
		w.showSource()
	}
}
