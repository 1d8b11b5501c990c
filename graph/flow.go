package graph

import (
	"cmp"
	"path"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// Scope restricts a flow. The zero Scope is the whole project. Links that leave the view become chips.
type Scope struct {
	// Inside shows only the sequences of the [Group] with this id.
	Inside string
	// Around shows one sequence and those within two links of it, either way. It overrides Inside.
	Around string
	// OptionsOnly gives wider cards, with every option and no lines.
	OptionsOnly bool
}

func (s Scope) view() string {
	if s.OptionsOnly {
		return OptionsView
	}
	if s.Around != "" {
		return "around:" + s.Around
	}
	return cmp.Or(s.Inside, FlowView)
}

// FlowView is the View of a whole project's flow.
const FlowView = "flow"

// OptionsView is the View of a flow of [Scope.OptionsOnly].
const OptionsView = "options"

// flowBuilder makes a flow's cards, and gathers their links to be sorted into edges and chips.
type flowBuilder struct {
	*Diagram
	project *content.Project
	cardOf  map[*content.Sequence]int
	links   []link
}

func newFlowBuilder(p *content.Project, view string) *flowBuilder {
	return &flowBuilder{
		Diagram: &Diagram{Kind: FlowKind, View: view, Renamed: p.Renamed.Sequences},
		project: p,
		cardOf:  make(map[*content.Sequence]int, len(p.Sequences)),
	}
}

// Flow describes a project's sequences: a card for each, in the project's order, in the frame of its file.
func Flow(p *content.Project, scope Scope) *Diagram {
	return sequenceFlow(p, scope, scope.group(p).Sequences, nil, nil)
}

func sequenceFlow(
	p *content.Project, scope Scope, sequences []*content.Sequence, folded map[string]bool, earlier *Diagram,
) *Diagram {
	b := newFlowBuilder(p, scope.view())
	b.Loose = scope.Around != ""
	b.Cards = make([]Card, 0, len(sequences))
	var held [][]*content.Sequence // by card
	links := 0
	for start, end := 0, 1; end <= len(sequences); end++ {
		links += len(sequences[end-1].Links)
		if end == len(sequences) || sequences[end].Place.File != sequences[start].Place.File {
			held = append(held, b.addFile(sequences[start:end], folded)...)
			start = end
		}
	}
	b.links = make([]link, 0, links)
	b.descriptions = make([]*description, len(held))
	describer := describer{spoken: map[*content.Character]int{}, optionsOnly: scope.OptionsOnly}
	for card, sequences := range held {
		if b.Cards[card].IsGroup() {
			b.addGroupLinks(card, sequences)
		} else if known := earlier.descriptionOf(card); known != nil && known.sequence == sequences[0] {
			b.fill(card, known)
		} else {
			b.fill(card, describer.describe(sequences[0]))
		}
	}
	b.finish(p)
	if len(sequences) < len(p.Sequences) {
		b.countArrivalsFromOutside()
	}
	if scope.Around != "" {
		b.Start = b.cardOf[p.Sequence(scope.Around)]
	}
	return b.Diagram
}

// addFile makes a file's frame and its cards, as yet without rows, and returns the sequences of each card.
func (b *flowBuilder) addFile(sequences []*content.Sequence, folded map[string]bool) (held [][]*content.Sequence) {
	file, frame := sequences[0].Place.File.Name, len(b.Frames)
	b.Frames = append(b.Frames, Frame{
		ID: FileID(file), Title: file, Summary: summarise(sequences), Hidden: folded[file],
	})
	if folded[file] {
		b.Folded = append(b.Folded, file)
		b.addGroupCard(&Group{ID: FileID(file), Title: path.Base(file), Kind: FileGroup, Sequences: sequences}, frame)
		return append(held, sequences)
	}
	for i, sequence := range sequences {
		b.cardOf[sequence], held = len(b.Cards), append(held, sequences[i:i+1])
		b.Cards = append(b.Cards, Card{
			ID: sequence.Name, Title: excerpt(sequence.Name), Frame: frame, Stale: isStale(sequence.Place),
			Status: sequence.Status, Color: sequence.Color,
		})
	}
	return held
}

// finish marks the cards, and connects them.
func (b *flowBuilder) finish(p *content.Project) *Diagram {
	b.markStarts(p)
	groupOfFile := map[string]int{}
	for i := range b.Cards {
		if file, isFile := FileOf(b.Cards[i].ID); isFile && b.Cards[i].IsGroup() {
			groupOfFile[file] = i
		}
	}
	b.countProblems(p.Problems, func(problem *content.Problem) (int, bool) {
		if card, ok := groupOfFile[problem.File]; ok || problem.Sequence == "" {
			return card, ok
		}
		card, ok := b.cardOf[p.Sequence(problem.Sequence)]
		return card, ok
	})
	b.connect()
	return b.Diagram
}

// linksOf gives a sequence's ways out, and those to its topics.
func linksOf(sequence *content.Sequence) []*content.Target {
	return append(slices.Clip(sequence.Links), sequence.Topics...)
}

// countArrivalsFromOutside adds, to each card's arrivals, the sequences out of view that lead to it.
func (b *flowBuilder) countArrivalsFromOutside() {
	for _, from := range b.project.Sequences {
		if _, inView := b.cardOf[from]; inView {
			continue
		}
		var reached []int
		for _, target := range linksOf(from) {
			if to, inView := b.cardOf[b.project.Destination(target)]; inView && !slices.Contains(reached, to) {
				reached = append(reached, to)
				b.Cards[to].Arrivals++
			}
		}
	}
}

func (b *flowBuilder) markStarts(p *content.Project) {
	for _, entry := range p.Entries {
		if card, ok := b.cardOf[p.Destination(entry)]; ok {
			b.Cards[card].Entry = true
		}
	}
	if card, ok := b.cardOf[p.Destination(p.Start)]; ok {
		b.Start, b.Cards[card].Start = card, true
	}
}

// group gives what the scope shows. For a group that is gone, that is the whole project.
func (s Scope) group(p *content.Project) *Group {
	if s.Around == "" {
		root := Outline(p)
		if path := root.Path(s.Inside); len(path) > 0 {
			return path[len(path)-1]
		}
		return root
	}
	g, near := &Group{Kind: PartGroup}, surroundings(p, p.Sequence(s.Around))
	for _, sequence := range p.Sequences {
		if near[sequence] {
			g.Sequences = append(g.Sequences, sequence)
		}
	}
	return g
}

// surroundings returns every neighbour of centre, and their neighbours while those are few enough to take in.
func surroundings(p *content.Project, centre *content.Sequence) map[*content.Sequence]bool {
	const mostCards = 40
	near := widen(p, map[*content.Sequence]bool{centre: true})
	if wider := widen(p, near); len(wider) <= mostCards {
		return wider
	}
	return near
}

func widen(p *content.Project, near map[*content.Sequence]bool) map[*content.Sequence]bool {
	wider := map[*content.Sequence]bool{}
	for _, from := range p.Sequences {
		if near[from] {
			wider[from] = true
		}
		for _, target := range linksOf(from) {
			if to := p.Destination(target); to != nil && (near[from] || near[to]) {
				wider[from], wider[to] = true, true
			}
		}
	}
	return wider
}
