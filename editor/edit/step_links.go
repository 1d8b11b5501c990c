package edit

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// These edits change where a step or an option leads.

// Link sets where a step with a target, an option or an arm leads. On one with inline steps, it sets or adds their
// last goto. An empty target unlinks. A jump stays one, unless it becomes a call.
func Link(step *content.Step, elseArm bool, target string, call bool) Op {
	label := "Link to “" + target + "”"
	if target == "" {
		label = "Remove a link"
	}
	return onStep(label, step, func(at *stepRef) error {
		field, verb := listField(at.step, elseArm), "goto"
		if call {
			verb = "call"
		} else if at.step.Target != nil && at.step.Target.Jump {
			verb = "jump"
		}
		switch arm := at.value.get(field); {
		case at.step.Verb.Shape() == content.ShapeTarget && target == "":
			removeSteps(at)
		case at.step.Verb == content.VerbOffer:
			at.set(at.step.Verb.String(), textScalar(target))
		case at.step.Verb.Shape() == content.ShapeTarget:
			at.setVerb(verb, Text(target))
		case !isArm(field):
			return refuse("Only a goto, a call, an option or an if can lead somewhere.")
		case arm != nil && arm.kind == source.List && !arm.isEmpty():
			at.linkLastStep(arm, verb, target)
		case at.step.Verb == content.VerbOption:
			at.linkOption(verb, target)
		case target == "" && field == "else":
			at.value.remove(at.value.find(field))
		case target == "":
			at.set(field, &pendingNode{kind: source.List})
		case call:
			at.set(field, List(jump(verb, target)).pending())
		default:
			at.set(field, Text(target).pending())
		}
		return nil
	})
}

func jump(verb, target string) Value { return Map(Field{verb, Text(target)}) }

// LinkBy makes an option's link a goto, a call or a jump.
func LinkBy(option *content.Step, verb content.Verb) Op {
	return onStep("Change an option", option, func(at *stepRef) error {
		if at.step.Target == nil {
			return refuse("This option leads nowhere.")
		}
		at.linkOption(verb.String(), at.step.Target.Name)
		return nil
	})
}

func (at *stepRef) linkOption(verb, target string) {
	if verb != "call" || target == "" {
		at.value.remove(at.value.find("into"))
	}
	switch exit := at.exitField(); {
	case target == "":
		at.value.remove(at.value.find("with"))
		at.value.remove(exit)
	case exit == nil:
		at.set(verb, textScalar(target))
	default:
		exit.key.setText(verb, asAnyText)
		exit.value.assign(textScalar(target))
	}
}

func (at *stepRef) linkLastStep(arm *pendingNode, verb, target string) {
	last := arm.entries[len(arm.entries)-1]
	isJump := func(step *content.Step) bool { return step.Source == last.value.node && step.Verb == content.VerbJump }
	if verb == "goto" && slices.ContainsFunc(children(at.step), isJump) {
		verb = "jump"
	}
	exit := cmp.Or(last.value.find("goto"), last.value.find(verb))
	switch always := exit != nil && last.value.get("when") == nil && last.value.get("once") == nil; {
	case always && target == "":
		arm.remove(last)
		at.dropEmptyThen()
	case always:
		exit.key.setText(verb, asAnyText)
		exit.value.assign(textScalar(target))
	case target != "":
		arm.insertAfter(last, newSteps(arm, jump(verb, target))...)
	}
}
