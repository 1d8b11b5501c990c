package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// sourceTree is one file of a working copy.
type sourceTree struct {
	name   string
	before *source.File // nil for a new file
	roots  []*pendingNode
}

func newSourceTree(file *source.File) *sourceTree {
	s := &sourceTree{name: file.Name, before: file}
	for _, document := range file.Documents {
		s.roots = append(s.roots, pendingOf(file, document))
	}
	return s
}

// canSplice reports whether a file can be spliced. One with merge conflicts can, through its stand-in.
func canSplice(file *source.File) bool { return isFullyParsed(file) || file.FirstSides }

// isFullyParsed reports whether a file's documents hold all that the file does.
func isFullyParsed(file *source.File) bool {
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

// checkFullyParsed refuses an edit that has to see all of a file.
func checkFullyParsed(file *source.File) error {
	switch {
	case isFullyParsed(file):
		return nil
	case file.FirstSides:
		return InConflict{file.Name}
	}
	return unreadable(file.Name)
}

// root gives the map that new sections go in.
func (s *sourceTree) root() (*pendingNode, error) {
	if len(s.roots) == 0 {
		s.roots = []*pendingNode{{}}
	}
	for _, root := range s.roots {
		if len(root.pairs()) > 0 {
			return root, nil
		}
	}
	root := s.roots[len(s.roots)-1]
	if !root.ensureKind(source.Map) {
		return nil, refuse("%s does not hold sections such as “sequences”. Mend it in Source first.", s.name)
	}
	return root, nil
}

func (s *sourceTree) isModified() bool {
	return slices.ContainsFunc(s.roots, (*pendingNode).isModified)
}

// splices spells the changes. It fails if they overlap.
func (s *sourceTree) splices(w *writer, old *source.File) (splices []Splice, ok bool) {
	t := w.textOf(old)
	for _, root := range s.roots {
		root.spaced = true
		switch {
		case !root.isModified():
		case !root.rewrite:
			splices = append(splices, w.patchCollection(root, false)...)
		default:
			text := w.lines(root.entries, blockLevel{gap: w.gap}, true)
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
	if w.overlapping || !sortDisjoint(splices, 0, len(t)) {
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
	return minimize(old.Text, splices), true
}

// withoutLastLineEnd turns splices of a fileText into splices of its text, which lacks the last line end.
func (w *writer) withoutLastLineEnd(text string, t fileText, splices []Splice) []Splice {
	if len(splices) == 0 || splices[len(splices)-1].End <= len(text) {
		return splices
	}
	after := applySplices(string(t), splices)
	splices = compose([]Splice{{len(text), len(text), string(t[len(text):])}}, splices, after)
	if w.endsLastLine {
		return splices
	}
	trimmed := strings.TrimSuffix(after, w.lineEnd)
	return compose(splices, []Splice{{len(trimmed), len(after), ""}}, trimmed)
}

// write splices a file, parses the result, and checks that it is the tree that was meant.
func (wc *workingCopy) write(s *sourceTree) (FileChange, error) {
	old := s.before
	if old == nil {
		old = parse.File(s.name, nil)
	}
	if !canSplice(old) {
		return FileChange{}, unreadable(s.name)
	}
	w := newWriter(wc.styleFor(old))
	for {
		splices, ok := s.splices(w, old)
		after := old
		if len(splices) > 0 {
			after = parse.File(s.name, []byte(applySplices(old.Text, splices)))
		}
		v := verifier{workingCopy: wc, after: after}
		if ok && len(after.Faults) == 0 && v.documents(s.roots) && v.stale == nil {
			return FileChange{Name: s.name, Before: s.before, After: after, Splices: splices}, nil
		}
		if len(after.Faults) > 0 {
			if after.Faults[0].Limit {
				return FileChange{}, refuse("%s", after.Faults[0].Message)
			}
			v.stale = s.usersOfAnchors(old.Text, splices)
		}
		switch {
		case v.stale != nil && !wc.mayExpandAliases:
			return FileChange{}, &ErrInAlias{}
		case v.stale != nil:
			for _, shared := range v.stale {
				shared.expand()
			}
		case !w.conservative:
			w.conservative, w.overlapping = true, false
		case !w.endsLastLine && len(w.textOf(old)) > len(old.Text):
			w.endsLastLine = true
		default:
			return FileChange{}, refuse(
				"This change would disturb the text around it in %s, so it was not made. Make it in Source.", s.name)
		}
	}
}

var anchorName = regexp.MustCompile(`&([\w-]+)`)

// usersOfAnchors finds the aliases that would lose their anchor to some splices, or that move ahead of it.
func (s *sourceTree) usersOfAnchors(text string, splices []Splice) (users []*pendingNode) {
	var lost []string
	var added strings.Builder
	for _, cut := range splices {
		t := fileText(text)
		for _, name := range anchorName.FindAllStringSubmatch(text[t.lineStart(cut.Start):t.lineEnd(cut.End)], -1) {
			lost = append(lost, "*"+name[1])
		}
		added.WriteString(cut.Text)
	}
	for _, root := range s.roots {
		root.walk(func(p *pendingNode) {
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
