package script

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
)

// characterCalled finds a character by id or by display name.
func characterCalled(project *content.Project, name string) *content.Character {
	if character := project.Character(name); character != nil {
		return character
	}
	name = expr.Normalize(name)
	if i := slices.IndexFunc(project.Characters, func(c *content.Character) bool {
		return strings.EqualFold(c.ID, name) || strings.EqualFold(c.Name, name)
	}); i >= 0 {
		return project.Characters[i]
	}
	return nil
}

// shorthand acts on what has just been typed, if that is “Name: ”, “* ”, “->” or a step's word. It reports whether the cursor has moved on.
func (s *Script) shorthand() bool {
	c := s.cursor
	if c.part != argument {
		return false
	}
	text, typed := c.text(), c.text()[:c.field.Caret()]
	name, endsName := strings.CutSuffix(typed, ": ")
	switch {
	case c.isEmptyRow() && text == "* ":
		c.drop()
		s.openAs(c.gap.forOption(), content.VerbOption)
	case c.isEmptyRow() && text == "->":
		c.drop()
		s.startGoto(c.gap)
	case c.isEmptyRow() && strings.HasSuffix(text, " ") && c.isCommand():
		s.takeCommand()
	case c.verb == content.VerbOption && c.step == nil && text == "* ":
		c.field.SetText("")
		return false
	case c.verb == content.VerbOption && typed == text && strings.HasSuffix(text, " ->"):
		if c.field.SetText(strings.TrimSuffix(text, " ->")); s.leave() && c.step != nil {
			s.editTarget(c.step, target)
		}
	case c.verb == content.VerbSay && c.speaker == "" && endsName && characterCalled(s.desk.Content(), name) != nil:
		c.setSpeaker(characterCalled(s.desk.Content(), name).ID, len(typed))
		return false
	default:
		return false
	}
	return true
}

// takeCommand takes the step that is picked in the list under a slash, or else the first that fits.
func (s *Script) takeCommand() {
	if c := s.cursor; c.menu.IsOpen() {
		c.menu.Items[max(c.menu.Picked, 0)].Take()
	} else if fitting := c.commands(); len(fitting) > 0 {
		fitting[0].Take()
	}
}

// setSpeaker gives the line to a character, in place of so many bytes at its start.
func (c *cursor) setSpeaker(id string, named int) {
	c.speaker = id
	c.field.Select(0, named)
	c.field.Insert("")
	c.field.Placeholder = "What they say"
	c.menu.Close()
	c.retract()
	c.script.desk.Typing(c)
}

// startGoto makes an option or an arm with no steps lead somewhere by itself, and else opens a goto.
func (s *Script) startGoto(at gap) {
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
	if p == target && len(step.Steps) > 0 {
		s.openAs(gap{parent: step, after: lastOf(step.Steps)}, content.VerbGoto)
	} else if s.edit(step, p) {
		s.cursor.field.SelectAll()
		s.complete()
	}
}

// complete offers what fits the cursor's text.
func (s *Script) complete() {
	c, project := s.cursor, s.desk.Content()
	switch text := c.text(); {
	case c.isEmptyRow() && strings.HasPrefix(text, "/"):
		c.menu.Offer(c.commands(), true)
	case c.part.isTarget(c.verb):
		s.completeTarget(c, strings.TrimSpace(text))
	default:
		c.menu.Complete(project, c.field, c.part.syntax(c.verb))
		if c.part == argument && c.verb == content.VerbSay && c.speaker == "" && !c.menu.IsOpen() {
			s.completeSpeaker(c, text[:c.field.Caret()])
		}
	}
	s.revealCursor()
}

func (s *Script) completeSpeaker(c *cursor, typed string) {
	var items []ui.Item
	for _, character := range s.desk.Content().Characters {
		lower := strings.ToLower(typed)
		if len(typed) > 1 && (strings.HasPrefix(strings.ToLower(character.ID), lower) || strings.HasPrefix(strings.ToLower(character.Name), lower)) {
			items = append(items, ui.Item{Name: character.Name + ":", Detail: character.ID, Take: func() { c.setSpeaker(character.ID, len(typed)) }})
		}
	}
	c.menu.Offer(items, false)
}

// completeTarget puts making the sequence first where there is none of that name, so that Enter asks for it.
func (s *Script) completeTarget(c *cursor, name string) {
	project := s.desk.Content()
	places := append(form.Names(project, content.SequenceName), ui.Item{Name: content.End, Detail: "ends the conversation"})
	for _, variable := range project.Variables {
		if variable.Start.Type() == expr.Sequence {
			places = append(places, ui.Item{Name: "$" + variable.Name, Detail: "wherever the variable says"})
		}
	}
	items, _ := ui.Matching(name, places)
	for i, item := range items {
		items[i].Take = func() {
			c.field.SetText(item.Name)
			s.enter()
		}
	}
	if project.Sequence(name) == nil && content.IsSequenceName(name) {
		items = slices.Insert(items, 0, ui.Item{Name: "Create the sequence “" + name + "”", Take: func() {
			if s.leave() && s.desk.Make(desk.Edit{Op: edit.CreateSequence(name, "", s.sequence.Name), Group: c.group}) {
				s.enter()
			}
		}})
	}
	c.menu.Offer(items, name != "")
}

var spokenLine = regexp.MustCompile(`^\s*(\pL[\pL\pM\pN_ .'’-]*):\s+(\S.*)$`)

// speakerFix offers to make “Name: text” a line of that character, adding them if need be. It does so for all such lines of the sequence.
func (s *Script) speakerFix(step *content.Step) (edit.Fix, bool) {
	split := func(step *content.Step) []string {
		if step.Verb != content.VerbSay || step.Speaker != nil || step.Broken {
			return nil
		}
		return spokenLine.FindStringSubmatch(step.Text.Source)
	}
	parts := split(step)
	if parts == nil || len(strings.Fields(parts[1])) > 3 || utf8.RuneCountInString(parts[1]) > 40 {
		return edit.Fix{}, false
	}
	fix := edit.Fix{Label: "Add character “" + parts[1] + "”"}
	if characterCalled(s.desk.Content(), parts[1]) != nil {
		fix.Label = "Make it a line of “" + parts[1] + "”"
	}
	fix.Op = func(project *content.Project) (edit.Change, error) {
		id, declare := form.NewCharacter(project, parts[1])
		ops := []edit.Op{declare}
		if character := characterCalled(project, parts[1]); character != nil {
			id, ops = character.ID, nil
		}
		for other := range step.Sequence.Walk() {
			if theirs := split(other); theirs != nil && strings.EqualFold(theirs[1], parts[1]) {
				ops = append(ops, edit.SetVerb(other, id, edit.Text(theirs[2])))
			}
		}
		return edit.Then(fix.Label, ops...)(project)
	}
	return fix, true
}

func (s *Script) fixesOf(step *content.Step) (fixes []edit.Fix) {
	if fix, offered := s.speakerFix(step); offered {
		fixes = append(fixes, fix)
	}
	for _, problem := range s.desk.ProblemsOf(step) {
		fixes = append(fixes, s.desk.FixesOf(problem)...)
	}
	return fixes
}

// applyFirstFix mends the cursor's step, or the one just typed, or else the first in the sequence that has a fix.
func (s *Script) applyFirstFix() {
	if s.sequence == nil || !s.IsInView() || !s.leave() {
		return
	}
	var fixes []edit.Fix
	if step := s.owner(); step != nil {
		fixes = s.fixesOf(step)
	}
	for step := range s.sequence.Walk() {
		if len(fixes) == 0 && len(s.desk.ProblemsOf(step)) > 0 {
			fixes = s.fixesOf(step)
		}
	}
	if len(fixes) == 0 {
		s.desk.Say("There is nothing here with an evident fix.")
		return
	}
	s.applyFix(fixes[0])
}

func (s *Script) applyFix(fix edit.Fix) {
	if s.leave() && s.desk.Apply(fix.Op) && s.Step() != nil && !s.cursor.isElse {
		s.edit(s.Step(), argument)
	}
}

// paste makes a step of each line of a block of text. It leaves one line, in a row that has text, to the field.
func (s *Script) paste(text string) bool {
	c := s.cursor
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	if c.part != argument || c.part.syntax(c.verb) != form.Line || len(lines) < 2 && (!c.isEmptyRow() || c.text() != "") || !s.leave() {
		return false
	}
	if c.step == nil && c.speaker != "" {
		lines[0] = c.speaker + ": " + lines[0]
	}
	at, steps := c.gap, stepsOf(s.desk.Content(), lines, c.verb == content.VerbOption)
	if c.step != nil {
		at = gapAfter(c.step)
	}
	if c.verb == content.VerbOption && !at.isAmongOptions() {
		steps = []edit.Value{holding(content.VerbChoose, steps...)}
	}
	var last *content.Step
	if len(steps) > 0 && s.desk.Make(desk.Edit{Op: edit.Insert(at.position(s.sequence.Name), steps...), Done: func(place content.Place) { last = s.stepAt(place, false) }}) && last != nil {
		s.open(gapAfter(last))
	}
	return true
}

// stepsOf reads lines as they would be typed. With allOptions each is an option, with or without its star.
func stepsOf(project *content.Project, lines []string, allOptions bool) (steps []edit.Value) {
	var options []edit.Value
	endChoice := func() {
		if options != nil {
			steps, options = append(steps, holding(content.VerbChoose, options...)), nil
		}
	}
	for _, line := range lines {
		line = strings.TrimSpace(line)
		text, isOption := strings.CutPrefix(line, "* ")
		if line == "" {
			continue
		}
		if isOption || allOptions {
			text, leads, _ := strings.Cut(text, " -> ")
			fields := []edit.Field{{Name: "text", Value: edit.Text(strings.TrimSpace(text))}}
			if leads = strings.TrimSpace(leads); leads != "" {
				fields = append(fields, form.Optional("goto", leads))
			}
			options = append(options, edit.Map(fields...))
			continue
		}
		endChoice()
		if leads, isGoto := strings.CutPrefix(line, "-> "); isGoto {
			steps = append(steps, newStep(content.VerbGoto, "", leads))
		} else if name, spoken, _ := strings.Cut(line, ": "); spoken != "" && characterCalled(project, name) != nil {
			steps = append(steps, newStep(content.VerbSay, characterCalled(project, name).ID, strings.TrimSpace(spoken)))
		} else {
			steps = append(steps, newStep(content.VerbSay, "", line))
		}
	}
	if allOptions {
		return options
	}
	endChoice()
	return steps
}
