package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// sheet is one file of a draft.
type sheet struct {
	name   string
	before *source.File // nil for a new file
	roots  []*part
}

func sheetOf(file *source.File) *sheet {
	s := &sheet{name: file.Name, before: file}
	for _, document := range file.Documents {
		s.roots = append(s.roots, partOf(file, document))
	}
	return s
}

// isSound reports whether a file can be spliced. One with merge conflicts can, through its stand-in.
func isSound(file *source.File) bool { return isWhole(file) || file.FirstSides }

// isWhole reports whether a file's documents hold all that the file does.
func isWhole(file *source.File) bool {
	return file == nil || len(file.Latest().Faults) == 0 && file.Newer == nil
}

// ErrUnreadable is in the refusal of an edit to a file that is not YAML just now.
var ErrUnreadable error = refusal("cannot be read as it stands, so this would not be safe. Mend it in Source first.")

func unreadable(name string) error { return fmt.Errorf("%s %w", name, ErrUnreadable) }

// InConflict refuses an edit until the merge conflicts in a file are settled. It counts as [ErrUnreadable].
type InConflict struct{ File string }

func (c InConflict) Error() string {
	return c.File + " has a merge conflict that this would disturb. Settle the conflict first."
}

func (InConflict) Unwrap() error { return ErrUnreadable }

// checkWhole refuses an edit that has to see all of a file.
func checkWhole(file *source.File) error {
	switch {
	case isWhole(file):
		return nil
	case file.FirstSides:
		return InConflict{file.Name}
	}
	return unreadable(file.Name)
}

// root gives the map that new sections go in.
func (s *sheet) root() (*part, error) {
	if len(s.roots) == 0 {
		s.roots = []*part{{}}
	}
	for _, root := range s.roots {
		if len(root.pairs()) > 0 {
			return root, nil
		}
	}
	root := s.roots[len(s.roots)-1]
	if !root.open(source.Map) {
		return nil, refuse("%s does not hold sections such as “sequences”. Mend it in Source first.", s.name)
	}
	return root, nil
}

func (s *sheet) isTouched() bool { return slices.ContainsFunc(s.roots, (*part).isTouched) }

// splices spells the changes. It fails if they are tangled.
func (s *sheet) splices(w *writer, old *source.File) (splices []Splice, ok bool) {
	t := w.pageOf(old)
	for _, root := range s.roots {
		root.spaced = true
		switch {
		case !root.isTouched():
		case !root.rewrite:
			splices = append(splices, w.patchCollection(root, false)...)
		default:
			text := w.lines(root.entries, level{gap: w.gap}, true)
			if w.json {
				text = w.flow(root, 0, true) + "\n"
			}
			if n := root.node; n == nil || n.Start == n.End {
				splices = append(splices, Splice{len(t), len(t), text})
			} else {
				splices = append(splices, Splice{int(n.Start), t.nextLine(int(n.End)), text})
			}
		}
	}
	if w.tangled || !arranged(splices, 0, len(t)) {
		return nil, false
	}
	for i, splice := range splices {
		if w.tabs && (splice.Start == 0 || isLineEnd(t[splice.Start-1])) {
			splices[i].Text = indentedWith("\t", "\n"+splice.Text)[1:]
		} else if w.tabs {
			splices[i].Text = indentedWith("\t", splice.Text)
		}
		splices[i].Text = strings.ReplaceAll(splices[i].Text, "\n", w.lineEnd)
	}
	if len(t) > len(old.Text) {
		splices = w.withoutLastLineEnd(old.Text, t, splices)
	}
	return tightened(old.Text, splices), true
}

// withoutLastLineEnd turns splices of a page into splices of its text, which lacks the last line end.
func (w *writer) withoutLastLineEnd(text string, t page, splices []Splice) []Splice {
	if len(splices) == 0 || splices[len(splices)-1].End <= len(text) {
		return splices
	}
	after := spliced(string(t), splices)
	splices = composed([]Splice{{len(text), len(text), string(t[len(text):])}}, splices, after)
	if w.endsLastLine {
		return splices
	}
	trimmed := strings.TrimSuffix(after, w.lineEnd)
	return composed(splices, []Splice{{len(trimmed), len(after), ""}}, trimmed)
}

// write splices a file, parses the result, and checks that it is the tree that was meant.
func (d *draft) write(s *sheet) (FileChange, error) {
	old := s.before
	if old == nil {
		old = parse.File(s.name, nil)
	}
	if !isSound(old) {
		return FileChange{}, unreadable(s.name)
	}
	w := newWriter(d.styleFor(old))
	for {
		splices, ok := s.splices(w, old)
		after := old
		if len(splices) > 0 {
			after = parse.File(s.name, []byte(spliced(old.Text, splices)))
		}
		c := checker{draft: d, after: after}
		if ok && len(after.Faults) == 0 && c.documents(s.roots) && c.stale == nil {
			return FileChange{Name: s.name, Before: s.before, After: after, Splices: splices}, nil
		}
		if len(after.Faults) > 0 {
			if after.Faults[0].Limit {
				return FileChange{}, refuse("%s", after.Faults[0].Message)
			}
			c.stale = s.usersOfAnchors(old.Text, splices)
		}
		switch {
		case c.stale != nil && !d.expands:
			return FileChange{}, &ErrInAlias{}
		case c.stale != nil:
			for _, shared := range c.stale {
				shared.expand()
			}
		case !w.careful:
			w.careful, w.tangled = true, false
		case !w.endsLastLine && len(w.pageOf(old)) > len(old.Text):
			w.endsLastLine = true
		default:
			return FileChange{}, refuse("This change would disturb the text around it in %s, so it was not made. Make it in Source.", s.name)
		}
	}
}

var anchorName = regexp.MustCompile(`&([\w-]+)`)

// usersOfAnchors finds the aliases that would lose their anchor to some splices, or that move ahead of it.
func (s *sheet) usersOfAnchors(text string, splices []Splice) (users []*part) {
	var lost []string
	var added strings.Builder
	for _, cut := range splices {
		t := page(text)
		for _, name := range anchorName.FindAllStringSubmatch(text[t.lineStart(cut.Start):t.lineEnd(cut.End)], -1) {
			lost = append(lost, "*"+name[1])
		}
		added.WriteString(cut.Text)
	}
	for _, root := range s.roots {
		root.walk(func(p *part) {
			if !p.isShared() {
				return
			}
			typed := p.file.Text[p.node.Start:p.node.End]
			moves := strings.Contains(added.String(), "*") && (!p.node.Alias || strings.Contains(added.String(), typed))
			if moves || slices.ContainsFunc(lost, func(alias string) bool { return strings.Contains(typed, alias) }) {
				users = append(users, p)
			}
		})
	}
	return users
}
