package studio

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange"
	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/ui"
)

// columnRole is an entry of the menu that says what a column holds.
type columnRole struct {
	word, label string
	named       string // what its name is, if it takes one
	startsPart  bool
}

var columnRoles = []columnRole{
	{word: "title", label: "Title"}, {word: "id", label: "Id"}, {word: "requires", label: "Requires"},
	{word: "grants", label: "Grants"}, {word: "groups", label: "Groups"},
	{word: "cost", label: "Cost in", named: "resource", startsPart: true},
	{word: "effect", label: "Effect on", named: "stat"}, {word: "effects", label: "List of effects"},
	{word: "ranks", label: "Ranks"}, {word: "target", label: "Target turn"},
	{word: "group.target", label: "Group's target"}, {word: "group.entered", label: "Group entered in turn"},
	{word: "fixed", label: "Fixed cost"},
	{word: "icon", label: "Icon", startsPart: true}, {word: "note", label: "Note"},
	{word: "data", label: "Data field", named: "field"}, {word: "ignore", label: "Ignore", startsPart: true},
}

// columnChoice is what the user says that a column holds.
type columnChoice struct {
	treetable.Column
	role columnRole
	name *ui.Field
}

func newColumnChoice(column treetable.Column) *columnChoice {
	word, name, _ := strings.Cut(column.Meaning, ".")
	is := func(r columnRole) bool { return r.word == word || r.word == column.Meaning }
	role := columnRoles[slices.IndexFunc(columnRoles, is)]
	if role.named == "" {
		name = ""
	}
	return &columnChoice{column, role, ui.NewField(cmp.Or(name, column.Heading), "A name")}
}

// meaning gives the choice as the import takes it.
func (c *columnChoice) meaning() (string, error) {
	switch name := strings.TrimSpace(c.name.Text()); {
	case c.role.named == "" || c.role.word == "data" && c.Meaning == "data" && name == c.Heading:
		return c.role.word, nil
	case name == "":
		return "", fmt.Errorf("name the %s of “%s”", c.role.named, c.Key)
	default:
		return c.role.word + "." + name, nil
	}
}

// columnsDialog asks which table of a file to import, into which tree, and what its columns hold.
type columnsDialog struct {
	overlay *ui.Overlay
	file    string
	tables  []treetable.Preview
	trees   []string // the project's
	start   func(exchange.Options)

	table   treetable.Preview
	columns []*columnChoice
	updated string // the tree to update, or "" for a new one
	newTree *ui.Field
}

// needsChoices reports whether an import would rest on guesses, or make several trees unasked.
func (d *columnsDialog) needsChoices() bool {
	return !d.tables[0].IsHeaded || slices.ContainsFunc(d.tables, func(t treetable.Preview) bool {
		return t.IsHeaded && (t.IsGuessed || len(d.tables) > 1 && !slices.Contains(d.trees, t.Tree))
	})
}

// show starts from the guesses for a table.
func (d *columnsDialog) show(table treetable.Preview) {
	d.table, d.columns, d.updated, d.newTree = table, nil, "", ui.NewField(table.Tree, "The new tree's name")
	if slices.Contains(d.trees, table.Tree) {
		d.updated, d.newTree = table.Tree, ui.NewField("", "The new tree's name")
	}
	for _, column := range table.Columns {
		d.columns = append(d.columns, newColumnChoice(column))
	}
	d.ask()
}

// ask shows the dialog, with the choices as they stand.
func (d *columnsDialog) ask() {
	const columnsInSight = 8
	intro := ui.Paragraph(ui.Text(ui.Count(d.table.Rows, "row") +
		". Check what each column holds, and which tree the rows are for.").WithColor(ui.Muted))
	if len(d.columns) > columnsInSight {
		intro.Right = []ui.Span{ui.Primary("Import", d.overlay.Submit)}
	}
	form := ui.Form{
		Title: "Import " + filepath.Base(d.file), Width: 880, Confirm: "Import", Submit: d.submit,
		Rows: []ui.Row{intro, ui.Gap(8)},
	}
	if len(d.tables) > 1 {
		form.Rows = append(form.Rows, d.sheetsRow())
	}
	if len(d.tables) > 1 && d.tables[1].IsHeaded {
		form.Others = []ui.Span{ui.Button("Import every sheet, each as a tree", func() {
			d.overlay.Close()
			d.start(exchange.Options{})
		})}
	}
	form.Rows = append(form.Rows, ui.RowFunc(func(p ui.Pen) float32 { return d.treeRow().Draw(p) }), ui.Gap(8),
		ui.Line{Pad: 4, Lead: []ui.Span{
			ui.Capitals("Column", ui.Muted).Column(headingWidth),
			ui.Capitals("First values", ui.Muted).Column(samplesWidth),
			ui.Capitals("Read as", ui.Muted),
		}})
	for _, choice := range d.columns {
		form.Rows = append(form.Rows, ui.RowFunc(func(p ui.Pen) float32 { return d.columnRow(choice).Draw(p) }))
	}
	d.overlay.Ask(form)
}

const headingWidth, samplesWidth = 160, 310

func (d *columnsDialog) sheetsRow() ui.Row {
	line := ui.Line{Pad: 6, Lead: []ui.Span{ui.Text("Sheet").Column(headingWidth)}}
	for _, table := range d.tables {
		line.Spans = append(line.Spans, ui.Choice(table.Sheet, table.Sheet == d.table.Sheet, func() { d.show(table) }))
	}
	return line
}

func (d *columnsDialog) treeRow() ui.Row {
	choose := func(label, tree string) ui.Command {
		return ui.Command{Name: label, Run: func() {
			d.updated = tree
			d.overlay.Invalidate()
		}}
	}
	const create = "Make a new tree, named"
	commands, label := []ui.Command{choose(create, "")}, create
	for _, tree := range d.trees {
		commands = append(commands, choose("Update “"+tree+"”", tree))
	}
	line := ui.Line{Pad: 2, Body: d.newTree.Framed()}
	if d.updated != "" {
		label, line.Body = "Update “"+d.updated+"”", fieldGap()
	}
	line.Lead = []ui.Span{ui.Text("Tree").Column(headingWidth), d.menuButton(label, commands).Column(samplesWidth)}
	return line
}

// fieldGap stands where a row has no field, so that the rows do not move when it gets one.
func fieldGap() ui.Row {
	return ui.RowFunc(func(p ui.Pen) float32 { return p.Measure(ui.NewField("", "").Framed()) })
}

func (d *columnsDialog) menuButton(label string, commands []ui.Command) ui.Span {
	return ui.Button(label, func() { d.overlay.DropDown(commands) }).WithIcon(paint.ChevronDown)
}

func (d *columnsDialog) columnRow(c *columnChoice) ui.Row {
	var commands []ui.Command
	for _, role := range columnRoles {
		commands = append(commands, ui.Command{Name: role.label, Separator: role.startsPart, Run: func() {
			c.role = role
			d.overlay.Invalidate()
		}})
	}
	heading, button := ui.Text(c.Key), d.menuButton(c.role.label, commands)
	switch c.role.word {
	case "ignore":
		heading, button = heading.WithColor(ui.Muted), button.WithColor(ui.Muted)
	case "data":
	default:
		button = button.WithColor(ui.Blue)
	}
	line := ui.Line{Pad: 1, Body: fieldGap(), Lead: []ui.Span{
		heading.Column(headingWidth), ui.Note(cmp.Or(strings.Join(c.Samples, "  ·  "), "empty")).Column(samplesWidth),
		button.Column(140),
	}}
	if c.role.named != "" {
		line.Body = c.name.Framed()
	}
	return line
}

func (d *columnsDialog) submit() error {
	options := exchange.Options{
		Sheet: d.table.Sheet, Tree: cmp.Or(d.updated, strings.TrimSpace(d.newTree.Text())),
		Columns: treetable.Columns{},
	}
	namesNodes := false
	for _, c := range d.columns {
		meaning, err := c.meaning()
		if err != nil {
			return err
		}
		options.Columns[c.Key], namesNodes = meaning, namesNodes || meaning == "id" || meaning == "title"
	}
	switch {
	case !namesNodes:
		return errors.New("say which column holds the title or the id")
	case options.Tree == "":
		return errors.New("give the new tree a name")
	case d.updated == "" && slices.Contains(d.trees, options.Tree):
		return fmt.Errorf("there is already a tree “%s”. Choose to update it, or give another name", options.Tree)
	}
	d.overlay.Close()
	d.start(options)
	return nil
}
