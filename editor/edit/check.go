package edit

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// checker compares the intended tree with the one that the new text gives.
type checker struct {
	*draft
	after *source.File
	// stale are aliases and merges that no longer give what they should, and need text of their own.
	stale []*part
}

func (c *checker) documents(roots []*part) bool {
	got := c.after.Documents
	if len(got) != len(roots) { // a document with nothing left in it is no document
		roots = slices.DeleteFunc(slices.Clone(roots), (*part).isHollow)
		got = slices.DeleteFunc(slices.Clone(got), (*source.Node).IsNull)
	}
	return slices.EqualFunc(roots, got, c.matches)
}

func (c *checker) matches(want *part, got *source.Node) bool {
	if want == c.focus.value {
		c.place = content.Place{File: c.after, Start: int(got.Start), End: int(got.End)}
	}
	if want.node != nil && want.entries == nil && !want.isTouched() && sameNode(want.node, got) {
		return true
	}
	stale := len(c.stale)
	if c.sameShape(want, got) {
		if want.node != nil && want.node.Alias && !want.rewrite && len(c.stale) > stale {
			c.stale = append(c.stale, want)
		}
		return true
	}
	if !want.isShared() {
		return false
	}
	// An alias that was left alone follows its anchor, as its author meant it to.
	if want.isTouched() || c.exact {
		c.stale = append(c.stale, want)
	}
	return true
}

func (c *checker) sameShape(want *part, got *source.Node) bool {
	switch {
	case want.kind == source.Scalar:
		return want.fits(got)
	case len(want.items()) == 0 && got.IsEmpty():
		return true
	case want.kind != got.Kind || len(want.entries) != entryCount(got):
		return false
	}
	for i, e := range want.entries {
		nodes := got.Items[i*stride(got):][:stride(got)]
		if e.key != nil && e.key.text != nodes[0].Text && !c.matches(e.key, &nodes[0]) {
			return false
		}
		follows := e.inherited && !want.rewrite && !c.exact && !e.value.isTouched()
		if !follows && !c.matches(e.value, &nodes[len(nodes)-1]) {
			return false
		}
		if e == c.focus && e.key != nil {
			c.place.Start = min(c.place.Start, int(nodes[0].Start))
		}
	}
	return true
}

func sameNode(a, b *source.Node) bool {
	if a.Kind != b.Kind || a.Text != b.Text || a.Quoted != b.Quoted || len(a.Items) != len(b.Items) {
		return false
	}
	for i := range a.Items {
		if !sameNode(&a.Items[i], &b.Items[i]) {
			return false
		}
	}
	return true
}
