package contenttest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
)

// Draft is a random story that a test can edit as a writer would, and still know which step is which: see [Number].
// It has no ids and no dice, its plays never abort, and its first sequence is the start.
type Draft struct {
	r         *rand.Rand
	sequences []*draftSequence
	count     int
}

type draftSequence struct {
	name  string
	steps []*draftStep
}

type draftStep struct {
	number     int
	verb, text string
	flags      string // such as ", once: true"
	jump       string // an option's "goto" or "call"
	target     *draftSequence
	steps      []*draftStep
}

// Number says which step of a [Draft] this is, in any of its versions. Steps that an edit adds have new numbers.
func Number(step *content.Step) int {
	number, _ := strconv.Atoi(step.Note)
	return number
}

var draftWords = strings.Fields(`anchor apple autumn barrel basket bell boat bread bridge candle captain cellar chapel
	cloud copper crow dawn debt door eel ember ferry field flood forge ghost glass grave harbour herring hill honey iron
	kettle ladder lantern letter market mill moon net oar orchard owl pepper quay rain river rope salt shadow silver
	smoke stone storm thread tide tower wagon well widow winter wool bring carry count follow forget keep listen mend
	promise remember sell wait watch broken cold empty heavy late old quiet strange the the the a a of and to in isn't`)

// NewDraft makes a story with that many sequences. It has repeated lines, calls and sets, and menus of like options.
func NewDraft(r *rand.Rand, sequences int) *Draft {
	d := &Draft{r: r}
	for i := range sequences {
		d.sequences = append(d.sequences, &draftSequence{name: fmt.Sprint("s", i)})
	}
	for i, s := range d.sequences {
		s.steps = append(d.block(i, 3+r.IntN(6), 2), d.menu(i, 1))
		if i%3 == 0 {
			s.steps = append(s.steps, d.step("goto", ""))
			s.steps[len(s.steps)-1].target = d.sequences[(i+3)%sequences/3*3]
		}
	}
	return d
}

func (d *Draft) step(verb, text string) *draftStep {
	d.count++
	return &draftStep{number: d.count, verb: verb, text: text}
}

func (d *Draft) sentence(least int) string {
	picked := make([]string, least+d.r.IntN(least+1))
	for i := range picked {
		picked[i] = pick(d.r, draftWords...)
	}
	return strings.Join(picked, " ") + "."
}

func (d *Draft) line() *draftStep {
	line := d.step(pick(d.r, "say", "ann", "bo"), d.sentence(5))
	if d.r.IntN(6) == 0 {
		line.text = pick(d.r, "Yes.", "No.", "Well?", "I have nothing more to say.")
	}
	line.flags = pick(d.r, "", "", "", "", "", ", once: true")
	return line
}

// callee gives a later sequence that comes back, or nil, so that calls never go round.
func (d *Draft) callee(from int) *draftSequence {
	if to := from + 1 + d.r.IntN(2); to < len(d.sequences) && to%3 != 0 && to/3 == from/3 {
		return d.sequences[to]
	}
	return nil
}

func (d *Draft) block(in, length, depth int) (steps []*draftStep) {
	for range length {
		var step *draftStep
		switch kind, callee := d.r.IntN(14), d.callee(in); {
		case kind < 2:
			step = d.step("set", pick(d.r, "gold += 1", "gold += 1", "gold += 5", "trust += 2", "trust -= 1"))
		case kind < 4 && callee != nil:
			step = d.step("call", "")
			step.target = callee
		case kind == 4 && depth > 0:
			step = d.menu(in, depth-1)
		case kind == 5:
			step = d.step("vary", "")
			step.steps = []*draftStep{d.step("say", d.sentence(5)), d.step("say", d.sentence(5))}
		case kind == 6 && depth > 0:
			step = d.step("if", pick(d.r, "gold % 2 == 0", "trust >= 0"))
			step.steps = d.block(in, 1+d.r.IntN(2), depth-1)
		default:
			step = d.line()
		}
		steps = append(steps, step)
	}
	return steps
}

func (d *Draft) menu(in, depth int) *draftStep {
	menu, isHub := d.step("choose", ""), d.r.IntN(4) == 0
	count := 1 + d.r.IntN(3)
	if isHub {
		menu.flags, count = ", repeat: true", 4+d.r.IntN(5)
	}
	for _, topic := range d.r.Perm(60)[:count] {
		option := d.step("text", d.sentence(3))
		if isHub {
			option.text = "Ask her about the " + draftWords[topic] + "."
		}
		option.flags = pick(d.r, "", ", once: true")
		if callee := d.callee(in); callee != nil && d.r.IntN(4) == 0 {
			option.jump, option.target = "call", callee
		} else {
			option.steps = d.block(in, d.r.IntN(3), depth)
		}
		menu.steps = append(menu.steps, option)
	}
	leave := d.step("text", pick(d.r, "Leave.", "Never mind."))
	if isHub {
		leave.flags = ", leave: true"
	}
	menu.steps = append(menu.steps, leave)
	return menu
}

// String gives the story as the text of a file.
func (d *Draft) String() string {
	text := "project: {start: " + d.sequences[0].name + "}\ncharacters: {ann: {name: Ann}, bo: {name: Bo}}\n" +
		"variables: {gold: 0, trust: 0}\nsequences:\n"
	for _, s := range d.sequences {
		text += "  " + s.name + ": " + draftList(s.steps) + "\n"
	}
	return text
}

func draftList(steps []*draftStep) string {
	items := make([]string, len(steps))
	for i, s := range steps {
		value, rest := strconv.Quote(s.text), s.flags
		switch {
		case s.jump != "":
			rest += ", " + s.jump + ": " + s.target.name
		case s.target != nil:
			value = s.target.name
		case s.text == "":
			value = draftList(s.steps)
		case len(s.steps) > 0 || s.verb == "if":
			rest += ", then: " + draftList(s.steps)
		}
		items[i] = fmt.Sprintf("{%s: %s%s, note: '%d'}", s.verb, value, rest, s.number)
	}
	return "[" + strings.Join(items, ",\n    ") + "]"
}

// Project loads the story as it is now.
func (d *Draft) Project() *content.Project { return Load(d.String()) }

// each visits every step, each before those in it.
func (d *Draft) each(visit func(*draftStep)) {
	var walk func([]*draftStep)
	walk = func(steps []*draftStep) {
		for _, step := range steps {
			visit(step)
			walk(step.steps)
		}
	}
	for _, s := range d.sequences {
		walk(s.steps)
	}
}

// blocks gives each list of steps that run in order.
func (d *Draft) blocks() (blocks []*[]*draftStep) {
	for _, s := range d.sequences {
		blocks = append(blocks, &s.steps)
	}
	d.each(func(step *draftStep) {
		if len(step.steps) > 0 && step.text != "" {
			blocks = append(blocks, &step.steps)
		}
	})
	return blocks
}

func (s *draftStep) isProse() bool {
	return slices.Contains([]string{"say", "ann", "bo", "text"}, s.verb)
}

// Retouch changes a word, the punctuation or the marks of half the lines and options.
func (d *Draft) Retouch() {
	d.each(func(step *draftStep) {
		if !step.isProse() || d.r.IntN(2) == 0 {
			return
		}
		words := strings.Fields(strings.NewReplacer(".", "!", "'", "’").Replace(step.text))
		if i := d.r.IntN(len(words)); len(words) > 5 {
			words[i] = pick(d.r, "really", "quite", words[i]+"s", "{i}"+words[i]+"{/i}")
		}
		step.text = strings.Join(words, " ")
	})
}

// Reword changes about half the words of a fifth of the lines and options.
func (d *Draft) Reword() {
	d.each(func(step *draftStep) {
		if !step.isProse() || d.r.IntN(5) > 0 {
			return
		}
		words := strings.Fields(step.text)
		for _, i := range d.r.Perm(len(words))[:len(words)/2] {
			words[i] = pick(d.r, draftWords...)
		}
		step.text = strings.Join(words, " ")
	})
}

func (d *Draft) insert(block *[]*draftStep, step *draftStep) {
	*block = slices.Insert(*block, d.r.IntN(max(1, len(*block))), step)
}

// Insert adds a line to half the lists of steps.
func (d *Draft) Insert() {
	for _, block := range d.blocks() {
		if d.r.IntN(2) == 0 {
			line := d.line()
			line.text = d.sentence(5)
			d.insert(block, line)
		}
	}
}

// takeLine removes a line from a list, if the step that it picks is one.
func (d *Draft) takeLine(block *[]*draftStep) *draftStep {
	i := d.r.IntN(max(1, len(*block)))
	if len(*block) < 2 || !(*block)[i].isProse() {
		return nil
	}
	line := (*block)[i]
	*block = slices.Delete(*block, i, i+1)
	return line
}

// DeleteLines removes a line from about half the lists of steps.
func (d *Draft) DeleteLines() {
	for _, block := range d.blocks() {
		d.takeLine(block)
	}
}

// DeleteSteps removes some steps of any kind but goto, and some options, with all that is in them.
func (d *Draft) DeleteSteps() {
	lists := d.blocks()
	d.each(func(step *draftStep) {
		if step.verb == "choose" {
			lists = append(lists, &step.steps)
		}
	})
	for _, list := range lists {
		if len(*list) > 1 && d.r.IntN(3) == 0 {
			i := d.r.IntN(len(*list) - 1)
			*list = slices.Delete(*list, i, i+1)
		}
	}
}

// MoveLines moves some lines to other places, in any sequence.
func (d *Draft) MoveLines() {
	blocks := d.blocks()
	for range len(d.sequences) {
		if line := d.takeLine(pick(d.r, blocks...)); line != nil {
			d.insert(pick(d.r, blocks...), line)
		}
	}
}

// Reorder shuffles the options of every menu, and adds one to some.
func (d *Draft) Reorder() {
	d.each(func(step *draftStep) {
		if step.verb != "choose" {
			return
		}
		if d.r.IntN(3) == 0 {
			step.steps = append(step.steps, d.step("text", d.sentence(3)))
		}
		d.r.Shuffle(len(step.steps), func(i, j int) { step.steps[i], step.steps[j] = step.steps[j], step.steps[i] })
	})
}

// Split moves a run of steps out of half the sequences, each to a new one that is called in its place.
func (d *Draft) Split() {
	for _, s := range d.sequences {
		if len(s.steps) < 2 || d.r.IntN(2) == 0 {
			continue
		}
		from, call := d.r.IntN(len(s.steps)), d.step("call", "")
		to := pick(d.r, len(s.steps), from+1+d.r.IntN(len(s.steps)-from))
		call.target = &draftSequence{fmt.Sprint("part", call.number), slices.Clone(s.steps[from:to])}
		s.steps = slices.Replace(s.steps, from, to, call)
		d.sequences = append(d.sequences, call.target)
	}
}

// Rename gives a third of the sequences new names, with no entry under renamed.
func (d *Draft) Rename() {
	for _, s := range d.sequences {
		if d.r.IntN(3) == 0 {
			s.name += "_new"
		}
	}
}

// AskFirst puts a new menu, whose first option changes nothing, at the start of a quarter of the sequences.
func (d *Draft) AskFirst() {
	for _, s := range d.sequences {
		if d.r.IntN(4) == 0 {
			menu, paid := d.step("choose", ""), d.step("text", d.sentence(3))
			paid.steps = []*draftStep{d.step("set", "gold += 100")}
			menu.steps = []*draftStep{d.step("text", d.sentence(3)), paid}
			s.steps = slices.Insert(s.steps, 0, menu)
		}
	}
}
