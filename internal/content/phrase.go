package content

import (
	"iter"
)

// Phrase is something to translate: a line, an option, a character's name or a node's title.
type Phrase struct {
	// ID is that of its row. It is empty for a line or an option that has none yet.
	ID                    string
	Speaker, Source, Note string
	Step                  *Step // nil for a name or a title, which insert no values
}

// PhraseID gives the id of the row that has a character's name or a node's title.
func PhraseID(name Name) string { return string(name.Kind) + ":" + name.Text }

// IsPhrase reports whether the step is a line or an option.
func (s *Step) IsPhrase() bool { return s.Verb.Shape() == ShapeLine }

// Phrase gives the text of a line or an option.
func (s *Step) Phrase() Phrase {
	phrase := Phrase{ID: s.ID, Source: s.Text.Source, Note: s.Note, Step: s}
	if s.Speaker != nil {
		phrase.Speaker = s.Speaker.ID
	}
	return phrase
}

// Phrase gives the character's name.
func (c *Character) Phrase() Phrase {
	return Phrase{ID: PhraseID(Name{CharacterName, c.ID}), Source: c.Name, Note: c.Note}
}

// Phrase gives the node's title.
func (n *Node) Phrase() Phrase {
	return Phrase{ID: PhraseID(Name{NodeName, n.ID}), Source: n.Title, Note: n.Note}
}

// Phrases visits the lines and options in story order, then the characters' names, then the nodes' titles.
func (p *Project) Phrases() iter.Seq[Phrase] {
	return func(yield func(Phrase) bool) {
		for _, sequence := range p.Sequences {
			for step := range sequence.Walk() {
				if step.IsPhrase() && !step.IsGlue() && !yield(step.Phrase()) {
					return
				}
			}
		}
		for _, character := range p.Characters {
			if !yield(character.Phrase()) {
				return
			}
		}
		for _, node := range p.Nodes {
			if !yield(node.Phrase()) {
				return
			}
		}
	}
}
