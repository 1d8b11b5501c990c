package content_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/internal/content"
)

var update = flag.Bool("update", false, "write the JSON Schema again")

const schemaPath = "../../docs/plotloom.schema.json"

func TestTheSchemaIsUpToDate(t *testing.T) {
	want, err := json.MarshalIndent(wholeSchema(), "", "  ")
	if err == nil && *update {
		err = os.WriteFile(schemaPath, append(want, '\n'), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(schemaPath)
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(got), "\r\n", "\n") != string(want)+"\n" {
		t.Error("docs/plotloom.schema.json is stale. Run: go generate ./internal/content")
	}
}

type schema = map[string]any

func ref(name string) schema       { return schema{"$ref": "#/definitions/" + name} }
func types(names ...string) schema { return schema{"type": names} }
func anyOf(ways ...schema) schema  { return schema{"anyOf": ways} }

func listOf(item schema) schema { return schema{"type": []string{"array", "null"}, "items": item} }

func mapOf(value any) schema {
	return schema{"type": []string{"object", "null"}, "additionalProperties": value}
}

func wholeSchema() schema {
	bare := content.Verbs.Where(func(f *content.Field) bool { return f.Shape == content.ShapeResult })
	whole := objectOf(content.Sections)
	whole["$schema"] = "http://json-schema.org/draft-07/schema#"
	whole["title"] = fmt.Sprint("Plotloom content, format ", content.Format)
	whole["definitions"] = schema{
		"text":   types("string", "number", "boolean", "null"),
		"word":   types("string", "number", "boolean"),
		"rule":   types("string", "boolean"),
		"words":  anyOf(ref("text"), schema{"type": "array", "items": ref("text")}),
		"steps":  listOf(anyOf(schema{"enum": bare.Names()}, ref("step"))),
		"step":   stepSchema(),
		"option": optionSchema(),

		"comments": commentsSchema(content.CommentFields),
		"replies":  commentsSchema(content.CommentFields.Find("replies").Fields),
	}
	return whole
}

func stepSchema() schema {
	needs := map[string][]string{}
	for _, f := range content.StepWords {
		isNamesake := func(other *content.Field) bool { return other.Name == f.Name }
		if len(f.Verbs) == 1 && len(content.StepWords.Where(isNamesake)) == 1 {
			needs[f.Name] = append(needs[f.Name], f.Verbs[0].String())
		}
		for _, verb := range f.Verbs {
			if f.Required != "" {
				needs[verb.String()] = append(needs[verb.String()], f.Name)
			}
		}
	}
	step := objectOf(content.StepWords)
	step["type"], step["minProperties"], step["dependencies"] = "object", 1, needs
	step["additionalProperties"] = described("A line of this character.", ref("text"))
	return step
}

func optionSchema() schema {
	var ways []schema
	for _, f := range content.Verbs.Where(func(f *content.Field) bool { return f.Verb.IsInMenu() }) {
		way := withRequired(slices.Concat(content.Fields{f}, f.Verb.Fields()))
		way["required"] = []string{f.Name}
		ways = append(ways, way)
	}
	return anyOf(ways...)
}

func commentsSchema(fields content.Fields) schema {
	comment := anyOf(ref("word"), withRequired(fields))
	return anyOf(comment, listOf(comment))
}

func withRequired(fields content.Fields) schema {
	object := objectOf(fields)
	object["type"] = "object"
	object["required"] = fields.Where(func(f *content.Field) bool { return f.Required != "" }).Names()
	return object
}

func objectOf(fields content.Fields) schema {
	properties := schema{}
	for _, f := range fields {
		properties[f.Name] = described(f.Help, valueOf(f))
	}
	object := mapOf(false)
	object["properties"] = properties
	return object
}

// described adds help to a schema. Draft 7 ignores whatever stands beside a $ref.
func described(help string, s schema) schema {
	if s["$ref"] != nil {
		s = schema{"allOf": []schema{s}}
	}
	s["description"] = help
	return s
}

func valueOf(f *content.Field) schema {
	switch f.Shape {
	case content.ShapeCount:
		return schema{"type": "integer", "minimum": 1, "maximum": f.Most}
	case content.ShapeLine, content.ShapeProse, content.ShapeID, content.ShapeStatus, content.ShapeIcon,
		content.ShapeResult:
		return ref("text")
	case content.ShapeWord, content.ShapeName, content.ShapeTarget, content.ShapeAssignment:
		return ref("word")
	case content.ShapeTags, content.ShapeNames:
		return ref("words")
	case content.ShapeFlag:
		return types("boolean")
	case content.ShapeChoice:
		return schema{"enum": f.ChoiceNames()}
	case content.ShapeColor:
		return schema{"type": []string{"string", "null"}, "pattern": "^#([0-9a-fA-F]{3}){1,2}$"}
	case content.ShapeRule:
		if f.MayBeEmpty {
			return anyOf(ref("rule"), types("null"))
		}
		return ref("rule")
	case content.ShapeSteps, content.ShapeVariants:
		return ref("steps")
	case content.ShapeOptions:
		return listOf(ref("option"))
	case content.ShapeBranch:
		return anyOf(ref("steps"), ref("word"))
	case content.ShapeData, content.ShapeValue:
		return schema{}
	case content.ShapeAmounts:
		if f.MayBeNegative {
			return mapOf(types("number", "string"))
		}
		return mapOf(schema{"type": []string{"number", "string"}, "minimum": 0})
	case content.ShapeFormula:
		return types("number", "string")
	case content.ShapeEffects:
		return mapOf(anyOf(types("number", "string"), listOf(types("number", "string"))))
	case content.ShapeRanks:
		return anyOf(schema{"type": []string{"integer", "null"}, "minimum": 1}, schema{"const": "unlimited"})
	case content.ShapeTurn:
		return schema{"type": []string{"integer", "null"}, "minimum": 0}
	case content.ShapeComments:
		return ref(f.Name)
	case content.ShapeFormat:
		return schema{"const": content.Format}
	case content.ShapeFields:
		return objectOf(f.Fields)
	case content.ShapeDefinitions:
		return mapOf(definitionOf(f))
	case content.ShapeLists:
		return mapOf(listOf(anyOf(ref("word"), objectOf(f.Fields))))
	case content.ShapeRenames:
		return mapOf(ref("word"))
	}
	panic("the schema does not know the shape of the field " + f.Name)
}

func definitionOf(section *content.Field) schema {
	object := objectOf(section.Fields)
	if section.Refers == content.SequenceName {
		return anyOf(ref("steps"), object)
	}
	if section.Refers == content.StatName {
		return anyOf(types("number", "string"), object)
	}
	if section.Refers == content.VariableName {
		object["type"] = "object"
		return anyOf(types("string", "number", "boolean", "array"), object)
	}
	return object
}
