package graph

import (
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/graph/layout"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
)

// hubSources is how many sequences must lead to one for it to be a hub, which keeps a single edge.
// Calls need fewer, since they do not move the story on.
const hubSources, functionSources = 7, 3

// link is a way out of a card.
type link struct {
	line
	from, row int
	// hidden says that the line has no row of its own.
	hidden bool
	// noChip says that its row has no room for one.
	noChip bool
	// to is the card that it leads to, if inView.
	to     int
	inView bool
	// sign is the icon of its chip, or NoIcon if it is drawn as an edge.
	sign paint.Icon
}

// connect turns each link into an edge, a chip or a stub.
func (b *flowBuilder) connect() {
	for i := range b.links {
		l := &b.links[i]
		l.to, l.inView = b.cardOf[b.project.Destination(l.target)]
		if !l.inView {
			l.sign = paint.ArrowRight
		}
	}
	b.signHubs()
	b.signBackJumps()
	b.signFarJumps()
	b.Edges = make([]Edge, 0, len(b.links))
	drawn, counted := map[Edge]bool{}, map[[2]int]bool{}
	for i := range b.links {
		l := &b.links[i]
		row := &Row{}
		if l.row != NoRow {
			row = &b.Cards[l.from].Rows[l.row]
		}
		if l.sign != paint.NoIcon {
			l.mark(row)
			b.addShortcut(l, counted)
			continue
		}
		row.Port = Linked
		if edge := l.edge(); !drawn[edge] {
			b.Edges = append(b.Edges, edge)
			if l.hidden {
				drawn[edge] = true
			}
		}
	}
	b.nameHiddenChips()
}

// addShortcut notes a link that has no edge on the cards at its ends. It counts each pair of cards once.
func (b *flowBuilder) addShortcut(l *link, counted map[[2]int]bool) {
	from := &b.Cards[l.from]
	if l.target.IsSequence && from.Onward != paint.Return {
		from.Onward = l.sign
	}
	if !l.inView {
		return
	}
	b.Shortcuts = append(b.Shortcuts, l.edge())
	if ends := [2]int{l.from, l.to}; !counted[ends] {
		counted[ends] = true
		b.Cards[l.to].Arrivals++
	}
}

// signHubs leaves a hub the edges from the card that reaches it soonest, and makes chips of the other ways in.
func (b *flowBuilder) signHubs() {
	onward, sources, lastSource := make([][]link, len(b.Cards)), make([]int, len(b.Cards)), make([]int, len(b.Cards))
	for i, l := range b.links {
		onward[l.from] = b.links[i-len(onward[l.from]) : i+1]
		if l.inView && l.to != l.from && lastSource[l.to] != l.from+1 {
			sources[l.to], lastSource[l.to] = sources[l.to]+1, l.from+1
		}
	}
	parent, depth := b.soonest(onward)
	for i := range b.links {
		l, enough := &b.links[i], hubSources
		if l.target.Call {
			enough = functionSources
		}
		if l.inView && sources[l.to] >= enough && parent[l.to] != l.from {
			l.sign = paint.ArrowRight
			if depth[l.to] <= depth[l.from] && !l.target.Call && len(onward[l.to]) > 1 {
				l.sign = paint.Return
			}
		}
	}
}

// soonest walks breadth first from the roots, and then from what is left. It gives each card the one
// that it was first reached from, or -1, and its depth from 1.
func (b *flowBuilder) soonest(onward [][]link) (parent, depth []int) {
	parent, depth = make([]int, len(b.Cards)), make([]int, len(b.Cards))
	starts := b.roots()
	for card := range b.Cards {
		starts = append(starts, card)
	}
	for _, start := range starts {
		if depth[start] > 0 {
			continue
		}
		parent[start], depth[start] = -1, 1
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			for _, l := range onward[queue[0]] {
				if l.inView && depth[l.to] == 0 {
					parent[l.to] = l.from
					depth[l.to] = depth[l.from] + 1
					queue = append(queue, l.to)
				}
			}
		}
	}
	return parent, depth
}

func (b *flowBuilder) signBackJumps() {
	g := layout.Graph{Nodes: make([]layout.Node, len(b.Cards)), Roots: b.roots()}
	var drawn []*link
	for i := range b.links {
		if l := &b.links[i]; l.sign == paint.NoIcon {
			drawn = append(drawn, l)
			g.Edges = append(g.Edges, layout.Edge{From: l.from, To: l.to})
		}
	}
	for i, back := range layout.BackEdges(g) {
		if back {
			drawn[i].sign = paint.Return
		}
	}
}

// signFarJumps makes chips of the links that skip more cards than an eye can follow.
// Every card keeps its nearest way on.
func (b *flowBuilder) signFarJumps() {
	const farthest = 30
	onward, waiting := make([][]*link, len(b.Cards)), make([]int, len(b.Cards))
	for i := range b.links {
		if l := &b.links[i]; l.sign == paint.NoIcon {
			onward[l.from] = append(onward[l.from], l)
			waiting[l.to]++
		}
	}
	var ready []int
	for card, count := range waiting {
		if count == 0 {
			ready = append(ready, card)
		}
	}
	depth := make([]int, len(b.Cards))
	for ; len(ready) > 0; ready = ready[1:] {
		for _, l := range onward[ready[0]] {
			depth[l.to] = max(depth[l.to], depth[l.from]+1)
			waiting[l.to]--
			if waiting[l.to] == 0 {
				ready = append(ready, l.to)
			}
		}
	}
	for _, links := range onward {
		nearest := len(b.Cards)
		for _, l := range links {
			nearest = min(nearest, depth[l.to])
		}
		for _, l := range links {
			if depth[l.to] > nearest+farthest {
				l.sign = paint.ArrowRight
			}
		}
	}
}

func (l *link) edge() Edge {
	e := Edge{From: l.from, To: l.to, Row: l.row}
	if l.step == nil {
		return e // it stands for links of every kind
	}
	e.Kind = l.kind()
	e.Style, e.Tone = e.Kind.Look()
	if e.Kind == JumpLink && l.conditional {
		e.Tone = Conditional
	}
	return e
}

func (l *link) kind() LinkKind {
	switch {
	case l.isTopics:
		return TopicLink
	case l.step.Verb == content.VerbOffer:
		return OfferLink
	case l.target.Call:
		return CallLink
	case l.step.Verb == content.VerbOtherwise || l.step.Parent != nil && l.step.Parent.Verb == content.VerbOtherwise:
		return OtherwiseLink
	case l.target.Jump:
		return JumpLink
	case l.conditional:
		return ConditionalLink
	}
	return GotoLink
}

// mark shows on its row a link that has no edge.
func (l *link) mark(row *Row) {
	if l.target.IsMissing() {
		row.Port = max(row.Port, Stub)
	}
	chip := l.chip()
	switch {
	case l.noChip:
	case l.hidden:
		if len(chip.Targets) > 0 && row.Chip != nil {
			row.Chip.Targets = append(row.Chip.Targets, chip.Targets...)
		} else if len(chip.Targets) > 0 {
			row.Chip = &Chip{Icon: chip.Icon, Tone: Link, Targets: slices.Clone(chip.Targets)}
		}
	case !l.namesTarget():
		row.Chip = chip
	case l.target.IsMissing():
		row.LeadTone = Broken
	case l.target.IsEnd() && l.step != nil && l.step.Verb == content.VerbOtherwise:
	case l.target.IsEnd():
		row.Lead, row.Text = "end", ""
	default:
		row.Text, row.Chip = "", chip
		if l.step != nil && l.target.Variable == nil {
			chip.Text = excerpt(chip.Text + passed(l.step) + stored(l.step))
		}
	}
}

func (l *link) chip() *Chip {
	name := excerpt(l.short(l.target.Name))
	switch {
	case l.target.IsEnd():
		return &Chip{Text: content.End, Tone: Quiet}
	case l.target.IsMissing():
		return &Chip{Text: name, Tone: Broken}
	case l.target.Variable != nil:
		holds := l.target.Variable.Holds
		return &Chip{
			Text: name + ": " + listing(holds), Tone: Outside,
			Targets: slices.Clip(holds[:min(len(holds), mostTargets)]),
		}
	}
	return &Chip{Icon: l.sign, Text: name, Tone: Link, Targets: []string{l.target.Name}}
}

// nameHiddenChips words the chips that gather the links of lines that have no row.
func (b *flowBuilder) nameHiddenChips() {
	for i := range b.Cards {
		for _, row := range b.Cards[i].Rows {
			if chip := row.Chip; chip != nil && chip.Text == "" {
				slices.Sort(chip.Targets)
				chip.Targets = slices.Compact(chip.Targets)
				chip.Text = listing(chip.Targets)
			}
		}
	}
}

// listing joins the first of some names, and counts the rest.
func listing(names []string) string {
	const mostNames = 20
	first := make([]string, min(len(names), mostNames))
	for i := range first {
		first[i] = excerpt(names[i])
	}
	if len(names) > mostNames {
		return strings.Join(first, ", ") + " and " + strconv.Itoa(len(names)-mostNames) + " more"
	}
	return strings.Join(first, ", ")
}
