package main

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
)

const schemaPath = "docs/plotloom.schema.json"

// breach says why a text does not fit the schema, or gives nil.
func breach(t *testing.T, text string) error {
	var document any
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		t.Fatal(err)
	}
	return orFail(jsonschema.NewCompiler().Compile(schemaPath))(t).Validate(document)
}

func TestTheSchemaAcceptsSoundContent(t *testing.T) {
	for _, project := range []fs.FS{assets.Sample(), assets.Starter(), os.DirFS("testdata/format1")} {
		for _, name := range orFail(loader.Find(project))(t) {
			if err := breach(t, string(orFail(fs.ReadFile(project, name))(t))); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestTheSchemaAndTheLoaderRefuseTheSameShapes(t *testing.T) {
	for _, text := range []string{
		"sequence: {}", "sequences: {a: [hello]}", "sequences: {a: [{say: [x]}]}", "sequences: {a: [{if: x}]}",
		"sequences: {a: [{ask: x}]}",
		"sequences: {a: [{say: x, once: maybe}]}", "sequences: {a: [{choose: [{goto: a}]}]}",
		"sequences: {a: [{vary: [], order: any}]}",
		"sequences: {a: [{say: x, else: a}]}", "characters: {a: {color: red}}", "variables: {a: {type: number}}",
		"variables: {a: }",
		"variables: {g: 0}\ntrees: {t: {nodes: {a: {cost: {g: -1}}}}}", "project: {format: 2}",
	} {
		if breach(t, text) == nil || contenttest.Load(text).Playable() {
			t.Errorf("%q: the schema says %v, and the loader %v",
				text, breach(t, text), contenttest.Load(text).Problems)
		}
	}
}

type schemaPart struct {
	Properties  map[string]*schemaPart `json:"properties"`
	Each        json.RawMessage        `json:"additionalProperties"`
	AnyOf       []*schemaPart          `json:"anyOf"`
	Definitions map[string]*schemaPart `json:"definitions"`
}

// inside gives the part for a field, or with "*" for each entry of a map.
func (p *schemaPart) inside(name string) *schemaPart {
	if name != "*" {
		return p.Properties[name]
	}
	var each schemaPart
	_ = json.Unmarshal(p.Each, &each)
	if each.AnyOf != nil {
		return each.AnyOf[len(each.AnyOf)-1]
	}
	return &each
}

// The loader lists the fields that it knows when it meets one that it does not.
func TestTheSchemaHasTheFieldsThatTheLoaderKnows(t *testing.T) {
	var schema schemaPart
	if err := json.Unmarshal(orFail(os.ReadFile(schemaPath))(t), &schema); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{
		"", "project", "characters *", "variables *", "keys *", "trees *", "trees * nodes *", "renamed",
	} {
		part, text := &schema, "{zzzzzzzz: 1}"
		for _, name := range strings.Fields(path) {
			part = part.inside(name)
		}
		for _, name := range slices.Backward(strings.Fields(path)) {
			text = "{" + strings.Replace(name, "*", "a", 1) + ": " + text + "}"
		}
		_, known, _ := strings.Cut(contenttest.Load(text).Problems[0].Message, "It can have: ")
		if want, got := slices.Sorted(strings.SplitSeq(strings.TrimSuffix(known, "."), ", ")),
			slices.Sorted(maps.Keys(part.Properties)); !slices.Equal(got, want) {
			t.Errorf("at %q the schema has %v, and the loader %v", path, got, want)
		}
	}
	for name := range schema.Definitions["step"].Properties {
		if !content.IsStepWord(name) {
			t.Errorf("the loader has no field %q of a step", name)
		}
	}
	for _, declared := range content.Verbs {
		if verb := declared.Verb; !verb.IsInMenu() &&
			schema.Definitions["step"].Properties[verb.String()] == nil {
			t.Errorf("the schema lacks the verb %q", verb)
		}
	}
}

var (
	yamlExample = regexp.MustCompile("(?s)```yaml\n(.*?)```")
	pageLink    = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
	isContent   = regexp.MustCompile(`(?m)^(project|characters|variables|keys|sequences|trees|renamed):`)
)

// An example may leave out what it names, but has no other fault.
func TestTheManualsExamplesLoadAndItsLinksLeadSomewhere(t *testing.T) {
	leftOut := []content.Code{content.UnknownName, content.MissingSequence, content.UnknownField}
	for _, page := range slices.Concat(orFail(filepath.Glob("docs/*.md"))(t), orFail(filepath.Glob("docs/*/*.md"))(t),
		[]string{"README.md"}) {
		text := string(orFail(os.ReadFile(page))(t))
		for _, link := range pageLink.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
		for _, example := range yamlExample.FindAllStringSubmatch(text, -1) {
			if !isContent.MatchString(example[1]) {
				continue
			}
			for _, problem := range contenttest.Load(example[1]).Problems {
				if problem.Severity == content.Error && !slices.Contains(leftOut, problem.Code) {
					t.Errorf("%s: %v", page, problem)
				}
			}
			if err := breach(t, example[1]); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
