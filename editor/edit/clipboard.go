package edit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// These functions turn a run of steps into text, and text into steps.

// CopySteps gives a run as a YAML list at no indentation, with its comments and with aliases expanded.
func CopySteps(steps []*content.Step) string {
	if len(steps) == 0 {
		return ""
	}
	w := newWriter(styleOf(steps[0].Place().File))
	w.json, w.bracketsSteps = false, false
	return w.lines(copiesOf(steps), blockLevel{gap: w.gap}, false)
}

// copiesOf gives new entries with the text of a run, which can be put anywhere.
func copiesOf(steps []*content.Step) []*entry {
	file, first := steps[0].Place().File, steps[0].Source
	var copies []*entry
	for _, document := range file.Documents {
		if list, i := listHolding(document, first); list != nil {
			copies = pendingOf(file, list).items()[i:][:len(steps)]
		}
	}
	// A block of text that ends the file would gain a line end.
	copies[len(copies)-1].value.walk(func(p *pendingNode) {
		if int(p.node.End) == len(file.Text) && fileText(file.Text).header(p.node) != "" {
			p.rewrite = true
		}
	})
	return withCommentsBetween(detached(copies))
}

func detached(entries []*entry) []*entry {
	for _, e := range entries {
		e.value.detachFromAnchors()
		e.moved = true
	}
	return entries
}

// listHolding finds the list below a node in whose text an item stands, and its index there.
func listHolding(n, item *source.Node) (*source.Node, int) {
	for i := range n.Items {
		inner := &n.Items[i]
		if inner == item {
			return n, i
		}
		if inner.Start > item.Start || inner.End < item.End {
			continue
		}
		if list, index := listHolding(inner, item); list != nil {
			return list, index
		}
	}
	return nil, 0
}

// renewIDs gives a new id to each step, at any depth, whose id is taken.
func (wc *workingCopy) renewIDs(entries []*entry, options bool) {
	giver := idGiver{wc.project, map[string]bool{}}
	mentionVisitor(func(m mention) {
		if m.Shape != content.ShapeID || m.text == "" {
			return
		}
		if id := normal(m.text); giver.given[id] || wc.project.Step(id) != nil {
			m.setText(giver.newID(), asAnyText)
		} else {
			giver.given[id] = true
		}
	}).steps(wc.project, &pendingNode{kind: source.List, entries: entries}, options)
}

// IsSteps reports whether text is a YAML list of steps or options, and not prose, a list of bullets or a screenplay.
func IsSteps(p *content.Project, text string) bool {
	_, likeness := readSteps(p, text)
	return likeness >= 0.5
}

// PasteSteps adds the steps or options of a YAML list, even broken ones. They are then the focus.
// Ids that are taken get new ones.
//
// Among steps, options join the choice above or below, or else get a new one.
// Among options, steps go to the end of the option above, or else above the choice.
func PasteSteps(at Position, text string) Op {
	return newOp("Paste", func(wc *workingCopy) error {
		entries, _ := readSteps(wc.project, text)
		if entries == nil {
			return refuse("The clipboard holds no steps.")
		}
		entries = withCommentsBetween(detached(entries))
		// A character may be called “text” or “offer”. Then only the place tells its lines from options.
		isInMenu := isChoice(at.Parent) || at.After != nil && at.After.Verb.IsInMenu()
		isOption := func(e *entry) bool {
			return slices.ContainsFunc(content.Verbs, func(f *content.Field) bool {
				maySpeak := !isInMenu && wc.project.Character(f.Name) != nil
				return f.Verb.IsInMenu() && e.value.find(f.Name) != nil && !maySpeak
			})
		}
		options := !slices.ContainsFunc(entries, func(e *entry) bool { return !isOption(e) })
		if !options {
			entries = withChoices(entries, isOption)
		}
		s, err := wc.finder().placeFor(at, options)
		if err != nil {
			return err
		}
		wc.renewIDs(entries, options)
		s.putRun(entries, options)
		wc.focusOn(entries)
		return nil
	})
}

// withChoices puts a choice around each run of options among steps.
func withChoices(entries []*entry, isOption func(*entry) bool) (steps []*entry) {
	var options []*entry
	for i, e := range entries {
		if !isOption(e) {
			steps = append(steps, e)
			continue
		}
		options = append(options, e)
		if i+1 == len(entries) || !isOption(entries[i+1]) {
			steps = append(steps, newChoice(options))
			options = nil
		}
	}
	return steps
}

// readSteps gives the items of a list, or nil, and the share of them that look like steps.
func readSteps(p *content.Project, text string) (best []*entry, likeness float64) {
	text = strings.TrimRight(toLineFeeds.Replace(strings.TrimPrefix(text, "\uFEFF")), " \t")
	for _, candidate := range withFirstLineIndented(strings.TrimLeft(text, "\n")) {
		// The line end in front keeps a first comment with its step.
		file := parse.File("pasted.yaml", []byte("\n"+strings.TrimSuffix(candidate, "\n")+"\n"))
		if len(file.Faults) > 0 || len(file.Documents) != 1 || file.Documents[0].Kind != source.List {
			continue
		}
		entries, alike := pendingOf(file, file.Documents[0]).items(), 0
		for _, e := range entries {
			if looksLikeStep(p, e.value) {
				alike++
			}
		}
		if share := float64(alike) / float64(max(len(entries), 1)); best == nil || share > likeness {
			best, likeness = entries, share
		}
		if likeness == 1 {
			break
		}
	}
	return best, likeness
}

// looksLikeStep takes an unknown word for a speaker's id, unless it has a capital, as a bullet's first word has.
func looksLikeStep(p *content.Project, item *pendingNode) bool {
	if item.kind == source.Scalar {
		return takesNoValue(item.text)
	}
	return slices.ContainsFunc(item.pairs(), func(field *entry) bool {
		first, _ := utf8.DecodeRuneInString(field.name())
		return p.Character(field.name()) != nil || expr.IsName(field.name()) && !unicode.IsUpper(first)
	})
}

// withFirstLineIndented gives the readings of a text, the likeliest first.
// A selection that began at a dash lacks the indentation of its first line.
func withFirstLineIndented(text string) []string {
	first, rest, _ := strings.Cut(text, "\n")
	first = strings.TrimLeft(first, " ")
	second, least, onlyDashes := -1, -1, true
	for line := range strings.Lines(rest) {
		words := strings.TrimLeft(line, " ")
		column := len(line) - len(words)
		if strings.TrimSpace(words) == "" || words[0] == '#' || least >= 0 && column > least {
			continue
		}
		if second < 0 {
			second = column
		}
		onlyDashes = words[0] == '-' && (onlyDashes || column < least)
		least = column
	}
	at := func(column int) string { return spaces(max(column, 0)) + first + "\n" + rest }
	item := strings.TrimLeft(first, "- ")
	key, value, _ := strings.Cut(item, ":")
	value, _, _ = strings.Cut(value, "#")
	value = strings.TrimSpace(value)
	opensBlock := holdsSteps(key) && value == "" || blockHeader.MatchString(value)
	if onlyDashes && (!opensBlock || second > least) {
		return slices.Compact([]string{at(least), text})
	}
	return slices.Compact([]string{text, at(least - (len(first) - len(item)))})
}
