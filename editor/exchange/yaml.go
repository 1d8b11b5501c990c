package exchange

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/plotloom/plotloom/engine/content/source"
)

var (
	// These need no quotes: the first as a value on its own line, the second between braces too.
	plainText = regexp.MustCompile(`^[\pL_(][\pL\pM\pN_ ()'"’.,;/&+*%<>=!?-]*$`)
	plainWord = regexp.MustCompile(`^[\pL_][\pL\pM\pN_ ()'’./&+-]*$`)
	// bareValue is whatever may be a number, a bool or nothing, and so must stay without quotes.
	bareValue = regexp.MustCompile(`^-?[\w.+~][\w.+-]*$`)
	// yamlWord is what YAML, or an older reader of it, takes for something other than text.
	yamlWord = regexp.MustCompile(`(?i)^(true|false|null|yes|no|on|off)$`)
)

// scalar spells text so that it is text anywhere, between braces too.
func scalar(text string) string { return quoteUnless(plainWord, text) }

func quoteUnless(plain *regexp.Regexp, text string) string {
	if plain.MatchString(text) && !yamlWord.MatchString(text) && !strings.HasSuffix(text, " ") {
		return text
	}
	return quoted(text)
}

func quoted(text string) string {
	if strings.ContainsFunc(text, isInvisible) {
		return strconv.Quote(text)
	}
	return source.Quote(text)
}

func (f field) pair() string { return scalar(f.key) + ": " + f.value }

func braced(fields []field) string {
	pairs := make([]string, len(fields))
	for i, f := range fields {
		pairs[i] = f.pair()
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}

// bracketed spells a list of names, or gives "" for a nil one.
func bracketed(names []string) string {
	if names == nil {
		return ""
	}
	items := make([]string, len(names))
	for i, name := range names {
		items[i] = scalar(name)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func isInvisible(r rune) bool { return !unicode.IsGraphic(r) && r != '\u200c' && r != '\u200d' }

// yamlWriter lays content out as a person would.
type yamlWriter struct{ strings.Builder }

func (w *yamlWriter) line(depth int, text string) {
	w.WriteString(strings.Repeat("  ", depth) + text + "\n")
}

// text writes a field unless it is empty. Several lines make a block, if they would come back the same.
func (w *yamlWriter) text(depth int, key, text string) {
	switch lines := strings.Split(text, "\n"); {
	case text == "":
	case len(lines) > 1 && text == strings.TrimSpace(text) && !strings.ContainsFunc(strings.Join(lines, ""), isInvisible):
		w.line(depth, key+": |-")
		for _, line := range lines {
			if line == "" {
				w.line(0, "")
			} else {
				w.line(depth+1, line)
			}
		}
	default:
		w.line(depth, key+": "+quoteUnless(plainText, text))
	}
}

// fields writes a map unless it is empty: on one line if it is short.
func (w *yamlWriter) fields(depth int, key string, fields []field) {
	const widest = 82
	switch inBraces := braced(fields); {
	case len(fields) == 0:
	case len(inBraces) <= widest:
		w.line(depth, key+": "+inBraces)
	default:
		w.line(depth, key+":")
		for _, f := range fields {
			w.line(depth+1, f.pair())
		}
	}
}

func (t *tableImport) yaml() []byte {
	var w yamlWriter
	for _, c := range t.columns {
		if c.role != roleCost || !c.declare {
			continue
		}
		if w.Len() == 0 {
			w.line(0, "variables:")
		}
		start := "0"
		if c.fractional {
			start = "0.0"
		}
		w.line(1, scalar(c.name)+": "+start)
	}
	if w.Len() > 0 {
		w.line(0, "")
	}
	w.line(0, "trees:")
	w.line(1, scalar(t.treeName)+":")
	w.text(2, "note", strings.Join(t.notes, "\n"))
	w.line(2, "nodes:")
	for _, n := range t.nodes {
		w.node(3, n)
	}
	return []byte(w.String())
}

func (w *yamlWriter) node(depth int, n *node) {
	var body yamlWriter
	body.text(depth+1, "title", n.titleCell.text)
	body.text(depth+1, "note", strings.Join(n.notes, "\n"))
	body.text(depth+1, "requires", n.requires)
	if n.grants != nil {
		body.line(depth+1, "grants: "+bracketed(n.grants))
	}
	body.fields(depth+1, "cost", n.cost)
	body.fields(depth+1, "data", n.data)
	if body.Len() == 0 {
		w.line(depth, scalar(n.id)+": {}")
		return
	}
	w.line(depth, scalar(n.id)+":")
	w.WriteString(body.String())
}
