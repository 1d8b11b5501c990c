package changes

import (
	"maps"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/align"
	"github.com/plotloom/plotloom/internal/content"
)

// Piece is some words that were [Added] or [Removed] or, with no Kind, that both texts have.
type Piece struct {
	Kind  Kind
	Words []string
}

func (p Piece) String() string { return strings.Join(p.Words, " ") }

// Track gives the words of two texts in order, with those that were removed before those that replace them.
func Track(before, after string) (pieces []Piece) {
	add := func(kind Kind, words []string) {
		if len(words) > 0 {
			pieces = append(pieces, Piece{kind, words})
		}
	}
	older, newer, done := strings.Fields(before), strings.Fields(after), 0
	for _, hunk := range align.Diff(older, newer) {
		add("", older[done:hunk.Start])
		add(Removed, older[hunk.Start:hunk.End])
		add(Added, newer[hunk.ReplStart:hunk.ReplEnd])
		done = hunk.End
	}
	add("", older[done:])
	return pieces
}

// Lines lists each line and option that is new, is gone, or has other words or another speaker.
func (c *Comparison) Lines() []Pair {
	lines := slices.Clip(c.reworded)
	for phrase := range c.Newer.Phrases() {
		if phrase.Step != nil && c.Newer.Other(phrase.Step) == nil {
			lines = append(lines, Pair{New: phrase.Step})
		}
	}
	for phrase := range c.Older.Phrases() {
		if phrase.Step != nil && c.Older.Other(phrase.Step) == nil {
			lines = append(lines, Pair{Old: phrase.Step})
		}
	}
	return lines
}

// PhrasePair is something to translate, in both versions. It is zero in one that lacks it.
type PhrasePair struct{ Old, New content.Phrase }

// Phrases lists the lines, the options, the characters' names and the nodes' titles that are not as they were.
func (c *Comparison) Phrases() (phrases []PhrasePair) {
	for _, line := range c.Lines() {
		var p PhrasePair
		if line.Old != nil {
			p.Old = line.Old.Phrase()
		}
		if line.New != nil {
			p.New = line.New.Phrase()
		}
		phrases = append(phrases, p)
	}
	older := map[string]content.Phrase{}
	c.Older.eachTitle(func(name content.Name, old content.Phrase) { older[content.PhraseID(c.NameNow(name))] = old })
	c.Newer.eachTitle(func(_ content.Name, now content.Phrase) {
		if older[now.ID].Source != now.Source {
			phrases = append(phrases, PhrasePair{older[now.ID], now})
		}
		delete(older, now.ID)
	})
	for _, id := range slices.Sorted(maps.Keys(older)) {
		phrases = append(phrases, PhrasePair{Old: older[id]})
	}
	return phrases
}

func (v *Version) eachTitle(visit func(content.Name, content.Phrase)) {
	for _, character := range v.Characters {
		visit(content.Name{Kind: content.CharacterName, Text: character.ID}, character.Phrase())
	}
	for _, node := range v.Nodes {
		visit(content.Name{Kind: content.NodeName, Text: node.ID}, node.Phrase())
	}
}

// WordCount is how much a character's part has changed.
type WordCount struct{ Lines, Added, Removed int }

// Words counts the words that have changed, by character. "narration" and "options" are names with no Kind.
func (c *Comparison) Words() map[content.Name]*WordCount {
	counts := map[content.Name]*WordCount{}
	count := func(speaker content.Name, before, after string) {
		if counts[speaker] == nil {
			counts[speaker] = &WordCount{}
		}
		sum := counts[speaker]
		sum.Lines++
		for _, piece := range Track(expr.Plain(before), expr.Plain(after)) {
			switch piece.Kind {
			case Added:
				sum.Added += len(piece.Words)
			case Removed:
				sum.Removed += len(piece.Words)
			}
		}
	}
	for _, line := range c.Lines() {
		if line.Old != nil && line.New != nil && c.NameNow(speakerOf(line.Old)) == speakerOf(line.New) {
			count(speakerOf(line.New), line.Old.Text.Source, line.New.Text.Source)
			continue
		}
		if line.Old != nil {
			count(c.NameNow(speakerOf(line.Old)), line.Old.Text.Source, "")
		}
		if line.New != nil {
			count(speakerOf(line.New), "", line.New.Text.Source)
		}
	}
	return counts
}

func speakerOf(line *content.Step) content.Name {
	switch {
	case line.Speaker != nil:
		return content.Name{Kind: content.CharacterName, Text: line.Speaker.ID}
	case line.Verb == content.VerbOption:
		return content.Name{Text: "options"}
	}
	return content.Name{Text: "narration"}
}
