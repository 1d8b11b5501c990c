package ir

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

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
		if !p.CheckLength(at, text) {
			return
		}
		if place, taken := held[n]; taken {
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
			Walk(s.Body, func(step *Step) {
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
