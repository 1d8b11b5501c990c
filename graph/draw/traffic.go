package draw

// This file draws where many plays went, over a flow.

import (
	"math"
	"strconv"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/numtext"
)

// indexTraffic counts the plays between cards. Between groups, that is the count of the busiest link.
func (p *painter) indexTraffic() {
	p.moves = map[[2]int]int{}
	for move, plays := range p.Marks.Traffic.Moves {
		from, hasFrom := p.Scene.Find(move.From)
		to, hasTo := p.Scene.Find(move.To)
		if hasFrom && hasTo {
			p.moves[[2]int{from, to}] = max(p.moves[[2]int{from, to}], plays)
		}
	}
}

// trafficPen is the wider, the more plays took an edge. One that none took keeps its normal pen.
func (p *painter) trafficPen(e graph.Edge, pen paint.Pen) paint.Pen {
	const widest = 6
	plays := p.moves[[2]int{e.From, e.To}]
	if e.Row != graph.NoRow && isOption(&p.Scene.Cards[e.From].Rows[e.Row]) {
		plays = min(plays, p.Marks.Traffic.Picks[p.Scene.Cards[e.From].Rows[e.Row].Step])
	}
	if plays == 0 {
		return pen
	}
	width := 1.2 + (widest-1.2)*float32(plays)/float32(p.Marks.Traffic.Total)
	return paint.Pen{Color: p.Palette.Blue, Width: p.atLeast(width, 1)}
}

func isOption(row *graph.Row) bool { return row.Step != nil && row.Step.Verb == content.VerbOption }

// playsBadge counts the plays of a card. A group has at least those of its busiest sequence.
func (p *painter) playsBadge(card *graph.Card) badge {
	plays := p.Marks.Traffic.Plays[card.ID]
	for _, held := range card.Holds {
		plays = max(plays, p.Marks.Traffic.Plays[held])
	}
	switch {
	case plays == 0:
		return badge{text: "never", tone: graph.Broken}
	case card.IsGroup():
		return badge{text: numtext.Int(plays) + "+ plays", tone: graph.Quiet}
	}
	return badge{text: numtext.Amount(float64(plays), "plays"), tone: graph.Quiet}
}

// optionBar draws, behind an option, the share of its card's plays that picked it. It returns where the figure starts.
func (p *painter) optionBar(card int, row *graph.Row, box paint.Rect) float32 {
	const figureWidth = 46
	picks, plays := p.Marks.Traffic.Picks[row.Step], p.Marks.Traffic.Plays[p.Scene.Cards[card].ID]
	figure := badge{text: "never", tone: graph.Broken}
	if picks > 0 {
		share := min(float64(picks)/float64(plays), 1)
		room := box.W - 2*graph.Padding - figureWidth + 12
		p.RoundRect(paint.Box(box.X+graph.Padding-5, box.Y+1.5, max(room*float32(share), 4), box.H-3), 4,
			paint.Fade(p.Palette.Blue, 0.3))
		figure = badge{text: Percent(share), tone: graph.Quiet}
	}
	p.badge(figure, paint.Pt(box.Right()-graph.Padding, box.Center().Y), statusFont)
	return box.Right() - graph.Padding - figureWidth + 4
}

// Percent writes a share from 0 to 1. It is 0% only for none, and 100% only for all.
func Percent(share float64) string {
	percent := int(math.Round(100 * share))
	switch {
	case percent == 0 && share > 0:
		return "<1%"
	case percent == 100 && share < 1:
		return ">99%"
	}
	return strconv.Itoa(percent) + "%"
}

// stuckBadge says, under a card, how many plays are stuck in it.
func (p *painter) stuckBadge(card *graph.Card, box paint.Rect) {
	stuck := p.Marks.Traffic.Stuck[card.ID]
	for _, held := range card.Holds {
		stuck += p.Marks.Traffic.Stuck[held]
	}
	text := numtext.Int(stuck) + " players are stuck here: no play can end"
	switch {
	case stuck == 0:
		return
	case len(card.Rows) == 0:
		text = numtext.Int(stuck) + " stuck"
	case stuck == 1:
		text = "1 player is stuck here: no play can end"
	}
	font := paint.Regular.At(p.atLeast(11, leastText))
	pill := paint.Box(box.X, box.Bottom()+3, font.Measure(text)+2*graph.ChipPadding, 1.5*font.Size)
	p.RoundRect(pill, pill.H/2, paint.Mix(p.Palette.Background, p.Palette.Amber, 0.2))
	p.Text(text, paint.Pt(pill.X+graph.ChipPadding, pill.Center().Y), font, p.Palette.Amber)
}
