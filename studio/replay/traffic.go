package replay

import (
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/draw"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/suite"
	"github.com/plotloom/plotloom/studio/board"
	"github.com/plotloom/plotloom/studio/ui"
)

// selection is an option, a sequence or a node on a graph, and the journals that went there.
type selection struct {
	title, detail string
	journals      []int
	show          ui.Span
}

func (o *overview) makeBoards() {
	bench := o.w.bench
	o.flow = board.New(bench, "traffic", func() func() *graph.Diagram {
		if o.report == nil {
			return nil
		}
		project := o.report.program.Project() // the counts are by its steps
		return func() *graph.Diagram { return graph.Map(project, graph.Scope{OptionsOnly: true}, nil, nil) }
	})
	o.flow.OnTap = func(hit graph.Hit) { o.setSelection(o.flowSelection(hit)) }
	o.flow.OnDoubleTap = func(hit graph.Hit) {
		if s := o.flowSelection(hit); s != nil {
			s.show.Tap()
		}
	}
	o.tree = board.NewTree(bench, "traffic", o.w.shownTree, nil)
	o.tree.OnTap = func(hit graph.Hit) { o.setSelection(o.nodeSelection(hit.Card.ID)) }
	o.flow.OnSelect = func(ids []string) { o.selectLast(ids, o.sequenceSelection) }
	o.tree.OnSelect = func(ids []string) { o.selectLast(ids, o.nodeSelection) }
}

func (o *overview) selectLast(ids []string, selectionOf func(id string) *selection) {
	if len(ids) == 0 {
		o.setSelection(nil)
	} else {
		o.setSelection(selectionOf(ids[len(ids)-1]))
	}
}

func (o *overview) setSelection(s *selection) {
	o.selection = s
	o.flowDock.Invalidate()
	o.treeDock.Invalidate()
}

func (o *overview) markBoards() {
	shown := o.visible && o.report != nil
	o.flow.SetVisible(shown && o.tabs.Current() == flowTab)
	o.tree.SetVisible(shown && o.tabs.Current() == treeTab)
	if !shown {
		o.flow.Mark(graph.Marks{})
		return
	}
	o.flow.Mark(graph.Marks{Traffic: o.report.traffic})
	o.tree.Mark(graph.Marks{Tints: takeTints(o.report)})
}

func trafficOf(r *report) *graph.Traffic {
	t := &graph.Traffic{
		Total: r.Journals, Plays: map[string]int{}, Stuck: map[string]int{}, Moves: map[graph.Move]int{},
		Picks: map[*content.Step]int{},
	}
	for sequence, visits := range r.Sequences {
		t.Plays[sequence.Name] = visits.Journals
	}
	for option := range r.Offered {
		t.Picks[option] = r.Ran[option].Journals
	}
	for link, taken := range r.Links {
		// A play may take two links between the same sequences, so their counts cannot be added.
		move := graph.Move{From: link.By.Sequence.Name, To: link.To.Name}
		t.Moves[move] = max(t.Moves[move], taken.Journals)
	}
	for _, group := range r.Stuck {
		t.Stuck[group.Of.Sequence.Name] += len(group.Journals)
	}
	return t
}

func takeTints(r *report) map[string]graph.Tint {
	tints := map[string]graph.Tint{}
	for _, node := range r.program.Project().Nodes {
		tints[node.ID] = graph.Tint{Tone: graph.Broken, Text: "never"}
		if takers := r.Nodes[node].Journals; takers > 0 {
			share := float64(takers) / float64(r.Journals)
			tints[node.ID] = graph.Tint{Tone: graph.Link, Strength: float32(share), Text: draw.Percent(share)}
		}
	}
	return tints
}

// treeChoices switches between the project's trees.
func (o *overview) treeChoices() (choices []ui.Span) {
	bench := o.w.bench
	for _, tree := range bench.Content().Trees {
		choices = append(choices, ui.Segment(tree.Name, tree == o.w.shownTree(), func() {
			bench.SetPreference("tree", tree.Name)
			o.w.tree.Update()
			o.tree.Update()
			o.tabs.Invalidate()
		}))
	}
	return choices
}

func (o *overview) flowSelection(hit graph.Hit) *selection {
	r := o.report
	if hit.Card == nil || r == nil {
		return nil
	}
	if hit.Row == nil || hit.Row.Step == nil || hit.Row.Step.Verb != content.VerbOption {
		return o.sequenceSelection(hit.Card.ID)
	}
	option := hit.Row.Step
	return &selection{
		title: "Picked “" + hit.Row.Text + "”",
		detail: ui.Count(r.Sequences[option.Sequence].Journals, "play") + " came to " + option.Sequence.Name + ", " +
			ui.Number(r.Offered[option].Journals) + " were offered it, and " + ui.Number(r.Ran[option].Journals) +
			" picked it.",
		journals: r.where(func(result *suite.Result) bool { return result.Ran(option) }),
		show:     ui.Button("Show in script", o.w.bench.ToStep(option)),
	}
}

func (o *overview) sequenceSelection(name string) *selection {
	r := o.report
	if r == nil || r.program.Project().Sequence(name) == nil {
		return nil
	}
	sequence := r.program.Project().Sequence(name)
	return &selection{
		title: "Came to " + name, detail: r.describe(r.Sequences[sequence]),
		journals: r.where(func(result *suite.Result) bool { return result.Entered(sequence) }),
		show:     ui.Button("Show in script", o.w.bench.To(content.SequenceName, name)),
	}
}

func (o *overview) nodeSelection(id string) *selection {
	r := o.report
	if r == nil || r.program.Project().Node(id) == nil {
		return nil
	}
	node := r.program.Project().Node(id)
	return &selection{
		title: "Took " + id, detail: r.describe(r.Nodes[node]),
		journals: r.where(func(result *suite.Result) bool { return result.Took(node) }),
		show:     ui.Button("Show the node", o.w.bench.To(content.NodeName, id)),
	}
}

func (r *report) describe(c suite.Count) string {
	return ui.Number(c.Journals) + " of " + ui.Count(r.Journals, "play") + ", " + ui.Count(c.Times, "time") + " in all."
}

func (o *overview) selectionRows() ui.Rows {
	s := o.selection
	if s == nil {
		return ui.List()
	}
	buttons := []ui.Span{s.show}
	if len(s.journals) > 0 {
		buttons = append(buttons, ui.Primary("Show "+ui.Count(len(s.journals), "journal"), o.list(s.title, s.journals)))
	}
	return ui.List(ui.Line{
		Spans: []ui.Span{ui.Text(s.title).WithFont(ui.Strong), ui.Text(s.detail).WithColor(ui.Muted)}, Right: buttons,
		Pad: 3,
	})
}
