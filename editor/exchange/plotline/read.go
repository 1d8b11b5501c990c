package plotline

import (
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/internal/content"
)

// Read imports libraries and unlock graphs, to be added to target. A graph becomes
// a tree that is named after its file, unless treeName is given.
func Read(sources []ir.Source, target *content.Project, treeName string) *ir.Project {
	r := &reader{Project: &ir.Project{}, target: target, cast: ir.NewSpeakers(target), treeName: treeName}
	r.hostTypes = r.newHostTypes()
	contents := make([][]member, len(sources))
	for i, source := range sources {
		r.file = &ir.File{Source: source.Path}
		r.Files, contents[i] = append(r.Files, r.file), r.entries(source)
	}
	r.reserveNames(contents)
	for i, entries := range contents {
		r.file = r.Files[i]
		for _, entry := range entries {
			r.entry(entry)
		}
	}
	r.declareHostKeys()
	return r.Project
}

type reader struct {
	*ir.Project
	target   *content.Project
	treeName string
	file     *ir.File // the one being read

	hostTypes json.Options
	decoding  value // what the core is reading

	cast                   *ir.Speakers
	sequences, keys, nodes namespace
	granted                map[string]bool
	asked                  []askedKey // by steps
}

func (r *reader) place(v value) ir.Place {
	return ir.Place{File: r.file.Source, Line: v.at.line, Column: v.at.column}
}

// refuseShape refuses a value that is not what belongs at its place.
func (r *reader) refuseShape(v value, wanted string) {
	r.Refuse(r.place(v), content.BadValue, "%s belongs here, but there is %s.", wanted, ir.Excerpt(v.String()))
}

// entries gives a file's sequences and nodes.
func (r *reader) entries(source ir.Source) (entries []member) {
	text, ok := source.Text(&r.Report, "UTF-8")
	if !ok || !r.CountValues(r.place(value{}), text) {
		return nil
	}
	documents, fault := parseValues(source.Path, text)
	if fault != nil {
		r.Refuse(r.place(value{at: fault.at}), content.Syntax, "%s", fault.message)
		return nil
	}
	for _, document := range documents {
		if name, body := document.variant(); (name == "Library" || name == "Unlocks") && body.kind == mapKind {
			document = body
		}
		if document.kind != mapKind && document.kind != nullKind {
			r.refuseShape(document, "A map of names to sequences or to unlocks")
			return nil
		}
		if slices.ContainsFunc(document.members, isSection) {
			r.Refuse(r.place(document), content.BadValue,
				"This looks like a file of a Plotloom project, which needs no import. "+
					"Copy it into the project's folder.")
			return nil
		}
		entries = append(entries, document.members...)
	}
	if len(entries) == 0 {
		r.Refuse(r.place(value{}), content.BadValue,
			"This file has no sequences and no unlocks, so there is nothing to import.")
	}
	return entries
}

func isSection(m member) bool {
	return (m.name == "sequences" || m.name == "trees") && m.value.members != nil && !isUnlock(m.value)
}

func isUnlock(v value) bool {
	return v.kind == mapKind && (v.members == nil ||
		slices.ContainsFunc(v.members, func(m member) bool { return m.name == "requires" || m.name == "grants" }))
}

func (r *reader) entry(entry member) {
	if !r.CountStep(r.place(entry.value)) {
		return
	}
	if entry.value.kind == listKind {
		r.file.Sequences = append(r.file.Sequences, r.sequence(entry))
		return
	}
	body := withoutStructName(entry.value)
	if !isUnlock(body) {
		r.refuseShape(entry.value,
			"Under “"+ir.Excerpt(entry.name)+"”, a list of steps or an unlock with “requires” and “grants”")
		return
	}
	if r.file.Trees == nil {
		name := r.treeName
		if name == "" {
			name, _ = ir.SplitName(r.file.Source)
		}
		r.file.Trees = []*ir.Tree{{At: r.place(value{at: position{1, 1}}), Name: name}}
	}
	r.file.Trees[0].Nodes = append(r.file.Trees[0].Nodes, r.node(entry.name, body))
}

func (r *reader) node(id string, body value) *ir.Node {
	n := &ir.Node{At: r.place(body), ID: r.name(&r.nodes, id, body), Grants: []string{}}
	if n.ID != id {
		n.Title = id
	}
	var graph unlock.Graph[key]
	if !r.decode(variant(id, normalized(r.knownFields(body, &n.Notes, "requires", "grants"))), &graph) {
		return n
	}
	node := graph.Nodes()[0]
	if requires := ruleText(node.Requires); requires != "all()" {
		n.Requires = requires
	}
	for _, granted := range node.Grants {
		r.granted[granted.name] = true
		n.Grants = append(n.Grants, granted.name)
	}
	if slices.Equal(n.Grants, []string{n.ID}) {
		n.Grants = nil
	}
	return n
}

// knownFields gives a struct with only the named fields that are not null. Any other field goes into the notes.
func (r *reader) knownFields(v value, notes *[]string, names ...string) value {
	known := value{kind: mapKind, at: v.at}
	for _, m := range v.members {
		if !slices.Contains(names, m.name) {
			const cause = "This field is not one of plotline's."
			*notes = append(*notes, r.Lose(r.place(m.value), m.name+": "+m.value.String(), cause))
		} else if m.value.kind != nullKind {
			known.members = append(known.members, m)
		}
	}
	return known
}
