package studio

import (
	"slices"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/trees"
)

// ShowUndone is part of [bench.Navigator].
func (s *Shell) ShowUndone(before editor.State, place content.Place) {
	now := s.bench.State
	view, card, moved := graph.ParsePinFile(now.Pins).FirstDifference(graph.ParsePinFile(before.Pins))
	switch {
	case now.Content != before.Content:
		s.showChange(before.Content, place)
	case now.Dictionary != before.Dictionary: // its words are wherever the user is
	case moved:
		s.showCard(view, card)
	case s.current == workspace(s.trees) && (place.File == nil || trees.IsBuildFile(place.File.Name)):
		// Saved builds come and go there.
	case place.File == nil || editor.IsJournal(place.File.Name): // with no file, a journal has gone
		s.replay.ShowUndone()
	}
}

// showCard brings a card into view, on the canvas where it was placed if that is on screen.
func (s *Shell) showCard(view, id string) {
	if scene := s.current.Board().Scene(); scene != nil && scene.View == view {
		s.current.Board().Follow(id)
	} else if node := s.bench.Content().Node(id); node != nil && graph.TreeView(node.Tree) == view {
		s.ShowName(content.Name{Kind: content.NodeName, Text: id})
	} else if s.bench.Content().Sequence(id) != nil {
		s.ShowName(content.Name{Kind: content.SequenceName, Text: id})
	}
}

// showChange goes to what differs from some older content, unless a part of that is on screen already.
func (s *Shell) showChange(older *content.Project, place content.Place) {
	now := s.bench.Content()
	names, tree := editor.ChangedNames(older, now), changedTree(older, now)
	if now.Title != older.Title {
		names = append(names, form.Settings)
	}
	isVariable := func(name content.Name) bool { return name.Kind == content.VariableName }
	switch {
	case s.current == workspace(s.trees) && s.trees.TableShowsChange(names):
	case s.current == workspace(s.trees) && slices.Contains(names, s.trees.Selected()):
		s.ShowName(s.trees.Selected())
	case s.current == workspace(s.trees) && (s.trees.ShowsSource() || len(names) == 1 && isVariable(names[0])):
		// Both are edited there too.
	case s.current == workspace(s.write) && s.write.ShowsChange(names):
		s.write.ShowUndone(place)
	case len(names) > 0:
		left := s.current
		s.ShowName(names[0])
		if names[0].Kind == content.SequenceName {
			s.write.ShowUndone(place)
		}
		if s.current != left && s.current == workspace(s.write) {
			s.write.FocusReader() // so that typing goes on in what is shown
		}
	case tree != nil:
		s.switchTo(s.trees)
		s.trees.ShowTree(tree.Name)
	case len(now.Trees) < len(older.Trees):
		s.switchTo(s.trees)
	case len(now.Sequences) < len(older.Sequences):
		s.switchTo(s.write)
	}
}

func changedTree(older, now *content.Project) *content.Tree {
	for _, tree := range now.Trees {
		if was := older.Tree(tree.Name); was == nil || was.Place.Text() != tree.Place.Text() {
			return tree
		}
	}
	return nil
}
