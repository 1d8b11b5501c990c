package graph

import (
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
)

// A card shows a short sequence whole. Of a longer one it shows the first lines, and then what matters.
const (
	wholeRows   = 7
	openingRows = 3
	mostRows    = 12
	deepestRow  = 4
)

// line is a step, an option or an else, in reading order. A way out of a group has only a target.
type line struct {
	step   *content.Step
	target *content.Target
	parts  []*content.Step // of a joined line
	depth  int
	number int // of an option, from 1
	isElse bool
	// isTopics marks the line of the sequences that are offered in a hub. Its step is the hub's choose.
	isTopics bool
	// conditional says that a play may get to the card and yet not be able to run this line.
	conditional bool
}

func isGuarded(step *content.Step) bool { return guardsOf(step) != Guards{} }

func guardsOf(step *content.Step) Guards {
	return Guards{
		Once: step.Once, When: step.When != nil, Requires: step.Rule != nil && step.Verb.Shape() != content.ShapeRule,
	}
}

func flatten(lines []line, steps []*content.Step, depth int, conditional bool) []line {
	for i, options := 0, 0; i < len(steps); i++ {
		if parts := steps[i : i+joinedAt(steps[i:])]; len(parts) > 0 {
			lines = append(lines, line{step: leadOf(parts), parts: parts, depth: depth})
			i += len(parts) - 1
			continue
		}
		step := steps[i]
		if step.Verb == content.VerbOption {
			options++
		}
		shape := step.Verb.Shape()
		branches := shape == content.ShapeRule || shape == content.ShapeVariants
		l := line{
			step: step, target: step.Target, depth: depth, number: options,
			conditional: conditional || branches || isGuarded(step),
		}
		inner := depth
		// Numbered options say all that there is to say about a plain choose.
		if shape != content.ShapeOptions || step.Broken || step.Repeat || isGuarded(step) {
			lines, inner = append(lines, l), depth+1
		}
		if step.IsHub {
			lines = append(lines, line{step: step, depth: inner, isTopics: true})
		}
		lines = flatten(lines, step.Steps, inner, l.conditional)
		if step.Else != nil {
			l.target, l.isElse = step.Else.Target, true
			lines = flatten(append(lines, l), step.Else.Steps, depth+1, true)
		}
	}
	return lines
}

// markWhatMatters keeps ways out, options and broken steps, with the lines that they are nested in, and counts them.
func markWhatMatters(keep []bool, lines []line, withCalls bool) (count int) {
	parentBelow := 0
	for i := len(lines) - 1; i >= 0; i-- {
		l := &lines[i]
		leads := l.isTopics || l.target != nil && (withCalls || l.step.Verb != content.VerbCall)
		matters := leads || l.step.Broken || l.step.Verb == content.VerbOption || l.step.Result != nil ||
			l.depth < parentBelow
		keep[i] = matters || i < openingRows || len(lines) <= wholeRows
		if matters {
			parentBelow = l.depth
		}
		if keep[i] {
			count++
		}
	}
	return count
}

// shown chooses the lines that get a row. Calls are the first to go, since the play comes back from them.
func shown(keep []bool, lines []line) []bool {
	keep = append(keep, make([]bool, len(lines))...)
	if markWhatMatters(keep, lines, true) > mostRows {
		markWhatMatters(keep, lines, false)
	}
	rows, lastHidden := 0, 0
	for i := range keep {
		keep[i] = keep[i] && rows < mostRows
		if keep[i] {
			rows++
		} else {
			lastHidden = i
		}
	}
	if rows == len(lines)-1 {
		keep[lastHidden] = true // "1 more" would take the same room
	}
	return keep
}

func (l *line) row() Row {
	step := l.step
	r := Row{
		Step: step, IsElse: l.isElse, Depth: min(l.depth, deepestRow), Lead: step.Verb.String(), LeadTone: Quiet,
		Guards: guardsOf(step),
	}
	switch shape := step.Verb.Shape(); {
	case l.isTopics:
		r.Lead, r.LeadTone, r.Guards = "topics", Outside, Guards{}
		r.Text = excerpt(listing(namesOf(step.Sequence.Topics)))
	case l.isElse:
		r.Lead, r.LeadTone, r.Guards = "else", Conditional, Guards{}
	case step.Broken:
		source, _, _ := strings.Cut(step.Place().Text(), "\n")
		if step.IsPhrase() && step.Argument() != "" {
			source = step.Argument()
		}
		r.Lead, r.LeadTone, r.Text, r.TextTone, r.Guards = "broken", Broken,
			excerpt(strings.TrimSpace(source)), Broken, Guards{}
	case step.Verb == content.VerbSay || l.parts != nil:
		r.Text, r.Emphasis = styledExcerpt(l.words())
		r.Lead, r.Speaker = "", step.Speaker
		if r.Speaker != nil {
			r.Lead = excerpt(r.Speaker.Name)
		} else if step.Who != nil {
			r.Lead, r.LeadTone = excerpt("$"+step.Who.Name), Outside
		}
		if l.parts != nil {
			r.Guards = Guards{}
		}
		if r.Text == "" && len(step.Tags) > 0 {
			r.Text, r.TextTone = excerpt("#"+strings.Join(step.Tags, " #")), Quiet
		}
	case step.Verb == content.VerbOption:
		r.Lead, r.LeadTone = strconv.Itoa(l.number), Link
		r.Text, r.Emphasis = styledExcerpt(step.Argument())
	case shape == content.ShapeRule:
		r.LeadTone, r.Text, r.TextTone = Conditional, excerpt(step.Argument()), Conditional
	case isConditionalJump(step):
		r.Lead, r.LeadTone, r.Text, r.TextTone, r.Guards.When = "when", Conditional, excerpt(step.When.Text),
			Conditional, false
	case shape == content.ShapeVariants:
		r.Text, r.TextTone = step.Order.String(), Quiet
	case step.Repeat:
		r.Text, r.TextTone = "repeats", Quiet
	case l.target != nil:
		r.Text = excerpt(l.short(l.target.Name) + passed(step) + stored(step))
	default:
		r.Text = excerpt(step.Argument())
	}
	if step.Verb == content.VerbOffer && !step.Broken {
		r.LeadTone = Outside
	}
	return r
}

// words gives the text of a line or an option. Dots show where it joins a line that is not in its row.
func (l *line) words() string {
	text, first, last := l.step.Argument(), l.step, l.step
	if l.parts != nil {
		text, first, last = strings.TrimSpace(joinedText(l.parts)), l.parts[0], l.parts[len(l.parts)-1]
	}
	if joinOf(first).Before() {
		text = "…" + strings.TrimSpace(text)
	}
	if joinOf(last).After() && text != "…" {
		text = strings.TrimSpace(text) + "…"
	}
	return text
}

// short leaves out the part up to a dot that a target shares with the line's own sequence, as in ".cellar".
func (l *line) short(target string) string {
	if name, part, isPart := strings.Cut(target, "."); isPart && l.step != nil {
		if own, _, _ := strings.Cut(l.step.Sequence.Name, "."); own == name {
			return "." + part
		}
	}
	return target
}

// passed gives the values that a step passes to its target, in parentheses.
func passed(step *content.Step) string {
	if step.With == nil {
		return ""
	}
	values := make([]string, len(step.With.Items))
	for i := range values {
		item := &step.With.Items[i]
		values[i] = item.String()
		if item.Kind == content.DataTemplate {
			values[i] = item.Template.Source
		}
	}
	return "(" + strings.Join(values, ", ") + ")"
}

// stored names the variables that take the result and the words of a call.
func stored(step *content.Step) (text string) {
	for _, variable := range [...]*content.Variable{step.Into, step.Capture} {
		if variable != nil {
			text += " → " + variable.Name
		}
	}
	return text
}

func namesOf(targets []*content.Target) (names []string) {
	for _, target := range targets {
		names = append(names, target.Name)
	}
	return names
}

// namesTarget reports whether the line's row has its target for text, which a chip would only repeat.
func (l *line) namesTarget() bool {
	return l.step == nil || !l.step.Broken && !isConditionalJump(l.step) &&
		(l.step.Verb.Shape() == content.ShapeTarget || l.step.Verb == content.VerbOtherwise)
}

// isConditionalJump reports whether a step goes elsewhere for good if its rule holds. Its row shows that rule.
func isConditionalJump(step *content.Step) bool {
	verb := step.Verb.Argument()
	return verb.Shape == content.ShapeTarget && verb.Exits && step.When != nil
}
