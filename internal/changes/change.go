package changes

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// Kind says what became of a step or a declaration.
type Kind string

// The kinds.
const (
	Added    Kind = "added"
	Removed  Kind = "removed"
	Reworded Kind = "reworded"
	Moved    Kind = "moved"
	Logic    Kind = "logic"
)

// Move tells the sorts of [Moved] apart.
type Move string

// The sorts, beside the plain move of some steps. Before and After are then the old and the new name.
const (
	Renamed Move = "renamed"
	Split   Move = "split"  // New is the link to the sequence that was split off
	Merged  Move = "merged" // Old is the link to the sequence that was merged in
)

// Settings stands for the project's own settings, as if they were a declaration.
var Settings = content.Name{Kind: "project", Text: "Project"}

// The fields that the language has no name for.
const (
	Text    = "text" // of a line or an option
	Speaker = "speaker"
	Tree    = "tree" // that a node or a group is in
)

// Change is one thing that a writer did.
type Change struct {
	Kind Kind
	Move Move
	// Name is the sequence or the declaration that it is in. Only one that is gone has its old name.
	Name content.Name
	// Old and New are the step in each version that has it, or all the steps that moved together.
	// Both are empty for a change of a declaration, or of a sequence as a whole.
	Old, New []*content.Step
	// Fields are those that differ.
	Fields []string
	// Before and After are the words or the logic. For moved steps they are the words of the first.
	Before, After string
	// Does has the rules and effects of a step that was added or removed, and of those inside it.
	Does []string
	// Holds counts the lines and options that came or went inside what was added or removed.
	Holds int
	// Candidates are the new steps that a removed one may have become, where the matcher is unsure.
	Candidates []*content.Step
	// Home is where removed or moved steps stood. It is nil if what held them is gone too.
	Home *Gap
	// Place is in the newer version, unless the whole declaration is gone.
	Place content.Place
}

// List is a list of steps: a sequence's own, or one inside a step.
type List struct {
	Sequence *content.Sequence
	Parent   *content.Step
	Else     bool
}

// Gap is a place in a list of the newer version.
type Gap struct {
	List
	After *content.Step // nil for the first place
}

// Step gives the step that changed, or the first of those that moved. It is nil for a declaration.
func (c *Change) Step() *content.Step {
	switch {
	case c.New != nil:
		return c.New[0]
	case c.Old != nil:
		return c.Old[0]
	}
	return nil
}

// Is reports whether two comparisons with the same older version mean the same change.
func (c *Change) Is(other *Change) bool {
	return c.Kind == other.Kind && c.Name == other.Name && slices.Equal(c.Old, other.Old) &&
		slices.Equal(c.Fields, other.Fields) && (c.Old != nil || c.After == other.After)
}

// IsMoveOfSteps reports whether Old and New are steps that moved.
func (c *Change) IsMoveOfSteps() bool { return c.Kind == Moved && c.Old != nil && c.New != nil }
