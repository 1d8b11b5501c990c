package report_test

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/graph/report"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/sheet"
)

const tech = `variables: {science: 0, gold: 0}
stats: {research: 10}
trees:
  tech:
    title: TITLE
    income: {science: research, gold: 10}
    groups: {early: {title: TITLE, target: 3}}
    nodes:
      writing: {title: TITLE, in: [early], cost: {science: 30, gold: 10}, effects: {research: +10}}
      library: {requires: writing, cost: {science: 60}}
`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func solve(t testing.TB, text string) *balance.Result {
	t.Helper()
	project := contenttest.Load(text)
	if !project.Playable() {
		t.Fatal(project.Problems)
	}
	result, err := balance.New(project, project.Trees[0], balance.Options{Budget: 1 << 20}).Solve(t.Context(), nil)
	must(t, err)
	pacing, err := result.Pace(t.Context(), balance.Crowd{})
	must(t, err)
	return result.WithPacing(pacing)
}

func TestAmountsThatMoveAgainstEachOtherDoNotCancel(t *testing.T) {
	swapped := strings.Replace(tech, "science: 30, gold: 10", "science: 10, gold: 30", 1)
	changes := report.Compare(solve(t, tech), solve(t, swapped))
	var got []string
	for _, f := range changes.Nodes[1].Total.Shown() {
		got = append(got, f.Before.Text+" → "+f.Text()+" "+f.Percent())
	}
	if text := strings.Join(got, ", "); text != "90 → 70 science -22.2%, 10 → 30 gold +200%" {
		t.Errorf("the route to the library costs %s", text)
	}
	want := "TITLE\twriting\tnode\t\t\t\t3\t3\t0\t3\t3\t30\t10\t10\t30\t30\t10\t10\t30\n"
	if table := sheet.Clipboard(changes.Table()); !strings.Contains(table, want) {
		t.Errorf("the table is:\n%s", table)
	}
}

func TestEveryGroupHasItsMedianBeforeAndAfter(t *testing.T) {
	plain := strings.Replace(tech, ", target: 3", "", 1)
	dearer := strings.NewReplacer("science: 30", "science: 40")
	renamed := strings.ReplaceAll(plain, "early", "first") + "renamed: {groups: {early: first}}"
	for want, versions := range map[string][2]string{
		"early\tgroup\t\t\t":       {plain, plain},
		"early\ttarget\tmet\t\t3":  {plain, tech},
		"early\ttarget\tgone\t3\t": {tech, plain},
		"first\tgroup\t\t\t":       {plain, renamed},
	} {
		changes := report.Compare(solve(t, versions[0]), solve(t, dearer.Replace(versions[1])))
		if table := sheet.Clipboard(changes.Table()); !strings.Contains(table, want+"\t3\t4\t33.3\t") {
			t.Errorf("the table lacks %q:\n%s", want, table)
		}
		var page strings.Builder
		must(t, changes.HTML(&page, "old", "new"))
		if !strings.Contains(page.String(), "3 →</span> <b>4</b> <small>&#43;33.3%") || len(changes.Targets) != 2 {
			t.Errorf("for %q the page lacks the change, among %d rows", want, len(changes.Targets))
		}
	}
}

func TestTextStaysTextInThePage(t *testing.T) {
	text := strings.ReplaceAll(tech, "TITLE", `'</text><script>&'`)
	var page strings.Builder
	changes := report.Compare(solve(t, text), solve(t, strings.Replace(text, "30", "50", 1)))
	must(t, changes.HTML(&page, "<script>", "<script>"))
	if got := page.String(); strings.Contains(got, "<script") || !strings.Contains(got, "&lt;script&gt;&amp;") ||
		strings.Count(got, "<svg ") != 2 || !strings.Contains(got, `class="missed"`) {
		t.Errorf("the page is:\n%s", got)
	}
}

func TestNoTextOfThePacingChartTouchesAnother(t *testing.T) {
	text := tech
	for i := range 60 {
		text += fmt.Sprintf("      school_number_%d: {cost: {science: %d}, effects: {research: +%d}}\n", i, 20+i*i, i%7)
	}
	chart := report.PaceChart(solve(t, text))
	for _, chart.Log = range []bool{false, true} {
		var out strings.Builder
		must(t, chart.SVG(&out, paint.Light))
		var picture struct {
			Texts []struct {
				X     float32 `xml:"x,attr"`
				Y     float32 `xml:"y,attr"`
				Width float32 `xml:"textLength,attr"`
				Size  float32 `xml:"font-size,attr"`
			} `xml:"text"`
		}
		must(t, xml.Unmarshal([]byte(out.String()), &picture))
		if len(picture.Texts) < 2*len(chart.Rows) {
			t.Fatalf("the picture has only %d texts", len(picture.Texts))
		}
		for i, a := range picture.Texts {
			for _, b := range picture.Texts[:i] {
				if paint.Box(a.X, a.Y, a.Width, a.Size).Overlaps(paint.Box(b.X, b.Y, b.Width, b.Size)) {
					t.Errorf("with Log %v, the texts at %v and %v touch", chart.Log, a, b)
				}
			}
		}
	}
}

func TestABuffShowsInTheBestBuild(t *testing.T) {
	const talents = `{variables: {points: 2}, stats: {damage: 10, armor: 1}, trees: {t: {nodes: {
  edge: {ranks: 2, cost: {points: 1}, effects: {damage: +2}},
  fury: {cost: {points: 2}, effects: {damage: +3, armor: +1}}}}}}`
	changes := report.Compare(solve(t, talents), solve(t, strings.Replace(talents, "+3", "+5", 1)))
	want := report.BuildRow{
		Name: "Best damage at 2 points", Value: report.NumberFigure(14, 15), Ranks: "edge 2 → 0, fury 0 → 1",
	}
	if rows := changes.BestBuilds(t.Context(), 0); len(rows) != 1 || rows[0] != want {
		t.Errorf("got %+v", rows)
	}
}
