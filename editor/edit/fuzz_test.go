package edit

import (
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

const everySection = `project: {start: a}
characters:
  ann: {name: Ann} # the lead
variables:
  gold: 1
keys: {rich: {computed: gold > 9}}
sequences:
  a:
    - &hi {ann: "Hi, {gold}"}
    - say: |
        Two
        lines
    # why
    - choose:
      - text: Go
        goto: b
      - {<<: {text: Stay}, then: [*hi, return]}
  b: [{if: rich, then: a, else: [set: gold += 1, take: oar]}]
trees:
  t:
    nodes:
      oar: {cost: {gold: 2}}
      sail:
        requires: oar
`

func nth[T any](items []T, n uint8) T { return items[int(n)%len(items)] }

// opsOn lists edits of every kind, on the parts that two numbers pick.
func opsOn(p *content.Project, a, b uint8, text string) []Op {
	ops := []Op{
		GiveIDs(), CreateSequence(text, "", ""), CreateTree(text, ""), SetHeader(Field{"title", Text(text)}),
		Declare(name(content.VariableName, "fresh"), Text(text)), PasteSequences(text, ""),
		ReplaceMatches(Query{Text: "o"}, text),
	}
	var steps []*content.Step
	for _, sequence := range p.Sequences {
		steps = slices.AppendSeq(steps, sequence.Walk())
	}
	if len(steps) > 0 {
		s, other, in := nth(steps, a), nth(steps, b), nth(steps, a).Sequence.Name
		after := Position{Sequence: other.Sequence.Name, Parent: other.Parent, After: other}
		ops = append(ops, Delete(s, other), Move(s, after), Insert(after, say(text)), Replace(s, say(text)),
			SetVerb(s, "say", Text(text)),
			Update(s, Field{"note", Text(text)}, Field{Name: "when"}), Link(s, b%2 == 0, other.Sequence.Name, false),
			DeleteSequences(in), DuplicateSequences(in), MoveSequences("other.yaml", in),
			PasteSequences(CopySequences(p, in), ""))
	}
	if len(p.Nodes) > 0 {
		id, other := nth(p.Nodes, a).ID, nth(p.Nodes, b).ID
		ops = append(ops, Require(id, other), Unrequire(id, other), DeleteNodes(id), DuplicateNodes(id),
			CreateNode(p.Nodes[0].Tree.Name, text, id))
	}
	for _, old := range definedNames(p) {
		ops = append(ops, Rename(old, text, true), Undeclare(old), Define(old, Field{"note", Text(text)}))
	}
	if len(p.Problems) > 0 {
		for _, fix := range Fixes(p, nth(p.Problems, a)) {
			ops = append(ops, fix.Op)
		}
	}
	return ops
}

func definedNames(p *content.Project) (names []content.Name) {
	for _, c := range p.Characters {
		names = append(names, name(content.CharacterName, c.ID))
	}
	for _, v := range p.Variables {
		names = append(names, name(content.VariableName, v.Name))
	}
	for _, k := range p.Keys {
		names = append(names, name(content.KeyName, k.Name))
	}
	for _, n := range p.Nodes {
		names = append(names, name(content.NodeName, n.ID))
	}
	for _, s := range p.Sequences {
		names = append(names, name(content.SequenceName, s.Name))
	}
	return names
}

// An edit is refused, or its splices lead to files that still parse, and back.
// A rename and its reverse change no meaning.
func FuzzEdit(f *testing.F) {
	for kind := range uint8(60) {
		f.Add(everySection, kind, kind/3, kind/2, "new")
	}
	for seed := range uint64(4) {
		y := newTypist(seed)
		f.Add(y.file([]*model{{text: "a", steps: []*model{y.step(false, 2), y.step(false, 2)}}}), uint8(8+seed),
			uint8(0), uint8(1), "Well: no")
	}
	f.Fuzz(func(t *testing.T, file string, kind, a, b uint8, text string) {
		if !utf8.ValidString(text) {
			return
		}
		p := loader.Link([]*source.File{parse.File("story.yaml", []byte(file))})
		op := nth(opsOn(p, a, b, text), kind)
		if _, err := op(p); err == nil {
			next, change := apply(t, p, op)
			if canSplice(p.Files[0]) &&
				slices.ContainsFunc(next.Files, func(f *source.File) bool { return !canSplice(f) }) {
				t.Fatalf("%s gives %v in\n%s", change.Label, next.Problems, textsOf(next))
			}
		}
		if names := definedNames(p); len(p.Problems) == 0 && len(names) > 0 {
			renameAndBack(t, p, nth(names, b), text)
		}
	})
}

func renameAndBack(t *testing.T, p *content.Project, old content.Name, to string) {
	if _, err := Rename(old, to, false)(p); err != nil {
		return
	}
	there, _ := apply(t, p, Rename(old, to, false))
	back, _ := apply(t, there, Rename(name(old.Kind, to), old.Text, false))
	if len(there.Problems) > 0 || back.Hash() != p.Hash() {
		t.Fatalf("renaming %v gives %v in\n%s\nand then\n%s", old, there.Problems, textsOf(there), textsOf(back))
	}
}
