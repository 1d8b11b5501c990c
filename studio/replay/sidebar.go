package replay

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/ui"
)

func (w *Workspace) sidebarRows() ui.Rows {
	all, head := w.journals.all(), []ui.Row{ui.Heading("Journals", ui.Action(paint.Plus, "", w.askOpenFolder))}
	if len(w.journals.own) == 0 {
		head = append(head, ui.Paragraph(ui.Note("None in this project yet.")))
	}
	if len(all) == 0 {
		return ui.List(head...)
	}
	rows := ui.Join(ui.List(head...), ui.List(w.search.Framed()), w.folderRows(all), ui.List(ui.Heading("Show")),
		w.kindRows(all))
	if w.open == nil && len(all) > fewJournals {
		return rows
	}
	listed := w.overview.listed()
	if w.open != nil && !slices.Contains(listed, w.open) {
		listed = slices.Insert(listed, 0, w.open)
	}
	return ui.Join(rows, ui.List(ui.Heading(ui.Count(len(listed), "journal"))), ui.Each(listed, w.journalRow))
}

func countedLine(name string, count int, selected bool, tap func()) ui.Line {
	return ui.Line{
		Spans: []ui.Span{ui.Text(name + " · " + ui.Number(count))}, Indent: 6, Pad: 3, Cut: true, Selected: selected,
		Tap: tap,
	}
}

// folderRows counts the journals at any depth in each folder.
func (w *Workspace) folderRows(all []*journalEntry) ui.Rows {
	const indent = 12
	counts, now := map[string]int{"": len(all)}, w.overview.filter
	for _, j := range all {
		for folder := j.folder; folder != "."; folder = path.Dir(folder) {
			counts[folder]++
		}
	}
	folders := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/"))
	})
	return ui.Each(folders, func(folder string) ui.Row {
		line := countedLine(folderName(folder), counts[folder], folder == now.folder, func() {
			w.showOverview(filter{folder: folder, text: now.text})
		})
		if folder != "" {
			line.Lead = []ui.Span{ui.Text("").Column(float32(strings.Count(folder, "/"))*indent + 4)}
		}
		if strings.HasPrefix(folder+"/", elsewhere+"/") {
			line.Right = []ui.Span{ui.Action(paint.Cross, "", func() { w.closeFolder(folder) })}
		}
		return line
	})
}

func folderName(folder string) string {
	if folder == "" {
		return "All"
	}
	return path.Base(folder)
}

// kindRows has each kind that occurs in the selected folder. A second click on one shows all kinds again.
func (w *Workspace) kindRows(all []*journalEntry) ui.Rows {
	var rows []ui.Row
	now := w.overview.filter
	inFolder := filter{folder: now.folder, text: now.text}.apply(all)
	for _, kind := range journalKinds {
		next := filter{now.folder, kind, now.text}
		if kind == now.kind && w.open == nil {
			next.kind = nil
		}
		if n := count(inFolder, kind.matches); n > 0 || kind == now.kind {
			line := countedLine(kind.name, n, kind == now.kind, func() { w.showOverview(next) })
			line.Right = []ui.Span{ui.Icon(paint.Dot, kind.color).WithFont(ui.Small)}
			rows = append(rows, line)
		}
	}
	return ui.List(rows...)
}

func (w *Workspace) journalRow(j *journalEntry) ui.Row {
	return ui.Line{
		Spans: []ui.Span{ui.Text(strings.TrimPrefix(j.name, w.overview.filter.folder+"/"))},
		Right: []ui.Span{j.status().sign().WithFont(ui.Small)}, Indent: 6, Pad: 3, Cut: true, Selected: j == w.open,
		Tap: func() { w.show(j) }, Menu: w.journalMenu(j),
	}
}

func (w *Workspace) journalMenu(j *journalEntry) func() []ui.Command {
	if !j.isOwn() { // one from elsewhere is not the project's to rename or delete
		return nil
	}
	return func() []ui.Command {
		w.show(j)
		return w.fileCommands()
	}
}

func (w *Workspace) dropRows() ui.Rows {
	return ui.List(ui.Box{Dashed: true, PadX: 6, PadY: 12, Below: 4, Row: ui.Stack{
		ui.Line{Spans: []ui.Span{ui.Note("Drop a journal or a folder")}, Centered: true, Pad: 2},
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
