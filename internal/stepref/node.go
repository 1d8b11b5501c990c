package stepref

import (
	"strings"

	"github.com/plotloom/plotloom/internal/content"
)

// node is what is known of one step, old or new.
type node struct {
	sketch
	verb content.Verb
	step *content.Step // nil where only a record of it is known
	id   string
	// text is plain, and has each name in its oldest form. An outline has none, and gives only the sketch.
	text     string
	hasText  bool
	trigrams []uint32
	// traits is a hash of the speaker and the conditions, and does one of the target and the writes.
	// Each is 0 where it is not known.
	traits uint8
	does   uint16
	// For a journal's choice, reply has the ends of an option's first line, and hidden says that it is not offered.
	reply  sketch
	hidden bool
	ref    *Ref // set where nothing else is known of it
	// nth is its place among the steps of its sequence that read alike, and twins counts the others.
	nth, twins int

	tree               *tree
	parent, prev, next *node
	children           []*node
	inElse             bool
	line               *node // the last line before it in the text

	split    *tree // the one that it is the entry of
	match    *node
	evidence Evidence
}

// tree is a sequence, or as much of it as is known.
type tree struct {
	name     string
	sequence *content.Sequence
	nodes    []*node // in the order of the text
	top      []*node
	// partial says that steps are missing, so that nothing is known of a node's neighbours.
	partial bool
	// home is the same sequence in the other version.
	home *tree
	// entry is the step that leads to a new sequence which may have been split from that step's own.
	entry *node
}

// add puts a node after those that the tree has.
func (t *tree) add(n, parent *node) *node {
	siblings := &t.top
	if parent != nil {
		siblings = &parent.children
	}
	if count := len(*siblings); count > 0 && (*siblings)[count-1].inElse == n.inElse {
		n.prev = (*siblings)[count-1]
		n.prev.next = n
	}
	if count := len(t.nodes); count > 0 {
		n.line = t.nodes[count-1]
		if n.line.verb != content.VerbSay {
			n.line = n.line.line
		}
	}
	n.tree, n.parent = t, parent
	*siblings, t.nodes = append(*siblings, n), append(t.nodes, n)
	return n
}

func (t *tree) countTwins() {
	counts := make(map[uint32]int, len(t.nodes))
	for _, n := range t.nodes {
		n.nth = counts[n.whole]
		counts[n.whole]++
	}
	for _, n := range t.nodes {
		n.twins = counts[n.whole] - 1
	}
}

// names spells each name as it was before any listed rename, so that a rename changes no hash.
type names struct{ current, oldest *content.Renames }

func namesOf(project *content.Project) names {
	r := &project.Renamed
	back := func(table content.RenameTable) content.RenameTable { return content.RenameTable{New: table.First} }
	return names{r, &content.Renames{
		Sequences: back(r.Sequences), Variables: back(r.Variables), Keys: back(r.Keys), Nodes: back(r.Nodes),
		Stats: back(r.Stats), Groups: back(r.Groups), Trees: back(r.Trees), Ranks: back(r.Ranks),
	}}
}

// spell rewrites the names in what follows a verb.
func (s names) spell(verb content.Verb, text string) string {
	if s.current.IsEmpty() || verb == content.VerbNone {
		return text
	}
	for _, renames := range [...]*content.Renames{s.current, s.oldest} {
		switch field := verb.Argument(); {
		case field.Shape == content.ShapeTarget:
			text = renames.Target(text)
		case field.OrGroup:
			text = renames.Ranked(text)
		case field.Refers == content.NodeName:
			text = renames.Nodes.Current(text)
		case field.Shape == content.ShapeRule || field.Shape == content.ShapeAssignment ||
			field.Shape == content.ShapeResult || field.Refers != "":
			text = strings.TrimSuffix(renames.InText("{ " + text + "}")[2:], "}")
		default:
			text = renames.InText(text)
		}
	}
	return text
}

func (s names) node(verb content.Verb, text string) *node {
	text = s.spell(verb, text)
	if isProse(verb) {
		text = plain(text)
	}
	return &node{verb: verb, text: text, hasText: true, sketch: sketchOf(verb, text)}
}

func (s names) tree(named *content.Sequence) *tree {
	t := &tree{name: named.Name, sequence: named}
	t.nodes, t.top = make([]*node, 0, named.Lines+len(named.Steps)/2), make([]*node, 0, len(named.Steps))
	s.addSteps(t, named.Steps, nil, false)
	t.countTwins()
	return t
}

func (s names) stepNode(step *content.Step) *node {
	n := s.node(step.Verb, step.Argument())
	n.step, n.id = step, step.ID
	traits := traitsOf(step)
	hash := hashText(hashStart, traits.speaker+s.spell(content.VerbIf, traits.rules))
	n.traits = max(1, uint8(fold(hash))&^1)
	if traits.once {
		n.traits ^= 0x81
	}
	if step.Verb == content.VerbOption || step.Verb == content.VerbIf {
		n.does = s.does(LeadsTo(step), s.writes(step))
	}
	return n
}

func (s names) addSteps(t *tree, steps []*content.Step, parent *node, inElse bool) {
	for _, step := range steps {
		n := s.stepNode(step)
		n.inElse = inElse
		t.add(n, parent)
		s.addSteps(t, step.Steps, n, false)
		s.addSteps(t, elseSteps(step), n, true)
	}
}

// fragment gives a tree of a ref's step and its parts.
func (s names) fragment(ref Ref) *tree {
	t := &tree{name: ref.Sequence, partial: true}
	n := t.add(s.node(declared(ref.Verb).Verb, ""), nil)
	for i, text := range ref.Texts {
		switch {
		case !hasParts(ref.Verb):
			s.fill(n, ref)
		case i < len(ref.Verbs):
			t.add(s.node(declared(ref.Verbs[i]).Verb, text), n)
		case n.verb == content.VerbVary:
			t.add(s.node(content.VerbSay, text), n)
		default:
			t.add(s.node(content.VerbOption, text), n)
		}
	}
	n.id, n.nth, n.twins, n.ref = ref.ID, ref.Nth, ref.Twins, &ref
	if ref.After != "" {
		n.line = s.node(content.VerbSay, ref.After)
	}
	return t
}

// fill gives a node the texts that its ref has in full.
func (s names) fill(n *node, ref Ref) {
	n.id = ref.ID
	parts := []*node{n}
	if hasParts(ref.Verb) {
		parts = n.children
	}
	for i, part := range parts[:min(len(parts), len(ref.Texts))] {
		full := s.node(part.verb, ref.Texts[i])
		part.text, part.hasText, part.sketch = full.text, true, full.sketch
	}
}

// traits are what tells apart two steps with the same text, short of their places.
type traits struct {
	speaker, rules string
	once           bool
}

func traitsOf(step *content.Step) (t traits) {
	t.once = step.Once
	if step.Speaker != nil {
		t.speaker = step.Speaker.ID
	}
	if step.When != nil {
		t.rules = step.When.Text
	}
	if step.Rule != nil && step.Verb == content.VerbOption {
		t.rules += " " + step.Rule.Text
	}
	return t
}

func elseSteps(step *content.Step) []*content.Step {
	if step.Else == nil {
		return nil
	}
	return step.Else.Steps
}

// LeadsTo gives the name of a step's target, or "" if it has none.
func LeadsTo(step *content.Step) string {
	if step.Target == nil {
		return ""
	}
	return step.Target.Name
}

// writes hashes what the steps in a step change, and where they lead. It is 0 if they only speak.
func (s names) writes(step *content.Step) (sum uint16) {
	for inner := range content.Walk(step.Steps) {
		switch inner.Verb.Shape() {
		case content.ShapeLine, content.ShapeOptions, content.ShapeVariants, content.ShapeRule:
		default:
			sum += fold(sketchOf(inner.Verb, s.spell(inner.Verb, inner.Argument())).whole)
		}
	}
	return sum
}

// doesNothing is the does of a step with no target and no writes.
const doesNothing = 1

func (s names) does(target string, writes uint16) uint16 {
	if target == "" && writes == 0 {
		return doesNothing
	}
	return max(doesNothing+1, fold(hashText(hashStart, s.spell(content.VerbGoto, target)))+writes)
}
