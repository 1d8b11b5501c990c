// Package graph describes a story's flow and its trees as cards and edges.
//
// Flow, Map and Tree make a Diagram, which says what is on each card. Laying it out gives a Scene, which says
// where everything is. What changes without a layout is in Selection and Marks. The window and every
// exported picture are drawn from these.
package graph

import (
	"image"
	"image/color"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ellipsis"
	"github.com/plotloom/plotloom/internal/marked"
)

// Kind says what a diagram shows.
type Kind uint8

// The kinds of diagram.
const (
	FlowKind Kind = iota
	TreeKind
)

// Level says how much a diagram's cards show.
type Level uint8

// The levels, from the most detailed.
const (
	FullCards Level = iota
	TitleCards
	GroupCards
)

// Diagram is a set of cards and edges without positions. It must not change once it is laid out.
type Diagram struct {
	Kind  Kind
	Level Level
	// LevelName says what the cards of a coarser level are, as in "Files".
	LevelName string
	// Coarser is what takes this diagram's place on zooming out, or nil.
	Coarser *Diagram
	// View names what is shown, and so the pins that apply.
	View  string
	Cards []Card
	Edges []Edge
	// Shortcuts are the links between cards that are chips. They are drawn only for a selected card.
	Shortcuts []Edge
	// ties keep cards near each other in the layout, as edges do, but are not drawn.
	ties []Edge
	// Start is the index of the card where reading starts.
	Start int
	// Frames holds the files, or the folders, that Card.Frame indexes.
	Frames []Frame
	// Loose lays the cards out with no regard to their frames, and Tall for a view that is taller than it is wide.
	Loose, Tall bool
	// Orientation is the way that a tree runs. FirstTier numbers its first column, and is 0 if those are no tiers.
	Orientation Orientation
	FirstTier   int
	// Unranked lays a tree out with no regard to its cards' columns. Fixed says that it has no pins of its own.
	Unranked, Fixed bool
	// Folded lists the files that are collapsed to one card each.
	Folded []string
	// Renamed finds the card of a pin that still has its old name, as after a merge.
	Renamed content.RenameTable

	descriptions []*description // of a flow's sequences, by card
}

// Frame is a file, a folder or an era of a tree, drawn round its cards.
type Frame struct {
	// ID is that of its [Group].
	ID, Title string
	Summary   Summary
	// Color is an era's.
	Color string
	// Hidden keeps its cards together, but draws nothing.
	Hidden bool
}

// Card is a sequence, a [Group] of them, or a node of a tree.
type Card struct {
	// ID is the name of the sequence, or the id of the group or the node.
	ID    string
	Title string
	// Synopsis is a sequence's, or else its first line. A node's is its effects, and a part's its first titles.
	Synopsis         string
	SynopsisEmphasis []marked.Emphasis
	// Status, Color and Speaker are what a sequence can be coloured by. Speaker is who speaks most, or nil.
	Status, Color string
	Speaker       *content.Character
	// Holds are the sequences of a group, and Summary counts them.
	Holds   []string
	Summary Summary
	// Cost is what a node costs, in words.
	Cost string
	// Ranks, Target and Icon are the node's, and Picture is its icon if that is a picture which can be read.
	Ranks   int
	Target  *int
	Icon    string
	Picture image.Image
	// Group is the title of the group that gives a node its Color.
	Group string
	// Rows are a sequence's steps, or a node's effects and tags.
	Rows []Row
	// Frame is an index into the diagram's Frames.
	Frame int
	// Column is a node's tier, from 0.
	Column int
	// Arrivals counts the sequences that lead here with no edge.
	// Onward is the icon of its own links that have no edge.
	Arrivals int
	Onward   paint.Icon
	// Start marks the sequence that a play begins with, and Entry one that the game starts by itself.
	Start, Entry bool
	// Stale marks a card from a file that can no longer be read.
	Stale            bool
	Errors, Warnings int
}

// IsGroup reports whether the card stands for a file, a folder, or a part of one or of a tree.
func (c *Card) IsGroup() bool { return len(c.Holds) > 0 }

// Guards says which conditions a step or an option has.
type Guards struct{ Once, When, Requires bool }

// Row is one line of a card: a bold lead, text, and at the right a chip or a port.
type Row struct {
	Lead, Text         string
	LeadTone, TextTone Tone
	// Emphasis is that of each byte of Text, or nil.
	Emphasis []marked.Emphasis
	// Step is the step or option that the row shows, or the first of those that it stands for. A tag has none.
	Step *content.Step
	// IsElse marks the row of an if's else.
	IsElse bool
	// Speaker is the character that Lead names, if it names one.
	Speaker *content.Character
	// Depth is how far the step is nested.
	Depth int
	// Guards are the conditions that the text does not show.
	Guards Guards
	Port   Port
	Chip   *Chip
}

// Port is what leaves a row at the right side of its card.
type Port uint8

// The kinds of port.
const (
	NoPort Port = iota
	// Stub leads to a sequence that does not exist.
	Stub
	// Linked has edges.
	Linked
)

// Chip stands for links that are not drawn as edges. On a tree's card it is a tag.
type Chip struct {
	Icon paint.Icon
	Text string
	Tone Tone
	// Targets are the sequences that it leads to, and Nodes the nodes that a tag is about. A variable's possible
	// targets, and the nodes that grant a key, are cut to the first hundred.
	Targets, Nodes []string
}

// mostTargets limits a chip's targets. Without it, many chips with many targets would take quadratic memory.
const mostTargets = 100

// Edge is an arrow between two cards, which are given by index.
type Edge struct {
	From, To int
	// Row is the row of From that it leaves, or NoRow for the middle of the card.
	Row   int
	Style paint.Dash
	Tone  Tone
	Kind  LinkKind
}

// LinkKind says what an edge of a flow stands for.
type LinkKind uint8

// The kinds, in the order of the legend. The edges of a tree or a group have none.
const (
	NoLink LinkKind = iota
	GotoLink
	ConditionalLink
	CallLink
	JumpLink
	OfferLink
	TopicLink
	OtherwiseLink
)

var linkKinds = [...]struct {
	name  string
	style paint.Dash
	tone  Tone
}{
	GotoLink:        {"goto", paint.Solid, Plain},
	ConditionalLink: {"conditional", paint.Dashed, Conditional},
	CallLink:        {"call", paint.Dotted, Plain},
	JumpLink:        {"jump", paint.LongDashed, Plain},
	OfferLink:       {"offer", paint.Dotted, Outside},
	TopicLink:       {"offered in", paint.LongDashed, Outside},
	OtherwiseLink:   {"otherwise", paint.Dotted, Conditional},
}

func (k LinkKind) String() string { return linkKinds[k].name }

// Look gives how edges of the kind are drawn.
func (k LinkKind) Look() (paint.Dash, Tone) { return linkKinds[k].style, linkKinds[k].tone }

// NoRow stands for a card as a whole.
const NoRow = -1

// Tone is a semantic colour, which each palette maps to a real one.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Quiet
	Link
	Good
	Conditional
	Broken
	Outside
)

// In returns the tone's colour in a palette.
func (t Tone) In(p *paint.Palette) color.NRGBA {
	return [...]color.NRGBA{p.Text, p.Muted, p.Blue, p.Green, p.Amber, p.Red, p.Purple}[t]
}

// styledExcerpt is like excerpt for a line or an option, whose tags it turns into emphasis.
func styledExcerpt(source string) (string, []marked.Emphasis) {
	// Every mark ends with a slash. Most lines have none, and reading them all slows a large flow.
	if !strings.Contains(source, "/") && !strings.Contains(source, "{{") && !strings.Contains(source, "}}") {
		return excerpt(source), nil
	}
	text, marks := expr.Styled(source)
	text = excerpt(text)
	return text, marked.EmphasisOf(text, marks)
}

// excerpt returns the start of a text: more than a card can show, and little enough to be cheap to draw.
func excerpt(text string) string { return ellipsis.Truncate(text, 72) }

// countProblems adds each problem to the card that cardOf names for it, if there is one.
func (d *Diagram) countProblems(problems []content.Problem, cardOf func(*content.Problem) (int, bool)) {
	for i := range problems {
		if card, ok := cardOf(&problems[i]); ok && problems[i].Severity == content.Error {
			d.Cards[card].Errors++
		} else if ok {
			d.Cards[card].Warnings++
		}
	}
}

// isStale reports whether a place is in an older version of a file that can no longer be read.
func isStale(place content.Place) bool { return place.File.Newer != nil && !place.File.FirstSides }
