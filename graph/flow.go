package graph

import (
	"strconv"

	"github.com/plotloom/plotloom/internal/content"
)

// Scope restricts a flow. The zero Scope is the whole project. Links that leave the view become chips.
type Scope struct {
	// File shows only the sequences of one file.
	File string
	// Around shows one sequence and those within two links of it, either way. It overrides File.
	Around string
}

func (s Scope) view() string {
	switch {
	case s.Around != "":
		return "around:" + s.Around
	case s.File != "":
		return "file:" + s.File
	}
	return FlowView
}

// FlowView is the View of a whole project's flow.
const FlowView = "flow"

// flowBuilder makes a flow's cards, and gathers their links to be sorted into edges and chips.
type flowBuilder struct {
	*Diagram
	cardOf map[*content.Sequence]int
	links  []link
	lines  []line // scratch, for one card
	keep   []bool // likewise
}

// Flow describes a project's sequences: a card for each, in the project's order.
func Flow(p *content.Project, scope Scope) *Diagram { return FoldedFlow(p, scope, nil) }

// FoldedFlow is [Flow] with one card in place of the sequences of each folded file. Only the whole project folds.
func FoldedFlow(p *content.Project, scope Scope, folded map[string]bool) *Diagram {
	if scope != (Scope{}) {
		folded = nil
	}
	sequences := scope.sequences(p)
	b := flowBuilder{
		Diagram: &Diagram{
			Kind: FlowKind, View: scope.view(), Cards: make([]Card, 0, len(sequences)), Renamed: p.Renamed.Sequences,
		},
		cardOf: make(map[*content.Sequence]int, len(sequences)),
	}
	fileCards := map[string]int{}
	for card, held := range b.addCards(sequences, folded) {
		if b.Cards[card].IsFile() {
			fileCards[held[0].Place.File.Name] = card
			b.addFileRows(card, held)
		} else {
			b.addRows(card, held[0])
		}
	}
	b.markStarts(p)
	b.countProblems(p.Problems, func(problem *content.Problem) (int, bool) {
		if card, ok := fileCards[problem.File]; ok || problem.Sequence == "" {
			return card, ok
		}
		card, ok := b.cardOf[p.Sequence(problem.Sequence)]
		return card, ok
	})
	b.connect()
	if scope.Around != "" {
		b.Start = b.cardOf[p.Sequence(scope.Around)]
	}
	return b.Diagram
}

// addCards makes the cards, as yet without rows, and returns the sequences of each.
func (b *flowBuilder) addCards(sequences []*content.Sequence, folded map[string]bool) [][]*content.Sequence {
	held, links := make([][]*content.Sequence, 0, len(sequences)), 0
	for i, sequence := range sequences {
		file := sequence.Place.File
		opens := i == 0 || file != sequences[i-1].Place.File
		if opens {
			b.Files = append(b.Files, file.Name)
		}
		if opens || !folded[file.Name] {
			card := Card{
				ID: sequence.Name, Title: excerpt(sequence.Name), File: len(b.Files) - 1,
				Stale: isStale(sequence.Place),
			}
			b.Cards = append(b.Cards, card)
			held = append(held, nil)
		}
		last := len(b.Cards) - 1
		b.cardOf[sequence], held[last] = last, sequences[i-len(held[last]):i+1]
		if !folded[file.Name] {
			links += len(sequence.Links)
			continue
		}
		card := &b.Cards[last]
		card.Holds = append(card.Holds, sequence.Name)
		if opens {
			card.ID, card.Title, b.Folded = FileID(file.Name), file.Name, append(b.Folded, file.Name)
		}
	}
	b.links = make([]link, 0, links)
	return held
}

func (b *flowBuilder) markStarts(p *content.Project) {
	for _, entry := range p.Entries {
		if card, ok := b.cardOf[entry.Sequence]; ok {
			b.Cards[card].Entry = true
		}
	}
	if p.Start == nil {
		return
	}
	if card, ok := b.cardOf[p.Start.Sequence]; ok {
		b.Start, b.Cards[card].Start = card, true
	}
}

// addRows gives the links of lines that have no row to the row that counts those lines,
// which stands where the first would.
func (b *flowBuilder) addRows(card int, sequence *content.Sequence) {
	b.lines = flatten(b.lines[:0], sequence.Steps, 0, false)
	b.keep = shown(b.keep[:0], b.lines)
	count := 0
	for _, kept := range b.keep {
		if kept {
			count++
		}
	}
	rows := make([]Row, 0, count+1)
	more := -1
	for i, l := range b.lines {
		row := len(rows)
		switch {
		case b.keep[i]:
			rows = append(rows, l.row())
		case more < 0:
			more, rows = row, append(rows, Row{
				Step: l.step, Depth: min(l.depth, deepestRow), Text: strconv.Itoa(len(b.lines)-count) + " more",
				TextTone: Quiet,
			})
		default:
			row = more
		}
		if l.target != nil {
			b.links = append(b.links, link{line: l, from: card, row: row, hidden: !b.keep[i]})
		}
	}
	if len(b.lines) == 0 {
		rows = append(rows, Row{Text: "No steps yet", TextTone: Quiet})
	}
	b.Cards[card].Rows = rows
}

func (s Scope) sequences(p *content.Project) []*content.Sequence {
	if s == (Scope{}) {
		return p.Sequences
	}
	inside := func(sequence *content.Sequence) bool { return sequence.Place.File.Name == s.File }
	if s.Around != "" {
		near := surroundings(p, p.Sequence(s.Around))
		inside = func(sequence *content.Sequence) bool { return near[sequence] }
	}
	var sequences []*content.Sequence
	for _, sequence := range p.Sequences {
		if inside(sequence) {
			sequences = append(sequences, sequence)
		}
	}
	return sequences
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
		for _, target := range from.Links {
			if to := target.Sequence; to != nil && (near[from] || near[to]) {
				wider[from], wider[to] = true, true
			}
		}
	}
	return wider
}
