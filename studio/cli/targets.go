package cli

import (
	"cmp"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/graph/report"
)

type targetJSON struct {
	ID     string `json:"id"`
	Kind   string `json:"kind"`
	Target int    `json:"target"`
	Median *int   `json:"median"`
	Met    bool   `json:"met"`
}

type targetChangeJSON struct {
	ID        string `json:"id"`
	Kind      string `json:"kind"`
	Target    *int   `json:"target"`
	Before    *int   `json:"before"`
	After     *int   `json:"after"`
	Met       bool   `json:"met"`
	MetBefore bool   `json:"met_before"`
}

func targetKind(t balance.Target) string {
	if t.Entered {
		return "entered"
	}
	if t.Group != nil {
		return "group"
	}
	return "node"
}

func targetToJSON(t balance.Target) targetJSON {
	return targetJSON{t.ID(), targetKind(t), t.Turn, turnJSON(t.Median), t.Met()}
}

func targetChangeToJSON(c balance.TargetChange) targetChangeJSON {
	change := targetChangeJSON{ID: c.Target().ID(), Kind: targetKind(c.Target())}
	if c.Before != nil {
		change.Before, change.MetBefore = turnJSON(c.Before.Median), c.Before.Met()
	}
	if c.After != nil {
		change.Target, change.After, change.Met = &c.After.Turn, turnJSON(c.After.Median), c.After.Met()
	}
	return change
}

type groupChangeJSON struct {
	ID            string `json:"id"`
	Before        *int   `json:"before"`
	After         *int   `json:"after"`
	EnteredBefore *int   `json:"entered_before"`
	EnteredAfter  *int   `json:"entered_after"`
}

func groupChangeToJSON(c balance.GroupChange) groupChangeJSON {
	return groupChangeJSON{
		c.Group().Name, turnJSON(c.MedianBefore), turnJSON(c.MedianAfter),
		turnJSON(c.EnteredBefore), turnJSON(c.EnteredAfter),
	}
}

func (p *printer) groupsBelow(changes []balance.GroupChange) {
	if len(changes) == 0 {
		return
	}
	rows := [][]span{mapped([]string{"group", "entered", "", "median", ""}, strong.of)}
	for _, c := range changes {
		row := []span{plain.of(c.Group().Name)}
		for _, entered := range []bool{true, false} {
			turn := report.GroupTurn(c, entered)
			note := plain.of(turn.Percent())
			if c.Before == nil {
				note = good.of("new")
			} else if c.After == nil {
				note = bad.of("gone")
			}
			row = append(row, shift(cmp.Or(turn.Before.Text, turn.Text()), turn.Text()), note)
		}
		rows = append(rows, row)
	}
	p.line()
	p.table("", rows)
}

func (p *printer) targetsBelow(changes []balance.TargetChange) {
	if len(changes) > 0 {
		p.line()
		p.targets(changes)
	}
}

// targets prints nothing if there are none.
func (p *printer) targets(changes []balance.TargetChange) {
	rows := [][]span{mapped([]string{"target of", "turn", "median", ""}, strong.of)}
	for _, c := range changes {
		after := c.Target()
		before, name := after, after.ID()
		if c.Before != nil {
			before = *c.Before
		}
		if after.Group != nil {
			name = "group " + name
		}
		if after.Entered {
			name += " entered"
		}
		verdict := shift(metText(before), metText(after))
		switch {
		case c.After == nil:
			verdict = quiet.of("gone")
		case after.Met():
			verdict.tone = good
		default:
			verdict.tone = bad
		}
		rows = append(rows, []span{
			plain.of(name), shift(turnOrNever(before.Turn), turnOrNever(after.Turn)),
			shift(turnOrNever(before.Median), turnOrNever(after.Median)), verdict,
		})
	}
	if len(changes) > 0 {
		p.table("", rows)
	}
}

// shift writes a figure, and what it was before if that differs.
func shift(before, after string) span {
	if before == after {
		return plain.of(after)
	}
	return accent.of(before + " → " + after)
}

func metText(t balance.Target) string {
	switch {
	case t.Met():
		return "met"
	case t.Median < t.Turn:
		return "early"
	}
	return "late"
}
