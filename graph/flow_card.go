package graph

import (
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ellipsis"
	"github.com/plotloom/plotloom/internal/marked"
)

// description is what a sequence's card shows, wherever its links lead. It is immutable, so the next diagram can use it
// again if an edit has left the sequence as it was.
type description struct {
	sequence *content.Sequence
	rows     []Row
	links    []link
	synopsis string
	emphasis []marked.Emphasis
	speaker  *content.Character
}

// descriptionOf gives that of a card, or nil. The diagram may be nil.
func (d *Diagram) descriptionOf(card int) *description {
	if d == nil || card >= len(d.descriptions) {
		return nil
	}
	return d.descriptions[card]
}

// fill gives a card its description, with rows of its own for its links to mark.
func (b *flowBuilder) fill(index int, d *description) {
	card := &b.Cards[index]
	b.descriptions[index] = d
	card.Rows, card.Synopsis, card.SynopsisEmphasis, card.Speaker = slices.Clone(d.rows), d.synopsis,
		d.emphasis, d.speaker
	for _, l := range d.links {
		l.from = index
		b.links = append(b.links, l)
	}
}

// describer keeps its scratch space from one sequence to the next.
type describer struct {
	lines  []line
	keep   []bool
	spoken map[*content.Character]int

	optionsOnly bool
}

func (b *describer) describe(sequence *content.Sequence) *description {
	d := &description{sequence: sequence, links: make([]link, 0, len(sequence.Links))}
	b.lines = flatten(b.lines[:0], sequence.Steps, 0, false)
	if b.optionsOnly {
		b.addOptionRows(d)
	} else {
		b.addRows(d)
	}
	b.addSynopsis(d)
	return d
}

// addRows gives the links of lines that have no row to the row that counts those lines,
// which stands where the first would.
func (b *describer) addRows(d *description) {
	b.keep = shown(b.keep[:0], b.lines)
	count := 0
	for _, kept := range b.keep {
		if kept {
			count++
		}
	}
	d.rows = make([]Row, 0, count+1)
	d.addHeader()
	more := -1
	for i, l := range b.lines {
		row := len(d.rows)
		switch {
		case b.keep[i]:
			d.rows = append(d.rows, l.row())
		case more < 0:
			more, d.rows = row, append(d.rows, Row{
				Step: l.step, Depth: min(l.depth, deepestRow), Text: strconv.Itoa(len(b.lines)-count) + " more",
				TextTone: Quiet,
			})
		default:
			row = more
		}
		d.addLinks(link{line: l, row: row, hidden: !b.keep[i]})
	}
	if len(b.lines) == 0 {
		d.rows = append(d.rows, Row{Text: "No steps yet", TextTone: Quiet})
	}
}

// addHeader gives a row to a sequence's params, and one to the hubs that it is offered in.
func (d *description) addHeader() {
	add := func(lead string, names []string) {
		if len(names) > 0 {
			d.rows = append(d.rows, Row{Lead: lead, LeadTone: Outside, Text: excerpt(listing(names)), TextTone: Quiet})
		}
	}
	var params []string
	for _, param := range d.sequence.Params {
		params = append(params, param.Name)
	}
	add("params", params)
	add("offered in", namesOf(d.sequence.OfferedIn))
}

// addLinks adds the ways out of a line. A hub's topics all leave from one row.
func (d *description) addLinks(l link) {
	if l.target != nil {
		d.links = append(d.links, l)
	}
	for i := 0; l.isTopics && i < len(d.sequence.Topics); i++ {
		l.target, l.hidden = d.sequence.Topics[i], true
		d.links = append(d.links, l)
	}
}

// addSynopsis gives a card its synopsis, or else its first line, and the character who speaks most in it.
func (b *describer) addSynopsis(d *description) {
	const longest = 300
	d.synopsis = ellipsis.Truncate(strings.ReplaceAll(strings.TrimSpace(d.sequence.Synopsis), "\n", " "), longest)
	clear(b.spoken)
	for i := range b.lines {
		step := b.lines[i].step
		if step.Broken || !step.IsPhrase() {
			continue
		}
		if d.synopsis == "" {
			d.synopsis, d.emphasis = styledExcerpt(b.lines[i].words())
		}
		if speaker := step.Speaker; speaker != nil {
			b.spoken[speaker] += len(step.Text.Source)
			if b.spoken[speaker] > b.spoken[d.speaker] {
				d.speaker = speaker
			}
		}
	}
}
