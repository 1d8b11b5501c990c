package inspect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/playview"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// State shows the debug snapshot of a moment.
type State struct {
	*ui.ListView
	// OnName, if set, gets a click on a variable, a key or a node in place of its definition.
	OnName func(content.Name)

	bench  *workbench.Workbench
	moment func() workbench.Moment
	// live says that the moment is the live play's. Its values can then be edited, and are shown in columns.
	live    bool
	editing string // the variable whose value is in the field
	field   *ui.Field
	filter  *ui.Field
	// explained is the stat that shows where its value comes from.
	explained string
	// picking is the variable that shows items to pick, from the lists that are named in pickable.
	picking  string
	pickable []string
}

// NewState makes the pane. With live, its moment must be the live play's last.
func NewState(bench *workbench.Workbench, moment func() workbench.Moment, live bool) *State {
	s := &State{bench: bench, moment: moment, live: live, filter: ui.NewField("", "Filter by name")}
	s.ListView = ui.NewListView(bench.Env, s.rows)
	s.filter.OnChange = s.Invalidate
	return s
}

func (s *State) rows() ui.Rows {
	at := s.moment()
	if at.Timeline == nil {
		return ui.List(ui.Empty("The variables, keys and visits of the play show here, once there is one."))
	}
	debug := at.Story.Debug()
	editable, head := s.live && debug.AtTurnBoundary, ui.List(s.summary(debug))
	const fewNames = 80
	if len(debug.Variables)+len(debug.Keys) > fewNames {
		head = ui.Join(head, ui.List(s.filter.Framed()))
		keepMatching(&debug, s.filter.Text())
	}
	variables := ui.Each(debug.Variables, func(v playview.Variable) ui.Row { return s.variable(v, editable) })
	sections := []ui.Rows{
		ui.Join(Section("Params", s.params(debug.Stack)), Section("Variables", variables),
			Section("Stats", s.stats(debug.Stats))),
		Section("Keys", ui.Each(debug.Keys, func(k playview.Key) ui.Row { return s.key(k, editable) })),
		ui.Join(Section("Visits", ui.Each(debug.Visits, s.visit)),
			Section("Taken", ui.Each(debug.Taken, func(node *content.Node) ui.Row {
				return s.taken(node, at.Story.Rank(node.ID), editable)
			}))),
	}
	if s.live {
		sections = []ui.Rows{sideBySide(sections)}
	}
	return ui.Join(append([]ui.Rows{head}, sections...)...)
}

func keepMatching(debug *story.Debug, query string) {
	query = strings.ToLower(strings.TrimSpace(query))
	lacks := func(name string) bool { return query != "" && !strings.Contains(strings.ToLower(name), query) }
	debug.Variables = slices.DeleteFunc(debug.Variables,
		func(v playview.Variable) bool { return lacks(v.Variable.Name) })
	debug.Stats = slices.DeleteFunc(debug.Stats, func(s story.StatExplanation) bool { return lacks(s.Stat.Name) })
	debug.Keys = slices.DeleteFunc(debug.Keys, func(k playview.Key) bool { return lacks(k.Name) })
	debug.Visits = slices.DeleteFunc(debug.Visits, func(v playview.Visit) bool { return lacks(v.Sequence.Name) })
	debug.Taken = slices.DeleteFunc(debug.Taken, func(node *content.Node) bool { return lacks(node.ID) })
}

// withRoomForName widens a line's first column for a long name. One that is still too long loses its start, which
// such names often share.
func withRoomForName(line ui.Line) ui.Row {
	return ui.RowFunc(func(p ui.Pen) float32 {
		const valueWidth = 84
		name, fitted := line.Lead[0], line
		name.Width = max(name.Width, min(name.Font.Measure(name.Text), p.Width-valueWidth))
		if runes := []rune(name.Text); name.Font.Measure(name.Text) > name.Width {
			kept := int(name.Width/name.Font.Measure(name.Text)*float32(len(runes))) - 1
			name.Text = "…" + string(runes[len(runes)-max(kept, 0):])
		}
		fitted.Lead = []ui.Span{name}
		return fitted.Draw(p)
	})
}

// Section gives rows under a heading, or nothing if there are none.
func Section(heading string, rows ui.Rows) ui.Rows {
	if rows.Count == 0 {
		return rows
	}
	return ui.Join(ui.List(ui.Heading(heading)), rows)
}

func sideBySide(columns []ui.Rows) ui.Rows {
	joined := ui.Rows{At: func(i int) ui.Row {
		cells := make([]ui.Row, len(columns))
		for c, column := range columns {
			cells[c] = ui.Gap(0)
			if i < column.Count {
				cells[c] = column.At(i)
			}
		}
		return ui.Columns(28, cells...)
	}}
	for _, column := range columns {
		joined.Count = max(joined.Count, column.Count)
	}
	return joined
}

func (s *State) summary(debug story.Debug) ui.Row {
	line := ui.Paragraph(ui.Chip(string(debug.Status), ui.Blue), ui.Note("turn "+strconv.Itoa(debug.Turn)),
		ui.Note("· seed "+debug.Seed.String()))
	if len(debug.ForcedRolls) > 0 {
		line.Spans = append(line.Spans, ui.Note(fmt.Sprint("· forced rolls ", debug.ForcedRolls)))
	}
	const mostCalls = 8
	outer := max(0, len(debug.Stack)-mostCalls)
	for i, place := range debug.Stack[outer:] {
		lead := "›"
		if i == 0 && outer > 0 {
			lead = "· in " + ui.Count(outer, "more call") + " ›"
		} else if i == 0 {
			lead = "· in"
		}
		line.Spans = append(line.Spans, ui.Note(lead),
			ui.Link(place.Sequence.Name, s.bench.ToStep(place.Step)).WithFont(ui.Small))
	}
	if s.live && !debug.AtTurnBoundary {
		line.Right = []ui.Span{ui.Note("Answer the question to change values")}
	} else if s.live {
		line.Right = []ui.Span{ui.Note("Click a value to change it")}
	}
	return line
}

// params shows those of each call under way, the innermost first.
func (s *State) params(stack []playview.Place) ui.Rows {
	var rows []ui.Row
	for _, place := range slices.Backward(stack) {
		for i, value := range place.Params {
			param := playview.Variable{Variable: place.Sequence.Params[i], Value: value}
			line := ui.Line{
				Lead:  []ui.Span{ui.Mono(param.Variable.Name, nil).Column(120)},
				Spans: []ui.Span{s.value(param)}, Pad: 3, Cut: true,
			}
			if i == 0 {
				line.Right = []ui.Span{ui.Link(place.Sequence.Name, s.bench.ToStep(place.Step)).WithFont(ui.Small)}
			}
			rows = append(rows, line)
		}
	}
	return ui.List(rows...)
}

func (s *State) project() *content.Project { return s.moment().Story.Program().Project() }

func (s *State) value(v playview.Variable) ui.Span {
	value := ui.Mono(s.project().DeclaredLists().Quoted(v.Value), ui.Muted)
	if v.Value != v.Variable.Start {
		value.Color = ui.Green
	}
	return value
}

func (s *State) name(kind content.NameKind, name string) ui.Span {
	span := ui.Mono(name, nil).WithTap(s.bench.To(kind, name))
	if s.OnName != nil {
		span.Tap = func() { s.OnName(content.Name{Kind: kind, Text: name}) }
	}
	return span
}

func (s *State) variable(v playview.Variable, editable bool) ui.Row {
	line := ui.Line{Lead: []ui.Span{s.name(content.VariableName, v.Variable.Name).Column(120)}, Pad: 3, Cut: true}
	if editable && s.editing == v.Variable.Name {
		line.Body, line.Selected = s.field, true
		return line
	}
	value := s.value(v)
	if lists := s.listsOf(v); editable && lists != nil {
		value.Tap = func() { s.togglePicking(v.Variable.Name, lists) }
	} else if editable {
		value.Tap = func() { s.edit(v) }
	}
	line.Spans = []ui.Span{value}
	if editable && s.picking == v.Variable.Name {
		return ui.Stack{withRoomForName(line), s.itemChips(v)}
	}
	return withRoomForName(line)
}

func (s *State) edit(v playview.Variable) {
	if v.Value.Type() == expr.Bool {
		s.bench.Play.Try(session.Event{
			Type: session.Set, Name: v.Variable.Name, Value: expr.BoolValue(!v.Value.Bool()),
		})
		return
	}
	field := ui.NewField(v.Value.String(), v.Value.Type().Noun())
	field.Font = ui.Code
	field.OnLeave = func() { s.editing = "" }
	field.OnKey = func(key ui.Key) bool {
		if key.Name == fyne.KeyEscape {
			s.Edit(nil)
		}
		return key.Name == fyne.KeyEscape
	}
	field.OnSubmit = func() {
		value, err := expr.ParseValue(v.Value.Type(), field.Text())
		if err == nil {
			err = s.bench.Play.Do(session.Event{Type: session.Set, Name: v.Variable.Name, Value: value})
		}
		if err != nil {
			s.bench.ShowError(err)
			return
		}
		s.Edit(nil)
	}
	s.Edit(field)
	s.editing, s.field = v.Variable.Name, field
}

func (s *State) stats(stats []story.StatExplanation) ui.Rows {
	var rows []ui.Row
	for _, why := range stats {
		name, icon, next := why.Stat.Name, paint.ChevronRight, why.Stat.Name
		if s.explained == name {
			icon, next = paint.ChevronDown, ""
		}
		toggle := func() {
			s.explained = next
			s.Invalidate()
		}
		label := ui.Mono(name, nil).WithTap(s.bench.To(content.StatName, name))
		rows = append(rows, ui.Line{
			Lead: []ui.Span{label.Column(120)}, Pad: 3, Cut: true,
			Spans: []ui.Span{StatValue(why).WithTap(toggle), ui.Note("sources").WithIcon(icon).WithTap(toggle)},
		})
		if s.explained == name {
			rows = append(rows, StatSources(s.bench, why)...)
		}
	}
	return ui.List(rows...)
}

func (s *State) taken(node *content.Node, rank int, editable bool) ui.Row {
	line := ui.Line{
		Lead: []ui.Span{s.name(content.NodeName, node.ID).Column(120)},
		Pad:  3, Cut: true,
	}
	if node.Ranks == content.Unlimited {
		line.Spans = []ui.Span{ui.Note("rank " + ui.Number(rank))}
	} else if node.Ranks > 1 {
		line.Spans = []ui.Span{ui.Note("rank " + ui.Number(rank) + " of " + ui.Number(node.Ranks))}
	}
	if editable {
		refund := func() { s.bench.Play.Refund(node.ID) }
		line.Spans = append(line.Spans, ui.Link("Refund", refund).WithFont(ui.Small))
	}
	return line
}

func (s *State) key(k playview.Key, editable bool) ui.Row {
	held := HeldSign(k.Held)
	if k.Key != nil && k.Key.Computed != nil {
		held.Text += ", computed"
	} else if editable {
		held.Tap = func() { s.bench.Play.Toggle(k.Name) }
	}
	return withRoomForName(ui.Line{
		Lead: []ui.Span{s.name(content.KeyName, k.Name).Column(140)}, Spans: []ui.Span{held}, Pad: 3, Cut: true,
	})
}

// HeldSign says whether a key is held.
func HeldSign(held bool) ui.Span {
	if held {
		return ui.Note("held").WithIcon(paint.Check).WithColor(ui.Green)
	}
	return ui.Note("not held").WithIcon(paint.Ring)
}

func (s *State) visit(v playview.Visit) ui.Row {
	detail := fmt.Sprintf("%d, last in turn %d", v.Count, v.LastTurn)
	if v.Rolls > 0 {
		detail += ", " + ui.Count(int(v.Rolls), "roll")
	}
	name := ui.Mono(v.Sequence.Name, nil).WithTap(s.bench.To(content.SequenceName, v.Sequence.Name))
	line := ui.Line{Lead: []ui.Span{name.Column(120)}, Spans: []ui.Span{ui.Note(detail)}, Pad: 3, Cut: true}
	return withRoomForName(line)
}
