package parse

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/plotloom/plotloom/internal/source"
)

// parseJSON does not lean on the YAML parser, so that it refuses what is not JSON and words its errors as JSON's.
func (f parser) parseJSON() {
	if strings.TrimSpace(f.Text) == "" {
		return
	}
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(f.Text), new(json.RawMessage)); errors.As(err, &syntax) {
		fault := source.Fault{Offset: max(0, int(syntax.Offset)-1), Message: "This file is not JSON: " + syntax.Error() + "."}
		if fault.Limit = strings.Contains(syntax.Error(), "exceeded max depth"); fault.Limit {
			fault.Message = tooDeep
		} else if slip := f.slipOn(f.LineAt(fault.Offset)); slip != "" {
			fault.Message = slip
		} else if hasTrailingComma(f.Text[:min(len(f.Text), fault.Offset+1)]) {
			fault.Message = "JSON allows no comma after the last item. Delete the one before this bracket."
		}
		f.Faults = append(f.Faults, fault)
		return
	}
	root := jsonValue(f.Text, skipJSONFiller(f.Text, 0))
	f.Documents = []*source.Node{&root}
}

// hasTrailingComma reports whether JSON ends in a comma and a closing bracket.
func hasTrailingComma(text string) bool {
	before := strings.TrimRight(text, "]}")
	return before != text && strings.HasSuffix(strings.TrimSpace(before), ",")
}

// jsonValue reads the value at an offset of text that is known to be valid JSON.
func jsonValue(text string, start int) source.Node {
	n := source.Node{Start: int32(start)}
	end := start
	switch text[start] {
	case '{', '[':
		n.Kind, n.Flow = source.List, true
		if text[start] == '{' {
			n.Kind = source.Map
		}
		for end = skipJSONFiller(text, start+1); text[end] != '}' && text[end] != ']'; {
			item := jsonValue(text, end)
			n.Items = append(n.Items, item)
			end = skipJSONFiller(text, int(item.End))
		}
		end++
	case '"':
		end, _ = quoteEnd(text, start)
		n.Quoted, n.Text = true, text[start+1:end-1]
		if strings.Contains(n.Text, `\`) {
			_ = json.Unmarshal([]byte(text[start:end]), &n.Text) // valid, as checked
		}
	default:
		for end < len(text) && !isSpace(text[end]) && !strings.ContainsRune(",]}", rune(text[end])) {
			end++
		}
		n.Text = text[start:end]
	}
	n.End = int32(end)
	return n
}

func skipJSONFiller(text string, at int) int {
	return len(text) - len(strings.TrimLeft(text[at:], " \t\r\n,:"))
}
