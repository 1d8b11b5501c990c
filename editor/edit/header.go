package edit

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// SetHeader sets or removes the project's title, start and entries.
func SetHeader(fields ...Field) Op {
	return newOp("Change the project's settings", func(wc *workingCopy) error { return wc.setHeader(fields) })
}

func (wc *workingCopy) setHeader(fields []Field) error {
	if len(wc.sections("project")) == 0 &&
		!slices.ContainsFunc(fields, func(f Field) bool { return !f.Value.IsZero() }) {
		return nil
	}
	header, err := wc.header()
	if err != nil {
		return err
	}
	setFields(header, fields, content.ProjectFields)
	wc.focus = wc.sections("project")[0].entry
	if header.get("start") == nil && wc.defaultStart() == "" {
		return wc.keepStart(wc.start())
	}
	return nil
}

// header gives the project section, made if need be.
func (wc *workingCopy) header() (*pendingNode, error) {
	if found := wc.sections("project"); len(found) > 0 {
		if !found[0].value.ensureKind(source.Map) {
			return nil, wrongShape("project")
		}
		return found[0].value, nil
	}
	for _, file := range wc.project.Files {
		if !canSplice(file) && strings.Contains(file.Latest().Text, "project:") {
			return nil, unreadable(file.Name)
		}
	}
	return wc.sectionFor("", "project")
}

// start gives the sequence that started before the edit, or "".
func (wc *workingCopy) start() string {
	if wc.project.Start == nil {
		return ""
	}
	return wc.project.Start.Name
}

// defaultStart gives the sequence that starts the working copy if nothing names one, or "".
func (wc *workingCopy) defaultStart() string {
	switch all := wc.definitions("sequences"); {
	case slices.ContainsFunc(all, func(def definition) bool { return def.name() == "start" }):
		return "start"
	case len(all) > 0 && all[0].section.tree == all[len(all)-1].section.tree:
		return all[0].name()
	}
	return ""
}

// keepStart names the start in the header, if the working copy would otherwise start elsewhere or nowhere.
// A start that was deleted is named too, so that it shows as missing and no other takes its place unseen.
func (wc *workingCopy) keepStart(name string) error {
	isNamed := slices.ContainsFunc(wc.sections("project"), func(s section) bool { return s.value.get("start") != nil })
	if name == "" || isNamed || wc.defaultStart() == name || len(wc.definitions("sequences")) == 0 {
		return nil
	}
	header, err := wc.header()
	if err == nil {
		header.set("start", textScalar(name), content.ProjectFields.Names(), 0)
	}
	return err
}
