package stepref

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// holders finds the sequences that have a text, by the hashes of its ends. It is made only when a step is not near
// where it was, and reads only the ends of each text.
type holders struct {
	project *content.Project
	// last has the latest entry for each head and each tail, counted from 1.
	last    [2][1 << 16]int32
	entries []textEntry
	// onlyCaller has, for a sequence with one way in, the sequence with that link among its own steps.
	onlyCaller map[*content.Sequence]*content.Sequence
}

type textEntry struct {
	ends     [2]uint16
	earlier  [2]int32
	sequence int32
	verb     content.Verb
}

// holder is a sequence, and how much it has of what was looked for.
type holder struct {
	sequence *content.Sequence
	votes    int
}

// bothEnds is the votes for a text with the same head and tail. One with either has one vote.
const bothEnds = 3

func (x *Index) findHolders() *holders {
	size := 0
	for _, named := range x.project.Sequences {
		size += named.Lines + len(named.Steps)/2
	}
	h := &holders{project: x.project, entries: make([]textEntry, 0, size)}
	h.onlyCaller = make(map[*content.Sequence]*content.Sequence, len(x.project.Sequences))
	h.onlyCaller[x.project.Destination(x.project.Start)] = nil
	for _, named := range x.project.Sequences {
		for _, link := range named.Links {
			to := x.project.Destination(link)
			if _, hasAnother := h.onlyCaller[to]; hasAnother || link.Step.Parent != nil {
				h.onlyCaller[to] = nil
			} else {
				h.onlyCaller[to] = named
			}
		}
		for step := range named.Walk() {
			text := x.names.spell(step.Verb, step.Argument())
			if step.Text.HasMarks() {
				text = plain(text)
			}
			head, tail := ends(step.Verb, text)
			h.entries = append(h.entries, textEntry{
				[2]uint16{head, tail}, [2]int32{h.last[0][head], h.last[1][tail]}, int32(named.Index), step.Verb,
			})
			h.last[0][head], h.last[1][tail] = int32(len(h.entries)), int32(len(h.entries))
		}
	}
	return h
}

// of gives the few sequences that have the most of some nodes, the best first.
func (h *holders) of(nodes []*node) (found []holder) {
	const mostFound, mostFollowed = 8, 200
	votes := map[int32]int{}
	for _, n := range nodes {
		ends, best := [2]uint16{n.head, n.tail}, map[int32]int{}
		for end, hash := range ends {
			for at, i := h.last[end][hash], 0; at > 0 && i < mostFollowed; at, i = h.entries[at-1].earlier[end], i+1 {
				if entry := h.entries[at-1]; entry.verb == n.verb && entry.ends == ends {
					best[entry.sequence] = bothEnds
				} else if entry.verb == n.verb {
					best[entry.sequence] = max(1, best[entry.sequence])
				}
			}
		}
		for sequence, count := range best {
			if !n.hasParts() {
				votes[sequence] += count
			}
		}
	}
	for sequence, count := range votes {
		found = append(found, holder{h.project.Sequences[sequence], count})
	}
	slices.SortFunc(found, func(a, b holder) int { return cmp.Or(b.votes-a.votes, a.sequence.Index-b.sequence.Index) })
	return found[:min(len(found), mostFound)]
}
