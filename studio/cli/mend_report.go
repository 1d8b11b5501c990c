package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/plotloom/plotloom/internal/mend"
)

// mendJSON is one line of mend --json.
type mendJSON struct {
	Journal string       `json:"journal"`
	Outcome mend.Outcome `json:"outcome"`
	Repairs []repairJSON `json:"repairs"`
	Written bool         `json:"written"`
	Error   string       `json:"error,omitempty"`
}

type repairJSON struct {
	Kind       mend.Kind    `json:"kind"`
	AtEvent    int          `json:"at_event"`
	Title      string       `json:"title"`
	Detail     string       `json:"detail"`
	File       string       `json:"file,omitempty"`
	Line       int          `json:"line,omitzero"`
	Candidates []string     `json:"candidates,omitempty"`
	Renamed    *mend.Rename `json:"renamed,omitzero"`
}

func describeRepair(r mend.Repair) repairJSON {
	described := repairJSON{Kind: r.Kind, Title: r.Title(), Detail: r.Detail(), Renamed: r.Rename()}
	if r.Step != nil {
		described.File, described.Line = r.Step.Place().File.Name, r.Step.Place().Line()
	}
	if r.Kind.IsStuck() {
		described.Candidates = mapped(r.Candidates(), mend.Decision.Text)
	}
	return described
}

// json words each repair only once, since most journals need the same.
func (c *mendCase) json(described map[mend.Key]repairJSON) mendJSON {
	line := mendJSON{Journal: filepath.ToSlash(c.path), Outcome: mend.Stuck, Written: c.written}
	line.Repairs = []repairJSON{}
	if c.err != nil {
		line.Error = c.err.Error()
	}
	if c.result == nil {
		return line
	}
	line.Outcome = c.result.Outcome
	for _, r := range c.result.Repairs {
		repair, has := described[r.Key]
		if !has || r.Kind.IsStuck() {
			repair = describeRepair(r)
			described[r.Key] = repair
		}
		repair.AtEvent = r.AtEvent
		line.Repairs = append(line.Repairs, repair)
	}
	return line
}

func (a *app) printMended(report *mend.Report, cases, readable []*mendCase, write bool) {
	described := map[mend.Key]repairJSON{}
	if a.json {
		for _, c := range cases {
			_ = a.out.encode(c.json(described)) // only writing can fail, and the last flush tells
		}
	} else {
		for _, g := range report.Groups {
			a.out.repairGroup(g, readable)
		}
		a.out.renamedEntries(report.Renames)
	}
	_ = a.out.Flush()
	for _, c := range cases {
		if c.err != nil {
			a.printError(c.err)
		}
	}
	if !a.json {
		a.tell(strong.of(mendSummary(cases, write)))
	}
}

func (p *printer) repairGroup(g *mend.Group, cases []*mendCase) {
	const indent = "       "
	r, mark := describeRepair(g.Repair), good
	if g.Kind.IsStuck() {
		mark, r.Title = bad, "To decide: "+r.Title
	}
	p.line(mark.f("%5d  ", len(g.Journals)), strong.of(r.Title), placeNote(g.Repair))
	p.line(plain.of(indent + r.Detail + mend.WaitingNote(len(g.Waiting))))
	if len(r.Candidates) > 0 {
		p.line(quiet.of(indent+"candidates: "),
			plain.of(firstFew(mapped(r.Candidates, func(text string) string { return "“" + text + "”" }))))
	}
	if g.Kind.IsStuck() {
		p.line(quiet.of(indent+"journals: "),
			plain.of(firstFew(mapped(g.Journals, func(i int) string { return cases[i].path }))))
	}
}

func placeNote(r mend.Repair) span {
	if r.Step == nil {
		return span{}
	}
	return quiet.f("  %s", placeOfStep(r.Step))
}

// renamedEntries prints YAML to paste into the project.
func (p *printer) renamedEntries(renames []mend.Rename) {
	if len(renames) == 0 {
		return
	}
	p.line()
	p.line(plain.of("Names were changed by hand. Add this to the project, so that saves and dice follow them:"))
	p.line(accent.of("renamed:"))
	for _, kind := range renameKinds {
		heading := []span{accent.f("  %ss:", kind)}
		for _, r := range renames {
			if r.Kind != kind {
				continue
			}
			if heading != nil {
				p.line(heading...)
			}
			heading = nil
			p.line(accent.f("    %q: %q", r.Old, r.New))
		}
	}
	p.line()
}

func mendSummary(cases []*mendCase, write bool) string {
	mended, labels := "can be mended", []string{}
	if write {
		mended = "mended"
	}
	words := map[mend.Outcome]string{mend.Fits: "fit", mend.Mended: mended, mend.Stuck: "to decide"}
	counts := map[string]int{}
	for _, c := range cases {
		switch {
		case c.result == nil:
			counts["unreadable"]++
		case c.err != nil:
			counts["not written"]++
		default:
			counts[words[c.result.Outcome]]++
		}
	}
	for _, label := range []string{"fit", mended, "to decide", "not written", "unreadable"} {
		if counts[label] > 0 {
			labels = append(labels, fmt.Sprintf("%d %s", counts[label], label))
		}
	}
	summary := count(len(cases), "journal") + ": " + strings.Join(labels, ", ") + "."
	if !write && counts[mended] > 0 {
		summary += " Add --write to change the files."
	}
	return summary
}
