package loader

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// readField reads a field by its shape, and stores the value in the field's slot in its owner.
// A field with no slot is left to the caller.
func (l *linker) readField(f field, owner any) {
	n := f.value
	if f.Slot == nil || f.MayBeEmpty && n.IsEmpty() && !n.Decorated {
		return
	}
	switch slot := f.Slot(owner); f.Shape {
	case content.ShapeLine:
		*slot.(*expr.Template) = l.line(n)
	case content.ShapeProse:
		text := slot.(*string)
		*text = cmp.Or(l.prose(n), *text) // an empty title leaves the default
	case content.ShapeWord:
		*slot.(*string), _ = l.word(n, "the name that the game knows this by")
	case content.ShapeID:
		*slot.(*string) = l.stepID(n)
	case content.ShapeTags:
		*slot.(*[]string) = l.tags(n)
	case content.ShapeFlag:
		*slot.(*bool) = l.flag(n)
	case content.ShapeChoice:
		*slot.(*uint8) = l.choice(f)
	case content.ShapeColor:
		*slot.(*string) = l.color(n)
	case content.ShapeRule:
		l.readRule(n, slot.(**content.Rule))
	case content.ShapeAssignment:
		*slot.(**expr.Assignment) = l.assignment(n)
	case content.ShapeName, content.ShapeNames:
		l.readNames(f, slot)
	case content.ShapeTarget:
		*slot.(**content.Target) = l.target(n, f.Field)
	case content.ShapeSteps:
		*slot.(*[]*content.Step) = l.block(n)
	case content.ShapeVariants:
		*slot.(*[]*content.Step) = l.steps(n, content.VerbNone)
	case content.ShapeOptions:
		*slot.(*[]*content.Step) = l.steps(n, content.VerbOption)
	case content.ShapeBranch:
		l.readBranch(f, slot)
	case content.ShapeData:
		if !n.IsNull() {
			*slot.(**content.Data) = new(l.data(n, l.step != nil, 1))
		}
	case content.ShapeAmounts:
		*slot.(*[]content.Amount) = l.amounts(n, f.MayBeNegative)
	case content.ShapeStatus:
		*slot.(*string), _ = l.word(n, "one status")
	case content.ShapeComments:
		*slot.(*[]content.Comment) = l.comments(f)
	case content.ShapeFormula:
		*slot.(**content.Formula) = l.formula(n, expr.Float)
	case content.ShapeEffects:
		*slot.(*[]content.Effect) = l.effects(n)
	case content.ShapeRanks:
		*slot.(*int) = l.ranks(n)
	case content.ShapeTurn:
		*slot.(**int) = l.turn(n)
	case content.ShapeIcon:
		*slot.(*string) = l.icon(n)
	case content.ShapeResult:
		*slot.(**content.Formula) = l.result(n)
	case content.ShapeCount:
		*slot.(*int) = l.count(n, f.Most)
	default:
		panic("the loader cannot read the shape of the field " + f.Name)
	}
}

// readRule puts off the rule of a definition, since the names in it may not be declared yet.
func (l *linker) readRule(n *source.Node, slot **content.Rule) {
	switch {
	case l.step == nil:
		l.readLater(func() { *slot = l.rule(n, expr.CompileRule) })
	case l.step.Verb == content.VerbIf && slot == &l.step.Rule:
		*slot = l.rule(n, expr.CompileCheck)
	default:
		*slot = l.rule(n, expr.CompileRule)
	}
}

// readLater reads something once every name is declared.
func (l *linker) readLater(read func()) {
	at := l.readContext
	l.later = append(l.later, func() {
		l.readContext = at
		read()
	})
}

// readNames finds what a field refers to.
func (l *linker) readNames(f field, slot any) {
	var name string
	var named bool
	switch n := f.value; slot := slot.(type) {
	case **content.Variable:
		name, named = l.word(n, "the name of a variable")
		if bare, hasSign := strings.CutPrefix(name, f.Sign); named && hasSign {
			*slot = l.findVariable(bare, l.place(n))
		} else if named {
			l.report(content.BadValue, n, "“%s” takes a variable, with “%s” before its name. "+
				"For a character, write their id in place of “say”.", f.Name, f.Sign)
		}
	case **content.Node:
		name, named = l.word(n, "the id of a node")
		if named {
			*slot = l.findNode(name, l.place(n))
		}
		if *slot == nil {
			l.breakStep()
		}
	case **expr.Node:
		name, named = l.word(n, "the name of a node, a group or a tree")
		if named {
			*slot = l.findRank(name, l.place(n))
		}
		if *slot == nil {
			l.breakStep()
		}
	case *[]*content.Key:
		if n.IsEmpty() && !f.MayBeEmpty {
			l.report(content.BadValue, n, "The name of a key is missing here.")
		}
		*slot = l.storedKeys(n, f.Grants)
	case *[]*content.Group:
		*slot = l.groups(n)
	case **content.Target:
		*slot = l.entry(n)
	case *[]*content.Target:
		for _, item := range oneOrMany(n) {
			if entry := l.entry(&item); entry != nil {
				*slot = append(*slot, entry)
			}
		}
	default:
		panic("the loader cannot store the names of the field " + f.Name)
	}
	if f.Verb != content.VerbNone && f.Shape == content.ShapeName {
		l.step.Text.Source = name
	}
}

func (l *linker) count(n *source.Node, most int) int {
	text, ok := l.scalar(n)
	count, err := strconv.Atoi(strings.ReplaceAll(text, "_", ""))
	if ok && (err != nil || count < 1 || count > most) {
		l.report(content.BadValue, n, "Write a whole number from 1 to %d here, not “%s”.", most, short(text))
	}
	return count
}

// choice gives the index of one of the field's words, or 0 for any other word.
func (l *linker) choice(f field) uint8 {
	names, typed := f.ChoiceNames(), f.value.Text
	index := slices.Index(names, typed)
	if index < 0 {
		l.report(content.BadValue, f.value, "“%s” is not %s %s.", short(typed), article(f.Name), f.Name).
			suggest(l.speller.nearest(typed, slices.Values(names)), "Write "+listed(names, "or")+".")
	}
	return uint8(max(0, index))
}

var (
	hexColor   = regexp.MustCompile(`^#([\da-fA-F]{3}){1,2}$`)
	shortColor = regexp.MustCompile(`^#(.)(.)(.)$`)
)

// color gives "#rrggbb", or "".
func (l *linker) color(n *source.Node) string {
	text := l.prose(n)
	if text != "" && !hexColor.MatchString(text) {
		l.report(content.BadValue, n,
			`“%s” is not a colour. Write one as "#d393f0". In a file, it needs those straight quotes.`, short(text))
		return ""
	}
	return shortColor.ReplaceAllString(text, "#$1$1$2$2$3$3")
}

func (l *linker) tags(n *source.Node) (tags []string) {
	for _, tag := range oneOrMany(n) {
		tags = append(tags, l.prose(&tag))
	}
	if !n.Quoted && strings.Contains(n.Text, ",") {
		l.report(content.Misread, n, "This is read as one tag. Several go in brackets: tags: [%s]", short(n.Text))
	}
	return tags
}

// comments gives one for each that is written, even a broken one, so that an edit finds each by its index.
func (l *linker) comments(list field) (comments []content.Comment) {
	if list.value.IsNull() {
		l.prose(list.value)
		return nil
	}
	owner := "a comment"
	if list.Fields.Find("replies") == nil {
		owner = "a reply"
	}
	for _, item := range oneOrMany(list.value) {
		var comment content.Comment
		problems := l.reported
		if item.Kind == source.Map {
			for f := range l.fields(&item, owner, list.Fields) {
				l.readField(f, &comment)
			}
		} else {
			comment.Text = l.prose(&item)
		}
		if item.Kind == source.Map && item.Get("text") == nil && l.reported == problems {
			l.report(content.BadValue, &item, "%s needs %s.",
				capital(owner), describeRequired(list.Fields.Find("text")))
		}
		comments = append(comments, comment)
	}
	return comments
}
