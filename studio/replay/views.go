package replay

// This file switches between the overview and one journal, and keeps both up to date with the list.

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/mend"
	"github.com/plotloom/plotloom/studio/ui"
)

// fewJournals is how many are best seen one by one.
const fewJournals = 12

// chooseFirstView opens the worst of a few journals. More start in the overview.
func (w *Workspace) chooseFirstView() {
	own := w.journals.own
	if !w.visible || w.hasBeenShown || len(own) == 0 {
		return
	}
	w.hasBeenShown = true
	if len(own) <= fewJournals {
		w.show(slices.MaxFunc(own, func(a, b *journalEntry) int { return int(a.status()) - int(b.status()) }))
	}
}

// showOverview closes the open journal, and shows those of a filter.
func (w *Workspace) showOverview(f filter) {
	if f.text == "" {
		w.search.SetText("")
	}
	w.overview.subset = subset{}
	w.setFilter(f)
	w.back()
}

func (w *Workspace) setFilter(f filter) {
	w.overview.filter, w.overview.clicked = f, cause{}
	w.overview.head.ScrollTo(0)
	w.overview.table.ScrollTo(0)
	w.overview.update()
	w.sidebar.Invalidate()
}

// back closes the open journal, and shows the overview as it was left.
func (w *Workspace) back() {
	w.job.Cancel()
	w.open, w.hasBeenShown = nil, true
	w.clearResult()
	w.switchBody()
}

// switchBody shows the overview while there are journals and none is open.
func (w *Workspace) switchBody() {
	body, isOverview := w.banner.Container, w.open == nil && len(w.journals.own)+len(w.journals.external) > 0
	if isOverview {
		body = w.overview.root.Container
	}
	if shown := isOverview && w.visible; shown != w.overview.visible {
		w.overview.visible = shown
		w.overview.update()
	}
	w.updateBoardVisibility()
	if !w.body.Shows(body) {
		w.body.Put(body)
		if w.visible && !w.bench.Overlay.IsOpen() && w.sidebar.Editing() == nil {
			w.focusBody()
		}
	}
}

func (w *Workspace) focusBody() {
	if w.overview.visible {
		w.overview.head.Focus()
	} else {
		w.events.Focus()
	}
}

// showJournals follows a change of the list, of its run or of its repairs.
func (w *Workspace) showJournals() {
	w.chooseFirstView()
	w.updateMends()
	w.switchBody()
	w.overview.update()
	w.sidebar.Invalidate()
	w.banner.Invalidate()
	w.bench.StatusChanged.Send()
}

func (w *Workspace) showProgress() {
	w.overview.root.Invalidate()
	w.bench.StatusChanged.Send()
}

// progress says what is being done to the journals, or is empty.
func (w *Workspace) progress() string {
	written, toWrite := w.bench.Project.SaveProgress()
	switch l := w.journals; {
	case w.rewriting.Running() && w.toRewrite > 1:
		return "Changing " + ui.Number(int(w.rewritten.Load())) + " of " + ui.Count(w.toRewrite, "journal") + "…"
	case w.saving.Running() && toWrite > 1:
		return "Writing " + ui.Number(written) + " of " + ui.Count(toWrite, "journal") + "…"
	case w.rewriting.Running() || w.saving.Running():
		return "Writing journals…"
	case l.replayed > 0:
		return "Replaying " + ui.Number(l.replayed) + " of " + ui.Number(len(l.own)+len(l.external)) + "…"
	case l.job.Running():
		return "Replaying…"
	case w.mending.Running():
		return "Working out repairs…"
	}
	return ""
}

// Status gives the workspace's line for the status bar.
func (w *Workspace) Status() string {
	all := w.journals.all()
	parts := []string{ui.Count(len(all), "journal")}
	add := func(matches func(*journalEntry) bool, one, many string) {
		if n := count(all, matches); n > 0 {
			parts = append(parts, ui.Number(n)+" "+agreeing(n, one, many))
		}
	}
	add(isFit, "fits", "fit")
	add(func(j *journalEntry) bool { return j.needs == mend.Mended }, "can be mended", "can be mended")
	add(func(j *journalEntry) bool { return j.needs == mend.Stuck }, "needs a decision", "need a decision")
	add(has(differs), "changed transcript", "changed transcripts")
	add(has(aborts), "aborts", "abort")
	add(has(unreadable), "cannot be read", "cannot be read")
	if progress := w.progress(); progress != "" {
		parts = append(parts, progress)
	}
	return strings.Join(parts, " · ")
}
