package script

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/screenplay"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// rowMarks are what starts another kind of step in an empty row.
var rowMarks = []string{"* ", "+ ", "->", "~ ", "<- "}

// shorthand acts on what has just been typed, if that is “Name: ”, one of [rowMarks], “//”, “<>”, “(” or a step's word.
// It reports whether the cursor has moved on.
func (s *Script) shorthand() bool {
	c := s.cursor
	if c.field.IsAtEnd() && s.linkShorthand() {
		return true
	}
	if c.part != argument {
		return false
	}
	text, typed := c.text(), c.text()[:c.field.Caret()]
	name, spoken, hasName := screenplay.CutSpeaker(c.field.ShownBeforeCaret())
	name, direction := cutDirection(name)
	isLine := c.verb.Shape() == content.ShapeLine
	isBullet := text == "* " || text == "+ "
	switch {
	case isLine && typed == "//":
		s.commentFromRow(text[len(typed):])
	case isLine && typed == text && strings.HasSuffix(text, " //"):
		s.commentFromRow(strings.TrimSuffix(text, " //"))
	case c.isEmptyRow() && isBullet:
		c.drop()
		at := c.at.forOption()
		if holder := c.at.parent; c.hasLeftChoice && holder != nil && holder.Verb.IsInMenu() {
			at = positionAfter(holder)
		}
		s.openAs(at, content.VerbOption)
	case c.isEmptyRow() && text == "->":
		c.drop()
		s.startGoto(c.at)
	case c.isEmptyRow() && text == "~ ":
		c.drop()
		s.openAs(c.at, content.VerbSet)
	case c.takesCommands() && text == "<- ":
		c.drop()
		s.openAs(c.at.forOption(), content.VerbOffer)
	case c.isNewSet() && text == "return ":
		s.returnInstead()
	case c.verb == content.VerbSay && strings.HasSuffix(typed, glue) && (typed == glue || typed == text):
		s.takeGlue(typed)
	case c.verb == content.VerbSay && s.isVariableCue(typed):
		s.takeField(0, len(typed), func(line *content.Step) edit.Op {
			return edit.SetSpeaker([]*content.Step{line}, strings.TrimSuffix(typed, ": "))
		})
	case strings.HasSuffix(text, " ") && c.isCommand():
		s.takeCommand()
	case c.verb == content.VerbOption && c.step == nil && isBullet:
		c.field.SetText("")
		return false
	case c.verb == content.VerbOption && typed == text && strings.HasSuffix(text, " ->"):
		c.field.SetText(strings.TrimSuffix(text, " ->"))
		s.dropBrackets()
		if s.leave() && c.step != nil {
			s.editTarget(c.step, target)
		}
	case c.verb == content.VerbSay && (c.speaker == "" || !c.field.IsAtEnd()) && hasName && spoken == "" &&
		characterCalled(s.bench.Content(), name) != nil:
		c.note = direction
		c.setSpeaker(characterCalled(s.bench.Content(), name).ID, len(typed))
		return false
	default:
		return false
	}
	return true
}

// dropBrackets takes off those that ink puts around a whole new option. That is a step to undo of its own.
func (s *Script) dropBrackets() {
	c := s.cursor
	inside, opens := strings.CutPrefix(strings.TrimSpace(c.text()), "[")
	inside, after, closes := strings.Cut(inside, "]")
	isWhole := opens && closes && after == "" && strings.TrimSpace(inside) != ""
	if isWhole && c.wasNew && c.verb == content.VerbOption && s.leave() {
		c.group = s.bench.NewGroup()
		c.field.SetText(inside)
	}
}

// cutDirection parts “Wren (softly)” into the name and the parenthetical.
func cutDirection(cue string) (name, direction string) {
	name, direction, found := strings.Cut(cue, "(")
	if !found || !strings.HasSuffix(direction, ")") {
		return cue, ""
	}
	return strings.TrimSpace(name), strings.TrimSuffix(direction, ")")
}

// takeCommand takes the step that is picked in the list under a slash, or else the first that fits.
func (s *Script) takeCommand() {
	if c := s.cursor; c.menu.IsOpen() {
		c.menu.Items[max(c.menu.Picked, 0)].Run()
	} else if fitting := c.commands(); len(fitting) > 0 {
		fitting[0].Run()
	}
}

// setSpeaker gives the line to a character, in place of so many bytes at its start.
func (c *cursor) setSpeaker(id string, named int) {
	c.speaker = id
	c.field.Select(0, named)
	c.field.Insert("")
	c.field.Placeholder = "What they say"
	c.menu.Close()
	c.revertToNewRow()
	c.script.bench.Typing(c)
}

// startGoto makes an option or an arm with no steps lead somewhere by itself, and else opens a goto.
func (s *Script) startGoto(at position) {
	switch holdsTarget := at.parent != nil && at.parent.Verb != content.VerbVary && len(listOf(s.sequence, at)) == 0; {
	case holdsTarget && at.inElse:
		s.editTarget(at.parent, elseTarget)
	case holdsTarget:
		s.editTarget(at.parent, target)
	default:
		s.openAs(at, content.VerbGoto)
	}
}

func (s *Script) editTarget(step *content.Step, p part) {
	if last := lastOf(step.Steps); p == target && last != nil {
		if last.Verb != content.VerbGoto || !last.Leaves() {
			s.openAs(endOf(position{parent: step}, step.Steps), content.VerbGoto)
			return
		}
		step, p = last, argument
	}
	if s.edit(step, p) {
		s.cursor.startReplacing()
		s.complete()
	}
}

// complete offers what fits the cursor's text.
func (s *Script) complete() {
	c := s.cursor
	switch text := c.text(); {
	case c.takesCommands() && strings.HasPrefix(text, "/"):
		c.menu.Offer(c.commands(), true)
	case c.part.isTarget(c.verb):
		s.completeTarget(c, strings.TrimSpace(text))
	default:
		c.menu.Complete(s.context(c), c.field, c.part.syntax(c.verb))
		if c.part == argument && c.verb == content.VerbSay && c.speaker == "" && !c.menu.IsOpen() {
			s.completeSpeaker(c, text[:c.field.Caret()])
		}
	}
	s.revealCursor()
}

func (s *Script) completeSpeaker(c *cursor, typed string) {
	var items []ui.Item
	for _, character := range s.bench.Content().Characters {
		lower := strings.ToLower(typed)
		if len(typed) > 1 && (strings.HasPrefix(strings.ToLower(character.ID), lower) ||
			strings.HasPrefix(strings.ToLower(character.Name), lower)) {
			items = append(items, ui.Item{Name: character.Name + ":", Detail: character.ID, Run: func() {
				c.setSpeaker(character.ID, len(typed))
			}})
		}
	}
	for _, variable := range s.speakerVariables() {
		if typed != "" && strings.HasPrefix(variable, typed) {
			items = append(items, ui.Item{Name: variable + ":", Detail: whoDetail, Run: func() {
				c.field.Select(0, len(typed))
				c.field.Type(variable + ": ")
			}})
		}
	}
	c.menu.Offer(items, false)
}

// completeTarget puts making the sequence first where there is none of that name, so that Enter asks for it.
// A name that differs only in capitals or spacing comes before that.
func (s *Script) completeTarget(c *cursor, name string) {
	project := s.bench.Content()
	places := append(form.Names(project, content.SequenceName), ui.Item{
		Name: content.End, Detail: "ends the conversation",
	})
	for _, variable := range s.context(c).Variables() {
		if variable.Start.Type() == expr.Sequence {
			places = append(places, ui.Item{Name: "$" + variable.Name, Detail: "wherever the variable says"})
		}
	}
	items, _ := ui.Matching(name, places)
	if len(items) == 0 {
		items, _ = ui.Matching(strings.ReplaceAll(name, "_", " "), places)
	}
	twin := slices.IndexFunc(places, func(item ui.Item) bool { return edit.IsSameName(item.Name, name) })
	if twin >= 0 && project.Sequence(name) == nil && name != content.End {
		items = slices.DeleteFunc(items, func(item ui.Item) bool { return item.Name == places[twin].Name })
		items = slices.Insert(items, 0, places[twin])
	}
	for i, item := range items {
		items[i].Run = func() {
			c.field.SetText(item.Name)
			s.enter()
		}
	}
	if project.Sequence(name) == nil && loader.IsSequenceName(name) {
		items = slices.Insert(items, min(twin+1, 1), ui.Item{Name: "Create the sequence “" + name + "”", Run: func() {
			if s.leave() &&
				s.bench.Make(workbench.Edit{Op: edit.CreateSequence(name, "", s.sequence.Name), Group: c.group}) {
				s.enter()
			}
		}})
	}
	c.menu.Offer(items, name != "")
}
