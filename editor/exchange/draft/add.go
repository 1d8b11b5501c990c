package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
	"github.com/plotloom/plotloom/engine/expr"
)

// AddTo gives the target with the draft in it, and the files to write: one for each of Files, under
// the name at the same index, and then any file of the target that must now name its start.
// If it gives nil, the report says why.
func (p *Project) AddTo(target *content.Project, names []string) (*content.Project, []*source.File) {
	if p.claimNames(target); p.Refused {
		return nil, nil
	}
	header, others, err := p.header(target)
	if err != nil {
		p.Refuse(Place{File: p.Files[0].Source}, content.NoStart, "%v", err)
		return nil, nil
	}
	// The loader is the judge. What it rejects goes into notes, and it is asked again.
	for {
		written := make([]*source.File, len(p.Files))
		for i, f := range p.Files {
			for _, sequence := range f.Sequences {
				sequence.Steps = settleNotes(sequence.Steps)
			}
			fileHeader := edit.Value{}
			if i == 0 {
				fileHeader = header
			}
			written[i] = source.Parse(names[i], []byte(f.yaml(fileHeader)))
		}
		files := append(others.Applied(target.Files), written...)
		slices.SortStableFunc(files, func(a, b *source.File) int { return strings.Compare(a.Name, b.Name) })
		grown := content.Link(files)
		verdict := p.verdictOn(grown, names)
		if verdict.mend() {
			continue
		}
		if verdict.passOn(target); p.Refused {
			return nil, nil
		}
		for _, changed := range others.Files {
			written = append(written, changed.After)
		}
		return grown, written
	}
}

// header gives the project section for the first new file or, if the target has one, the change to that.
// A target that has a start keeps it.
func (p *Project) header(target *content.Project) (edit.Value, edit.Change, error) {
	start := p.Start
	for _, f := range p.Files {
		if len(f.Sequences) > 0 {
			start = cmp.Or(start, f.Sequences[0].Name)
		}
	}
	if start == "" {
		return edit.Value{}, edit.Change{}, nil
	}
	title, entries := p.Title, append([]string{start}, p.Entries...)
	if target.Start != nil {
		title, start = "", target.Start.Name
	}
	if entries = slices.DeleteFunc(slices.Compact(entries), func(name string) bool { return name == start }); len(entries) == 0 {
		entries = nil
	}
	switch existing := headerOf(target); {
	case existing == nil:
		return edit.Lines(optional("title", title), optional("start", start), list("entries", entries)), edit.Change{}, nil
	case child(existing, "start") != nil:
		return edit.Value{}, edit.Change{}, nil
	}
	change, err := edit.SetHeader(optional("start", start))(target)
	return edit.Value{}, change, err
}

func headerOf(project *content.Project) *source.Node {
	for _, file := range project.Files {
		for _, document := range file.Documents {
			if header := child(document, "project"); header != nil {
				return header
			}
		}
	}
	return nil
}

func child(parent *source.Node, name string) *source.Node {
	if parent.Kind != source.Map {
		return nil
	}
	for key, value := range parent.Pairs() {
		if key.Text == name {
			return value
		}
	}
	return nil
}

// longestName is a little less than YAML allows for a key.
const longestName = 1000

// claimNames refuses each name that the target has, or the draft has twice, and leaves out what the two can share.
func (p *Project) claimNames(target *content.Project) {
	type name struct{ kind, text string }
	const value = "a variable or a key"
	held, claimed := map[name]content.Place{}, map[name]Place{}
	for _, s := range target.Sequences {
		held[name{"a sequence", s.Name}] = s.Place
		for step := range s.Walk() {
			held[name{"an id", step.ID}] = step.Place()
		}
	}
	for _, v := range target.Variables {
		held[name{value, v.Name}] = v.Place
	}
	for _, k := range target.Keys {
		held[name{value, k.Name}] = k.Place
	}
	for _, t := range target.Trees {
		held[name{"a tree", t.Name}] = t.Place
	}
	for _, n := range target.Nodes {
		held[name{"a node", n.ID}] = n.Place
	}
	claim := func(at Place, kind, text string) {
		n := name{kind, expr.Normalize(text)}
		if len(source.Quote(text)) > longestName {
			p.Refuse(at, content.Limit, "The name “%s” is past the limit of %d bytes.", Short(text), longestName)
		} else if place, taken := held[n]; taken {
			p.Refuse(at, content.DuplicateName, "The project already has “%s”, %s, at %s:%d. Rename one of the two, or import into another folder.", text, kind, place.File.Name, place.Line())
		} else if first, taken := claimed[n]; taken {
			p.Refuse(at, content.DuplicateName, "“%s” is already %s, at %s:%d. Rename one of the two.", text, kind, first.File, first.Line)
		} else {
			claimed[n] = at
		}
	}
	for _, f := range p.Files {
		f.Characters = slices.DeleteFunc(f.Characters, func(c Character) bool { return target.Character(c.ID) != nil })
		f.Variables = slices.DeleteFunc(f.Variables, func(v Variable) bool {
			theirs := target.Variable(v.Name)
			return v.Implied && theirs != nil && theirs.Start.Type() == v.Start.Type()
		})
		for _, v := range f.Variables {
			claim(v.At, value, v.Name)
		}
		for _, k := range f.Keys {
			claim(k.At, value, k.Name)
		}
		for _, s := range f.Sequences {
			claim(s.At, "a sequence", s.Name)
			Walk(s.Steps, func(step *Step) {
				if step.ID != "" {
					claim(step.At, "an id", step.ID)
				}
			})
		}
		for _, t := range f.Trees {
			claim(t.At, "a tree", t.Name)
			for _, n := range t.Nodes {
				claim(n.At, "a node", n.ID)
			}
		}
	}
}
