package loader

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/plotloom/plotloom/internal/content"
)

// maxLettersCompared bounds the suggestions of one load, since thousands of wrong
// names against thousands of right ones would take minutes.
const maxLettersCompared = 5_000_000

// speller suggests names for misspelt ones, and counts the letters that it has compared.
type speller struct{ compared int }

// Nearest gives the name that a misspelt one most likely stands for, or "".
func Nearest(name string, among ...iter.Seq[string]) string {
	return new(speller).nearest(name, among...)
}

func (s *speller) nearest(name string, among ...iter.Seq[string]) string {
	length := utf8.RuneCountInString(name)
	if s.compared > maxLettersCompared || length > 100 {
		return ""
	}
	allowed := min(max(2, length/3), length/2)
	best, bestDistance, lower := "", allowed+1, strings.ToLower(name)
	for _, names := range among {
		for candidate := range names {
			s.compared += length
			if gap := utf8.RuneCountInString(candidate) - length; gap > allowed || -gap > allowed || candidate == name {
				continue
			}
			distance := levenshtein.ComputeDistance(lower, strings.ToLower(candidate))
			if distance == 2 && isSwap(lower, strings.ToLower(candidate)) {
				distance = 1
			}
			if distance < bestDistance || distance == bestDistance && candidate < best {
				best, bestDistance = candidate, distance
			}
		}
	}
	return best
}

// isSwap reports whether two words differ only in the order of two neighbouring letters.
func isSwap(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// variableNames includes the params of the sequence being read.
func (l *linker) variableNames() iter.Seq[string] {
	var params map[string]*content.Variable
	if l.sequence != nil {
		params = l.sequence.ParamsByName
	}
	return func(yield func(string) bool) {
		for _, among := range []map[string]*content.Variable{l.p.ByName.Variables, params} {
			for name := range among {
				if !yield(name) {
					return
				}
			}
		}
	}
}

func (l *linker) introducedKeyNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, key := range l.p.Keys {
			if !l.introduced[key.Index] {
				l.speller.compared++ // passing over thousands of these takes time too
			} else if !yield(key.Name) {
				return
			}
		}
	}
}
