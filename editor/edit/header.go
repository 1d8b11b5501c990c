package edit

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// SetHeader sets or removes the project's title, start and entries.
func SetHeader(fields ...Field) Op {
	return drafted("Change the project's settings", func(d *draft) error {
		if len(d.sections("project")) == 0 && !slices.ContainsFunc(fields, func(f Field) bool { return !f.Value.IsZero() }) {
			return nil
		}
		header, err := d.header()
		if err != nil {
			return err
		}
		setFields(header, fields, content.ProjectFields)
		d.focus = d.sections("project")[0].entry
		if header.get("start") == nil && d.defaultStart() == "" {
			return d.keepStart(d.start())
		}
		return nil
	})
}

// header gives the project section, made if need be.
func (d *draft) header() (*part, error) {
	if found := d.sections("project"); len(found) > 0 {
		if !found[0].value.open(source.Map) {
			return nil, misshapen("project")
		}
		return found[0].value, nil
	}
	for _, file := range d.project.Files {
		if !isSound(file) && strings.Contains(file.Latest().Text, "project:") {
			return nil, unreadable(file.Name)
		}
	}
	return d.sectionFor("", "project")
}

// start gives the sequence that started before the edit, or "".
func (d *draft) start() string {
	if d.project.Start == nil {
		return ""
	}
	return d.project.Start.Name
}

// defaultStart gives the sequence that starts the draft if nothing names one, or "".
func (d *draft) defaultStart() string {
	switch all := d.definitions("sequences"); {
	case slices.ContainsFunc(all, func(def definition) bool { return def.name() == "start" }):
		return "start"
	case len(all) > 0 && all[0].section.sheet == all[len(all)-1].section.sheet:
		return all[0].name()
	}
	return ""
}

// keepStart names the start in the header, if the draft would otherwise start elsewhere or nowhere.
// A start that was deleted is named too, so that it shows as missing and no other takes its place unseen.
func (d *draft) keepStart(name string) error {
	isNamed := slices.ContainsFunc(d.sections("project"), func(s section) bool { return s.value.get("start") != nil })
	if name == "" || isNamed || d.defaultStart() == name || len(d.definitions("sequences")) == 0 {
		return nil
	}
	header, err := d.header()
	if err == nil {
		header.set("start", words(name), content.ProjectFields.Names(), 0)
	}
	return err
}
