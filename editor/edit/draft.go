package edit

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// draft is a project as an edit means it to be. An op changes the draft's trees, and never handles text.
type draft struct {
	project *content.Project
	label   string
	sheets  []*sheet // in path order
	deleted []*source.File
	locales []FileChange
	locator locator

	focus *entry
	place content.Place // of the focus, once its file is written

	expands bool // aliases in the way may be expanded
	exact   bool // an alias must keep its meaning even where its anchor changes
}

// drafted makes an op of a function that changes a draft.
func drafted(label string, change func(*draft) error) Op { return draftedWith(label, change, false) }

func draftedWith(label string, change func(*draft) error, expands bool) Op {
	return func(p *content.Project) (Change, error) {
		d := newDraft(p)
		d.label, d.expands = label, expands
		if err := change(d); err != nil {
			return Change{}, err
		}
		result, err := d.finish()
		if _, inAlias := errors.AsType[*ErrInAlias](err); inAlias {
			err = &ErrInAlias{draftedWith(label, change, true)}
		} else if closed := d.closingBlocks(); err != nil && len(closed.Files) > 0 {
			return Then(d.label, func(*content.Project) (Change, error) { return closed, nil }, draftedWith(label, change, expands))(p)
		}
		return result, err
	}
}

func newDraft(p *content.Project) *draft {
	d := &draft{project: p, focus: &entry{}, locator: locator{project: p}}
	for _, file := range p.Files {
		d.sheets = append(d.sheets, sheetOf(file))
	}
	return d
}

func (d *draft) finish() (Change, error) {
	change := Change{Label: d.label, Files: d.locales}
	for _, file := range d.deleted {
		change.Files = append(change.Files, FileChange{Name: file.Name, Before: file, Splices: differences(file.Text, "")})
	}
	for _, s := range d.sheets {
		if s.before != nil && !s.isTouched() {
			continue
		}
		file, err := d.write(s)
		if err != nil {
			return Change{}, err
		}
		if file.After != file.Before {
			change.Files = append(change.Files, file)
		}
	}
	change.Focus = d.place
	return change, nil
}

// closingBlocks respells “|” as “|-” where a block of text ends a file with no line
// end. The text is the same, but stays so when a line is put after it.
func (d *draft) closingBlocks() (change Change) {
	for _, s := range d.sheets {
		file := s.before
		if file == nil || !isSound(file) || len(file.Documents) == 0 || !s.isTouched() {
			continue
		}
		t, leaf := page(file.Text), lastLeaf(file.Documents[len(file.Documents)-1])
		if header := t.header(leaf); header != "" && !strings.Contains(header, "-") && t.lineEnd(int(leaf.End)) == len(t) {
			splices := []Splice{{t.body(leaf), t.body(leaf) + len(header), strings.ReplaceAll(header, "+", "") + "-"}}
			after := parse.File(file.Name, []byte(spliced(file.Text, splices)))
			change.Files = append(change.Files, FileChange{file.Name, file, after, splices})
		}
	}
	return change
}

// styleFor gives a file's style. One with nothing in it yet takes after the project's longest.
func (d *draft) styleFor(file *source.File) style {
	model := file
	for _, other := range d.project.Files {
		if file.Text == "" && isSound(other) && len(other.Text) > len(model.Text) {
			model = other
		}
	}
	return styleOf(model)
}

func (d *draft) sheet(name string) *sheet {
	if i, found := slices.BinarySearchFunc(d.sheets, name, byName); found {
		return d.sheets[i]
	}
	return nil
}

func byName(s *sheet, name string) int { return cmp.Compare(s.name, name) }

// section is a section of one file.
type section struct {
	sheet *sheet
	root  *part
	*entry
}

// sections lists those of one name in the whole project, in order.
func (d *draft) sections(name string) (found []section) {
	for _, s := range d.sheets {
		for _, root := range s.roots {
			for _, e := range root.pairs() {
				if e.key.text == name {
					found = append(found, section{s, root, e})
				}
			}
		}
	}
	return found
}

// sectionIn gives a file's last section of a name, made if need be, ready to take entries.
func (d *draft) sectionIn(s *sheet, name string) (*part, error) {
	if !isSound(s.before) {
		return nil, unreadable(s.name)
	}
	var body *part
	for _, root := range s.roots {
		body = cmp.Or(root.get(name), body)
	}
	if body == nil {
		root, err := s.root()
		if err != nil {
			return nil, err
		}
		body = root.set(name, &part{}, content.Sections.Names(), 0).value
	}
	body.spaced = name == "sequences" || name == "trees"
	if !body.open(source.Map) {
		return nil, misshapen(name)
	}
	return body, nil
}

func misshapen(what string) error {
	return refuse("“%s” is not written in a shape that can be added to. Mend it in Source first.", what)
}

const firstFileName = "story.yaml"

// sheetFor gives the named file, made if need be. With no name, it gives the one
// that has most of a section, or else of the other definitions, or else the first.
func (d *draft) sheetFor(file, sectionName string) (*sheet, error) {
	if s := d.sheet(file); s != nil {
		return s, nil
	} else if file != "" {
		return d.addSheet(file)
	}
	for _, name := range append([]string{sectionName}, content.Sections.Names()...) {
		var best *sheet
		most := -1
		for _, s := range d.sections(name) {
			if size := len(s.value.items()); size > most && s.sheet.before != nil && isSound(s.sheet.before) {
				best, most = s.sheet, size
			}
		}
		if best != nil {
			return best, nil
		}
	}
	if i := slices.IndexFunc(d.sheets, func(s *sheet) bool { return isSound(s.before) }); i >= 0 {
		return d.sheets[i], nil
	} else if len(d.sheets) > 0 {
		return nil, unreadable(d.sheets[0].name)
	}
	return d.addSheet(firstFileName)
}

// sectionFor is sectionIn for the file that sheetFor gives.
func (d *draft) sectionFor(file, name string) (*part, error) {
	s, err := d.sheetFor(file, name)
	if err != nil {
		return nil, err
	}
	return d.sectionIn(s, name)
}

// definition is a named entry, and the map that has it.
type definition struct {
	section section
	owner   *part
	*entry
}

// definitions lists the entries of all the sections of one name.
func (d *draft) definitions(sectionName string) (found []definition) {
	for _, s := range d.sections(sectionName) {
		for _, e := range s.value.pairs() {
			found = append(found, definition{s, s.value, e})
		}
	}
	return found
}

// named picks the first definition of each name, and refuses a name that has none.
func named(among []definition, noun string, names ...string) ([]definition, error) {
	byName := make(map[string]definition, len(among))
	for _, def := range slices.Backward(among) {
		byName[def.name()] = def
	}
	var picked []definition
	seen := map[*entry]bool{}
	for _, name := range names {
		def, found := byName[normal(name)]
		if !found {
			return nil, missing(noun, name)
		}
		if !seen[def.entry] {
			picked, seen[def.entry] = append(picked, def), true
		}
	}
	return picked, nil
}

func missing(noun, name string) error { return refuse("There is no %s “%s”.", noun, name) }

// removeAll takes definitions out, and with them a section that has nothing left.
func removeAll(defs []definition) {
	gone, owners := map[*entry]bool{}, map[*part]section{}
	for _, def := range defs {
		gone[def.entry], owners[def.owner] = true, def.section
	}
	for owner, s := range owners {
		owner.removeIf(func(e *entry) bool { return gone[e] })
		if len(s.value.items()) == 0 && len(s.root.entries) > 1 && !hasComments(s) {
			s.root.remove(s.entry)
		}
	}
}

// hasComments reports whether a section has any above it or among its entries.
func hasComments(s section) bool {
	if s.home == nil {
		return false
	}
	t := page(s.value.file.Text)
	at := t.span(s.home, s.index)
	return len(t.comments(at.top, at.bottom, s.home.Items[2*s.index:][:2])) > 0
}
