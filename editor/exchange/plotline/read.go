package plotline

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/internal/content"
)

// Read makes a draft of libraries and unlock graphs, to be added to target. A graph becomes
// a tree that is named after its file, unless treeName is given.
func Read(sources []draft.Source, target *content.Project, treeName string) *draft.Project {
	r := &reader{Project: &draft.Project{}, target: target, cast: draft.NewCast(target), treeName: treeName}
	contents := make([][]member, len(sources))
	for i, source := range sources {
		r.file = &draft.File{Source: source.Path}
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
	*draft.Project
	target   *content.Project
	treeName string
	file     *draft.File // the one being read

	cast                   *draft.Cast
	sequences, keys, nodes namespace
	granted                map[string]bool
	asked                  []askedKey // by steps
}

func (r *reader) place(v value) draft.Place {
	return draft.Place{File: r.file.Source, Line: v.at.line, Column: v.at.column}
}

// misshapen refuses a value that is not what belongs at its place.
func (r *reader) misshapen(v value, wanted string) {
	r.Refuse(r.place(v), content.BadValue, "%s belongs here, but there is %s.", wanted, draft.Short(v.String()))
}

// entries gives a file's sequences and nodes.
func (r *reader) entries(source draft.Source) (entries []member) {
	text, ok := source.Text(&r.Report, "UTF-8")
	if !ok || !r.Spend(r.place(value{}), partsIn(text)) {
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
			r.misshapen(document, "A map of names to sequences or to unlocks")
			return nil
		}
		if slices.ContainsFunc(document.members, isSection) {
			r.Refuse(r.place(document), content.BadValue, "This looks like a file of a Plotloom project, which needs no import. Copy it into the project's folder.")
			return nil
		}
		entries = append(entries, document.members...)
	}
	if len(entries) == 0 {
		r.Refuse(r.place(value{}), content.BadValue, "This file has no sequences and no unlocks, so there is nothing to import.")
	}
	return entries
}

func isSection(m member) bool {
	return (m.name == "sequences" || m.name == "trees") && m.value.members != nil && !isUnlock(m.value)
}

func isUnlock(v value) bool {
	return v.kind == mapKind && (v.members == nil || slices.ContainsFunc(v.members, func(m member) bool { return m.name == "requires" || m.name == "grants" }))
}

func (r *reader) entry(entry member) {
	if !r.Spend(r.place(entry.value), draft.StepParts) {
		return
	}
	if entry.value.kind == listKind {
		sequence := &draft.Sequence{At: r.place(entry.value), Name: r.name(&r.sequences, entry.name, entry.value)}
		for _, step := range entry.value.items {
			sequence.Steps = append(sequence.Steps, r.step(step))
		}
		r.file.Sequences = append(r.file.Sequences, sequence)
		return
	}
	body := unnamed(entry.value)
	if !isUnlock(body) {
		r.misshapen(entry.value, "Under “"+draft.Short(entry.name)+"”, a list of steps or an unlock with “requires” and “grants”")
		return
	}
	if r.file.Trees == nil {
		name := r.treeName
		if name == "" {
			name, _ = draft.SplitName(r.file.Source)
		}
		r.file.Trees = []*draft.Tree{{At: r.place(value{at: position{1, 1}}), Name: name}}
	}
	r.file.Trees[0].Nodes = append(r.file.Trees[0].Nodes, r.node(entry.name, body))
}

// unnamed takes off the name that RON may write before a struct's fields, as in Unlock(grants: []).
func unnamed(v value) value {
	if name, body := v.variant(); body.kind == mapKind && name != strings.ToLower(name) {
		return body
	}
	return v
}

func (r *reader) node(id string, body value) *draft.Node {
	n := &draft.Node{At: r.place(body), ID: r.name(&r.nodes, id, body), Grants: []string{}}
	if n.ID != id {
		n.Title = id
	}
	fields := r.fields(body, &n.Notes, "requires", "grants")
	if fields[0].kind != nullKind {
		if n.Requires = r.rule(fields[0], nil).text; n.Requires == "all()" {
			n.Requires = ""
		}
	}
	if fields[1].kind != nullKind {
		for _, key := range r.items(fields[1], "A list of keys") {
			n.Grants = append(n.Grants, r.grantedKey(key))
		}
	}
	if slices.Equal(n.Grants, []string{n.ID}) {
		n.Grants = nil
	}
	return n
}

// fields gives the named fields of a struct, with null for those that it lacks. Any other goes into the notes.
func (r *reader) fields(v value, notes *[]string, names ...string) []value {
	found := make([]value, len(names))
	for i := range found {
		found[i].at = v.at
	}
	if v = unnamed(v); v.kind != mapKind {
		r.misshapen(v, "A map with “"+strings.Join(names, "”, “")+"”")
	}
	for _, m := range v.members {
		switch i := slices.Index(names, m.name); {
		case i >= 0:
			found[i] = m.value
		case notes == nil:
			r.Refuse(r.place(m.value), content.UnknownField, "“%s” is not known here. The fields are “%s”.", draft.Short(m.name), strings.Join(names, "”, “"))
		default:
			*notes = append(*notes, r.Lose(r.place(m.value), m.name+": "+m.value.String(), "This field is not one of plotline's."))
		}
	}
	r.refuseRepeats(v)
	return found
}

func (r *reader) refuseRepeats(v value) {
	seen := map[string]bool{}
	for _, m := range v.members {
		if seen[m.name] {
			r.Refuse(r.place(m.value), content.DuplicateName, "“%s” is here twice. Remove one of the two.", draft.Short(m.name))
		}
		seen[m.name] = true
	}
}

func (r *reader) items(v value, wanted string) []value {
	if v.kind != listKind {
		r.misshapen(v, wanted)
	}
	return v.items
}
