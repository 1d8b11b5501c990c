package loader

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// These functions sort the keys of a step or an option into its verb and its fields, and report those that are neither.

// stepWords is [content.StepWords] by name.
var stepWords = func() map[string]*content.Field {
	words := map[string]*content.Field{}
	for _, f := range content.StepWords {
		words[f.Name] = f
	}
	return words
}()

// menuVerbs are an option's text, and the verbs that may stand in its place.
var menuVerbs = content.Verbs.Where(func(f *content.Field) bool { return f.Verb.IsInMenu() })

// optionWords are the keys that mean something in an option. Those of other verbs are there to be reported as such.
var optionWords = slices.Concat(menuVerbs, content.VerbOption.Fields(), content.StepFields)

// find gives a declared field as a step has it. Its key and value are nil if the step lacks it.
func find(fields []field, declared *content.Field) field {
	for _, f := range fields {
		if f.Name == declared.Name {
			return field{declared, f.key, f.value}
		}
	}
	return field{Field: declared}
}

// addField keeps the first field of each name.
func (l *linker) addField(fields []field, f field) []field {
	if first := find(fields, f.Field); first.key != nil {
		l.reportDuplicate(l.place(f.key), l.place(first.key), "The field", f.Name)
		return fields
	}
	return append(fields, f)
}

// stepFields finds the verb of the step being read, appends its fields, and sets its Verb and Speaker.
func (l *linker) stepFields(fields []field) (verb field, _ []field) {
	s := l.step
	var unknown []*source.Node
	for key, value := range s.Source.Pairs() {
		declared := stepWords[key.Text]
		var speaker *content.Character
		if declared == nil || declared.Added && l.p.SpeakerKey(s.Source.Keys()) == key.Text {
			speaker = l.p.Character(key.Text)
		}
		if speaker != nil {
			declared = content.VerbSay.Argument()
		}
		switch {
		case declared == nil:
			unknown = append(unknown, key)
		case declared.Verb == content.VerbNone:
			fields = l.addField(fields, field{declared, key, value})
		case verb.key == nil:
			verb = field{declared, key, value}
			s.Verb, s.Speaker = declared.Verb, speaker
		case verb.key.Text == key.Text:
			l.reportDuplicate(l.place(key), l.place(verb.key), "The field", key.Text)
		default:
			l.report(content.BadValue, key, "A step does one thing, but this one has both “%s” and “%s”. "+
				"Start the second on a line of its own, with “- ”.", verb.key.Text, key.Text)
		}
	}
	for _, key := range unknown {
		l.reportUnknownWord(key)
	}
	switch {
	case s.Verb != content.VerbNone:
		l.reportMisplaced(fields)
	case unknown == nil && s.Source.Get("else") != nil:
		l.report(content.BadValue, s.Source,
			"“else” belongs to the “if” above it. Remove its “- ”, and line it up with “then”.")
	case unknown == nil:
		l.report(content.BadValue, s.Source, "This step does nothing: it needs a verb, such as say, choose or goto. "+
			"If its fields belong to the step above, remove its “- ”.")
	}
	return verb, fields
}

func (l *linker) reportUnknownWord(key *source.Node) {
	name := expr.Normalize(key.Text)
	switch {
	case l.mayBeInUnparsedFile(name):
		l.breakStep()
	case name == "text":
		l.report(content.UnknownField, key, "“text” belongs to an option, under “choose”. For a line, write “say”.")
	case menuVerbs.Find(name) != nil:
		l.report(content.UnknownField, key, "“%s” stands among the options, under “choose”.", name).
			missing(content.CharacterName, name)
	case l.step.Verb != content.VerbNone:
		fields := content.StepWords.Where(func(f *content.Field) bool { return f.Verb == content.VerbNone })
		l.report(content.UnknownField, key, "“%s” is not a field of a step.", short(name)).
			suggest(l.speller.nearest(name, slices.Values(fields.Names())), "")
	default:
		nearest := l.speller.nearest(name, maps.Keys(l.p.ByName.Characters), maps.Keys(stepWords))
		nearest = cmp.Or(l.idsByName[strings.ToLower(name)], nearest)
		l.report(content.UnknownField, key, "“%s” is not a verb or a character.", short(l.place(key).Text())).
			missing(content.CharacterName, name).
			suggest(nearest, "If it is someone who speaks, add them to the characters.")
	}
}

// optionFields finds the text of the option being read, or the verb in its place, and appends its fields.
func (l *linker) optionFields(fields []field) (verb field, _ []field) {
	for key, value := range l.step.Source.Pairs() {
		if declared := optionWords.Find(key.Text); declared != nil {
			fields = l.addField(fields, field{declared, key, value})
			continue
		}
		problem := l.report(content.UnknownField, key, "“%s” is not a field of an option.", short(l.place(key).Text()))
		if content.IsStepWord(key.Text) || l.p.Character(key.Text) != nil {
			problem.suggest("", "An option's words go in “text”, its rule in “when”, and its steps under “then”.")
		} else {
			problem.suggest(l.speller.nearest(key.Text, slices.Values(optionWords.Names())), "")
		}
	}
	if i := slices.IndexFunc(fields, func(f field) bool { return f.Verb.IsInMenu() }); i >= 0 {
		l.step.Verb = fields[i].Verb
	}
	l.reportMisplaced(fields)
	return find(fields, l.step.Verb.Argument()), fields
}

// reportMisplaced reports the fields that belong to another verb.
func (l *linker) reportMisplaced(fields []field) {
	for _, f := range fields {
		switch verb := l.step.Verb; {
		case f.Verb == verb || verb.Fields().Find(f.Name) != nil:
		case f.Verb != content.VerbNone:
			l.report(content.UnknownField, f.key, "“%s” cannot stand beside “%s”. "+
				"Start it on a line of its own, with “- ”.", f.Name, verb.Argument().Name)
		default:
			l.report(content.UnknownField, f.key, "“%s” goes with “%s”, and not with “%s”.", f.Name, f.Verbs[0], verb)
		}
	}
}
