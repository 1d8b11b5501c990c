package stepref

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
)

// An outline has 12 bytes for each step of a sequence, in base64: its depth, its verb, and the hashes of its node.
// An abridged one starts with a "~".
const outlineBytes, abridgedMark = 12, "~"

// Outline describes each step of a sequence by hashes. With it, [Index.Recall] knows a ref's neighbours.
func (x *Index) Outline(named *content.Sequence) string { return x.namesIn(named).outline }

// Abridged is an outline of only the first and the last steps with a text.
// That is enough to know a sequence that has been renamed or split.
func (x *Index) Abridged(named *content.Sequence) string {
	names := &x.sequences[named.Index]
	names.abridge.Do(func() {
		const atEachEnd = 2
		hasNoText := func(step *content.Step) bool { return step.Argument() == "" }
		steps := slices.DeleteFunc(slices.Collect(named.Walk()), hasNoText)
		if len(steps) > 2*atEachEnd {
			steps = slices.Delete(steps, atEachEnd, len(steps)-atEachEnd)
		}
		nodes := make([]*node, len(steps))
		for i, step := range steps {
			nodes[i] = x.names.node(step.Verb, step.Argument())
		}
		names.abridged = abridgedMark + encodeOutline(nodes)
	})
	return names.abridged
}

func isAbridged(outline string) bool { return strings.HasPrefix(outline, abridgedMark) }

func withFlag(number byte, flag bool) byte {
	if flag {
		return number<<1 | 1
	}
	return number << 1
}

func encodeOutline(nodes []*node) string {
	data := make([]byte, 0, outlineBytes*len(nodes))
	for _, n := range nodes {
		depth := 0
		for parent := n.parent; parent != nil; parent = parent.parent {
			depth++
		}
		data = append(data, withFlag(byte(min(depth, 127)), n.inElse), withFlag(byte(n.verb), n.long))
		data = binary.BigEndian.AppendUint32(data, n.whole<<8|uint32(n.traits))
		for _, hash := range [...]uint16{n.head, n.tail, n.does} {
			data = binary.BigEndian.AppendUint16(data, hash)
		}
	}
	return base64.RawURLEncoding.EncodeToString(data)
}

// decodeOutline gives nil for one that is damaged.
func decodeOutline(name, outline string) *tree {
	text, abridged := strings.CutPrefix(outline, abridgedMark)
	data, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || len(data)%outlineBytes != 0 {
		return nil
	}
	t, parents := &tree{name: name, partial: abridged}, []*node{nil}
	for record := range slices.Chunk(data, outlineBytes) {
		depth, verb, order := int(record[0]>>1), content.Verb(record[1]>>1), binary.BigEndian
		if depth >= len(parents) || verb == content.VerbNone || int(verb) > len(content.Verbs) {
			return nil
		}
		n := &node{verb: verb, inElse: record[0]&1 == 1, traits: record[5], does: order.Uint16(record[10:])}
		n.sketch = sketch{
			whole: order.Uint32(record[2:]) >> 8, head: order.Uint16(record[6:]), tail: order.Uint16(record[8:]),
			long: record[1]&1 == 1,
		}
		t.add(n, parents[depth])
		parents = append(parents[:depth+1], n)
	}
	t.countTwins()
	return t
}
