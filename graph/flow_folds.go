package graph

import (
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/plotloom/plotloom/internal/content"
)

// FileID is the id of the card that stands for a folded file.
func FileID(file string) string { return "file:" + file }

// IsFile reports whether the card is a folded file.
func (c *Card) IsFile() bool { return len(c.Holds) > 0 }

var english = message.NewPrinter(language.English)

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return english.Sprintf("%d %s", n, noun)
}

// addFileRows counts what a folded file holds, and gives it one way out for each card or variable that it leads to.
func (b *flowBuilder) addFileRows(card int, sequences []*content.Sequence) {
	const mostWays = 5
	lines, words := 0, 0
	for _, sequence := range sequences {
		lines, words = lines+sequence.Lines, words+sequence.Words
	}
	rows := []Row{
		{Text: counted(len(sequences), "sequence")},
		{Text: counted(lines, "line") + " · " + counted(words, "word"), TextTone: Quiet},
	}
	ways := b.waysOut(card, sequences)
	for i, target := range ways {
		hidden := i >= mostWays && len(ways) > mostWays+1
		if !hidden {
			rows = append(rows, Row{Lead: "to", LeadTone: Quiet, Text: b.titleOf(target)})
		} else if i == mostWays {
			rows = append(rows, Row{Text: strconv.Itoa(len(ways)-mostWays) + " more", TextTone: Quiet})
		}
		b.links = append(b.links, link{line: line{target: target}, from: card, row: len(rows) - 1, hidden: hidden})
	}
	b.Cards[card].Rows = rows
}

func (b *flowBuilder) waysOut(card int, sequences []*content.Sequence) (ways []*content.Target) {
	seen := map[string]bool{b.Cards[card].Title: true}
	for _, sequence := range sequences {
		for _, target := range sequence.Links {
			if title := b.titleOf(target); !seen[title] && (target.Sequence != nil || target.Variable != nil) {
				seen[title] = true
				ways = append(ways, target)
			}
		}
	}
	return ways
}

// titleOf gives the whole title of the card that a target leads to, or else its own name.
func (b *flowBuilder) titleOf(target *content.Target) string {
	if card, ok := b.cardOf[target.Sequence]; ok && b.Cards[card].IsFile() {
		return b.Cards[card].Title
	}
	return target.Name
}
