package cli

import (
	"slices"
	"strconv"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ellipsis"
	"github.com/plotloom/plotloom/internal/suite"
)

// coverage prints all of a report but its failures.
func (p *printer) coverage(r coverageReport) {
	p.line(strong.f("%s saw %d of %s.", count(r.Journals, "journal"), r.Lines-len(r.NeverSeen), count(r.Lines, "line")))
	p.section("What players pick", r.optionRows())
	p.section("Nodes taken", r.nodeRows())
	p.section("Never seen", mapped(r.NeverSeen, func(step *content.Step) []span {
		return []span{quiet.of(placeOfStep(step).String()), plain.of(step.Sequence.Name), plain.of(shortText(step))}
	}))
	p.section("Where they stop", mapped(r.Stops, func(g suite.Group[suite.Stop]) []span {
		return append(r.share(len(g.Journals)), plain.of(g.Of.Sequence.Name), quiet.of(string(g.Of.Status)))
	}))
	for _, g := range r.Stuck {
		p.line()
		p.line(caution.f("Stuck in “%s”, where no play can finish, in %s: ", g.Of.Sequence.Name,
			count(len(g.Journals), "journal")), plain.of(fewPaths(g.Journals, r.paths)))
		if g.Of.Step != nil {
			p.line(quiet.f("  at %s", placeOfStep(g.Of.Step)))
		}
	}
	p.unsettled(r.Unsettled)
}

// section prints a table under a heading, or nothing if it has no rows. It cuts a long one short.
func (p *printer) section(heading string, rows [][]span) {
	const maxRows = 200
	if len(rows) == 0 {
		return
	}
	p.line()
	p.line(strong.of(heading))
	p.table("  ", rows[:min(len(rows), maxRows)])
	if len(rows) > maxRows {
		p.line(quiet.f("  and %s, which --json lists", count(len(rows)-maxRows, "more row")))
	}
}

func shortText(step *content.Step) string {
	const maxRunes = 60
	return ellipsis.Truncate(step.Text.Source, maxRunes)
}

// percentOf never rounds some to none, or most to all.
func percentOf(part, whole int) span {
	percent := (200*part + whole) / (2 * whole)
	if part > 0 && part < whole {
		percent = min(max(percent, 1), 99)
	}
	return plain.f("%3d%%", percent)
}

// share gives a number of journals, and what part of all that is.
func (r coverageReport) share(journals int) []span {
	return []span{percentOf(journals, r.Journals), quiet.f("%*d", len(strconv.Itoa(r.Journals)), journals)}
}

// optionRows has each menu that was shown, and how many of the journals that were offered an option picked it.
func (r coverageReport) optionRows() (rows [][]span) {
	wasOffered := func(option *content.Step) bool { return r.Offered[option].Times > 0 }
	for _, menu := range menus(r.project) {
		if !slices.ContainsFunc(menu.Steps, wasOffered) {
			continue
		}
		rows = append(rows, []span{{}, {}, accent.f("%s, at %s", menu.Sequence.Name, placeOfStep(menu))})
		for _, option := range menu.Steps {
			offered, picked := r.Offered[option].Journals, r.Ran[option].Journals
			row := []span{{}, caution.of("never offered"), plain.of(shortText(option))}
			if offered > 0 {
				row[0], row[1] = percentOf(picked, offered), quiet.f("%d of %d", picked, offered)
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func (r coverageReport) nodeRows() (rows [][]span) {
	for _, node := range r.project.Nodes {
		rows = append(rows, append(r.share(r.Nodes[node].Journals), plain.of(node.ID), quiet.of(node.Tree.Name)))
	}
	return rows
}
