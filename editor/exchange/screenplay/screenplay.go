// Package screenplay lays a project's dialog out for actors and editors, as one HTML page.
package screenplay

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

//go:embed page.html
var pageText string

// Page gives the script as a page that needs no other file. name stands in for a title that the project lacks.
func Page(p *content.Project, name string) ([]byte, error) {
	layout, err := template.New("page").Parse(pageText)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, newScript(p, name))
	return out.Bytes(), err
}

type script struct {
	Title  string
	Total  wordCount
	Roles  []*role
	Scenes []*scene

	roleOf             map[*content.Character]*role
	narration, options *role
}

type wordCount struct{ Lines, Words int }

func (t *wordCount) add(text string) {
	t.Lines++
	t.Words += len(strings.Fields(text))
}

func (t wordCount) String() string { return counted(t.Lines, "line") + ", " + counted(t.Words, "word") }

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// role is a character, the narration, or the player's options.
type role struct {
	wordCount
	Number     int
	Name, Note string
}

type scene struct {
	Count      wordCount
	Number     int
	Name, File string
	Beats      []beat
}

// beat is a line, an option or a direction, with whatever happens inside it.
type beat struct {
	Role      *role // nil for a direction
	IsOption  bool
	OffersOne bool   // only one of the beats inside it is played, so none is the cue of the next
	Number    string // of a line or an option, as in 3.12
	Text      []span
	Link      *link
	Condition string
	Aside     string // its tags
	ID, Note  string
	Inside    []beat
}

// span is a run of text, or the expression of a value that is filled in.
type span struct {
	Text         string
	IsValue      bool
	Italic, Bold bool
}

type link struct {
	Scene int // 0 if there is none to go to
	Name  string
}

func newScript(p *content.Project, name string) *script {
	s := &script{
		Title: cmp.Or(p.Title, name), roleOf: map[*content.Character]*role{},
		narration: &role{Name: "Narration"}, options: &role{Name: "Player’s options"},
	}
	for _, c := range p.Characters {
		s.roleOf[c] = &role{Name: cmp.Or(c.Name, c.ID), Note: c.Note}
		s.Roles = append(s.Roles, s.roleOf[c])
	}
	sequences := p.ReadingOrder()
	numbers := map[string]int{}
	for i, sequence := range sequences {
		numbers[sequence.Name] = i + 1
	}
	for i, sequence := range sequences {
		w := sceneWriter{s, &scene{Number: i + 1, Name: sequence.Name, File: sequence.Place.File.Name}, numbers, nil}
		w.scene.Beats = w.beats(sequence.Steps)
		s.Scenes = append(s.Scenes, w.scene)
	}
	s.Roles = slices.DeleteFunc(append(s.Roles, s.narration, s.options), func(r *role) bool { return r.Lines == 0 })
	for i, r := range s.Roles {
		r.Number = i + 1
	}
	return s
}

type sceneWriter struct {
	script  *script
	scene   *scene
	numbers map[string]int
	speaker *role // of the joined line being written, if that is certain
}

func (w sceneWriter) beats(steps []*content.Step) (beats []beat) {
	for _, run := range content.Runs(steps) {
		if len(run) == 1 {
			beats = append(beats, w.steps(run)...)
		} else {
			beats = append(beats, w.joined(run))
		}
	}
	return beats
}

// joined shows a line as a whole, and inside it the parts that are recorded. The first of them says who speaks.
func (w sceneWriter) joined(run []*content.Step) beat {
	if first := run[0]; first.Verb == content.VerbSay && first.When == nil && !first.Once && !first.IsGlue() {
		w.speaker = w.roleOf(first)
	}
	return beat{Text: []span{{Text: "One line, in parts: " + content.Sketch(run)}}, Inside: w.steps(run)}
}

func (w sceneWriter) roleOf(line *content.Step) *role {
	s := w.script
	if line.Who == nil {
		return cmp.Or(s.roleOf[line.Speaker], w.speaker, s.narration)
	}
	name := "Whoever $" + line.Who.Name + " names"
	i := slices.IndexFunc(s.Roles, func(r *role) bool { return r.Name == name })
	if i < 0 {
		i, s.Roles = len(s.Roles), append(s.Roles, &role{Name: name})
	}
	return s.Roles[i]
}

func (w sceneWriter) steps(steps []*content.Step) (beats []beat) {
	for _, step := range steps {
		if step.IsGlue() && step.Note == "" {
			continue
		}
		b := beat{Condition: condition(step), Aside: strings.Join(step.Tags, ", "), ID: step.ID, Note: step.Note}
		shape := step.Verb.Shape()
		b.OffersOne = shape == content.ShapeOptions || shape == content.ShapeVariants
		switch {
		case step.Verb == content.VerbOption:
			b.IsOption = true
			w.addSpeech(&b, w.script.options, step.Text)
		case shape == content.ShapeLine:
			w.addSpeech(&b, w.roleOf(step), step.Text)
		case shape == content.ShapeTarget:
			jump := w.jump(step.Target)
			b.Text, b.Link = jump.Text, jump.Link
		default:
			b.Text = []span{{Text: direction(step)}}
		}
		if b.OffersOne {
			b.Inside = w.steps(step.Steps)
		} else if shape != content.ShapeTarget {
			b.Inside = w.arm(step.Steps, step.Target)
		}
		beats = append(beats, b)
		if step.Else != nil {
			beats = append(beats, beat{
				Text: []span{{Text: "Otherwise:"}}, Inside: w.arm(step.Else.Steps, step.Else.Target),
			})
		}
	}
	return beats
}

func (w sceneWriter) arm(steps []*content.Step, target *content.Target) []beat {
	if target != nil {
		return []beat{w.jump(target)}
	}
	if len(content.Runs(steps)) > 1 {
		w.speaker = nil // not all of them are parts of the line around them
	}
	return w.beats(steps)
}

func (w sceneWriter) addSpeech(b *beat, r *role, text expr.Template) {
	for _, t := range []*wordCount{&r.wordCount, &w.scene.Count, &w.script.Total} {
		t.add(expr.Plain(text.Source))
	}
	b.Role, b.Number = r, fmt.Sprint(w.scene.Number, ".", w.scene.Count.Lines)
	if text.Parts == nil {
		b.Text = []span{{Text: text.Source}}
	}
	open := map[string]int{}
	for _, part := range text.Parts {
		run := span{Text: part.Text, Italic: open[expr.Italic] > 0, Bold: open[expr.Bold] > 0}
		switch {
		case part.Tag != nil:
			open[part.Tag.Name] += part.Tag.Depth
			continue
		case part.Value != nil:
			run.Text, run.IsValue = part.Value.String(), true
		}
		b.Text = append(b.Text, run)
	}
}

func (w sceneWriter) jump(target *content.Target) beat {
	words := "Go to "
	switch {
	case target == nil:
		return beat{}
	case target.IsEnd():
		return beat{Text: []span{{Text: "The conversation ends."}}}
	case target.Step != nil && target.Step.Verb == content.VerbOffer:
		words = "The options of "
	case target.Call:
		words = "Play, and come back from "
	}
	return beat{Text: []span{{Text: words}}, Link: &link{w.numbers[target.Name], target.Name}}
}

func condition(step *content.Step) string {
	var parts []string
	if step.When != nil {
		parts = append(parts, "if "+step.When.Text)
	}
	if step.Verb == content.VerbOption && step.Rule != nil {
		parts = append(parts, "locked unless "+step.Rule.Text)
	}
	if step.Once {
		parts = append(parts, "only once")
	}
	if step.Join.Before() {
		parts = append(parts, "continues a line")
	}
	if step.Join.After() {
		parts = append(parts, "the line goes on")
	}
	if step.Capture != nil {
		parts = append(parts, "its words go into "+step.Capture.Name+", and are not spoken")
	}
	if step.Leave {
		parts = append(parts, "ends the choosing")
	}
	return strings.Join(parts, "; ")
}

var varyWords = map[content.Order]string{
	content.OrderSequence: "One of these, the next each time:",
	content.OrderCycle:    "One of these, in rotation:",
	content.OrderRandom:   "One of these, at random:",
	content.OrderShuffle:  "One of these, shuffled:",
}

// verbWords introduce a direction. A verb that has none is shown under its own name.
var verbWords = map[content.Verb]string{
	content.VerbSet: "Set ", content.VerbGrant: "The player gains ", content.VerbRevoke: "The player loses ",
	content.VerbRefund: "The player gives back ",
	content.VerbTake:   "The player unlocks ", content.VerbDo: "In the game: ", content.VerbAsk: "The game answers ",
}

func direction(step *content.Step) string {
	switch {
	case step.Verb == content.VerbChoose && step.Repeat:
		return "The player chooses, again and again:"
	case step.Verb == content.VerbChoose:
		return "The player chooses:"
	case step.Verb == content.VerbVary:
		return varyWords[step.Order]
	case step.Verb == content.VerbIf:
		return "If " + step.Argument() + ":"
	case step.Verb == content.VerbReturn:
		return "Back to where this scene was called."
	case step.Verb == content.VerbNone:
		return asTyped(step)
	}
	words, known := verbWords[step.Verb]
	if !known {
		words = step.Verb.String() + ": "
	}
	if step.With != nil {
		return words + step.Argument() + " " + step.With.String()
	}
	return words + step.Argument()
}
