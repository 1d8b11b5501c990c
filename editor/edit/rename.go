package edit

import (
	"maps"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/source"
)

// Rename gives a name another spelling everywhere, translations included, and a node's default key with it.
// A param's new name needs no sequence before it. With remember, it adds the old name to “renamed”, so that old
// journals and saves still load.
func Rename(old content.Name, name string, remember bool) Op {
	old.Text, name = normal(old.Text), normal(name)
	if sequence, _ := old.Split(); sequence != "" {
		name = content.ParamOf(sequence, strings.TrimPrefix(name, sequence+".")).Text
	}
	return newOp("Rename “"+old.Text+"” to “"+name+"”", func(wc *workingCopy) error {
		olds, err := wc.namesToChange(old, name)
		if err != nil || name == old.Text {
			return err
		}
		wc.mayExpandAliases, wc.keepsAliasValues = true, true
		if old.Kind == content.KeyName {
			wc.spellOutGrant(old.Text)
		}
		if def, err := wc.definitionOf(old); err == nil {
			wc.focus = def.entry
		}
		ranked := isRanked(wc.project, old)
		rename := renamer(func(met content.Name) string {
			if slices.Contains(olds, met) || ranked && met == (content.Name{Kind: rankedName, Text: old.Text}) {
				return name
			}
			return met.Text
		})
		visit, err := wc.respeller(old, name, rename)
		if err != nil {
			return err
		}
		visit.project(wc)
		if err := wc.renameInLocales(rename, visit); err != nil {
			return err
		}
		for _, changed := range olds {
			if err := wc.recordRename(changed, name, remember); err != nil {
				return err
			}
		}
		return wc.keepStart(rename(content.Name{Kind: content.SequenceName, Text: wc.start()}))
	})
}

// respeller gives the visitor that makes a rename. What is a param or an item depends on where it stands.
func (wc *workingCopy) respeller(old content.Name, name string, rename renamer) (mentionVisitor, error) {
	switch old.Kind {
	case content.ParamName:
		return wc.paramRespeller(wc.project.VariableNamed(old), name)
	case content.ItemName:
		return func(m mention) {
			rename.apply(m)
			renameItemIn(wc.project, m, old.Text, name)
		}, nil
	}
	return func(m mention) {
		if !slices.Contains(valueKinds, old.Kind) || m.sequence.Param(old.Text) == nil {
			rename.apply(m)
		}
	}, nil
}

// namesToChange checks a rename, and gives the names that it changes.
func (wc *workingCopy) namesToChange(old content.Name, name string) ([]content.Name, error) {
	p := wc.project
	for _, file := range p.Files {
		if err := checkFullyParsed(file); err != nil {
			return nil, err
		}
	}
	if _, exists := p.PlaceOf(old); !exists {
		if nearest := loader.Nearest(old.Text, maps.Keys(wc.namesOf(old.Kind))); nearest != "" && nearest != old.Text {
			return nil, refuse("%v Did you mean “%s”?", missing(string(old.Kind), old.Text), nearest)
		}
		return nil, missing(string(old.Kind), old.Text)
	}
	olds := []content.Name{old}
	if old.Kind == content.NodeName && hasDefaultKey(p.Node(old.Text)) {
		olds = append(olds, content.Name{Kind: content.KeyName, Text: old.Text})
	}
	sequence, _ := old.Split()
	if now, _ := (content.Name{Kind: old.Kind, Text: name}).Split(); now != sequence {
		return nil, refuse("A param's name has only letters, digits and _.")
	}
	for i := 0; i < len(olds) && name != old.Text; i++ {
		if err := checkFree(p, content.Name{Kind: olds[i].Kind, Text: name}, old.Text); err != nil {
			return nil, err
		}
		if former := p.Renamed.Of(olds[i].Kind).Oldest(name); former != name {
			return nil,
				refuse("“renamed” still sends “%s” to “%s”. Old journals could not tell the two apart, "+
					"so pick another name.", former, name)
		}
	}
	return olds, nil
}

func (wc *workingCopy) namesOf(kind content.NameKind) map[string]bool {
	names := map[string]bool{}
	mentionVisitor(func(m mention) {
		if m.Refers == kind && !m.OrGroup {
			names[normal(m.text)] = true
		}
	}).project(wc)
	for i := 0; kind == content.ParamName && i < len(wc.project.Params); i++ {
		names[wc.project.Params[i].FullName().Text] = true
	}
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
func (wc *workingCopy) spellOutGrant(key string) {
	if def, err := wc.definitionOf(nodeName(key)); err == nil && hasDefaultKey(wc.project.Node(key)) {
		// A node that grants a key has a sound shape.
		_ = wc.defineAs(content.NodeName, def, []Field{{"grants", List(Text(key))}})
		wc.focus = &entry{}
	}
}

// recordRename keeps “renamed” true. Its entries never change places, since a sequence's dice go by the first.
func (wc *workingCopy) recordRename(old content.Name, name string, remember bool) error {
	if old.Kind == content.CharacterName {
		return nil
	}
	var last *pendingNode
	listed := false
	for _, s := range wc.sections("renamed") {
		table := s.value.get(sectionOf(old.Kind))
		if table != nil {
			last = table
		}
		for _, e := range table.pairs() {
			if old.Kind == content.ParamName {
				wc.followSequence(e.key, e.value)
			}
			// A name that is taken back stands for itself again.
			if e.name() == name || e.name() == old.Text || !remember && normal(e.value.text) == old.Text {
				e.value.setText(name, asAnyText)
			}
			listed = listed || e.name() == old.Text
		}
	}
	if listed || !remember {
		return nil
	}
	if last == nil {
		section, err := wc.sectionFor("", "renamed")
		if err != nil {
			return err
		}
		last = section.set(sectionOf(old.Kind), &pendingNode{}, content.RenamedFields.Names(), 0).value
	}
	if !last.ensureKind(source.Map) {
		return wrongShape("renamed")
	}
	last.insertAfter(nil, newEntry(old.Text, textScalar(name)))
	return nil
}
