package undo

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/merge"
)

// splice turns one known text into another.
type splice struct {
	start, end int
	text       string
	exists     bool
}

func spliceBetween(from, to merge.Text) splice {
	start, end, toEnd := merge.Differing(from.Body, to.Body)
	return splice{start, end, strings.Clone(to.Body[start:toEnd]), to.Exists} // a slice would keep the whole text alive
}

func (s splice) apply(from merge.Text) merge.Text {
	if s.start < s.end || s.text != "" {
		from.Body = from.Body[:s.start] + s.text + from.Body[s.end:]
	}
	return merge.Text{Body: from.Body, Exists: s.exists}
}

// stack holds steps that can be taken back, newest last. It keeps one whole text of each file, as the
// newest step left it. Every earlier text is a chain of splices from there.
type stack struct {
	steps []step
	tips  map[string]merge.Text
	bytes int
}

type step struct {
	label string
	files []stepFile
	bytes int
}

type stepFile struct {
	name string
	// back leads from the text after the step to the text before it. From there, gap leads to the text
	// that the file's previous step left, which differs if another program came between the two.
	back, gap splice
}

func (s *stack) label() string {
	if len(s.steps) == 0 {
		return ""
	}
	return s.steps[len(s.steps)-1].label
}

func (s *stack) push(label string, changes []Change) {
	if s.tips == nil {
		s.tips = map[string]merge.Text{}
	}
	pushed := step{label: label}
	for _, c := range changes {
		f := stepFile{c.Name, spliceBetween(c.After, c.Before), spliceBetween(c.Before, s.tips[c.Name])}
		s.tips[c.Name] = c.After
		pushed.files = append(pushed.files, f)
		pushed.bytes += len(f.back.text) + len(f.gap.text) + bytesPerFile
	}
	s.steps = append(s.steps, pushed)
	s.bytes += pushed.bytes
	forgotten := 0
	for ; s.bytes > maxBytes && forgotten < len(s.steps)-1; forgotten++ {
		s.bytes -= s.steps[forgotten].bytes
	}
	clear(s.steps[:forgotten])
	s.steps = s.steps[forgotten:]
}

// reverse gives the changes that take the newest step back from the files as they are now.
func (s *stack) reverse(now Files) (_ []Change, inTheWay string) {
	var changes []Change
	for _, f := range s.steps[len(s.steps)-1].files {
		tip, current := s.tips[f.name], now(f.name)
		reversed, ok := merge.Join(tip, f.back.apply(tip), current)
		if !ok {
			return nil, f.name
		}
		changes = append(changes, Change{f.name, current, reversed})
	}
	return changes, ""
}

func (s *stack) pop() {
	last := len(s.steps) - 1
	for _, f := range s.steps[last].files {
		s.tips[f.name] = f.gap.apply(f.back.apply(s.tips[f.name]))
	}
	s.bytes -= s.steps[last].bytes
	s.steps = slices.Delete(s.steps, last, last+1)
}
