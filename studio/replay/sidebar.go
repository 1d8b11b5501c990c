package replay

import (
	"github.com/plotloom/plotloom/studio/ui"
)

func (w *Workspace) sidebarRows() ui.Rows {
	row := func(j *journalEntry) ui.Row {
		line := ui.Line{
			Spans: []ui.Span{ui.Text(j.name)}, Right: []ui.Span{j.status.sign().WithFont(ui.Small)},
			Indent: 6, Pad: 3, Cut: true, Selected: j == w.open, Tap: func() { w.show(j) },
		}
		if j.file.Name != "" { // one from elsewhere is not the project's to rename or delete
			line.Menu = func() []ui.Command {
				w.show(j)
				return w.fileCommands()
			}
		}
		return line
	}
	rows := ui.Join(ui.List(ui.Heading("Journals")), ui.Each(w.journals.own, row))
	if len(w.journals.own) == 0 {
		rows = ui.Join(rows, ui.List(ui.Paragraph(ui.Note("None in this project yet."))))
	}
	if len(w.journals.external) > 0 {
		rows = ui.Join(rows, ui.List(ui.Heading("From elsewhere")), ui.Each(w.journals.external, row))
	}
	return ui.Join(rows, ui.List(ui.Heading("Externals"), ui.Checkbox("Answer them live", w.live, w.toggleLive)))
}

func (w *Workspace) dropRows() ui.Rows {
	return ui.List(ui.Box{Dashed: true, PadX: 6, PadY: 12, Below: 4, Row: ui.Stack{
		ui.Line{Spans: []ui.Span{ui.Note("Drop a journal here")}, Centered: true, Pad: 2},
		ui.Line{
			Spans: []ui.Span{ui.Link("Open…", w.askOpen).WithFont(ui.Small),
				ui.Link("Paste", w.paste).WithFont(ui.Small)}, Centered: true, Pad: 2,
		},
	}})
}

func (w *Workspace) toggleLive() {
	w.live = !w.live
	w.clearResult()
	w.run()
}
