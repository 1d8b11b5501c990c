package edit

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// These edits change one step or option: its verb or its fields.

// stepOrder is where a new field goes among those of a step.
var stepOrder = append([]string{content.VerbOption.Argument().Name}, content.StepFields.Names()...)

// meaningOf gives the verb or the field that a key of a step stands for. A speaker stands for say.
func meaningOf(key string) *content.Field {
	return cmp.Or(content.StepWords.Find(key), content.VerbSay.Argument())
}

// holdsSteps reports whether a key's list is one of steps or of options.
func holdsSteps(key string) bool { return isArm(key) || meaningOf(key).Shape.HoldsSteps() }

// isArm reports whether a key holds either steps or a target.
func isArm(key string) bool {
	f := stepAndOptionKeys.Find(key)
	return f != nil && f.Shape == content.ShapeBranch
}

// passingFields are those of an option that belong to its target.
var passingFields = []string{"with", "into"}

// isVerb reports whether a key of a step is its verb or its speaker.
func isVerb(key string) bool { return meaningOf(key).Verb != content.VerbNone }

// takesNoValue reports whether a key is a verb that may stand alone, as return does.
func takesNoValue(key string) bool { return meaningOf(key).Shape == content.ShapeResult }

// layOutStep lays a new step out as steps are typed.
func layOutStep(step *pendingNode) *pendingNode {
	step.flow = false
	for _, e := range step.pairs() {
		layOutField(e.key.text, e.value)
	}
	shortenBareVerb(step)
	return step.markAsText()
}

func layOutField(name string, value *pendingNode) *pendingNode {
	switch {
	case takesNoValue(name) && value.text == "":
		*value = pendingNode{}
	case holdsSteps(name) && value.kind == source.List:
		value.flow = false
		for _, e := range value.entries {
			layOutStep(e.value)
		}
	case meaningOf(name).Shape == content.ShapeData:
	case holdsSteps(name) && typedWord.MatchString(value.text): // a target named “null” is not an empty arm
	default:
		value.markAsText()
	}
	return value
}

// shortenBareVerb writes “return:” with no other field as “return”.
func shortenBareVerb(step *pendingNode) {
	if fields := step.pairs(); len(fields) == 1 && takesNoValue(fields[0].key.text) && fields[0].value.isNull() {
		step.replaceWith(textScalar(fields[0].key.text))
	}
}

// stepRef is a step in a working copy.
type stepRef struct {
	*entry
	step *content.Step
	list *pendingNode
	// owner is the step whose field is the list, or nil at the top of a sequence.
	owner *stepRef
}

// onStep makes an op that changes one step, which is then the focus.
func onStep(label string, step *content.Step, change func(*stepRef) error) Op {
	return newOp(label, func(wc *workingCopy) error {
		at, err := wc.finder().find(step)
		if err != nil {
			return err
		}
		wc.focus = at.entry
		return change(at)
	})
}

// fields gives the step as a map, which a bare “return” or a stray text is not yet.
func (at *stepRef) fields() *pendingNode {
	switch step := at.value; {
	case step.kind == source.Map && len(step.items()) > 0:
	case at.step.Verb.Shape() == content.ShapeResult:
		step.replaceWith(mapOf(at.step.Verb.String(), &pendingNode{}))
	case step.kind == source.Scalar && !step.isNull():
		key := cmp.Or(at.step.Verb, content.VerbSay).Argument().Name
		step.replaceWith(mapOf(key, textScalar(step.text)))
	default:
		step.replaceWith(&pendingNode{kind: source.Map})
	}
	return at.value
}

func (at *stepRef) set(name string, value *pendingNode) *entry {
	fields, from := at.fields(), 1
	// Of two step words that are both characters' ids, the first one speaks.
	if speaker := at.step.Speaker; speaker != nil && content.IsStepWord(speaker.ID) {
		from += slices.Index(fields.items(), fields.find(speaker.ID))
	}
	return fields.set(name, layOutField(name, value), stepOrder, from)
}

// checkNotSpeaker refuses to change a field whose name is the id of the step's speaker.
func (at *stepRef) checkNotSpeaker(field string) error {
	if at.isSpokenBy(field) {
		return speakerClash(field)
	}
	return nil
}

func speakerClash(word string) error {
	return refuse("A line cannot have both the speaker “%s” and the field “%[1]s”. Give the character another id.",
		word)
}

// exitField gives the field that says where an option leads, or nil.
func (at *stepRef) exitField() *entry {
	for _, f := range content.StepFields.Where((*content.Field).LeadsOn) {
		if e := at.value.find(f.Name); e != nil {
			return e
		}
	}
	return nil
}

func (at *stepRef) update(fields []Field) {
	wasBare := at.value.kind == source.Scalar
	before := *at.value
	for _, f := range fields {
		if isUnset(f, content.StepFields, at.fields()) {
			at.value.remove(at.value.find(f.Name))
		} else {
			at.set(f.Name, f.Value.pending())
		}
	}
	if at.value.isModified() {
		shortenBareVerb(at.value)
	}
	if wasBare && at.value.text == before.text {
		*at.value = before
	}
}

// isUnset reports whether a field should be absent: it has no value, or is a flag that is being turned off.
func isUnset(f Field, declared content.Fields, owner *pendingNode) bool {
	if f.Value.IsZero() {
		return true
	}
	known := declared.Find(f.Name)
	isFlag := known != nil && known.Shape == content.ShapeFlag && !known.OnByDefault
	old := owner.get(f.Name)
	return isFlag && f.Value.tree.text == "false" && (old == nil || old.text != "false")
}

// Update sets, adds or removes fields of a step or an option.
func Update(step *content.Step, fields ...Field) Op {
	return onStep("Change "+nounFor(step), step, func(at *stepRef) error {
		for _, f := range fields {
			if err := at.checkNotSpeaker(f.Name); err != nil {
				return err
			}
		}
		at.update(fields)
		return nil
	})
}

// SetVerb changes a step's text, its speaker or its verb in place. It keeps the fields that the new verb
// takes, and then sets more. With a zero argument, the old one stays if it is of the same sort.
// What stands in a choice keeps its verb, which for an option is "text".
func SetVerb(step *content.Step, key string, argument Value, more ...Field) Op {
	return onStep("Change "+nounFor(step), step, func(at *stepRef) error {
		inMenu, keepsVerb := at.step.Verb.IsInMenu(), key == at.step.Verb.Argument().Name
		if inMenu && !keepsVerb || !inMenu && key == "text" && at.step.Speaker == nil {
			return errOptionOrStep
		}
		if !isVerb(key) && at.value.find(key) != nil && !at.isSpokenBy(key) {
			return speakerClash(key)
		}
		switch {
		case keepsVerb && (inMenu || takesNoValue(key)) && argument.IsZero():
		case inMenu:
			at.set(key, argument.pending())
		default:
			at.setVerb(key, argument)
		}
		at.update(more)
		return nil
	})
}

var errOptionOrStep = refuse("An option belongs under a choice, and only options do.")

func (at *stepRef) setVerb(key string, argument Value) {
	fields, takes := at.fields(), meaningOf(key).Verb.Fields()
	i := slices.IndexFunc(fields.items(), func(e *entry) bool {
		return content.IsStepWord(e.key.text) && isVerb(e.key.text)
	})
	if at.step.Speaker != nil || i < 0 {
		i = slices.IndexFunc(fields.entries, func(e *entry) bool {
			return at.step.Speaker == nil && isVerb(e.key.text) ||
				at.step.Speaker != nil && e.name() == at.step.Speaker.ID
		})
	}
	if i < 0 {
		i = 0
		fields.insert(0, newEntry(key, textScalar("")))
	}
	verb := fields.entries[i]
	old := verb.name()
	if old != normal(key) {
		verb.key.setText(key, asAnyText)
		fields.removeIf(func(e *entry) bool { // a new speaker takes the place of a who
			return e != verb && (takes.Find(e.key.text) == nil || e.key.text == "who")
		})
	}
	switch {
	case !argument.IsZero() || takesNoValue(key):
		verb.value.assign(layOutField(key, argument.pending()))
	case old == key:
	case meaningOf(key).Shape.HoldsSteps():
		verb.value.replaceWith(&pendingNode{kind: source.List})
	case verb.value.kind != source.Scalar || takesNoValue(old):
		verb.value.replaceWith(textScalar(""))
	}
	for _, f := range takes {
		if f.Required != "" && f.Shape.HoldsSteps() && fields.get(f.Name) == nil {
			at.set(f.Name, &pendingNode{kind: source.List})
		}
	}
}

// Reworded gives a copy of a step or an option of any version, with another argument or speaker, for [Insert].
// It has all the step's other fields and inner steps, but no id that the project has.
func Reworded(p *content.Project, step *content.Step, key string, argument Value) Value {
	copied := &stepRef{entry: &entry{value: pendingOf(step.Place().File, step.Source).clone()}, step: step}
	isOption := step.Verb.IsInMenu()
	if isOption {
		copied.set(key, argument.pending())
	} else {
		copied.setVerb(key, argument)
	}
	mentionVisitor(func(m mention) {
		if m.Shape == content.ShapeID && p.Step(normal(m.text)) != nil {
			m.owner.remove(m.owner.find("id"))
		}
	}).steps(p, &pendingNode{kind: source.List, entries: []*entry{copied.entry}}, isOption)
	return Value{tree: copied.value.clone()}
}

// Replace puts another step in the place of one, which may be broken. The comments on it stay, unless the
// other has its own.
func Replace(step *content.Step, with Value) Op {
	return onStep("Change "+nounFor(step), step, func(at *stepRef) error {
		if with.IsZero() {
			return refuse("There is nothing to put in the step's place.")
		}
		next := layOutStep(with.pending())
		if len(at.step.Comments) > 0 && next.get("comments") == nil {
			if next.kind == source.Scalar {
				next = mapOf(next.text, &pendingNode{}) // a verb that stands alone
			}
			next.set("comments", at.value.get("comments").clone(), stepOrder, 1)
		}
		at.value.assign(next)
		return nil
	})
}

func (at *stepRef) dropEmptyThen() {
	if at == nil || at.step.Verb != content.VerbOption {
		return
	}
	if then := at.value.find("then"); then != nil && then.value.isEmpty() {
		at.value.remove(then)
	}
}

func nounFor(step *content.Step) string {
	switch {
	case step != nil && step.Verb == content.VerbSay:
		return "a line"
	case step != nil && step.Verb == content.VerbOption:
		return "an option"
	}
	return "a step"
}
