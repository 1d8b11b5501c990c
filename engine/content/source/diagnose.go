package source

import (
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

const (
	tooDeep = "Lists and maps are nested here past the limit of 100 levels."
	// maxFaults keeps a file that is not YAML at all from burying every other problem.
	maxFaults = 100
)

// diagnose explains why the file does not parse. yaml.v3 stops at its first
// error and often names the wrong line, so each value is tried by itself. Those
// that fail are masked, and if the rest then parses, it is salvaged.
func (f *File) diagnose(whole string, err error) (masked string, broken map[int32]string, documents []*yaml.Node) {
	if strings.Contains(err.Error(), "exceeded max depth") {
		start, _ := f.Line(min(lineNamedBy(err), f.LineCount()))
		f.Faults = []Fault{{Offset: start, Message: tooDeep, Limit: true}}
		return "", nil, nil
	}
	text, broken := []byte(whole), map[int32]string{}
	tabs := false
	for line := 1; line <= f.LineCount() && len(f.Faults) < maxFaults; line++ {
		start, typed := f.Line(line)
		if tab := indentingTab(typed); tab >= 0 && !tabs {
			tabs = true
			f.fault(start+tab, tabMessage)
		}
		v, found := f.valueOn(line)
		if !found {
			continue
		}
		if message := f.whyNotYAML(v); message != "" {
			f.fault(v.start, message)
			broken[int32(v.start)] = v.text
			copy(text[v.start:], strings.Repeat("x", len(v.text)))
		} else {
			line = v.lastLine
		}
	}
	masked = string(text)
	if len(broken) > 0 {
		if documents, err = decode(masked); err == nil {
			f.Faults = slices.DeleteFunc(f.Faults, func(fault Fault) bool { return fault.Message == tabMessage })
			return masked, broken, documents
		}
	}
	if len(f.Faults) < maxFaults {
		f.explain(masked, err)
	}
	return "", nil, nil
}

const tabMessage = "This line is indented with a tab, which YAML does not allow. Indent it with spaces, as you do the lines around it."

func indentingTab(line string) int {
	rest := strings.TrimLeft(line, " \t-")
	if rest == "" || rest[0] == '#' {
		return -1
	}
	return strings.IndexByte(line[:len(line)-len(rest)], '\t')
}

// value is what follows "key:" or "-" on a line, with the lines that continue it.
type value struct {
	line, lastLine int
	lead           string // the line up to the value, without its indentation
	start          int
	text           string // the value's part of its first line
	block          string // the whole lines
}

var valueLead = regexp.MustCompile(`^( *)((?:- +)*)((?:[^\s"'\[{#&*!|>@%-][^:#]*|"[^"]*"|'[^']*'):(?: +|$))?`)

func (f *File) valueOn(line int) (value, bool) {
	start, typed := f.Line(line)
	lead := valueLead.FindStringSubmatch(typed)
	indent, dashes, key := len(lead[1]), len(lead[2]), len(lead[3])
	v := value{line: line, lastLine: line, lead: lead[2] + lead[3], start: start + len(lead[0]), text: strings.TrimRight(typed[len(lead[0]):], " \t")}
	onlyAnchor := strings.HasPrefix(v.text, "&") && !strings.ContainsAny(strings.TrimSpace(strings.Split(v.text, " #")[0]), " ")
	if v.text == "" || v.text[0] == '#' || v.text[0] == '\t' || onlyAnchor || dashes+key == 0 && !strings.ContainsAny(v.text[:1], "[{") {
		return v, false
	}
	if key > 0 {
		indent += dashes
	}
	for next := line + 1; next <= f.LineCount(); next++ {
		_, following := f.Line(next)
		rest := strings.TrimLeft(following, " \t")
		if rest == "" {
			continue
		}
		if len(following)-len(rest) <= indent && rest[0] != ']' && rest[0] != '}' {
			break
		}
		v.lastLine = next
	}
	v.block = f.Text[start:f.lineEnd(v.lastLine)]
	return v, true
}

var unknownAnchor = regexp.MustCompile(`unknown anchor '(.*)' referenced`)

// parsesAlone counts an alias as sound if its anchor stands earlier in the file.
func (f *File) parsesAlone(text string, offset int) bool {
	_, err := decode(text)
	if err == nil {
		return true
	}
	name := unknownAnchor.FindStringSubmatch(err.Error())
	return name != nil && strings.Contains(f.Text[:offset], "&"+name[1])
}

// whyNotYAML gives a message if the value's own first line is at fault.
func (f *File) whyNotYAML(v value) string {
	if !strings.ContainsAny(v.text[:1], "\"'[]{}*&!|>%@`,-?") && !strings.Contains(v.text+" ", ": ") {
		return ""
	}
	if f.parsesAlone(v.block, v.start) || f.parsesAlone(v.lead+v.text, v.start) {
		return ""
	}
	if v.lastLine > v.line && (isCollection(v.text) && !isBalanced(v.text) || v.text[0] == '"' && strings.HasSuffix(strings.TrimSpace(v.block), `"`) && strings.Count(v.text, `"`) == 1) {
		return "" // it goes on below, and the fault is further down
	}
	return quotingAdvice(v.lead, v.text)
}

var namedLine = regexp.MustCompile(`^yaml: line (\d+): `)

func lineNamedBy(err error) int {
	if found := namedLine.FindStringSubmatch(err.Error()); found != nil {
		line, _ := strconv.Atoi(found[1])
		return line
	}
	return 1
}

// explain reports a parser error on the last line of the shortest prefix that gives the same error.
func (f *File) explain(text string, err error) {
	fails := func(line int) bool {
		_, again := decode(text[:f.lineEnd(line)])
		return again != nil && again.Error() == err.Error()
	}
	// The line named is at or a little before the true one, so gallop from there.
	low := min(max(1, lineNamedBy(err)-1), f.LineCount())
	high := low
	for stride := 2; high < f.LineCount() && !fails(high); stride *= 4 {
		low, high = high+1, min(high+stride, f.LineCount())
	}
	line := low + sort.Search(high-low, func(i int) bool { return fails(low + i) })
	start, typed := f.Line(line)
	indent := len(typed) - len(strings.TrimLeft(typed, " \t"))
	if slices.ContainsFunc(f.Faults, func(known Fault) bool { return f.LineAt(known.Offset) == line }) {
		return
	}
	if strings.Contains(typed[:indent], "\t") || strings.Contains(err.Error(), "tab character") {
		if !slices.ContainsFunc(f.Faults, func(known Fault) bool { return known.Message == tabMessage }) {
			f.fault(start, tabMessage)
		}
		return
	}
	f.Faults = slices.DeleteFunc(f.Faults, func(fault Fault) bool { return fault.Message == tabMessage })
	f.fault(start+indent, plainWords(strings.TrimPrefix(namedLine.ReplaceAllString(err.Error(), ""), "yaml: "), typed[indent:]))
}

// NoBreakIndentMessage is for a line whose indent YAML reads as part of its first word.
const NoBreakIndentMessage = "This line is indented with no-break spaces, as text pasted from a web page often is. Indent it with ordinary spaces."

func plainWords(problem, line string) string {
	mentions := func(words string) bool { return strings.Contains(problem, words) }
	switch fixed := QuoteInBraces(line); {
	case mentions("control characters"):
		return "This line holds an invisible control character, which YAML does not allow. Delete it, or type the line again."
	case strings.ContainsFunc(line, isBreak):
		return "This line holds an invisible line break, as text pasted from a word processor can. Delete it, or type the line again."
	case strings.HasPrefix(line, "\u00a0"):
		return NoBreakIndentMessage
	case mentions("expected ','") && fixed != line:
		return inBracesMessage + clip(fixed)
	case mentions("expected ','"), mentions("node content"):
		return "A “[” or “{” on this line or above it is not closed, or a comma is missing between two items."
	case mentions("end of stream"), mentions("document indicator"):
		return "The quote on this line is never closed. Add the closing quote."
	case mentions("expected ':'"):
		return "This line needs a colon and a space after its first word, as in “say: Hello”, or it is not indented as the lines around it are."
	case mentions("mapping values") && strings.HasPrefix(line, "- "):
		return "A list cannot start here. Either this line is indented too far, or a line such as “then:” is missing above it."
	case mentions("mapping values"):
		return "The colon on this line is not expected. Either the line is indented further than the field above it, the line above lacks its colon, or this is text that needs quotes."
	case mentions("expected key"), mentions("expected '-'"), mentions("block sequence entries"), mentions("document start"):
		return "This line is not indented as the lines around it are, or lacks its “- ”. Line it up with the others of its list."
	}
	return "This line is not YAML: " + problem + "."
}
