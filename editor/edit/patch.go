package edit

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/source"
)

// patchEntry gives the splices for what has changed inside an entry that has text.
func (w *writer) patchEntry(e *entry, inList bool) (splices []Splice) {
	if key := e.key; key.isTouched() && !key.isShared() {
		splices = append(splices, Splice{int(key.node.Start), int(key.node.End), w.key(key, e.home.Flow)})
	}
	p := e.value
	if !p.isTouched() || p.node.Alias && !p.rewrite {
		return splices
	}
	t := w.pageOf(p.file)
	s, _ := t.core(e.home, e.index)
	if p.kind != source.Scalar && !w.mustRewrite(e) {
		if p.edited && len(p.entries) == 0 && p.kind == source.List && !p.isShared() {
			at := max(s.open, anchorEnd(string(t), p.node))
			splices = append(splices, Splice{at, at, " []"})
		}
		return append(splices, w.patchCollection(p, inList || e.key == nil)...)
	}
	if s.leads || !e.home.Flow || p.kind != source.Scalar { // counting to each scalar of a long line would be slow
		s.column = t.column(s.head)
	}
	if inPlace := w.retouched(p, s.column, e.home.Flow); inPlace != nil {
		return append(splices, inPlace...)
	}
	if e.home.Flow {
		return append(splices, w.replaceInFlow(e, s))
	}
	return append(splices, w.replaceInBlock(e, s, inList)...)
}

// mustRewrite reports whether a collection's text has nothing for its new entries to hold on to.
func (w *writer) mustRewrite(e *entry) bool {
	p := e.value
	if p.rewrite || !p.edited || p.isShared() {
		return p.rewrite
	}
	t := w.pageOf(p.file)
	hasNoBraces := p.node.Flow && p.kind == source.Map && !t.has(t.body(p.node), '{')
	return hasNoBraces || len(p.entries) == 0 && (p.node.Flow || e.key == nil)
}

// valueStart gives where the text to replace starts: past the anchor, if aliases still need that.
func valueStart(t page, p *part, s span) (at int, anchored bool) {
	if end := anchorEnd(string(t), p.node); end > 0 && !p.node.Decorated && !p.unanchor {
		return end, true
	}
	return s.open, false
}

func (w *writer) replaceInFlow(e *entry, s span) Splice {
	p, t := e.value, w.pageOf(e.value.file)
	from, _ := valueStart(t, p, s)
	text := w.flow(p, s.column, s.leads)
	switch {
	case e.key != nil && s.open == int(e.key.node.End):
		text = ": " + text
	case from == s.end:
		text = " " + text
	default:
		from = t.skipFiller(from)
	}
	return Splice{from, s.end, text}
}

func (w *writer) replaceInBlock(e *entry, s span, inList bool) []Splice {
	p, t := e.value, w.pageOf(e.value.file)
	from, anchored := valueStart(t, p, s)
	start, at := t.skipSpaces(from), level{s.column, w.gap, inList}
	beside := start < s.end && !t.has(start, '#') && !isLineEnd(t[start])
	if beside && e.key == nil && !anchored {
		at.gap = start - s.head
	}
	// The old value is some text on the entry's line, up to end, and the lines from below on.
	end, below, bottom := s.end, t.nextLine(s.end), t.below(p.node, s.end)
	isBlock := p.node.Kind != source.Scalar && !p.node.Flow && !p.node.Alias
	switch header := t.header(p.node); {
	case !beside:
		end, below = from, t.nextLine(from)
	case header != "":
		end, below = t.body(p.node)+len(header), t.nextLine(t.body(p.node))
	case isBlock && slices.ContainsFunc(p.entries, func(e *entry) bool { return e.home != nil }): // they bring their comments
		end, bottom = t.lineEnd(s.end), t.span(e.home, e.index).bottom
	case isBlock && ownCount(p.node) > 0:
		first, _ := t.core(p.node, 0)
		end, below = min(first.end, t.lineEnd(start)), t.nextLine(start)
	}
	head, body := w.block(p, at, e.key == nil, !anchored)
	switch {
	case head == "":
	case beside:
		from = start
	case e.key == nil:
		head = spaces(at.gap-1) + head
	default:
		head = " " + head
	}
	return []Splice{{from, end, head}, {below, bottom, body}}
}

// gap is a change between two entries that stay: those from index from up to to go, and added come.
type gap struct {
	from, to int
	added    []*entry
}

// patchCollection gives the splices for a list or a map whose text stays where it is.
func (w *writer) patchCollection(p *part, inList bool) (splices []Splice) {
	restructured := p.edited && !p.isShared()
	lined := restructured && (!p.node.Flow || w.pageOf(p.file).isLined(p.node))
	spaced := lined && w.pageOf(p.file).isSpaced(p.node, p.spaced && !w.json)
	var g gap
	closeGap := func(to int) {
		switch g.to = to; {
		case !restructured || g.from == g.to && g.added == nil:
		case lined:
			splices = append(splices, w.patchLines(p, g, spaced, inList)...)
		default:
			splices = append(splices, w.patchInline(p, g))
		}
		g = gap{from: to + 1}
	}
	for _, e := range p.entries {
		if e.home != p.node || e.moved {
			g.added = append(g.added, e)
			continue
		}
		closeGap(e.index)
		splices = append(splices, w.patchEntry(e, inList)...)
	}
	closeGap(entryCount(p.node))
	return splices
}

// patchLines changes a collection whose entries have lines of their own.
func (w *writer) patchLines(p *part, g gap, spaced, inList bool) []Splice {
	t, home := w.pageOf(p.file), p.node
	near := t.span(home, max(0, g.from-1))
	at := level{near.column, w.gap, inList}
	if item := t.skipSpaces(near.open); home.Kind == source.List && item < near.end && !t.has(item, '#') && !isLineEnd(t[item]) {
		at.gap = max(2, item-near.head)
	}
	var splices []Splice
	var text string
	if home.Flow {
		text, splices = w.linesInBrackets(p, g, near, spaced)
	} else {
		text = w.lines(g.added, at, spaced)
	}
	if g.from == 0 && !near.leads { // the first field of a list's item shares the dash's line
		end := t.span(home, entryCount(home)-1).bottom
		if g.to < entryCount(home) {
			end, text = t.skipSpaces(t.span(home, g.to).top), text+spaces(near.column)
		}
		return []Splice{{near.head, end, strings.TrimLeft(text, " ")}}
	}
	switch {
	case g.from < g.to:
		cuts := removal(t, home, g)
		cuts[0].Text = text
		return append(splices, cuts...)
	case g.from == 0:
		return append(splices, Splice{near.top, near.top, joinLines([]string{text, ""}, spaced)})
	}
	return append(splices, Splice{near.bottom, near.bottom, joinLines([]string{"", text}, spaced)})
}

// removal cuts out entries, and the blank lines that only set them apart. Comments that stand by themselves stay.
func removal(t page, home *source.Node, g gap) (cuts []Splice) {
	for i := g.from; i < g.to; i++ {
		if s, last := t.span(home, i), len(cuts)-1; last >= 0 && t.isBlank(cuts[last].End, s.top) {
			cuts[last].End = s.bottom
		} else {
			cuts = append(cuts, Splice{Start: s.top, End: s.bottom})
		}
	}
	first, last, floor := &cuts[0], &cuts[len(cuts)-1], 0
	if g.from > 0 {
		floor = t.span(home, g.from-1).bottom
	}
	switch isLast := g.to == entryCount(home); {
	case g.added != nil:
	case g.from == 0 && !isLast:
		for t.isBlankLine(last.End) {
			last.End = t.nextLine(last.End)
		}
	case isLast || t.isBlankLine(first.End):
		for first.Start > floor && t.isBlankLine(t.previousLine(first.Start)) {
			first.Start = t.previousLine(first.Start)
		}
	}
	return cuts
}
