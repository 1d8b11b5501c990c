package graph

import (
	"path"
	"slices"
	"strconv"

	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
)

// Map is [Flow] with its coarser levels: titles, then files, then folders. Each folded file is one card at every level,
// unless it is all that there is to see. earlier, if set, is the map before an edit, and saves work.
func Map(p *content.Project, scope Scope, folded map[string]bool, earlier *Diagram) *Diagram {
	root := scope.group(p)
	if root.Kind == FileGroup || root.files() == 0 {
		folded = nil
	}
	full := sequenceFlow(p, scope, root.Sequences, folded, earlier)
	full.Coarser = full.titles()
	finer, count := full.Coarser, len(root.Sequences)+1
	for height := 0; count > len(root.Children) && len(root.Children) > 0; height++ {
		if groups := root.cut(height); len(groups) < count {
			finer.Coarser = groupFlow(p, levelView(height+2, full.View), groups)
			finer, count = finer.Coarser, len(groups)
		}
	}
	return full
}

// levelView names a coarser level of a view, which has pins of its own.
func levelView(level int, view string) string { return "level" + strconv.Itoa(level) + ":" + view }

// titles gives the flow without its rows, and with one edge for all those between two cards.
func (d *Diagram) titles() *Diagram {
	titles := *d
	titles.descriptions = nil
	titles.Level, titles.LevelName, titles.View = TitleCards, "Titles", levelView(1, d.View)
	titles.Cards, titles.Edges, titles.Shortcuts = slices.Clone(d.Cards), merged(d.Edges), merged(d.Shortcuts)
	for i := range titles.Cards {
		titles.Cards[i].Rows = nil
	}
	return &titles
}

// merged gives one edge for each pair of cards, and it is solid if any was. The edges must be in order of their From.
func merged(edges []Edge) []Edge {
	kept, index := make([]Edge, 0, len(edges)), map[int]int{}
	for i, e := range edges {
		if i > 0 && e.From != edges[i-1].From {
			index = map[int]int{}
		}
		e.Row = NoRow
		if at, seen := index[e.To]; !seen {
			index[e.To], kept = len(kept), append(kept, e)
		} else if e.Style == paint.Solid {
			kept[at] = e
		}
	}
	return kept
}

// groupFlow gives a card for each group. Where they are in several folders, those are their frames.
func groupFlow(p *content.Project, view string, groups []*Group) *Diagram {
	b := newFlowBuilder(p, view)
	b.Level, b.LevelName = GroupCards, "Parts"
	var folders []string
	var held [][]*content.Sequence
	for _, g := range groups {
		frame := slices.Index(folders, g.folder)
		if frame < 0 {
			frame, folders, held = len(folders), append(folders, g.folder), append(held, nil)
		}
		held[frame] = append(held[frame], g.Sequences...)
		b.addGroupCard(g, frame)
		if g.Kind == FolderGroup {
			b.LevelName = "Folders"
		} else if g.Kind == FileGroup && b.LevelName != "Folders" {
			b.LevelName = "Files"
		}
	}
	for i := 0; i < len(folders) && len(folders) > 1; i++ {
		b.Frames = append(b.Frames, Frame{
			ID: folderID(folders[i]), Title: path.Clean(folders[i]), Summary: summarise(held[i]),
			Hidden: folders[i] == "",
		})
	}
	for card, g := range groups {
		b.addGroupLinks(card, g.Sequences)
	}
	return b.finish(p)
}

func (b *flowBuilder) addGroupCard(g *Group, frame int) {
	card := Card{ID: g.ID, Title: g.Title, Frame: frame, Summary: summarise(g.Sequences)}
	if g.Kind != FileGroup {
		card.Summary.Files = g.files()
	}
	card.Holds = make([]string, len(g.Sequences))
	for i, sequence := range g.Sequences {
		card.Holds[i], b.cardOf[sequence] = sequence.Name, len(b.Cards)
		card.Stale = card.Stale || isStale(sequence.Place)
	}
	b.Cards = append(b.Cards, card)
}

// addGroupLinks gives a group one link to each card that it leads to. That is a call only if all are.
func (b *flowBuilder) addGroupLinks(card int, sequences []*content.Sequence) {
	linkTo := map[int]int{}
	for _, sequence := range sequences {
		for _, target := range linksOf(sequence) {
			to, inView := b.cardOf[b.project.Destination(target)]
			switch known, seen := linkTo[to]; {
			case !inView || to == card:
			case !seen:
				linkTo[to] = len(b.links)
				b.links = append(b.links, link{line: line{target: target}, from: card, row: NoRow})
			case !target.Call:
				b.links[known].target = target
			}
		}
	}
}
