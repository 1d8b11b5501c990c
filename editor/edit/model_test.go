package edit

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
)

// model is a step, or a sequence, as a test expects it to be.
type model struct {
	verb, text, note string
	comments         []string
	steps            []*model
	parent           *model
}

func (m *model) String() string { return fmt.Sprintf("%s %q %q %v", m.verb, m.text, m.note, m.steps) }

func outline(steps []*content.Step) (models []*model) {
	for _, s := range steps {
		m := &model{verb: s.Verb.String(), text: s.Argument(), note: s.Note, steps: outline(s.Steps)}
		if s.Verb == content.VerbOption {
			m.verb = "text"
		}
		models = append(models, m)
	}
	return models
}

// all lists what is below a model, in the order of the text.
func (m *model) all() (models []*model) {
	for _, s := range m.steps {
		s.parent = m
		models = append(append(models, s), s.all()...)
	}
	return models
}

func (m *model) listField() string {
	return map[string]string{"choose": "choose", "vary": "vary", "text": "then", "if": "then"}[m.verb]
}

// typist makes up steps, and types them in a style of its own.
type typist struct {
	*rand.Rand
	indent, dash, gap, braces, serial int
	json                              bool
}

func newTypist(seed uint64) *typist {
	r := rand.New(rand.NewPCG(seed, 1))
	y := &typist{Rand: r, indent: 1 + r.IntN(4), gap: 2 + 2*r.IntN(2), braces: r.IntN(3) * 3, json: r.IntN(8) == 0}
	y.dash = y.indent * r.IntN(2)
	return y
}

func (y *typist) pick(among ...string) string { return among[y.IntN(len(among))] }

func (y *typist) words() string {
	y.serial++
	return y.pick("", "", "Why? ", "Well: ", "it's ", `"so" `, "# ", "长老 ", "a, b ", "two\nlines ", "- ") + "w" +
		strconv.Itoa(y.serial) + y.pick("", "", "", ".", "\n")
}

func (y *typist) step(option bool, depth int) *model {
	m := &model{verb: y.pick("say", "say", "say", "return", "if", "choose", "vary")}
	if option {
		m.verb = "text"
	}
	if m.verb == "say" || m.verb == "text" || m.verb == "if" {
		m.text = y.words()
	}
	if y.IntN(4) == 0 {
		m.note = y.words()
	}
	for n := y.IntN(depth + 1); n > 0 && m.listField() != ""; n-- {
		m.steps = append(m.steps, y.step(m.verb == "choose", depth-1))
	}
	return m
}

// fields lists a step's keys, with the text of each that is not its list.
func (m *model) fields() (fields [][2]string) {
	fields = append(fields, [2]string{m.verb, m.text})
	if m.note != "" {
		fields = append(fields, [2]string{"note", m.note})
	}
	if m.verb == "if" || m.verb == "text" && m.steps != nil {
		fields = append(fields, [2]string{"then"})
	}
	return fields
}

func (m *model) value() Value {
	var fields []Field
	for _, f := range m.fields() {
		value := Text(f[1])
		if f[0] == m.listField() {
			var steps []Value
			for _, s := range m.steps {
				steps = append(steps, s.value())
			}
			value = List(steps...)
		}
		fields = append(fields, Field{f[0], value})
	}
	return Map(fields...)
}

func (y *typist) comment(m *model, lead, trail string) string {
	if y.json || y.IntN(4) > 0 {
		return ""
	}
	y.serial++
	m.comments = append(m.comments, fmt.Sprintf("# c%d;", y.serial))
	return lead + m.comments[len(m.comments)-1] + trail
}

func (y *typist) scalar(text string, column int, inBraces bool) string {
	below := "\n" + spaces(column+y.indent)
	switch body, kept := strings.CutSuffix(text, "\n"); {
	case y.json:
	case !inBraces && (kept || y.IntN(8) == 0):
		return map[bool]string{true: "|", false: "|-"}[kept] + below + strings.ReplaceAll(body, "\n", below)
	case !strings.ContainsAny(text, "?:\"#,\n-") && y.IntN(4) > 0:
		return strings.Replace(text, " ", y.pick(" ", below), 1)
	case !strings.Contains(text, "\n") && y.IntN(2) == 0:
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return strconv.Quote(text)
}

func (y *typist) braced(m *model, column int) string {
	var fields []string
	for _, f := range m.fields() {
		key, value := f[0], y.scalar(f[1], column, true)
		if key == m.listField() {
			value = y.bracketed(m.steps, column)
		} else if key == "return" {
			value = map[bool]string{true: "null"}[y.json]
		}
		if y.json {
			key = strconv.Quote(key)
		}
		fields = append(fields, key+": "+value)
	}
	if y.IntN(5) == 0 {
		below := "\n" + spaces(column+2)
		return "{" + below + strings.Join(fields, ","+below) + "\n" + spaces(column+1) + "}"
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

func (y *typist) bracketed(steps []*model, column int) string {
	text, lined := "[", y.IntN(3) == 0
	for i, s := range steps {
		if lined {
			text += "\n" + y.comment(s, spaces(column+2), "\n") + spaces(column+2)
		}
		text += y.braced(s, column+2)
		if i < len(steps)-1 || !y.json && y.IntN(4) == 0 {
			text += y.pick(", ", ",")
		}
		if lined {
			text += y.comment(s, "  ", "")
		}
	}
	if lined {
		text += "\n" + spaces(column+1)
	}
	return text + "]"
}

// list types what follows the colon of a key at a column.
func (y *typist) list(steps []*model, column int) string {
	if len(steps) == 0 {
		return y.pick("", " []", " ~") + "\n"
	}
	if y.IntN(12) < y.braces {
		return " " + y.bracketed(steps, column) + "\n"
	}
	text, column := "\n", column+y.dash
	for _, s := range steps {
		text += y.pick("", "", "", "\n") + y.comment(s, spaces(column), "\n") + spaces(column) + "-" + spaces(y.gap-1)
		switch {
		case s.verb == "return" && s.note == "":
			text += "return" + y.comment(s, " ", "") + "\n"
		case y.IntN(10) < y.braces:
			text += y.braced(s, column+y.gap) + y.comment(s, " ", "") + "\n"
		default:
			text += y.block(s, column+y.gap)
		}
	}
	return text
}

func (y *typist) block(m *model, column int) string {
	text, fields := y.pick("", "", "", "", "\n"+spaces(column)), m.fields()
	y.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	for i, f := range fields {
		if i > 0 {
			text += spaces(column)
		}
		value := y.scalar(f[1], column, false)
		text += f[0] + ":"
		switch {
		case f[0] == m.listField():
			text += y.list(m.steps, column)
		case f[0] == "return":
			text += "\n"
		case value[0] == '|' || f[0] == "note":
			text += " " + value + "\n"
		default:
			text += " " + value + y.comment(m, "  ", "") + "\n"
		}
	}
	return text
}

// file types sequences, which are named by their text.
func (y *typist) file(sequences []*model) string {
	text := y.pick("", "# Header\n\n", "---\n") + "sequences:\n"
	var pairs []string
	for _, s := range sequences {
		if y.json {
			pairs = append(pairs, strconv.Quote(s.text)+": "+y.bracketed(s.steps, 2))
		} else {
			text += spaces(y.indent) + s.text + ":" + y.list(s.steps, y.indent) + y.pick("", "\n")
		}
	}
	if y.json {
		return "== story.json\n{\"sequences\": {\n  " + strings.Join(pairs, ",\n  ") + "\n}}\n"
	}
	text += y.pick("", "variables: {x: 1}\n")
	if y.IntN(3) == 0 && !strings.HasSuffix(lastLeaf(load(text).Files[0].Documents[0]).Text, "\n") {
		text = strings.TrimRight(text, "\n")
	}
	return strings.ReplaceAll(text, "\n", y.pick("\n", "\r\n"))
}
