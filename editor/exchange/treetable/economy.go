package treetable

// This file reads the cells of ranks, effects, groups, targets and fixed costs.

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/lazyregexp"
	"github.com/plotloom/plotloom/internal/sheet"
	"github.com/plotloom/plotloom/internal/source"
)

// Declared is the code of the warning about a stat or a group that was added for a table.
const Declared content.Code = "declared"

var (
	unlimitedWords = []string{"unlimited", "infinite", "∞"}
	// A spreadsheet saves TRUE and FALSE in its own language.
	yesWords = []string{"true", "yes", "y", "x", "1", "✓", "wahr", "vrai", "verdadero", "vero"}
	noWords  = []string{"false", "no", "n", "0", "falsch", "faux", "falso"}
)

func isOneOf(words []string, at source.Cell) bool {
	return slices.Contains(words, strings.ToLower(at.Text))
}

// fits reports whether a cell can be read in the column's role, for those roles that take only some texts.
func (c *column) fits(at source.Cell) bool {
	switch c.role {
	case roleRanks:
		return isNumber(at) || isOneOf(unlimitedWords, at)
	case roleTarget, roleGroupTarget, roleGroupEntered:
		return isNumber(at)
	case roleFixed:
		return isOneOf(yesWords, at) || isOneOf(noWords, at)
	case roleEffect:
		return slices.ContainsFunc(effectItems(listText(at)), func(item string) bool {
			_, amount := c.splitEffect(item)
			return amount != nil
		})
	}
	return true
}

// wholeNumber reads a count or a turn.
func (t *importer) wholeNumber(c *column, at source.Cell, least int) (number int, ok bool) {
	text, _ := t.number(c, at)
	number, err := strconv.Atoi(text)
	return number, err == nil && number >= least && number < content.Unlimited
}

func (t *importer) readRanks(n *node, c *column, at source.Cell) {
	switch count, ok := t.wholeNumber(c, at, 1); {
	case isOneOf(unlimitedWords, at):
		n.ranks = edit.Text("unlimited")
	case !ok:
		t.lose(&n.notes, at, content.BadValue, "Ranks must be a whole number from 1, or “unlimited”.")
	case count > 1:
		n.ranks = edit.Of(expr.IntValue(int64(count)))
	}
}

const badTarget = "A target must be a turn: a whole number from 0."

func (t *importer) readTarget(n *node, c *column, at source.Cell) {
	if turn, ok := t.wholeNumber(c, at, 0); ok {
		n.target = edit.Of(expr.IntValue(int64(turn)))
	} else {
		t.lose(&n.notes, at, content.BadValue, badTarget)
	}
}

func (t *importer) readFixed(n *node, at source.Cell) {
	if isOneOf(yesWords, at) {
		n.fixed = edit.Bool(true)
	} else if !isOneOf(noWords, at) {
		t.lose(&n.notes, at, content.BadValue, "Write TRUE here for a fixed cost, and otherwise nothing.")
	}
}

func (t *importer) readGroups(n *node, at source.Cell) {
	for text := range strings.FieldsFuncSeq(at.Text, isListSeparator) {
		text = strings.TrimSpace(text)
		if isBlank(text) || !t.CountTokens(t.place(at), 1) || !t.CheckLength(t.place(at), text) {
			continue
		}
		if name := t.groupCalled(text, at); !slices.Contains(n.groups, name) {
			n.groups = append(n.groups, name)
		}
	}
}

// indexGroups notes the tree's groups by their titles and their names.
func (t *importer) indexGroups() {
	t.groupByText = map[string]string{}
	for i := 0; t.tree != nil && i < len(t.tree.Groups); i++ {
		t.groupByText[folded(t.tree.Groups[i].Title)] = t.tree.Groups[i].Name
	}
	for i := 0; t.tree != nil && i < len(t.tree.Groups); i++ {
		t.groupByText[folded(t.tree.Groups[i].Name)] = t.tree.Groups[i].Name
	}
}

// keptName is [makeName], but keeps a name such as moveSpeed, which the table's expressions may use.
func keptName(text, prefix string) string {
	if first, _ := utf8.DecodeRuneInString(text); expr.IsName(text) && unicode.IsLower(first) {
		return expr.Normalize(text)
	}
	return makeName(text, prefix)
}

// newGroup is a group that the table mentions and the tree lacks.
type newGroup struct{ name, title string }

// groupCalled finds a group of the tree by its name or its title, or else declares it.
func (t *importer) groupCalled(text string, at source.Cell) string {
	if group := t.project.Group(text); group != nil && group.Tree == t.tree {
		return group.Name
	}
	if name, known := t.groupByText[folded(text)]; known {
		return name
	}
	if name, known := t.groupByText[strings.ReplaceAll(folded(text), " ", "_")]; known {
		return name
	}
	name := ir.UniqueName(keptName(text, "group"), 2, func(name string) bool {
		return t.project.Group(name) != nil || t.groupByText[folded(name)] != ""
	})
	t.groupByText[folded(text)], t.groupByText[folded(name)] = name, name
	t.groups = append(t.groups, newGroup{name, text})
	t.warn(at, Declared, "The group “%s” was added to the tree.", name)
	return name
}

var (
	effectSeparator = lazyregexp.New(`,\s`)
	// A description, such as “Spearman: 11 str, +50% vs mounted”, is about something other than the player.
	description     = lazyregexp.New(`^[^,:]+:\s*[^-+xX×*\s]`)
	spaceAfterComma = strings.NewReplacer(",+", ", +", ",-", ", -", ",x", ", x", "−", "-")
	// An effect's parts are its sign, its number and its percent sign.
	effectAlone = lazyregexp.New(`^([-+xX×*]?) ?([\d.,]+(?:[eE][-+]?\d+)?)[\s\x{a0}\x{202f}]?(%?)$`)
	statFirst   = lazyregexp.New(`^(\pL[\pL\pN_ ]*?` + content.PerTurn + `?):? +([-+xX×*] ?[\d.,]+ ?%?)$`)
	condition   = lazyregexp.New(`(?i)^(vs|versus|against|when|while|if) `)
	statLast    = lazyregexp.New(`^([-+xX×*] ?[\d.,]+ ?%?) +(\pL[\pL\pN_ ]*?` + content.PerTurn + `?)$`)
)

func effectItems(text string) (items []string) {
	text = spaceAfterComma.Replace(strings.Trim(text, "[]{}"))
	for clause := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == '\n' }) {
		if description().MatchString(clause) {
			items = append(items, clause)
		} else {
			items = append(items, effectSeparator().Split(clause, -1)...)
		}
	}
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return slices.DeleteFunc(items, isBlank)
}

// splitEffect gives an effect's stat, and the parts of its amount or nil. In a column of no one stat, it names its own.
func (c *column) splitEffect(item string) (stat string, amount []string) {
	if c.name != "" {
		return c.name, effectAlone().FindStringSubmatch(item)
	}
	if parts := statFirst().FindStringSubmatch(item); parts != nil {
		return parts[1], effectAlone().FindStringSubmatch(parts[2])
	}
	if parts := statLast().FindStringSubmatch(item); parts != nil && !condition().MatchString(parts[2]) {
		return parts[2], effectAlone().FindStringSubmatch(parts[1])
	}
	return "", nil
}

// statEffect is an effect on a stat that the project may not have yet.
type statEffect struct {
	stat string
	content.Effect
}

// parseEffects also gives the items that are no effects, in a column of no one stat.
func (t *importer) parseEffects(c *column, at source.Cell) (effects []statEffect, prose []string, ok bool) {
	text := at.Text
	if number, err := strconv.ParseFloat(text, 64); at.Kind == source.PercentCell && err == nil {
		text = sheet.Shown(100*number) + "%"
	}
	for _, item := range effectItems(text) {
		stat, amount := c.splitEffect(item)
		if amount == nil && c.name != "" || !t.CountTokens(t.place(at), 1) {
			return nil, nil, false
		}
		if amount == nil {
			prose = append(prose, item)
			continue
		}
		part := at
		part.Text = amount[2]
		number, isNumber := t.number(c, part)
		effect, ok := content.ParseEffect(strings.Replace(amount[1], "*", "x", 1) + number + amount[3])
		if !isNumber || !ok {
			return nil, nil, false
		}
		effects = append(effects, statEffect{t.effectStat(stat), effect})
	}
	return effects, prose, true
}

// keepProse adds to a node's note what its cell of effects says in words. It refuses to add numbers to the note of a
// node that the tree has, since those are more likely a mistyped effect, which would be lost.
func (t *importer) keepProse(n *node, at source.Cell, prose []string) (ok bool) {
	notes, text := n.notes, strings.Join(prose, ", ")
	if n.old != nil && n.old.Note != "" && notes == nil && !n.isEdited(roleNote) {
		notes = []string{n.old.Note}
	}
	switch {
	case strings.Contains(strings.Join(notes, "\n"), text):
		return true
	case n.old != nil && strings.ContainsFunc(text, unicode.IsDigit):
		return false
	case t.CountText(t.place(at), text):
		t.warnOnce(at, ir.Changed, "“%s” is no effect such as “damage +2”, so it is kept in the node's note.",
			ir.Excerpt(text))
		n.notes = slices.Concat(notes, []string{text})
		n.edited = append(n.edited, &column{role: roleNote})
	}
	return true
}

func (t *importer) readEffects(n *node, c *column, at source.Cell) {
	effects, prose, ok := t.parseEffects(c, at)
	ok = ok && t.keepProse(n, at, prose)
	switch {
	case !ok && c.name == "":
		t.lose(&n.notes, at, content.BadValue, "Write each effect with its stat, as in: damage +2, speed +10%.")
	case !ok:
		t.lose(&n.notes, at, content.BadValue,
			"An effect must be an amount like +2, a percentage like +25%, or a factor like x1.5.")
	}
	for _, effect := range effects {
		switch {
		case effect.Kind != content.Factor && effect.Amount == 0:
		case t.project.Variable(effect.stat) != nil || t.costs[effect.stat] || t.project.Key(effect.stat) != nil:
			t.lose(&n.notes, at, content.BadValue,
				"“"+effect.stat+"” is a variable or a key, and an effect changes only a stat. Give it another name.")
		default:
			n.effects = append(n.effects, effect)
			t.declareStat(effect, at)
			if income := t.incomeBy(effect.stat); income != nil && income.at.Row == 0 {
				income.at = at
			}
		}
	}
}

// statName finds the project's stat in any letter case, or else names a new one.
func (t *importer) statName(text string) string {
	if stat := t.project.Stat(text); stat != nil {
		return stat.Name
	}
	name := keptName(text, "stat")
	for _, stat := range t.project.Stats {
		if strings.EqualFold(stat.Name, name) {
			return stat.Name
		}
	}
	return name
}

// newStat is a stat that the table mentions and the project lacks.
type newStat struct {
	name     string
	at       source.Cell
	hasAdded bool // some effect on it is an amount
}

// base is 1 where percentages and factors are all the effects, since they would leave 0 as it is.
func (s *newStat) base() expr.Value {
	if s.hasAdded {
		return expr.IntValue(0)
	}
	return expr.IntValue(1)
}

func (t *importer) declareStat(effect statEffect, at source.Cell) {
	if t.project.Stat(effect.stat) != nil || !t.CheckLength(t.place(at), effect.stat) {
		return
	}
	if t.statByName[effect.stat] == nil {
		t.statByName[effect.stat] = &newStat{name: effect.stat, at: at}
		t.stats = append(t.stats, t.statByName[effect.stat])
	}
	stat := t.statByName[effect.stat]
	stat.hasAdded = stat.hasAdded || effect.Kind == content.Flat
}

// plainStats gives the new stats that are no income.
func (t *importer) plainStats() []*newStat {
	return slices.DeleteFunc(slices.Clone(t.stats), func(s *newStat) bool {
		income := t.incomeBy(s.name)
		return income != nil && income.isNew()
	})
}

func (t *importer) reportStats() {
	for _, stat := range t.plainStats() {
		t.warn(stat.at, Declared, "The stat “%s” was added, with a base of %s. Set its real base under “stats”.",
			stat.name, stat.base())
	}
}

// effectFields gives effects by their stats, with several on one stat as a list.
func effectFields(effects []statEffect) (fields []edit.Field) {
	byStat := map[string][]edit.Value{}
	for _, effect := range effects {
		if byStat[effect.stat] == nil {
			fields = append(fields, edit.Field{Name: effect.stat})
		}
		value := edit.Text(effect.Text())
		if effect.Kind == content.Flat {
			value = unquoted(effect.Text())
		}
		byStat[effect.stat] = append(byStat[effect.stat], value)
	}
	for i, f := range fields {
		fields[i].Value = byStat[f.Name][0]
		if len(byStat[f.Name]) > 1 {
			fields[i].Value = edit.List(byStat[f.Name]...)
		}
	}
	return fields
}

// effectsText writes a node's effects on a column's stat or, if it has none, all of them with their stats.
func (c *column) effectsText(n *content.Node) string {
	var texts []string
	for _, effect := range n.Effects {
		switch c.name {
		case "":
			texts = append(texts, effect.Stat.Name+" "+effect.Text())
		case effect.Stat.Name:
			texts = append(texts, effect.Text())
		}
	}
	return strings.Join(texts, ", ")
}

// showsEffects reports whether a cell has the exported effects in another spelling, such as 25.00% for +25%.
func (t *importer) showsEffects(c *column, at source.Cell, exported string) bool {
	now, prose, ok := t.parseEffects(c, at)
	before, _, _ := t.parseEffects(c, source.Cell{Text: exported, Kind: source.NumberCell})
	return ok && prose == nil && slices.Equal(now, before)
}
