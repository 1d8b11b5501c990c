package edit

import (
	"maps"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/source"
)

// Rename gives a name another spelling everywhere, translations included, and a node's default key with it.
// With remember, it adds the old name to “renamed”, so that old journals and saves still load.
func Rename(old content.Name, name string, remember bool) Op {
	old.Text, name = normal(old.Text), normal(name)
	return drafted("Rename “"+old.Text+"” to “"+name+"”", func(d *draft) error {
		olds, err := d.namesToChange(old, name)
		if err != nil || name == old.Text {
			return err
		}
		d.expands, d.exact = true, true
		if old.Kind == content.KeyName {
			d.spellOutGrant(old.Text)
		}
		if def, err := d.definitionOf(old); err == nil {
			d.focus = def.entry
		}
		rename := renamer(func(met content.Name) string {
			if slices.Contains(olds, met) {
				return name
			}
			return met.Text
		})
		reader(rename.apply).project(d)
		if err := d.renameInLocales(rename); err != nil {
			return err
		}
		for _, changed := range olds {
			if err := d.record(changed, name, remember); err != nil {
				return err
			}
		}
		return d.keepStart(rename(content.Name{Kind: content.SequenceName, Text: d.start()}))
	})
}

// namesToChange checks a rename, and gives the names that it changes.
func (d *draft) namesToChange(old content.Name, name string) ([]content.Name, error) {
	p := d.project
	for _, file := range p.Files {
		if err := checkWhole(file); err != nil {
			return nil, err
		}
	}
	if _, exists := p.PlaceOf(old); !exists {
		if nearest := loader.Nearest(old.Text, maps.Keys(d.namesOf(old.Kind))); nearest != "" && nearest != old.Text {
			return nil, refuse("%v Did you mean “%s”?", missing(string(old.Kind), old.Text), nearest)
		}
		return nil, missing(string(old.Kind), old.Text)
	}
	olds := []content.Name{old}
	if old.Kind == content.NodeName && hasDefaultKey(p.Node(old.Text)) {
		olds = append(olds, content.Name{Kind: content.KeyName, Text: old.Text})
	}
	for i := 0; i < len(olds) && name != old.Text; i++ {
		if err := checkFree(p, content.Name{Kind: olds[i].Kind, Text: name}, old.Text); err != nil {
			return nil, err
		}
		if former := renameTable(p, olds[i].Kind).Oldest(name); former != name {
			return nil, refuse("“renamed” still sends “%s” to “%s”. Old journals could not tell the two apart, so pick another name.", former, name)
		}
	}
	return olds, nil
}

func (d *draft) namesOf(kind content.NameKind) map[string]bool {
	names := map[string]bool{}
	reader(func(m mention) {
		if m.Refers == kind {
			names[normal(m.text)] = true
		}
	}).project(d)
	return names
}

func hasDefaultKey(node *content.Node) bool {
	if node == nil || len(node.Grants) == 0 {
		return false
	}
	grants := node.Source.Get("grants")
	return grants == nil || grants.IsEmpty()
}

// spellOutGrant lets a node's default key be renamed without the node.
func (d *draft) spellOutGrant(key string) {
	if def, err := d.definitionOf(nodeName(key)); err == nil && hasDefaultKey(d.project.Node(key)) {
		_ = d.defineAs(content.NodeName, def, []Field{{"grants", List(Text(key))}}) // a node that grants a key has a sound shape
		d.focus = &entry{}
	}
}

// record keeps “renamed” true. Its entries never change places, since a sequence's dice go by the first.
func (d *draft) record(old content.Name, name string, remember bool) error {
	if old.Kind == content.CharacterName {
		return nil
	}
	var last *part
	listed := false
	for _, s := range d.sections("renamed") {
		table := s.value.get(sectionOf(old.Kind))
		if table != nil {
			last = table
		}
		for _, e := range table.pairs() {
			// A name that is taken back stands for itself again.
			if e.name() == name || e.name() == old.Text || !remember && normal(e.value.text) == old.Text {
				e.value.reword(name, asWords)
			}
			listed = listed || e.name() == old.Text
		}
	}
	if listed || !remember {
		return nil
	}
	if last == nil {
		section, err := d.sectionFor("", "renamed")
		if err != nil {
			return err
		}
		last = section.set(sectionOf(old.Kind), &part{}, content.RenamedFields.Names(), 0).value
	}
	if !last.open(source.Map) {
		return misshapen("renamed")
	}
	last.insertAfter(nil, newEntry(old.Text, words(name)))
	return nil
}
