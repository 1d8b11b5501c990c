package plotline

import (
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/loader"
)

// namespace gives plotline's names of one kind, which can be any text, a spelling that content allows.
type namespace struct {
	noun    string
	fits    func(string) bool
	unique  ir.Names
	renamed map[string]string
}

// reserveNames keeps each word of the sources from being made up for another name.
func (r *reader) reserveNames(contents [][]member) {
	r.granted = map[string]bool{}
	r.sequences = namespace{noun: "sequence", fits: func(name string) bool {
		return loader.IsSequenceName(name) && name == strings.TrimSpace(name)
	}}
	r.nodes = namespace{noun: "node", fits: expr.IsName}
	r.keys = namespace{noun: "key", fits: func(name string) bool {
		return expr.IsName(name) && r.target.Variable(name) == nil
	}}
	for _, variable := range r.target.Variables {
		r.keys.unique.Reserve(variable.Name)
	}
	for _, entries := range contents {
		for _, entry := range entries {
			r.sequences.unique.Reserve(entry.name)
			r.nodes.unique.Reserve(entry.name)
			r.reserveKeys("", entry.value)
		}
	}
}

func (r *reader) reserveKeys(under string, v value) {
	if v.isScalar() && (under == "Has" || under == "Grant" || under == "Revoke" || under == "grants") {
		r.keys.unique.Reserve(v.text)
	}
	for _, item := range v.items {
		r.reserveKeys(under, item)
	}
	for _, m := range v.members {
		r.reserveKeys(m.name, m.value)
	}
}

func (r *reader) name(among *namespace, name string, at value) string {
	name = expr.Normalize(name)
	if among.fits(name) {
		return name
	}
	if among.renamed == nil {
		among.renamed = map[string]string{}
	}
	if among.renamed[name] == "" {
		among.renamed[name] = among.unique.Unique(ir.Identifier(strings.ToLower(name), among.noun))
		r.Warn(r.place(at), ir.Changed, "“%s” cannot name a %s here, so it became “%s”.",
			ir.Excerpt(name), among.noun, among.renamed[name])
	}
	return among.renamed[name]
}

// nameOf reads a name, which may be a number, or stand in a newtype of the host's, as in Id("hub").
func (r *reader) nameOf(v value, among *namespace) string {
	if _, inner := v.variant(); v.kind == mapKind && among != &r.keys {
		v = inner
	}
	switch name, inner := v.variant(); {
	case v.isScalar():
		return r.name(among, v.text, v)
	case name != "" && inner.kind == nullKind: // a tag of YAML
		return r.name(among, name, v)
	case name != "" && inner.isScalar(): // keys that are an enum: Item("ring") is not Flag("ring")
		return r.name(among, name+" "+inner.text, v)
	}
	r.refuseShape(v, "The name of a "+among.noun)
	return ""
}

type askedKey struct {
	ir.Key
	file *ir.File
}

// declareHostKeys declares the keys that steps ask for and nothing grants: those can come only from the game.
func (r *reader) declareHostKeys() {
	for _, key := range r.asked {
		if !r.granted[key.Name] && r.target.Key(key.Name) == nil {
			r.granted[key.Name] = true
			key.file.Keys = append(key.file.Keys, key.Key)
		}
	}
}
