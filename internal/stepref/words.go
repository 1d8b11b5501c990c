package stepref

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Saves and journals hold these hashes, so how they are made must not change. They are FNV-1a, over code points.
const hashStart, hashPrime uint32 = 2166136261, 16777619

func mix(hash uint32, r rune) uint32 { return (hash ^ uint32(r)) * hashPrime }

func hashText(hash uint32, text string) uint32 {
	for _, r := range text {
		hash = mix(hash, r)
	}
	return mix(hash, 0)
}

func fold(hash uint32) uint16 { return uint16(hash ^ hash>>16) }

func isProse(verb content.Verb) bool { return verb == content.VerbSay || verb == content.VerbOption }

// letter gives a letter or a digit in lower case, and 0 for anything else.
func letter(r rune) rune {
	if r < utf8.RuneSelf {
		return rune(asciiLetters[r])
	}
	return anyLetter(r)
}

func anyLetter(r rune) rune {
	if unicode.In(r, unicode.L, unicode.N, unicode.M) {
		return unicode.ToLower(r)
	}
	return 0
}

var asciiLetters = func() (letters [utf8.RuneSelf]byte) {
	for i := range letters {
		letters[i] = byte(anyLetter(rune(i)))
	}
	return letters
}()

// plain drops the marks of a line, and spells its accents in one way.
func plain(text string) string { return expr.Normalize(expr.Plain(text)) }

// sketch is what an outline keeps of a text: hashes of all its letters, of the first ones and of the last ones.
// A change of one word leaves at least one end of a long text alone.
type sketch struct {
	whole      uint32 // 24 bits
	head, tail uint16
	// long says that the text is unlikely to be written twice by chance.
	long bool
}

const endLetters, longLetters = 10, 16

func sketchOf(verb content.Verb, text string) sketch {
	hash, letters, prose := mix(hashStart, rune(verb)), 0, isProse(verb)
	for _, r := range text {
		if prose {
			r = letter(r)
		}
		if r != 0 && r != ' ' {
			hash = mix(hash, r)
			letters++
		}
	}
	if letters == 0 {
		hash = hashText(hash, text)
	}
	s := sketch{whole: (hash ^ hash>>24) & 0xffffff, long: letters >= longLetters && prose}
	s.head, s.tail = ends(verb, text)
	return s
}

// ends hashes the first and the last letters of a text. The head of a rule or an assignment is its first name.
func ends(verb content.Verb, text string) (head, tail uint16) {
	first, last, start := hashStart, hashStart, text
	if !isProse(verb) {
		start, _, _ = strings.Cut(text, " ")
	}
	for rest, count := start, 0; rest != "" && count < endLetters; {
		r, size := utf8.DecodeRuneInString(rest)
		rest, r = rest[size:], letter(r)
		if r != 0 {
			first, count = mix(first, r), count+1
		}
	}
	for rest, count := text, 0; rest != "" && count < endLetters; {
		r, size := utf8.DecodeLastRuneInString(rest)
		rest, r = rest[:len(rest)-size], letter(r)
		if r != 0 {
			last, count = mix(last, r), count+1
		}
	}
	return fold(first), fold(last)
}

// likeness guesses how alike two texts are from their sketches alone.
func (s sketch) likeness(other sketch) float64 {
	switch {
	case s.whole == other.whole:
		return 1
	case s.head == other.head && s.tail == other.tail:
		return strong
	case s.head == other.head || s.tail == other.tail:
		return alike
	}
	return 0
}

// sharedEnds gives the share of two long texts that is the same at their starts and ends. Where one word has changed,
// it is close to their overlap, and many times quicker.
func sharedEnds(a, b string) float64 {
	const shortest = 32
	length, start, end := min(len(a), len(b)), 0, 0
	if length < shortest {
		return 0
	}
	for start < length && a[start] == b[start] {
		start++
	}
	for start+end < length && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return float64(2*(start+end)) / float64(len(a)+len(b))
}

// trigrams gives the sorted hashes of each run of three letters, with a space at the edges of words.
// Unlike whole words, they survive a typo, and work in scripts that have no spaces.
func trigrams(text string) []uint32 {
	hashes := make([]uint32, 0, len(text)+1)
	first, second := ' ', ' '
	add := func(r rune) {
		if r != ' ' || second != ' ' {
			hashes = append(hashes, mix(mix(mix(hashStart, first), second), r))
			first, second = second, r
		}
	}
	for _, r := range text {
		if lower := letter(r); lower != 0 {
			add(lower)
		} else if !strings.ContainsRune("'’", r) {
			add(' ')
		}
	}
	add(' ')
	slices.Sort(hashes)
	return hashes
}

// overlap is Dice's coefficient of two sorted lists.
func overlap(a, b []uint32) float64 {
	shared, total := 0, len(a)+len(b)
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, shared = a[1:], b[1:], shared+1
		}
	}
	return float64(2*shared) / float64(max(1, total))
}
