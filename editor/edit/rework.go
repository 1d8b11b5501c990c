package edit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ruleedit"
	"github.com/plotloom/plotloom/internal/source"
)

// These edits change the rules, the speakers or the lines of a run.

// WrapInIf puts a run in a new if, which is the focus. Options, and the steps of a vary, cannot stand in an if,
// so each gets the rule in its when.
func WrapInIf(steps []*content.Step, rule string) Op {
	rule = strings.TrimSpace(rule)
	return onRun("Add a condition", steps, func(f *stepFinder, r run) error {
		switch first := r[0].step; {
		case !first.Verb.IsInMenu() && !isVariant(first):
			wrapper := &entry{value: mapOf("if", textScalar(rule))}
			r[0].list.insertAfter(r[len(r)-1].entry, wrapper)
			wrapper.value.insert(1, newEntry("then", &pendingNode{kind: source.List, entries: r.lift(true)}))
			f.focusOn([]*entry{wrapper})
		case rule == "":
			return refuse("The condition needs a rule, such as gold >= 5.")
		default:
			for _, at := range r {
				at.set("when", textScalar(both(at.value.get("when"), rule)))
			}
		}
		return nil
	})
}

// both gives a rule that holds when an old one, if there is any, and another do.
func both(old *pendingNode, rule string) string {
	if old == nil || strings.TrimSpace(old.text) == "" {
		return rule
	}
	return ruleedit.Conjunct(old.text) + " and " + ruleedit.Conjunct(rule)
}

// SetSpeaker gives every line of a run, at any depth, to a character. With no id, they become narration.
// A $variable in place of the id becomes their who.
func SetSpeaker(steps []*content.Step, id string) Op {
	id = normal(id)
	return onRun("Set the speaker", steps, func(f *stepFinder, r run) error {
		key, who := id, Field{Name: "who"}
		if strings.HasPrefix(id, "$") {
			who.Value = Text(id)
		}
		if id == "" || !who.Value.IsZero() {
			key = content.VerbSay.String()
		} else if f.project.Character(id) == nil {
			return missing("character", id)
		}
		for step := range content.Walk(r.steps()) {
			at, err := f.find(step)
			if err != nil {
				return err
			}
			words := at.words()
			if words == nil {
				continue
			}
			if words.name() != who.Name {
				at.value.remove(at.value.find(who.Name))
			}
			if words.name() != key && at.value.find(key) != nil {
				return speakerClash(key)
			}
			words.key.setText(key, asAnyText)
			if !who.Value.IsZero() {
				at.set(who.Name, who.Value.pending())
			}
		}
		return nil
	})
}

// SpokenLine is a line with the speaker and the text that it is to have.
type SpokenLine struct {
	Step          *content.Step
	Speaker, Text string
}

// GiveLines changes the speakers and the texts of any number of lines.
func GiveLines(lines []SpokenLine) Op {
	return newOp("Set the speaker", func(wc *workingCopy) error {
		f := wc.finder()
		for _, line := range lines {
			at, err := f.find(line.Step)
			if err != nil {
				return err
			}
			at.setVerb(line.Speaker, Text(line.Text))
		}
		return nil
	})
}

// words gives the field that has a line's text, even if its speaker is unknown. It is nil for any other step.
func (at *stepRef) words() *entry {
	switch step := at.step; {
	case step.Speaker != nil:
		return at.value.find(step.Speaker.ID)
	case step.Verb == content.VerbSay:
		return at.value.find(step.Verb.String())
	case step.Verb == content.VerbNone:
		for _, e := range at.value.pairs() {
			if !content.IsStepWord(e.key.text) && e.value.kind == source.Scalar {
				return e
			}
		}
	}
	return nil
}

// JoinLines adds a line to the end of the one above it, which keeps its speaker and is the focus.
// That takes the other's tags, note and comments, its id if it has none, and its status if that is less finished.
func JoinLines(first, second *content.Step) Op {
	return onRun("Join the lines", []*content.Step{first, second}, func(f *stepFinder, r run) error {
		upper, lower := r[0], r[1]
		if upper.step.Verb != content.VerbSay || lower.step.Verb != content.VerbSay {
			return refuse("Only two lines can be joined.")
		}
		if upper.step.Once != lower.step.Once || upper.when() != lower.when() {
			return refuse("These lines cannot be joined, since they differ in their rules or in “once”.")
		}
		var said remarks
		said.addStep(lower)
		if err := upper.addRemarks(said, false); err != nil {
			return err
		}
		text := joined(upper.step.Text.Source, lower.step.Text.Source)
		if upper.step.Join.After() || lower.step.Join.Before() {
			text = upper.step.Text.Source + lower.step.Text.Source
		}
		upper.words().value.assign(textScalar(text))
		if join := upper.step.Join&content.JoinBefore | lower.step.Join&content.JoinAfter; join != upper.step.Join {
			if err := upper.checkNotSpeaker("join"); err != nil {
				return err
			}
			upper.update([]Field{JoinField(join)})
		}
		upper.setIfAbsent("id", lower.step.ID)
		upper.setIfAbsent("status", lower.step.Status)
		if rank := slices.Index(content.Statuses, lower.step.Status); rank >= 0 &&
			rank < slices.Index(content.Statuses, upper.step.Status) {
			upper.set("status", textScalar(lower.step.Status))
		}
		var tags []*entry
		for _, tag := range lower.step.Tags {
			if !slices.Contains(upper.step.Tags, tag) {
				tags = append(tags, &entry{value: textScalar(tag)})
			}
		}
		upper.appendTo("tags", tags, true)
		upper.list.remove(lower.entry)
		upper.addYAMLComments(said.yaml)
		f.focusOn([]*entry{upper.entry})
		return nil
	})
}

// JoinField gives the field of a line that joins on some sides.
func JoinField(join content.Join) Field {
	if join == content.JoinNone {
		return Field{Name: "join"}
	}
	return Field{"join", Text(join.String())}
}

// when gives the step's rule as typed, or "".
func (at *stepRef) when() string {
	if rule := at.value.get("when"); rule != nil {
		return strings.TrimSpace(rule.text)
	}
	return ""
}

// joined puts a space between two texts, unless there is one, or the first ends in a wide script, which has none.
func joined(start, end string) string {
	last, _ := utf8.DecodeLastRuneInString(expr.Plain(start))
	if start == "" || end == "" || last == ' ' || end[0] == ' ' || uniseg.StringWidth(string(last)) != 1 {
		return start + end
	}
	return start + " " + end
}
