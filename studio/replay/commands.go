package replay

import (
	"context"
	"strings"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/timeline"
	"github.com/plotloom/plotloom/studio/ui"
)

// Commands gives the workspace's menu commands.
func (w *Workspace) Commands() []ui.Command {
	onOpen := func(name string, run func()) ui.Command {
		return ui.Command{Menu: "Journal", Name: name, Run: func() {
			w.activate()
			switch {
			case w.result != nil:
				run()
			case w.job.Running():
				w.bench.ShowMessage("The journal is still being replayed. Try again once it shows.")
			default:
				w.bench.ShowMessage("Open a journal first.")
			}
		}}
	}
	onOverview := func(name string, run func(*report)) ui.Command {
		return ui.Command{Menu: "Journal", Name: name, Run: func() {
			if r := w.overview.report; r != nil && r.mends != nil {
				run(r)
			} else {
				w.bench.ShowMessage("Show all journals first, and wait until they have been replayed.")
			}
		}}
	}
	return append([]ui.Command{
		{Menu: "Journal", Name: "Resume a journal in the player…", Run: w.AskResume},
		{Menu: "Journal", Name: "Open a journal…", Run: w.askOpen},
		{Menu: "Journal", Name: "Open a folder of journals…", Run: w.askOpenFolder},
		{Menu: "Journal", Name: "Paste a journal", Run: w.paste},
		{Menu: "Journal", Name: "Switch between recorded and live externals", Run: w.toggleLive},
		{Menu: "Journal", Name: "Show all journals", Separator: true, Run: func() {
			w.showOverview(filter{})
			w.activate()
		}},
		onOverview("Mend all that are shown", w.overview.mendAll),
		onOverview("Review the changed transcripts…", w.overview.reviewAll),
		onOverview("Check them as saves", w.overview.checkSaves),
		onOpen("Show the next difference", w.showNextDifference).WithSeparator(),
		onOpen("Approve the journal", w.approveOpen), onOpen("Compare with another journal…", w.askCompare),
		onOpen("Show the history of a value…", w.askHistory),
		onOpen("Mend the journal", w.mendOpen), onOpen("Find the commit that broke the journal", w.findCommit),
		onOpen("Pick another option at the divergence…", w.pickAnother),
		onOpen("Shrink the journal", w.shrinkFailure), onOpen("Copy a bug report", w.copyReport),
		onOpen("Play on from this moment", w.playOn),
	}, w.fileCommands()...)
}

// AskResume offers the journals, to make one the live play.
func (w *Workspace) AskResume() {
	items := append(w.items(func(j *journalEntry) {
		w.withJournal(j, func(_ context.Context, file parsedJournal) (func(), error) {
			return func() {
				w.bench.Play.Resume(file.journal)
				w.bench.ShowPlayer()
			}, nil
		})
	}), ui.Item{Name: "Open one from elsewhere, in Replay…", Run: w.askOpen})
	w.bench.Overlay.Pick(ui.Picker{Prompt: "Resume which journal?", Items: items})
}

func (w *Workspace) playOn() {
	journal := w.result.Journal()
	w.bench.Play.Resume(&session.Journal{
		Seed: journal.Seed, Note: journal.Note, Events: w.result.Events()[:w.now.Index],
	})
	w.bench.ShowPlayer()
}

func (w *Workspace) askCompare() {
	program := w.journals.program
	w.bench.Overlay.Pick(ui.Picker{Prompt: "Compare B with the end of which journal?",
		Items: w.items(func(j *journalEntry) {
			w.withJournal(j, func(ctx context.Context, file parsedJournal) (func(), error) {
				other, err := timeline.Run(ctx, program, file.journal, timeline.Options{})
				if err != nil {
					return nil, err
				}
				a := &diffBase{other: j.name, snapshot: other.Story().Snapshot()}
				if len(other.Tail()) > 0 {
					a.other += " (as far as it replays)"
				}
				return func() {
					w.base = a
					w.right.Open("Diff A → B")
					w.refresh()
				}, nil
			})
		})})
}

func (w *Workspace) askHistory() {
	var items []ui.Item
	add := func(kind content.NameKind, name string) {
		items = append(items, ui.Item{Name: name, Kind: string(kind), Run: func() {
			w.showHistory(content.Name{Kind: kind, Text: name})
		}})
	}
	for _, variable := range w.bench.Content().Variables {
		add(content.VariableName, variable.Name)
	}
	for _, key := range w.bench.Content().Keys {
		if key.Computed == nil {
			add(content.KeyName, key.Name)
		}
	}
	for _, node := range w.bench.Content().Nodes {
		add(content.NodeName, node.ID)
	}
	w.bench.Overlay.Pick(ui.Picker{Prompt: "Show the history of which variable, key or node?", Items: items})
}

func (w *Workspace) copyReport() {
	const maxEnclosedBytes = 40_000 // bug trackers take about 65,000 characters
	report, enclosed := w.result.Report(w.open.name, w.baseMoment(), w.now.Index), *w.result.Journal()
	journal := enclosed.Bytes()
	if len(journal) > maxEnclosedBytes && enclosed.Transcript != nil {
		enclosed.Transcript = nil
		journal = enclosed.Bytes()
	}
	if len(journal) > maxEnclosedBytes {
		w.bench.ShowMessage(
			"The report is on the clipboard, as Markdown. Attach the journal, which is too long to go in it.")
	} else {
		report += "\n<details><summary>The journal. Paste this whole report into Replay to open it.</summary>\n\n" +
			journalFence + strings.TrimSpace(string(journal)) + "\n```\n\n</details>\n"
		w.bench.ShowMessage("The report is on the clipboard, as Markdown, with its journal.")
	}
	w.bench.Copy(report)
}
