package expr

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// This file has the functions that word a number in a language: fixed, plural and ordinal.
// Their nodes have the language as their Value. The Args of the last two are the number, and then each form's name and
// text.

// formNames are those of CLDR.
var formNames = []string{
	plural.Other: "other", plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few",
	plural.Many: "many",
}

const maxDecimals = 15

// IsWording reports whether the node is a fixed, a plural or an ordinal.
func (n *Node) IsWording() bool { return n.Op >= OpFixed && n.Op <= OpOrdinal }

// forms reads a number, and then pairs such as one="a coin".
func (p *parser) forms(f function) []*Node {
	args, seen := []*Node{p.nested(levelOr)}, map[string]bool{}
	for p.accept(",") {
		name := p.advance()
		args = append(args, p.constant(StringValue(name.text), name.start))
		switch {
		case name.kind != tokenName || !p.accept("="):
			p.fail(errorAt(name.start, "“%s” is written %s.", f.name, f.usage))
		case !slices.Contains(formNames, name.text):
			p.fail(errorAt(name.start, "“%s” is not a form. Write zero, one, two, few, many or other.", name.text))
		case seen[name.text]:
			p.fail(errorAt(name.start, "The form “%s” is given twice.", name.text))
		}
		args, seen[name.text] = append(args, p.nested(levelOr)), true
	}
	if !seen["other"] && p.at(")") {
		p.fail(errorAt(p.next.start, "“%s” needs the form “other”, as in %s.", f.name, f.usage))
	}
	return args
}

func (c checker) checkWording(n *Node) error {
	n.Type, n.Value = String, StringValue(c.scope.TextLanguage())
	if n.Op != OpFixed {
		return cmp.Or(need(n, Float, n.Args[0]), need(n, String, n.Args[1:]...))
	}
	decimals, count := n.Args[1], n.Args[1].Value.Int()
	if decimals.Op == OpConstant && decimals.Type == Int && (count < 0 || count > maxDecimals) {
		return errorAt(decimals.Offset, "“fixed” gives from 0 to %d decimals.", maxDecimals)
	}
	return cmp.Or(need(n, Float, n.Args[0]), need(n, Int, decimals))
}

func (n *Node) word(args []Value) string {
	tag, err := (language.All | language.CLDR).Parse(n.Value.text)
	if err != nil {
		tag = language.English // a table may have any name, such as “pirate”
	}
	number := args[0].String()
	if n.Op == OpFixed {
		return withDecimalSign(rounded(number, int(min(max(0, args[1].Int()), maxDecimals))), tag)
	}
	forms := map[string]string{}
	for pair := range slices.Chunk(args[1:], 2) {
		forms[pair[0].text] = pair[1].text
	}
	text, isGiven := forms[formNames[formOf(number, n.Op, tag)]]
	if !isGiven {
		text = forms["other"]
	}
	return strings.NewReplacer("%%", "%", "%", withDecimalSign(number, tag)).Replace(text)
}

// rounded works on the printed digits, so that 2.675 is 2.68 as in a spreadsheet. Halves round away from zero.
func rounded(number string, decimals int) string {
	unsigned, isNegative := strings.CutPrefix(number, "-")
	whole, fraction, _ := strings.Cut(unsigned, ".")
	fraction += strings.Repeat("0", decimals+1)
	digits := []byte("0" + whole + fraction[:decimals])
	if fraction[decimals] >= '5' {
		last := len(digits) - 1
		for ; digits[last] == '9'; last-- {
			digits[last] = '0'
		}
		digits[last]++
	}
	point := len(digits) - decimals
	text := strings.TrimSuffix(strings.TrimPrefix(string(digits[:point]), "0")+"."+string(digits[point:]), ".")
	if isNegative && strings.Trim(text, "0.") != "" {
		return "-" + text
	}
	return text
}

func withDecimalSign(number string, tag language.Tag) string {
	if !strings.Contains(number, ".") {
		return number
	}
	tag, _ = tag.SetTypeForKey("nu", "latn") // the sign that goes with the digits 0 to 9
	return strings.Replace(number, ".", strings.Trim(message.NewPrinter(tag).Sprintf("%.1f", 0.5), "05"), 1)
}

// manyForMillions are the languages whose form for whole millions is newer than the library's data.
var manyForMillions = []string{"ca", "es", "fr", "it", "pt"}

func formOf(number string, op Op, tag language.Tag) plural.Form {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(number, "-"), ".")
	i, f := operand(whole), operand(fraction)
	if op == OpOrdinal {
		return plural.Ordinal.MatchPlural(tag, i, len(fraction), len(fraction), f, f)
	}
	base, _ := tag.Base()
	if fraction == "" && i > 0 && i%1_000_000 == 0 && slices.Contains(manyForMillions, base.String()) {
		return plural.Many
	}
	return plural.Cardinal.MatchPlural(tag, i, len(fraction), len(fraction), f, f)
}

// operand reads digits. No rule looks at more than the last seven, so a 1 stands for all before the last eight.
func operand(digits string) int {
	digits = strings.TrimLeft(digits, "0")
	if len(digits) > 8 {
		digits = "1" + digits[len(digits)-8:]
	}
	n, _ := strconv.Atoi(digits) // no digits are 0
	return n
}
