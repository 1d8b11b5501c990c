package content

import (
	"iter"
	"slices"
)

// Field declares one key that content may have: a verb, a field of a step or of a definition, or a section.
// The declarations themselves are in language.go.
type Field struct {
	Name  string
	Shape Shape
	// Refers is the kind of name that a ShapeName or a ShapeNames holds, or that a ShapeDefinitions defines.
	Refers NameKind
	// Sign stands before the name of a ShapeName, as in $speaker.
	Sign string
	// OrGroup lets a name that is no node's be a group's, or else a tree's. The Slot is then a **expr.Node: its rank().
	OrGroup bool
	// Slot gives a pointer to where the field's owner, such as a *Step or a *Node, keeps the value.
	// It is nil where the loader has code of its own for the field.
	Slot func(owner any) any

	// Verb is set on a verb. The rest of the Field then describes the verb's argument.
	Verb Verb
	// Verbs are those that take a field of a step. With none, every step and option takes it.
	Verbs []Verb
	// Fields are those of a ShapeFields, or of each entry of a ShapeDefinitions or a ShapeComments.
	Fields Fields
	// Choices are the words that a ShapeChoice allows.
	Choices []Choice

	// Most is the largest number that a ShapeCount allows.
	Most int

	// Required is set on a field that its verb cannot do without. It says what belongs there.
	Required string
	// MayBeEmpty says that the field with no value means the same as no field.
	MayBeEmpty bool
	// MayBeNegative allows amounts below zero, and fractions of an int: those of an income.
	MayBeNegative bool
	// OnByDefault marks a flag that is only written to turn it off.
	OnByDefault bool
	// Exits marks a verb after which the next step never runs.
	Exits bool
	// Calls marks a target that the play comes back from.
	Calls bool
	// Jumps marks a target that the play goes to with its callers kept.
	Jumps bool
	// Grants marks keys that come into being by being named here.
	Grants bool
	// Added marks a word of a step that the first release did not have. Older projects may have a character with
	// that id: see [Project.SpeakerKey].
	Added bool

	// Help is a sentence for text editors, which get it through the JSON Schema.
	Help string
	// Hint is the few words beside it in the studio's menus, and Placeholder what its empty text box says.
	// A field is typed as text only if it has a Placeholder.
	Hint, Placeholder string
	// Label is how the script spells a verb, if not by its Name, or a flag that is not at its default.
	Label string
}

// Shape says what a field's value is. The reader, the schema and the editors go by it, and not by the field's name.
type Shape uint8

// The shapes, each with the type of its Slot.
const (
	ShapeNone       Shape = iota // no value at all
	ShapeLine                    // text that players read, which may insert values: *expr.Template
	ShapeProse                   // a note, a title or a shown name: *string
	ShapeWord                    // a name that only the game knows: *string
	ShapeID                      // a step's id: *string
	ShapeTags                    // one word or several: *[]string
	ShapeFlag                    // true or false: *bool
	ShapeChoice                  // one of Choices: *uint8, for its index
	ShapeColor                   // "#rrggbb": *string
	ShapeRule                    // **Rule
	ShapeAssignment              // as in gold += 5: **expr.Assignment
	ShapeName                    // one name: **Variable, **Node, or **Target for a sequence
	ShapeNames                   // one name or several: *[]*Key, *[]*Group, or *[]*Target for sequences
	ShapeTarget                  // a sequence, END or a $variable: **Target
	ShapeSteps                   // steps that run in turn: *[]*Step
	ShapeVariants                // steps of which one runs: *[]*Step
	ShapeOptions                 // *[]*Step
	ShapeBranch                  // steps or a target: **Arm, or **Target with the steps in Step.Steps
	ShapeData                    // plain data for the game. In a step, its text may insert values: **Data
	ShapeAmounts                 // a number or a formula for each of some variables: *[]Amount
	ShapeStatus                  // how finished something is, in any word: *string
	ShapeComments                // one comment or several, each its Fields or only its text: *[]Comment
	ShapeFormula                 // a number, or an expression that gives one: **Formula
	ShapeEffects                 // an effect or several on each of some stats: *[]Effect
	ShapeRanks                   // a count from 1, or "unlimited": *int
	ShapeTurn                    // a turn, from 0: **int
	ShapeIcon                    // the path of a picture, or a short text: *string
	ShapeResult                  // an expression of any type, or nothing, so that the verb stands alone: **Formula
	ShapeCount                   // a whole number from 1 to Most: *int

	// These have no Slot.

	ShapeValue       // a variable's first value
	ShapeFormat      // the version of the format
	ShapeFields      // a map of Fields
	ShapeDefinitions // a map from new names to their Fields
	ShapeLists       // a map from new names to lists of items, each its Fields or only its name
	ShapeRenames     // a map from old names to new ones
)

// HoldsSteps reports whether a list in a field of this shape is one of steps or of options.
func (s Shape) HoldsSteps() bool {
	return s == ShapeSteps || s == ShapeVariants || s == ShapeOptions || s == ShapeBranch
}

// Choice is one of the words that a field allows, with its caption in the studio.
type Choice struct{ Name, Caption string }

// ChoiceNames lists the words that the field allows.
func (f *Field) ChoiceNames() (names []string) {
	for _, choice := range f.Choices {
		names = append(names, choice.Name)
	}
	return names
}

// IsOn gives the value of a ShapeFlag in its owner.
func (f *Field) IsOn(owner any) bool { return *f.Slot(owner).(*bool) }

// Chosen gives the value of a ShapeChoice in its owner.
func (f *Field) Chosen(owner any) Choice { return f.Choices[*f.Slot(owner).(*uint8)] }

// IsCommon reports whether every step and option takes the field.
func (f *Field) IsCommon() bool { return f.Verb == VerbNone && f.Verbs == nil }

// GoesWith reports whether steps with a verb take the field.
func (f *Field) GoesWith(verb Verb) bool { return f.IsCommon() || slices.Contains(f.Verbs, verb) }

// IsForOptionsOnly reports whether only what stands in a choose has the field.
func (f *Field) IsForOptionsOnly() bool {
	isStep := func(v Verb) bool { return !v.IsInMenu() }
	return f.Verb.IsInMenu() || f.Verbs != nil && !slices.ContainsFunc(f.Verbs, isStep)
}

// IsInMenu reports whether the verb stands in the list of a choose, and not among steps.
func (v Verb) IsInMenu() bool { return v == VerbOption || v == VerbOffer || v == VerbOtherwise }

// LeadsOn reports whether the field says what follows an option. An option has at most one such field.
func (f *Field) LeadsOn() bool {
	return f.Verb == VerbNone && f.IsForOptionsOnly() && (f.Shape == ShapeSteps || f.Shape == ShapeTarget)
}

// Fields is a list of declarations.
type Fields []*Field

// Find gives the first field of a name, or nil.
func (fields Fields) Find(name string) *Field {
	for _, f := range fields {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// Names lists the fields' names, in order.
func (fields Fields) Names() (names []string) {
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return names
}

// Where gives the fields that pass a test.
func (fields Fields) Where(test func(*Field) bool) (passed Fields) {
	for _, f := range fields {
		if test(f) {
			passed = append(passed, f)
		}
	}
	return passed
}

// Argument gives the verb's declaration. That of VerbNone is empty.
func (v Verb) Argument() *Field { return byVerb[v].argument }

// Shape gives the shape of the verb's argument.
func (v Verb) Shape() Shape { return v.Argument().Shape }

// Fields gives all that a step with this verb may have beside its argument.
func (v Verb) Fields() Fields { return byVerb[v].fields }

// Body gives the field that holds the inner steps or options of a step with this verb, or nil if it can have none.
func (v Verb) Body() *Field { return byVerb[v].body }

// TakesTarget reports whether a step with this verb can itself name where the play goes.
func (v Verb) TakesTarget() bool {
	isTarget := func(f *Field) bool { return f.Shape == ShapeTarget || f.Shape == ShapeBranch }
	return isTarget(v.Argument()) || slices.ContainsFunc(v.Fields(), isTarget)
}

func (v Verb) String() string {
	if v == VerbOption {
		return "option"
	}
	return v.Argument().Name
}

func (o Order) String() string { return orders[o].Name }

// Caption says in a few words how a vary with this order picks.
func (o Order) Caption() string { return orders[o].Caption }

// IsRandom reports whether a vary with this order rolls the dice.
func (o Order) IsRandom() bool { return o == OrderRandom || o == OrderShuffle }

func (j Join) String() string { return joins[j].Name }

// After reports whether the next line continues this one.
func (j Join) After() bool { return j&JoinAfter != 0 }

// Before reports whether this line continues the last one.
func (j Join) Before() bool { return j&JoinBefore != 0 }

type verbIndex struct {
	argument, body *Field
	fields         Fields
}

var byVerb = indexVerbs()

func indexVerbs() []verbIndex {
	index := make([]verbIndex, 1+len(Verbs))
	for _, verb := range slices.Concat(Verbs, Fields{{Verb: VerbNone}}) {
		fields := StepFields.Where(func(f *Field) bool { return f.GoesWith(verb.Verb) })
		index[verb.Verb] = verbIndex{argument: verb, fields: fields}
		bodies := append(Fields{verb}, fields...).Where(func(f *Field) bool { return f.Shape.HoldsSteps() })
		if bodies != nil {
			index[verb.Verb].body = bodies[0]
		}
	}
	return index
}

// StepWords are the verbs and fields that a step reserves. Any other key of a step names its speaker.
var StepWords = slices.Concat(Verbs, StepFields).Where(func(f *Field) bool { return !f.IsForOptionsOnly() })

// IsStepWord reports whether a word is one of [StepWords], and so cannot be a new character's id.
func IsStepWord(word string) bool { return StepWords.Find(word) != nil }

// SpeakerKey gives the key of a step that names its speaker, or "". That is a key which is no step word.
// In a step with no other verb or speaker, it is also an Added word that is a declared character's id.
func (p *Project) SpeakerKey(keys iter.Seq[string]) (speaker string) {
	hasVerb := false
	for key := range keys {
		switch f := StepWords.Find(key); {
		case f == nil:
			return key
		case speaker == "" && f.Added && p.Character(key) != nil:
			speaker = key
		case f.Verb != VerbNone:
			hasVerb = true
		}
	}
	if hasVerb {
		return ""
	}
	return speaker
}

// slot adapts a function that points into one type of owner.
func slot[Owner any](pointer func(*Owner) any) func(any) any {
	return func(owner any) any { return pointer(owner.(*Owner)) }
}
