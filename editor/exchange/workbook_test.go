package exchange

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/internal/source"
)

const magic = `variables: {mana: 0}
stats: {flow: 5, power: 10}
trees:
  magic:
    income: {mana: flow}
    groups:
      fire: {title: Fire school, target: 9}
    nodes:
      spark: {title: =x, in: fire, ranks: 3, cost: {mana: 10}, effects: {power: [+2, +25%]}}   # first
      blaze:
        title: 1-2
        icon: 🔥
        requires: rank("fire") >= 2
        cost: {mana: 1234}
        effects: {power: x1.5}
        target: 30
        fixed: true
        data: {code: "007", count: "12", odds: 0.12345678901234568, due: 2031-01-31, target: enemy, quote: "'=1"}
      study:
        ranks: unlimited
        cost:
          mana: round(400 * pow(1.2, rank("study")))
  smithing:
    nodes:
      anvil: {cost: {mana: 5}}
`

// book is an exported workbook, as a designer edits it.
type book struct {
	desk
	*excelize.File
}

func exportedBook(t *testing.T) book {
	d, p := newDesk(t), linked(magic)
	d.write("p/story.yaml", magic)
	data, err := treetable.Export(p, ".xlsx", p.Trees...)
	must(t, err)
	file, err := excelize.OpenReader(bytes.NewReader(data))
	must(t, err)
	return book{d, file}
}

// cell gives the name of the cell below a heading.
func (b book) cell(heading string, row int) string {
	rows, err := b.GetRows("magic")
	must(b, err)
	return source.Cell{Row: row, Column: 1 + slices.Index(rows[0], heading)}.Name()
}

func (b book) set(heading string, row int, value any) {
	must(b, b.SetCellValue("magic", b.cell(heading, row), value))
}

func (b book) format(heading string, row, numberFormat int) {
	style, err := b.NewStyle(&excelize.Style{NumFmt: numberFormat})
	must(b, err)
	must(b, b.SetCellStyle("magic", b.cell(heading, row), b.cell(heading, row), style))
}

func (b book) bringBack(options Options) (story string, report Report) {
	must(b, b.SaveAs(b.path("any.xlsx")))
	report, err := Import(b.Context(), []string{b.path("any.xlsx")}, b.path("p"), options)
	must(b, err)
	return b.read("p/story.yaml"), report
}

func TestAWorkbookHasTheEconomyAndItsFigures(t *testing.T) {
	b := exportedBook(t)
	rows, err := b.GetRows("magic")
	must(t, err)
	got := []string{strings.Join(b.GetSheetList(), "|"), strings.Join(rows[0], "|"), strings.Join(rows[1][:10], "|")}
	want := []string{
		"magic|smithing",
		"id|title|icon|groups|requires|grants|ranks|cost.mana|effect.power|target|group.target|fixed|" +
			"code|count|odds|due|data.target|quote|note|tier (computed)|" +
			"earliest turn (computed)|median turn (computed)|total mana (computed)",
		"spark|=x||fire|||3|10|+2, +25%|",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for heading, want := range map[string]string{
		"tier (computed)": "1", "earliest turn (computed)": "251", "total mana (computed)": "1254",
	} {
		if got, _ := b.GetCellValue("magic", b.cell(heading, 3)); got != want {
			t.Errorf("%s is %s", heading, got)
		}
	}
}

func TestAnUnchangedTripChangesNoByte(t *testing.T) {
	b := exportedBook(t)
	b.set("earliest turn (computed)", 2, "#REF!")
	b.set("total mana (computed)", 9, 1234)
	if got, report := b.bringBack(Options{}); got != magic || report.Problems != nil || report.Written != nil {
		t.Errorf("%+v\n%s", report, got)
	}
	if p, problems := withTableOf(linked(magic), "magic", tableOf(magic)); p == nil || p.Files[0].Text != magic {
		t.Errorf("through CSV: %v", problems)
	}
}

func TestEditsInAWorkbookChangeOnlyTheirValues(t *testing.T) {
	b := exportedBook(t)
	b.set("ranks", 2, 4)
	b.set("groups", 2, "Fire school, Old Ways")
	b.set("cost.mana", 2, 50*1.1)
	b.set("effect.power", 3, 0.07)
	b.format("effect.power", 3, 9)
	b.set("fixed", 3, false)
	b.set("target", 3, 36)
	must(t, b.SetCellFormula("magic", b.cell("target", 3), "30*1.2"))
	b.set("due", 3, time.Date(2031, 2, 1, 0, 0, 0, 0, time.UTC))
	b.format("due", 3, 14)
	b.set("cost.mana", 4, `100 + 5 * rank("study")`)
	b.set("note", 1, "effect.Speed")
	b.set("effect.Speed", 4, "+10%")
	got, report := b.bringBack(Options{})
	p := b.project()
	spark, blaze, study := p.Node("spark"), p.Node("blaze"), p.Node("study")
	have := fmt.Sprintln(spark.Ranks, spark.Groups[0].Name, spark.Groups[1].Title, spark.CostText(),
		blaze.Effects[0].Text(), blaze.Fixed, *blaze.Target, study.Cost[0].Text(), study.Effects[0].Text(),
		p.Stat("speed").Base.Text, report.Changed)
	want := `4 fire Old Ways 55 mana +7% false 36 100 + 5 * rank("study") +10% 1 [spark blaze study]` + "\n"
	if have != want || len(report.Problems) != 2 || report.Problems[0].Code != treetable.Declared ||
		!strings.Contains(got, "effects: {power: [+2, +25%]}}   # first") ||
		!strings.Contains(got, "due: 2031-02-01") ||
		!strings.Contains(got, "fire: {title: Fire school, target: 9}") {
		t.Errorf("%s%v\n%s", have, report.Problems, got)
	}
}

func TestCellsThatASpreadsheetHasSpoiltAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(book){
		"magic!B3: A spreadsheet has turned this cell into a date": func(b book) {
			b.set("title", 3, 46389)
			b.format("title", 3, 16)
		},
		"magic!H2: A spreadsheet has turned this cell into a date": func(b book) {
			b.set("cost.mana", 2, 46389)
			b.format("cost.mana", 2, 14)
		},
		"magic!H2: This formula was saved with no value": func(b book) {
			b.set("cost.mana", 2, nil)
			must(b, b.SetCellFormula("magic", b.cell("cost.mana", 2), "2*3"))
		},
		"magic!H4: There is no node, group or tree": func(b book) { b.set("cost.mana", 4, `5 * rank("stud")`) },
		"magic!H3: The project's variable":          func(b book) { b.set("cost.mana", 3, 1.234) },
	} {
		b := exportedBook(t)
		spoil(b)
		if got, report := b.bringBack(Options{}); got != magic || !report.Failed() ||
			!strings.Contains(fmt.Sprint(report.Problems), want) {
			t.Errorf("want %s, got %v", want, report.Problems)
		}
	}
}

func TestADateInCSVIsNoEdit(t *testing.T) {
	const story = "trees: {tech: {nodes: {a: {data: {range: 1-2}}}}}\n"
	for text, isDate := range map[string]bool{
		"2-Jan": true, "Jan-02": true, "02. Jan": true, "1/2/2027": true, "01/02/27": true, "1/2/27": true,
		"2027-01-02": true, "01.02.2027": true, "1月2日": true, "46389": true,
		"1-3": false, "5/10/15": false, "1.2.3": false, "46390": false, "May Day": false,
	} {
		got, report := update(t, story, "id,range\na,"+text, false)
		if (got == story) != isDate ||
			strings.Contains(fmt.Sprint(report.Problems), "B2: A spreadsheet has") != isDate {
			t.Errorf("%s: %v\n%s", text, report.Problems, got)
		}
	}
}

func TestAGroupsTargetIsSetFromAnyOfItsRows(t *testing.T) {
	const story = "trees: {tech: {groups: {old: {title: Old, target: 9}}, nodes: {a: {in: old}, b: {in: old}}}}\n"
	for rows, want := range map[string]string{
		"a,old,9\nb,old,12":  replaced(story, "9", "12"),
		"a,old,\nb,old,":     replaced(story, ", target: 9", ""),
		"a,old,11\nb,old,12": story,
		"a,old,9\nb,new,20":  replaced(story, "9}}", "9}, new: {target: 20}}", "b: {in: old}", "b: {in: [new]}"),
	} {
		if got, report := update(t, story, "id,groups,group.target\n"+rows, false); got != want ||
			report.Failed() != (want == story) {
			t.Errorf("%q: %v\n%s", rows, report.Problems, got)
		}
	}
}

func TestTheTurnInWhichAGroupIsEnteredHasAColumn(t *testing.T) {
	const story = "trees: {tech: {groups: {old: {entered: 3, target: 9}}, nodes: {a: {in: old}}}}\n"
	got, report := update(t, story, "id,group.target,group.entered\na,9,5", false)
	if got != replaced(story, "3", "5") || !slices.Equal(report.Retargeted, []string{"old"}) {
		t.Errorf("%+v\n%s", report, got)
	}
}

func TestProseAmongEffectsIsKeptInTheNoteOnce(t *testing.T) {
	const story = "stats: {damage: 1}\ntrees: {tech: {nodes: {a: {note: Old, effects: {damage: +1}}}}}\n"
	const table = "id,effects\na,\"Unlocks Knight, damage +2\""
	got, report := update(t, story, table, false)
	if report.Failed() || len(report.Problems) != 1 || !strings.Contains(got, `Old\nUnlocks Knight`) ||
		!strings.Contains(got, "damage: +2") {
		t.Errorf("%v\n%s", report.Problems, got)
	}
	if again, report := update(t, got, table, false); again != got || len(report.Problems) > 0 {
		t.Errorf("the second time: %v\n%s", report.Problems, again)
	}
	if got, report := update(t, story, "id,effects\na,damage 2", false); got != story || !report.Failed() {
		t.Errorf("a mistyped effect: %v\n%s", report.Problems, got)
	}
}

func TestOneSheetOfSeveralIsChosen(t *testing.T) {
	for _, options := range []Options{{Sheet: "Smithing"}, {Tree: "smithing"}} {
		b := exportedBook(t)
		b.set("ranks", 2, 4)
		must(t, b.SetCellValue("smithing", "B2", "Anvil"))
		if _, report := b.bringBack(options); !slices.Equal(report.Changed, []string{"anvil"}) {
			t.Errorf("%+v: %+v", options, report)
		}
	}
	if _, report := exportedBook(t).bringBack(Options{Sheet: "x"}); !strings.Contains(fmt.Sprint(report.Problems),
		"only “magic”, “smithing”") {
		t.Error(report.Problems)
	}
}

func TestMergedCellsFillTheirRows(t *testing.T) {
	b := exportedBook(t)
	must(t, b.MergeCell("magic", b.cell("groups", 2), b.cell("groups", 3)))
	if _, report := b.bringBack(Options{}); len(b.project().Group("fire").Nodes) != 2 {
		t.Error(report)
	}
}

func TestAnyTextSurvivesAWorkbook(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom([]string{"", "=", "'=", "_x0041_", "007", "2-Jan", "\x01", "<&"}).Draw(t, "start") +
			awkwardText.Draw(t, "text")
		p := linked("trees: {t: {nodes: {a: {data: {v: " + source.Quote(text) + "}}}}}")
		data, err := treetable.Export(p, ".xlsx", p.Trees...)
		must(t, err)
		tables, report := treetable.Open(ir.Source{Path: "t.xlsx", Data: data}, p, Options{})
		if report.Refused {
			t.Fatal(report.Problems)
		}
		if change, report := treetable.Import(tables[0], p, ""); change.Files != nil || report.Problems != nil {
			t.Fatal(change, report.Problems)
		}
	})
}

func TestHugeAndBrokenWorkbooksAreRefused(t *testing.T) {
	zipped := func(sheet string) string {
		var data bytes.Buffer
		archive := zip.NewWriter(&data)
		part, err := archive.Create("xl/worksheets/sheet1.xml")
		must(t, err)
		_, err = part.Write([]byte(sheet))
		must(t, err)
		must(t, archive.Close())
		return data.String()
	}
	for want, data := range map[string]string{
		"32 MB":           zipped(strings.Repeat(" ", 33<<20)),
		"1,500,000 cells": zipped(strings.Repeat(`<row><c r="XFD1"/></row>`, 100)),
		"1,000 columns":   zipped(`<row><c r="XFD1"><v>1</v></c></row>`),
		"in a cell":       zipped("<si>" + strings.Repeat("x", 200_000) + "</si>"),
		"damaged":         zipped("<row r=>"),
		"no .xlsx":        "id,title\na,b\n",
	} {
		d := newDesk(t)
		report, err := Import(t.Context(), []string{d.write("t.xlsx", data)}, d.path("p"), Options{})
		if err != nil || report.Written != nil || !strings.Contains(fmt.Sprint(report.Problems), want) {
			t.Errorf("want %s, got %v, %v", want, report.Problems, err)
		}
	}
}
