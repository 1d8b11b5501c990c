package loader

import (
	"iter"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// These functions read a YAML node as a map, a list or a scalar, and report one of the wrong kind.

// field is a declared field, as it stands in a file.
type field struct {
	*content.Field
	key, value *source.Node
}

// fields walks the known fields of a map, and reports the unknown and the repeated.
func (l *linker) fields(n *source.Node, owner string, known content.Fields) iter.Seq[field] {
	return func(yield func(field) bool) {
		if !l.isMap(n, capital(owner)) || l.isCutByComma(n, content.BadValue) {
			return
		}
		first := make([]*source.Node, len(known))
		for key, value := range n.Pairs() {
			i := slices.Index(known, known.Find(key.Text))
			if i < 0 {
				names := known.Names()
				l.report(content.UnknownField, key, "“%s” is not a field of %s.", short(l.place(key).Text()), owner).
					suggest(l.speller.nearest(key.Text, slices.Values(names)),
						"It can have: "+strings.Join(names, ", ")+".")
				continue
			}
			if first[i] != nil {
				l.reportDuplicate(l.place(key), l.place(first[i]), "The field", key.Text)
			}
			first[i] = key
			if !yield(field{known[i], key, value}) {
				return
			}
		}
	}
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// isMap reports whether a value has fields to read. An empty one is no problem.
func (l *linker) isMap(n *source.Node, what string) bool {
	switch {
	case n.Kind == source.Broken:
		l.breakStep()
	case n.Kind == source.List && len(n.Items) > 0:
		l.report(content.BadValue, n,
			"%s needs lines of “name: value”, but this is a list. Remove the “- ” or the brackets.", what)
	case n.Kind == source.Scalar && !n.IsNull():
		l.report(content.BadValue, n,
			"%s needs lines of “name: value”, but this is plain text. A colon, or the space after it, "+
				"may be missing.", what)
	}
	return n.Kind == source.Map
}

// items gives the items of a list. An empty value is an empty list.
func (l *linker) items(n *source.Node, what string) []source.Node {
	switch {
	case n.Kind == source.List:
		return n.Items
	case n.Kind == source.Broken:
		l.breakStep()
	case !n.IsNull() && (n.Kind != source.Map || len(n.Items) > 0):
		l.report(content.BadValue, n,
			"This must be a list of %s. Start each one on a line of its own, with “- ”.", what)
	}
	return nil
}

// oneOrMany gives the items of a list, or a lone value as the only item.
func oneOrMany(n *source.Node) []source.Node {
	switch {
	case n.Kind == source.List:
		return n.Items
	case n.IsEmpty():
		return nil
	}
	return []source.Node{*n}
}

// scalar gives a value as it was typed.
func (l *linker) scalar(n *source.Node) (string, bool) {
	at := l.place(n)
	switch {
	case n.Kind == source.Scalar:
		return n.Text, true
	case n.Kind == source.Broken:
		l.breakStep()
	case !n.Flow || n.Alias:
		l.report(content.BadValue, n,
			"Text belongs here, but YAML reads this as a list or as fields. Put the text on the same line, in quotes.")
	case n.Kind == source.List:
		l.report(content.BadValue, n,
			"Text belongs here, but YAML reads text in brackets as a list. Put it in quotes:").quote(at)
	default:
		l.report(content.BadValue, n,
			"Text belongs here, but YAML reads text in braces as fields. Put it in quotes:").quote(at)
	}
	return "", false
}

// prose is like scalar, and warns if YAML has dropped a part of the text.
func (l *linker) prose(n *source.Node) string {
	text, ok := l.scalar(n)
	if !ok || n.Alias {
		return text
	}
	if at := l.place(n); n.Decorated {
		l.report(content.CutText, n,
			"YAML drops a first word that starts with “%c”. Put the text in quotes:", at.Text()[0]).quote(at)
	} else {
		l.warnIfCutByComment(n)
	}
	l.warnIfRunsOn(n)
	return text
}

// word gives a value that names something, and so cannot be empty.
func (l *linker) word(n *source.Node, what string) (string, bool) {
	if n.Kind == source.List {
		l.report(content.BadValue, n, "Only %s belongs here, but this is a list.", what)
		return "", false
	}
	text, ok := l.scalar(n)
	if ok && text == "" {
		l.report(content.BadValue, n, "%s is missing here.", capital(what))
	}
	return expr.Normalize(text), text != ""
}

func (l *linker) flag(n *source.Node) bool {
	text, ok := l.scalar(n)
	if ok && !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false") {
		l.report(content.BadValue, n, "Write true or false here, not “%s”.", short(text))
	}
	return strings.EqualFold(text, "true")
}

// newName gives the name of a variable, a key, a character or a node, where it is defined.
func (l *linker) newName(n *source.Node, what string) (string, bool) {
	name, ok := l.word(n, "the name of "+what)
	switch {
	case !ok || expr.IsName(name):
		return name, ok
	case expr.IsReserved(name):
		l.report(content.BadValue, n, "“%s” is a word of the rule language, so it cannot name %s.", name, what)
	case strings.Contains(name, ","):
		l.report(content.BadValue, n,
			"“%s” cannot name %s. Several names go in brackets, as in [%[1]s].", short(name), what)
	default:
		l.report(content.BadValue, n,
			"“%s” cannot name %s. A name has only letters, digits and _, and does not start with a digit.",
			short(name), what)
	}
	return name, false
}
