package exchange

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/internal/loader"
)

// imported gives each node of a new project on a line, and the report.
func imported(t *testing.T, name, text string, options Options) (nodes string, _ Report) {
	d := newDesk(t)
	report, err := Import(t.Context(), []string{d.write(name, text)}, d.path("p"), options)
	must(t, err)
	if report.Written == nil {
		return "", report
	}
	for _, n := range d.project().Nodes {
		nodes += n.Tree.Name + "/" + n.ID + " " + n.Source.Inline() + "\n"
	}
	return nodes, report
}

func TestTheEconomyOfANewTree(t *testing.T) {
	got, report := imported(t, "t.csv", `title;groups;ranks;cost.gold;effect.Speed;effects;target;fixed
Speed;Old Ways;3;10;+2,5%;"luck +1, +5% luck";4;yes
Lore;old ways, late;∞;"5 * (1 + rank(""lore""))";0;;;no
Bad;;0;2 * nothing;fast;;1,5;
`, Options{})
	want := `t/speed_2 {title: Speed, in: [old_ways], ranks: 3, cost: {gold: 10}, ` +
		`effects: {speed: +2.5%, luck: [+1, +5%]}, target: 4, fixed: true}
t/lore {title: Lore, in: [old_ways, late], ranks: unlimited, cost: {gold: `
	if !strings.HasPrefix(got, want) || strings.Count(got, "Not imported from cell") != 4 ||
		strings.Count(fmt.Sprint(report.Problems), "was added") != 4 {
		t.Errorf("%s%v", got, report.Problems)
	}
}

func TestAGamesOwnTargetsAndIconsStayData(t *testing.T) {
	if got, _ := imported(t, "t.csv", "id,target\na,enemy", Options{}); got != "t/a {data: {target: enemy}}\n" {
		t.Error(got)
	}
	const story = "trees: {tech: {nodes: {a: {data: {icon: axe, ranks: 3}}}}}\n"
	if got, _ := update(t, story, "id,icon,ranks\na,axe,4", false); got != replaced(story, "3", "4") {
		t.Error(got)
	}
}

const foreign = `Our techs,,,,,,
Tech Name,Era,Cost (gold),Req 1,Req 2,Speed,Owner
Knots,Early,30,,None,+2,Ann
Tides,Early,20,,,,Ann
Sails,Late,"1,200",Knots,Tides,+10%,Bo
`

func TestColumnsAreChosen(t *testing.T) {
	columns := treetable.Columns{}
	for _, choice := range []string{
		"tech name=title", "Cost (gold)=cost.gold", "Req 1=requires", "Req 2=requires",
		"column G=ignore", "Era=data.age",
	} {
		must(t, columns.Set(choice))
	}
	got, report := imported(t, "t.csv", foreign, Options{Tree: "sea", Columns: columns})
	const want = `sea/sails {title: Sails, requires: knots and tides, cost: {gold: 1200}, ` +
		`data: {age: Late, Speed: +10%}}`
	if !strings.Contains(got, want) || report.Problems != nil {
		t.Errorf("%s%v", got, report.Problems)
	}
	must(t, columns.Set("Price=cost"))
	if _, report := imported(t, "t.csv", foreign, Options{Columns: columns}); report.Written != nil ||
		!strings.Contains(report.Problems[0].Message, "No column is headed “Price”") {
		t.Error(report)
	}
	if columns.Set("Era=age") == nil || columns.Set("Era") == nil {
		t.Error("a choice that means nothing is taken")
	}
}

func TestColumnsAreGuessed(t *testing.T) {
	for text, want := range map[string]string{
		foreign: "title groups cost.gold requires requires effect.speed data",
		"Bezeichnung;Stufe;Braucht\nFeuer;1;\nRad;1;\nOfen;2;Feuer, Rad\n": "title data requires",
		"id,name,requiredResearch,iconID\na,A,,IMAGE_A\n":                  "id title requires data",
		"id,researchPoints,Max Points\na,5,3\n":                            "id cost.research_points ranks",
	} {
		var got []string
		for _, column := range Previews(loader.Link(nil), newDesk(t).write("t.csv", text))[0].Columns {
			got = append(got, column.Meaning)
		}
		if diff := cmp.Diff(want, strings.Join(got, " ")); diff != "" {
			t.Error(diff)
		}
	}
	if _, report := imported(t, "t.csv", foreign, Options{}); report.Written != nil ||
		!strings.Contains(report.Problems[0].Message, `--column "Tech Name=title"`) {
		t.Error(report)
	}
	preview := Previews(linked(crafts), newDesk(t).write("Sheet1.csv", "id,title\nknots,\nrope,\n"))[0]
	if preview.Tree != "tech" || !preview.IsGuessed {
		t.Errorf("%+v", preview)
	}
}

func TestRecordsAreATable(t *testing.T) {
	const want = "t/a {title: 'A, or so', cost: {gold: 1.125}}\n" +
		"t/b {title: B, requires: a, effects: {speed: +5%}, data: {code: '12', tags: [x, z]}}\n"
	const a, b = `"title": "A, or so", "cost": {"gold": 1.125}, "requires": []`,
		`"title": "B", "requires": ["A, or so"], "effects": {"speed": "+5%"}, ` +
			`"code": "12", "tags": ["x", "z"], "n": null`
	for text, name := range map[string]string{
		`[{"id": "a", ` + a + `}, // a remark` + "\n" + `{"id": "b", ` + b + `},]`:     "t.json",
		`{"a": {` + a + `}, "b": {` + b + `}}`:                                         "t.json",
		`{"version": 2, "techs": [{"id": "a", ` + a + `}, {"id": "b", ` + b + `}]}`:    "t.json",
		`- {"id": "a", ` + a + "}\n" + `- {"id": "b", ` + b + "}\n":                    "t.yaml",
		`[{"techs": [{"id": "a", ` + a + `}]}, {"techs": [{"id": "b", ` + b + "}]}]\n": "t.json",
	} {
		got, report := imported(t, name, text, Options{})
		if diff := cmp.Diff(want, strings.ReplaceAll(got, `"`, "'")); diff != "" || report.Failed() {
			t.Errorf("%s: %v %s", text, report.Problems, diff)
		}
	}
}

func TestRecordsInheritFromThoseAroundThem(t *testing.T) {
	const eras = `[{"era": "Old", "techCost": 20, "techs": [{"name": "Fire"},
		{"name": "Oven", "cost": "lots", "prerequisites": ["Fire"]}, {"name": "Kiln", "cost": 7}]}]`
	got, report := imported(t, "t.json", eras, Options{Guess: true, Columns: treetable.Columns{"techCost": "cost"}})
	if !strings.Contains(got, "t/fire {title: Fire, in: [old], cost: {points: 20}}") ||
		!strings.Contains(got, "t/kiln {title: Kiln, in: [old], cost: {points: 7}}") ||
		!strings.Contains(fmt.Sprint(report.Problems), "of record 2: A cost must be") {
		t.Errorf("%s%v", got, report.Problems)
	}
}

func TestASheetIsReadAsBeforeWhenItIsImportedAgain(t *testing.T) {
	const techs = `Tech,Period,Beakers,What it does
Pots,Old,20,Unlocks Granary
Spears,Old,30,"Spearman: 11 str, +50% vs mounted"
Bows,Old,35,Unlocks Archer
Wheel,Old,40,Unlocks Chariot
Writing,New,45,+2 science per turn
Library,New,100,+15% science
Logic,New,120,+3 science per turn
`
	d := newDesk(t)
	options := Options{Guess: true, Columns: treetable.Columns{"Beakers": "cost.science", "Period": "groups"}}
	report, err := Import(t.Context(), []string{d.write("t.csv", techs)}, d.path("p"), options)
	must(t, err)
	if said := fmt.Sprint(report.Problems); len(d.project().Stats) != 1 ||
		strings.Count(said, "is no effect") != 1 || !strings.Contains(said, "The same goes for 3 cells") {
		t.Errorf("there are %d stats, and it says %s", len(d.project().Stats), said)
	}
	doubled := strings.NewReplacer(",20,", ",40,", ",30,", ",60,", ",35,", ",70,", ",45,", ",90,", ",100,", ",200,")
	for want, text := range map[string]string{"20 science": techs, "40 science": doubled.Replace(techs)} {
		_, err = Import(t.Context(), []string{d.write("t.csv", text)}, d.path("p"), Options{Guess: true})
		must(t, err)
		if pots := d.project().Node("pots"); pots.CostText() != want || pots.Source.Get("data") != nil {
			t.Errorf("got %s, want %s", pots.Source.Inline(), want)
		}
	}
}
