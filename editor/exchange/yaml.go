package exchange

import (
	"fmt"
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
	// yamlWord is what YAML, or an older reader of it, takes for something other than text.
	yamlWord = regexp.MustCompile(`(?i)^(true|false|null|yes|no|on|off)$`)
)

// scalar spells text so that it is text anywhere, between braces too.
func scalar(text string) string { return quoteUnless(plainWord, text) }

func quoteUnless(plain *regexp.Regexp, text string) string {
	switch {
	case plain.MatchString(text) && !yamlWord.MatchString(text) && !strings.HasSuffix(text, " "):
		return text
	case strings.ContainsFunc(text, isInvisible):
		return strconv.Quote(text)
	}
	return source.Quote(text)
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
	const widest = 80
	pairs := make([]string, len(fields))
	for i, f := range fields {
		pairs[i] = scalar(f.key) + ": " + f.value
	}
	switch inBraces := strings.Join(pairs, ", "); {
	case len(fields) == 0:
	case len(inBraces) <= widest:
		w.line(depth, key+": {"+inBraces+"}")
	default:
		w.line(depth, key+":")
		for _, pair := range pairs {
			w.line(depth+1, pair)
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
		keys := make([]string, len(n.grants))
		for i, key := range n.grants {
			keys[i] = scalar(key)
		}
		body.line(depth+1, fmt.Sprintf("grants: [%s]", strings.Join(keys, ", ")))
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
