package edit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// A with that passes params is typed with expressions, as in price: coins + 1, by: "Ada".
// In the file, an expression stands in braces inside text.

// ArgumentsText gives such a with as [ParseArguments] reads it.
func ArgumentsText(with *source.Node) string {
	var arguments []string
	for key, value := range with.Pairs() {
		arguments = append(arguments, key.Text+": "+argumentText(value))
	}
	return strings.Join(arguments, ", ")
}

var oneInsert = regexp.MustCompile(`^\{([^{}\n]*[^{}\n/])\}$`)

func argumentText(value *source.Node) string {
	switch insert := oneInsert.FindStringSubmatch(value.Text); {
	case value.Kind == source.List:
		var items []string
		for _, item := range value.Items {
			items = append(items, strconv.Quote(item.Text))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case value.Kind == source.Map:
		return value.Inline()
	case insert != nil:
		return insert[1]
	case !value.Quoted && typedWord.MatchString(value.Text):
		return value.Text
	}
	return strconv.Quote(value.Text)
}

var namedArgument = regexp.MustCompile(`(?s)^([\pL\pM\pN_]+)\s*(?::|=($|[^=]))(.*)`)

// ParseArguments reads typed values for params. One with no name is for the param at its position.
func ParseArguments(text string, params []*content.Variable) (Value, error) {
	var fields []Field
	for i, argument := range splitArguments(text) {
		var name string
		argument = strings.TrimSpace(argument)
		switch named := namedArgument.FindStringSubmatch(argument); {
		case argument == "":
		case named != nil:
			name, argument = named[1], strings.TrimSpace(named[2]+named[3])
		case i < len(params):
			name = params[i].Name
		default:
			return Value{}, refuse("Say which param takes “%s”, as in price: 5.", argument)
		}
		if argument == "" {
			continue
		}
		if slices.ContainsFunc(fields, func(f Field) bool { return f.Name == name }) {
			return Value{}, refuse("“%s” is passed twice.", name)
		}
		fields = append(fields, Field{name, argumentValue(argument)})
	}
	if fields == nil {
		return Value{}, nil
	}
	return Map(fields...), nil
}

// splitArguments parts text at the commas outside quotes and brackets. It drops a last bracket that closes a call.
func splitArguments(text string) (arguments []string) {
	start, depth, quote := 0, 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == ')' && depth == 0 && strings.TrimSpace(text[i+1:]) == "":
			text = text[:i]
		case strings.IndexByte("([{", c) >= 0:
			depth++
		case strings.IndexByte(")]}", c) >= 0:
			depth--
		case c == ',' && depth == 0:
			arguments, start = append(arguments, text[start:i]), i+1
		}
	}
	return append(arguments, text[start:])
}

// argumentValue keeps a constant as plain data, and makes anything else an inserted value.
func argumentValue(typed string) Value {
	if oneInsert.MatchString(typed) {
		return Text(typed)
	}
	isText := func(p *pendingNode) bool { return p.kind == source.Scalar && p.readAs == asString }
	isOther := func(e *entry) bool { return !isText(e.value) }
	switch data, _ := Parse(typed); { // what is no YAML is an expression
	case data.IsZero():
	case isText(data.tree), data.tree.kind == source.List && !slices.ContainsFunc(data.tree.entries, isOther),
		typed == "true", typed == "false", typedWord.MatchString(typed) && !expr.IsName(typed):
		return data
	}
	return Text("{" + typed + "}")
}
