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

// stepField is a field of a step or an option, other than its verb.
type stepField uint8

const (
	fieldWhen stepField = iota
	fieldOnce
	fieldID
	fieldTags
	fieldNote
	fieldThen
	fieldElse
	fieldWith
	fieldInto
	fieldOrder
	fieldRepeat
	fieldText // this one and those below are an option's alone
	fieldRequires
	fieldLeave
	fieldGoto
	fieldCall
	fieldCount
)

var stepFieldNames = [fieldCount]string{"when", "once", "id", "tags", "note", "then", "else", "with", "into", "order", "repeat", "text", "requires", "leave", "goto", "call"}

// fieldOwners lists the verbs that take a field. One with none goes with every verb.
var fieldOwners = [fieldCount][]content.Verb{
	fieldThen: {content.VerbIf, content.VerbOption}, fieldElse: {content.VerbIf}, fieldWith: {content.VerbDo, content.VerbAsk}, fieldInto: {content.VerbAsk},
	fieldOrder: {content.VerbVary}, fieldRepeat: {content.VerbChoose},
}

// stepWords gives the meaning of each word that a step reserves: a verb, or else a field.
var stepWords = func() map[string]stepWord {
	words := map[string]stepWord{}
	for field, name := range stepFieldNames[:fieldText] {
		words[name] = stepWord{field: stepField(field)}
	}
	for verb, name := range content.VerbNames {
		if content.Verb(verb) != content.VerbNone && content.Verb(verb) != content.VerbOption {
			words[name] = stepWord{verb: content.Verb(verb)}
		}
	}
	return words
}()

type stepWord struct {
	verb  content.Verb
	field stepField
}

// IsStepField reports whether a word is a verb or a field of a step, and so cannot be a character's id.
func IsStepField(word string) bool {
	_, reserved := stepWords[word]
	return reserved
}

// stepParts is the text of a step, sorted into its verb and its other fields.
type stepParts struct {
	verbKey, argument *source.Node
	keys, values      [fieldCount]*source.Node
}

func (l *linker) addField(parts *stepParts, field stepField, key, value *source.Node) {
	if first := parts.keys[field]; first != nil {
		l.reportDuplicate(l.place(key), l.place(first), "The field", key.Text)
		return
	}
	parts.keys[field], parts.values[field] = key, value
}

// sortStepFields finds the verb of the step being read, and its fields.
func (l *linker) sortStepFields(parts *stepParts) {
	s := l.step
	var unknown []*source.Node
	for key, value := range s.Source.Pairs() {
		word, reserved := stepWords[key.Text]
		var speaker *content.Character
		if !reserved {
			speaker, word.verb = l.p.Character(key.Text), content.VerbSay
		}
		switch {
		case !reserved && speaker == nil:
			unknown = append(unknown, key, value)
		case word.verb == content.VerbNone:
			l.addField(parts, word.field, key, value)
		case parts.verbKey == nil:
			s.Verb, s.Speaker, parts.verbKey, parts.argument = word.verb, speaker, key, value
		case parts.verbKey.Text == key.Text:
			l.reportDuplicate(l.place(key), l.place(parts.verbKey), "The field", key.Text)
		default:
			l.report(content.BadValue, key, "A step does one thing, but this one has both “%s” and “%s”. Start the second on a line of its own, with “- ”.", parts.verbKey.Text, key.Text)
		}
	}
	for i := 0; i < len(unknown); i += 2 {
		l.reportUnknownWord(unknown[i])
	}
	switch {
	case s.Verb != content.VerbNone:
		l.checkFieldOwners(parts)
	case unknown == nil && parts.keys[fieldElse] != nil:
		l.report(content.BadValue, s.Source, "“else” belongs to the “if” above it. Remove its “- ”, and line it up with “then”.")
	case unknown == nil:
		l.report(content.BadValue, s.Source, "This step does nothing: it needs a verb, such as say, choose or goto. If its fields belong to the step above, remove its “- ”.")
	}
}

func (l *linker) reportUnknownWord(key *source.Node) {
	name := expr.Normalize(key.Text)
	switch {
	case l.mayBeUnread(name):
		l.breakStep()
	case name == "text":
		l.report(content.UnknownField, key, "“text” belongs to an option, under “choose”. For a line, write “say”.")
	case l.step.Verb != content.VerbNone:
		l.report(content.UnknownField, key, "“%s” is not a field of a step.", short(name)).suggest(l.speller.nearest(name, slices.Values(stepFieldNames[:fieldText])), "")
	default:
		nearest := l.speller.nearest(name, maps.Keys(l.p.ByName.Characters), maps.Keys(stepWords))
		nearest = cmp.Or(l.idsByName[strings.ToLower(name)], nearest)
		l.report(content.UnknownField, key, "“%s” is not a verb or a character.", short(l.place(key).Text())).lacks(content.CharacterName, name).suggest(nearest, "If it is someone who speaks, add them to the characters.")
	}
}

func (l *linker) sortOptionFields(parts *stepParts) {
	for key, value := range l.step.Source.Pairs() {
		if field := slices.Index(stepFieldNames[:], key.Text); field >= 0 {
			l.addField(parts, stepField(field), key, value)
			continue
		}
		problem := l.report(content.UnknownField, key, "“%s” is not a field of an option.", short(l.place(key).Text()))
		if IsStepField(key.Text) || l.p.Character(key.Text) != nil {
			problem.suggest("", "An option's words go in “text”, its rule in “when”, and its steps under “then”.")
		} else {
			problem.suggest(l.speller.nearest(key.Text, slices.Values(stepFieldNames[:])), "")
		}
	}
	l.checkFieldOwners(parts)
}

func (l *linker) checkFieldOwners(parts *stepParts) {
	for field := fieldThen; field < fieldText; field++ {
		if key, owners := parts.keys[field], fieldOwners[field]; key != nil && !slices.Contains(owners, l.step.Verb) {
			l.report(content.UnknownField, key, "“%s” goes with “%s”, and not with “%s”.", key.Text, owners[0], l.step.Verb)
		}
	}
}
