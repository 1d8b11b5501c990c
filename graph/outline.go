package graph

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
)

// GroupKind says what a group of sequences is.
type GroupKind uint8

// The kinds of group. A part is a run of a long file's sequences, or of a large folder's files.
const (
	FolderGroup GroupKind = iota
	FileGroup
	PartGroup
)

// Group is a node of a project's outline: a folder, a file, or a part of one.
type Group struct {
	ID, Title string
	Kind      GroupKind
	Sequences []*content.Sequence
	Children  []*Group
	// folder is the one that it is in, and first and last name what it begins and ends with.
	folder, first, last string
	// height counts the levels down to its files or, within a file, to its smallest parts.
	height int
}

// A group with more than mostChildren is divided into parts, so that there is always a level that fits the window.
const (
	mostChildren, childrenInPart   = 12, 10
	mostSequences, sequencesInPart = 30, 25
)

// FileID is the id of a file's group, and of its card and its frame.
func FileID(file string) string { return "file:" + file }

// FileOf gives the file that an id stands for, if it is a [FileID].
func FileOf(id string) (file string, isFile bool) { return strings.CutPrefix(id, FileID("")) }

// Outline gives the smallest group that holds all of a project's sequences.
func Outline(p *content.Project) *Group {
	root := folderGroup("", p.Sequences)
	for len(root.Children) == 1 {
		root = root.Children[0]
	}
	return root
}

// folderGroup relies on the order of a project's files, in which those of a folder follow each other.
func folderGroup(prefix string, sequences []*content.Sequence) *Group {
	name := path.Base(prefix)
	g := &Group{ID: folderID(prefix), Title: name, Sequences: sequences, first: name, last: name}
	for len(sequences) > 0 {
		file := sequences[0].Place.File.Name
		below, _, isFolder := strings.Cut(file[len(prefix):], "/")
		inner := prefix + below + "/"
		count := slices.IndexFunc(sequences, func(s *content.Sequence) bool {
			return s.Place.File.Name != file && !strings.HasPrefix(s.Place.File.Name, inner)
		})
		if count < 0 {
			count = len(sequences)
		}
		var child *Group
		if isFolder {
			child = folderGroup(inner, sequences[:count])
		} else {
			child = fileGroup(file, sequences[:count])
		}
		child.folder = prefix
		g.Children, sequences = append(g.Children, child), sequences[count:]
	}
	g.divide(prefix)
	g.height = heightAbove(g.Children)
	return g
}

func folderID(prefix string) string { return "folder:" + prefix }

func fileGroup(file string, sequences []*content.Sequence) *Group {
	name := path.Base(file)
	stem := strings.TrimSuffix(name, path.Ext(name))
	g := &Group{ID: FileID(file), Title: name, Kind: FileGroup, Sequences: sequences, first: stem, last: stem}
	if len(sequences) > mostSequences {
		for run := range slices.Chunk(sequences, sequencesInPart) {
			// Of a name such as "tavern.cellar", the start is enough, unless the whole part has it.
			first, _, _ := strings.Cut(run[0].Name, ".")
			last, _, _ := strings.Cut(run[len(run)-1].Name, ".")
			if first == last {
				first, last = run[0].Name, run[len(run)-1].Name
			}
			g.Children = append(g.Children, g.part(0, len(g.Children), run, first, last))
		}
	}
	g.divide("")
	return g
}

// divide puts the group's children in parts, and those in larger parts, until there are few.
func (g *Group) divide(folder string) {
	for round := 1; len(g.Children) > mostChildren; round++ {
		var parts []*Group
		rest := g.Sequences
		for run := range slices.Chunk(g.Children, childrenInPart) {
			count := 0
			for _, child := range run {
				count += len(child.Sequences)
			}
			part := run[0]
			if len(run) > 1 {
				part = g.part(round, len(parts), rest[:count], run[0].first, run[len(run)-1].last)
				part.Children, part.height, part.folder = run, heightAbove(run), folder
			}
			parts, rest = append(parts, part), rest[count:]
		}
		g.Children = parts
	}
}

func (g *Group) part(round, index int, sequences []*content.Sequence, first, last string) *Group {
	return &Group{
		ID: "part:" + strconv.Itoa(round) + "." + strconv.Itoa(index) + ":" + g.ID, Kind: PartGroup,
		Title: strings.Join(slices.Compact([]string{first, last}), " – "), Sequences: sequences,
		first: first, last: last,
	}
}

func heightAbove(children []*Group) (height int) {
	for _, child := range children {
		height = max(height, child.height+1)
	}
	return height
}

// Path gives the groups below this one that lead to the one with an id, which is the last, or else nil.
func (g *Group) Path(id string) []*Group {
	for _, child := range g.Children {
		if below := child.Path(id); child.ID == id || len(below) > 0 {
			return append([]*Group{child}, below...)
		}
	}
	return nil
}

// PathTo gives the groups below this one that hold a sequence, the largest first.
func (g *Group) PathTo(sequence *content.Sequence) []*Group {
	for _, child := range g.Children {
		if slices.Contains(child.Sequences, sequence) {
			return append([]*Group{child}, child.PathTo(sequence)...)
		}
	}
	return nil
}

// cut gives the largest groups below this one that are no higher than a height.
func (g *Group) cut(height int) (groups []*Group) {
	for _, child := range g.Children {
		if child.height <= height {
			groups = append(groups, child)
		} else {
			groups = append(groups, child.cut(height)...)
		}
	}
	return groups
}

// files counts the files that the group holds whole.
func (g *Group) files() (count int) {
	if g.Kind == FileGroup {
		return 1
	}
	for _, child := range g.Children {
		count += child.files()
	}
	return count
}
