package treetable

// This file guesses what the columns hold in a table whose headings are not ours.

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/lazyregexp"
	"github.com/plotloom/plotloom/internal/source"
)

// Preview is a table as it would be imported, for the user to correct.
type Preview struct {
	Sheet, Tree string
	Rows        int
	Columns     []Column
	// IsHeaded says that a column is headed id or title.
	IsHeaded bool
	// IsGuessed says that the tree, or some column's meaning, is a guess.
	IsGuessed bool
}

// Column is a column of a [Preview].
type Column struct {
	Heading string
	Key     string   // what stands for it in [Columns]
	Meaning string   // as [Columns] takes it
	Samples []string // its first few different values

	isGuessed bool
}

// Previews gives each table of a file that is not hidden, the likeliest first.
// There are none if the file cannot be read.
func Previews(in ir.Source, project *content.Project) (previews []Preview) {
	report := &ir.Report{}
	tables := Options{}.choose(readTables(in, Options{}, report), project, ir.Place{}, report)
	if report.Refused {
		return nil
	}
	nameTrees(tables, project, in)
	for _, t := range tables {
		preview := Preview{
			Sheet: t.Sheet, Tree: t.Tree, Rows: len(t.Rows), Columns: t.guess(project), IsHeaded: t.hasNodes,
		}
		if likely := t.likelyTree(project, preview.Columns); project.Tree(t.Tree) == nil && likely != "" {
			t.Tree = likely
			preview.Tree, preview.Columns, preview.IsGuessed = likely, t.guess(project), true
		}
		preview.IsGuessed = preview.IsGuessed || slices.ContainsFunc(preview.Columns, Column.guessed)
		previews = append(previews, preview)
	}
	likeliness := func(p Preview) int { return p.Rows + map[bool]int{true: ir.MaxTokens}[p.IsHeaded] }
	slices.SortStableFunc(previews, func(a, b Preview) int { return likeliness(b) - likeliness(a) })
	return previews
}

func (c Column) guessed() bool { return c.isGuessed }

// likelyTree gives the tree that has most of the table's nodes, or "".
func (t *Table) likelyTree(project *content.Project, columns []Column) string {
	names := t.names(columns)
	for _, tree := range project.Trees {
		shared := 0
		for _, n := range tree.Nodes {
			if names[folded(n.ID)] || names[folded(n.Title)] {
				shared++
			}
		}
		if 2*shared > len(t.Rows) {
			return tree.Name
		}
	}
	return ""
}

// names gives the ids and titles of the rows, folded.
func (t *Table) names(columns []Column) map[string]bool {
	names := map[string]bool{}
	for i, c := range columns {
		if c.Meaning == "id" || c.Meaning == "title" {
			for _, cell := range filledIn(t.Rows, i) {
				names[folded(cell.Text)] = true
			}
		}
	}
	return names
}

// takeGuesses chooses the guessed meanings, and says so.
func (t *Table) takeGuesses(project *content.Project, report *ir.Report) {
	chosen := Columns{}
	maps.Copy(chosen, t.options.Columns)
	for i, c := range t.guess(project) {
		if c.isGuessed {
			chosen[c.Key] = c.Meaning
			report.Warn(t.place(t.Header[i]), ir.Changed, "%s", t.about(t.Header[i],
				fmt.Sprintf("“%s” was read as “%s”.", ir.Excerpt(c.Heading), c.Meaning)))
		}
	}
	t.options.Columns, t.hasNodes = chosen, chosen.knownHeadings(t.Header) > 0
}

// suggestedFlags ends the message about a missing header, with the flags that would read the table.
func suggestedFlags(tables []*Table, project *content.Project) (flags string) {
	for _, t := range tables[:min(1, len(tables))] {
		for _, c := range t.guess(project) {
			if c.isGuessed {
				flags += fmt.Sprintf(" --column %q", ir.Excerpt(c.Key)+"="+c.Meaning)
			}
		}
	}
	if flags == "" {
		return ""
	}
	return ". Or say which column is which. With --guess, it is read as:" + flags
}

// usualHeadings are what people call our columns, as [wordsOf] spells them.
var usualHeadings = []struct {
	role  role
	words *regexp.Regexp
}{
	{roleRequires, regexp.MustCompile(`^(require(s|d|ments?)?( (tech\w*|research\w*|skills?|talents?|nodes?))?|` +
		`(\w+ )?pre ?req\w*( tech\w*)?|reqs?|depends( on)?|dependenc\w+|needs|parents?|unlocked by)( ids?)?( ?\d)?$`)},
	{roleID, regexp.MustCompile(`^(` + nodeWords + ` )?(id|key|identifier|slug)$|^(internal|rule) name$`)},
	{roleTitle, regexp.MustCompile(`^((` + nodeWords + `|display) )?(name|title|label)$|^` + nodeWords + `$`)},
	{roleCost, regexp.MustCompile(`^(costs?|price)\b|\b(costs?|price|points)$|^(gold|science|xp|beakers|credits)$`)},
	{roleGroups, regexp.MustCompile(`^(groups?|in|era|age|epoch|branch|category|school|discipline)$`)},
	{roleRanks, regexp.MustCompile(`^(ranks|levels|max(imum)? (ranks?|levels?|points))$`)},
	{roleTarget, regexp.MustCompile(`^(target|goal)( turn)?$`)},
	{roleGroupTarget, regexp.MustCompile(`^(group|era) target( turn)?$`)},
	{roleGroupEntered, regexp.MustCompile(`^(group|era) (entered|entry|start)( turn)?$`)},
	{roleEffect, regexp.MustCompile(`^(effects?|bonus(es)?|modifiers?)$`)},
	{roleNote, regexp.MustCompile(`^(notes?|comments?|remarks?|desc(ription)?)$`)},
	{roleIcon, regexp.MustCompile(`^(icon|emoji)$`)},
}

const nodeWords = `(tech|technology|node|skill|talent|perk|research|upgrade|advance)`

var (
	camelHump = lazyregexp.New(`(\p{Ll})(\p{Lu})`)
	notAWord  = lazyregexp.New(`\(s\)|[^\pL\pN]+`)
	costWords = lazyregexp.New(`\b(costs?|price|in|base)\b`)
)

// wordsOf turns a heading such as requiredResearch or Cost (gold) into plain words.
func wordsOf(heading string) string {
	return folded(notAWord().ReplaceAllString(camelHump().ReplaceAllString(heading, "$1 $2"), " "))
}

// roleByHeading gives the role that a heading most likely stands for.
func roleByHeading(heading string) role {
	words, role := wordsOf(heading), roleData
	for _, usual := range usualHeadings {
		if usual.words.MatchString(words) && (role == roleData || usual.role == roleRanks) { // max points is no cost
			role = usual.role
		}
	}
	return role
}

// likelyHeadings scores a row as a header that has none of our headings.
func likelyHeadings(row source.Row) (score int) {
	for _, cell := range row[:min(len(row), 100)] {
		switch {
		case cell.Text == "" || isNumber(cell) || strings.ContainsAny(cell.Text, ";\t") || len(cell.Text) > 80:
		case roleByHeading(cell.Text) != roleData:
			score += 4
		case !strings.HasPrefix(cell.Typed, " "):
			score++
		}
	}
	return score
}

func isNumber(cell source.Cell) bool {
	text := (&column{role: roleCost}).numberText(cell.Text)
	_, withPoint := decimalPoint.parse(text)
	_, withComma := decimalComma.parse(text)
	return withPoint || withComma
}

// filledIn gives the cells of a column that hold something.
func filledIn(rows []source.Row, index int) (cells source.Row) {
	for _, row := range rows {
		if cell := row.At(index); !isBlank(cell.Text) {
			cells = append(cells, cell)
		}
	}
	return cells
}

func mostly(cells source.Row, is func(source.Cell) bool) bool {
	count := 0
	for _, cell := range cells {
		if is(cell) {
			count++
		}
	}
	return 4*count >= 3*len(cells) && count > 0
}

// guess gives every column's meaning. Those that are ours, chosen or data of the tree already, stay as they are.
func (t *Table) guess(project *content.Project) []Column {
	tree := project.Tree(t.Tree)
	given, dataKeys := t.givenColumns(tree), dataKeysOrNone(tree)
	columns, has, seen := make([]Column, len(given)), map[string]bool{}, map[string]bool{}
	for i, c := range given {
		heading := c.heading.Text
		columns[i] = Column{Heading: heading, Key: heading, Meaning: c.meaning(), Samples: samples(filledIn(t.Rows, i))}
		if heading == "" || seen[folded(heading)] {
			columns[i].Key, columns[i].Meaning = letterKey(c.heading), "ignore"
		}
		has[c.meaning()], seen[folded(heading)] = true, true
	}
	guessEach := func(meaningOf func(heading string, cells source.Row) string) {
		for i, c := range given {
			isOpen := c.role == roleNone || c.role == roleData && !c.nested && !slices.Contains(dataKeys, c.name)
			if !isOpen || c.chosen || columns[i].isGuessed {
				continue
			}
			meaning := meaningOf(c.heading.Text, filledIn(t.Rows, i))
			if meaning != "" && (!has[meaning] || meaning == "requires" && numbered().MatchString(c.heading.Text)) {
				columns[i].Meaning, columns[i].isGuessed, has[meaning] = meaning, true, true
			}
		}
	}
	nodes := t.nodesByRow(tree)
	guessEach(func(_ string, cells source.Row) string { return guessByValues(tree, nodes, cells) })
	guessEach(func(heading string, cells source.Row) string {
		meaning := guessByHeading(project, heading, cells, has["cost.points"])
		// A tree with one resource has most likely had its costs from this column, whatever has become of them since.
		if name, isCost := strings.CutPrefix(meaning, "cost."); isCost && tree != nil && project.Variable(name) == nil {
			if own := tree.Resources(); len(own) == 1 && !has["cost."+own[0].Name] {
				return "cost." + own[0].Name
			}
		}
		return meaning
	})
	guessEach(func(_ string, cells source.Row) string {
		if !has["id"] && 4*len(cells) >= 3*len(t.Rows) && !mostly(cells, isNumber) && areDistinct(cells) {
			return "title"
		}
		return ""
	})
	changed := map[string]bool{}
	guessEach(func(_ string, cells source.Row) string {
		// Many nodes only unlock something, and their cells say so in words.
		if count := len(effectCells(cells)); 2*count > len(cells) || count >= 3 && 5*count > len(cells) {
			return "effects"
		}
		return ""
	})
	for i, c := range columns {
		if c.Meaning == "effects" {
			noteChanged(changed, filledIn(t.Rows, i))
		}
	}
	guessEach(func(heading string, cells source.Row) string {
		if words := wordsOf(heading); words != "" && changed[words] && mostly(cells, isNumber) {
			return "cost." + makeName(words, "cost")
		}
		return ""
	})
	names := t.names(columns)
	guessEach(func(_ string, cells source.Row) string {
		namesNodes := func(cell source.Cell) bool {
			items := strings.FieldsFunc(listText(cell), isListSeparator)
			return len(items) > 0 && names[folded(items[0])] && !isNumber(cell)
		}
		if len(cells) < len(t.Rows) && mostly(cells, namesNodes) {
			return "requires"
		}
		return ""
	})
	return columns
}

// nodesByRow gives the node of a tree, if any, that the first such cell of each row names.
func (t *Table) nodesByRow(tree *content.Tree) map[int]*content.Node {
	byName, byRow := map[string]*content.Node{}, map[int]*content.Node{}
	for i := 0; tree != nil && i < len(tree.Nodes); i++ {
		byName[folded(tree.Nodes[i].ID)], byName[folded(tree.Nodes[i].Title)] = tree.Nodes[i], tree.Nodes[i]
	}
	for _, cell := range slices.Concat(t.Rows...) {
		if node := byName[folded(cell.Text)]; node != nil && byRow[cell.Row] == nil {
			byRow[cell.Row] = node
		}
	}
	return byRow
}

// guessByValues finds what an earlier import made of a column: the field in which most nodes have its values.
func guessByValues(tree *content.Tree, nodes map[int]*content.Node, cells source.Row) (meaning string) {
	if tree == nil {
		return ""
	}
	fields := []*column{{role: roleGroups}, {role: roleRanks}, {role: roleTarget}}
	for _, resource := range tree.Resources() {
		fields = append(fields, &column{role: roleCost, name: resource.Name})
	}
	most := max(len(cells)/2, 1)
	for _, field := range fields {
		differing := slices.DeleteFunc(slices.Clone(cells), func(cell source.Cell) bool {
			node := nodes[cell.Row]
			return node != nil &&
				(wordsOf(cell.Text) == wordsOf(field.textOf(node)) || field.showsNumber(cell, field.textOf(node)))
		})
		if same := len(cells) - len(differing); same > most {
			meaning, most = field.meaning(), same
		}
	}
	return meaning
}

// effectCells gives the cells that list effects with their stats.
func effectCells(cells source.Row) source.Row {
	c := &column{role: roleEffect}
	return slices.DeleteFunc(slices.Clone(cells), func(cell source.Cell) bool {
		return !c.fits(cell)
	})
}

// noteChanged notes the stats and resources that cells have effects on, as [wordsOf] spells them.
func noteChanged(changed map[string]bool, cells source.Row) {
	for _, cell := range cells {
		for _, item := range effectItems(listText(cell)) {
			stat, _ := (&column{}).splitEffect(item)
			changed[wordsOf(content.TrimPerTurn(stat))] = true
		}
	}
}

var numbered = lazyregexp.New(`\d$`)

func guessByHeading(project *content.Project, heading string, cells source.Row, hasPlainCost bool) string {
	words := wordsOf(heading)
	name, role := makeName(words, "x"), roleByHeading(heading)
	isEffect := func(cell source.Cell) bool {
		_, ok := content.ParseEffect(cell.Text)
		return ok && strings.ContainsAny(cell.Text, "+xX×")
	}
	switch {
	case words == "":
	case role == roleCost || project.Variable(name) != nil:
		resource := folded(costWords().ReplaceAllString(words, ""))
		// Beside a plain cost, a "building cost" is that of something else.
		if mostly(cells, isNumber) && (!hasPlainCost || !strings.HasSuffix(words, " cost")) {
			return "cost." + makeName(cmp.Or(resource, "points"), "cost")
		}
	case role == roleData && (mostly(cells, isEffect) || project.Stat(name) != nil && mostly(cells, isNumber)):
		return "effect." + name
	case role != roleData:
		c := &column{role: role}
		if len(cells) == 0 || mostly(cells, c.fits) || role == roleEffect && slices.ContainsFunc(cells, c.fits) {
			return c.meaning()
		}
	}
	return ""
}

func areDistinct(cells source.Row) bool {
	seen := map[string]bool{}
	for _, cell := range cells {
		seen[cell.Text] = true
	}
	return 10*len(seen) >= 9*len(cells) && len(cells) > 0
}

func samples(cells source.Row) (texts []string) {
	const most = 4
	for _, cell := range cells {
		text := ir.Excerpt(strings.ReplaceAll(listText(cell), "\n", ", "))
		if text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
		if len(texts) == most {
			break
		}
	}
	return texts
}

// listText gives a cell's text, with the items of a record's list one to a line.
func listText(cell source.Cell) string {
	if cell.Kind == source.ListCell {
		return cell.Typed
	}
	return cell.Text
}
