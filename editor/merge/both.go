package merge

import (
	"regexp"
	"slices"
	"strings"
)

// A hunk is made of lines, so it may hold only the part of a step in which the sides differ. To keep
// both sides, each needs its own copy of the rest of that step. Indentation tells where a step ends.

var (
	keyLine = regexp.MustCompile(`^ *([^\s#-][^:]*):(\s|$)`)
	idLine  = regexp.MustCompile(`^ *id:\s`)
)

// CanKeepBoth reports whether the two sides of a hunk can stand one after the other.
func (r Result) CanKeepBoth(hunk int) bool {
	_, ok := r.between(hunk)
	return ok
}

// between gives the agreed lines to repeat between two sides:
// those that end the first, and those that begin the second.
func (r Result) between(hunk int) (_ string, ok bool) {
	h := r.Hunks[hunk]
	first, second := contentLines(h.Sides[First]), contentLines(h.Sides[Second])
	if len(first) == 0 || len(second) == 0 {
		return "", false
	}
	depth := indentOf(slices.MinFunc(slices.Concat(first, second), byIndent))
	var head []string
	if indentOf(first[0]) > depth || indentOf(second[0]) > depth || shareAKey(first, second, depth) {
		head = startOfItem(Lines(h.Before), depth, isItem(first, depth) || isItem(second, depth))
		if head == nil {
			return "", false
		}
		depth = indentOf(head[0])
	}
	after := r.Rest
	if hunk+1 < len(r.Hunks) {
		after = r.Hunks[hunk+1].Before
	}
	tail, ends := linesDeeperThan(Lines(after), depth)
	if !ends && hunk+1 < len(r.Hunks) && r.Hunks[hunk+1].startsDeeperThan(depth) {
		return "", false
	}
	repeated := slices.DeleteFunc(slices.Concat(tail, head), idLine.MatchString) // an id names one line only
	return strings.Join(repeated, ""), true
}

func (h Hunk) startsDeeperThan(depth int) bool {
	return slices.ContainsFunc(h.Sides[:], func(side string) bool {
		lines := contentLines(side)
		return len(lines) > 0 && indentOf(lines[0]) > depth
	})
}

func isFiller(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

func contentLines(text string) []string { return slices.DeleteFunc(Lines(text), isFiller) }

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func byIndent(a, b string) int { return indentOf(a) - indentOf(b) }

func startsItem(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " "), "- ") }

// isItem reports whether a list's item starts at a depth among some lines.
func isItem(lines []string, depth int) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return indentOf(line) == depth && startsItem(line) })
}

// shareAKey reports whether both sides give a value to the same key of a map.
func shareAKey(first, second []string, depth int) bool {
	keys := map[string]int{}
	for side, lines := range [][]string{first, second} {
		for _, line := range lines {
			key := keyLine.FindStringSubmatch(line)
			if key == nil || indentOf(line) != depth {
				continue
			}
			if owner, seen := keys[key[1]]; seen && owner != side {
				return true
			}
			keys[key[1]] = side
		}
	}
	return false
}

// startOfItem gives the last lines of a text from the dash of the item that holds lines at a depth, or nil if none
// does. With sameDepth, the dash is at that depth itself.
func startOfItem(lines []string, depth int, sameDepth bool) []string {
	if sameDepth {
		depth++
	}
	for i, line := range slices.Backward(lines) {
		if isFiller(line) || indentOf(line) >= depth {
			continue
		}
		if startsItem(line) {
			return lines[i:]
		}
		depth = indentOf(line)
	}
	return nil
}

// linesDeeperThan gives the first lines of a text that are indented past a depth, and whether another follows them.
func linesDeeperThan(lines []string, depth int) (deeper []string, ends bool) {
	for i, line := range lines {
		switch {
		case isFiller(line):
		case indentOf(line) <= depth:
			return deeper, true
		default:
			deeper = lines[:i+1]
		}
	}
	return deeper, false
}
