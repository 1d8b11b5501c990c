package translate

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// joinedHeading names the column that shows each part in its line. Only a project with joins has it.
const joinedHeading = "joined line"

// contextLength bounds the letters on each side of a part.
const contextLength = 80

// joinedLines has, for each part of a joined line, the line with that part between « and ».
type joinedLines map[*content.Step]string

func findJoinedLines(p *content.Project) joinedLines {
	lines := joinedLines{}
	for _, sequence := range p.Sequences {
		lines.add(sequence.Steps, "", "")
	}
	return lines
}

// add notes the parts among some steps, which may continue the text before them and be continued by that after them.
func (lines joinedLines) add(steps []*content.Step, before, after string) {
	runs := content.Runs(steps)
	speaks := func(run []*content.Step) bool { return content.Sketch(run) != "" }
	first, last := -1, -1
	if before+after != "" {
		first = slices.IndexFunc(runs, speaks)
		for last = len(runs) - 1; last > first && !speaks(runs[last]); {
			last--
		}
	}
	for i, run := range runs {
		var runBefore, runAfter string
		if i == first {
			runBefore = before
		}
		if i == last {
			runAfter = after
		}
		lines.addRun(run, runBefore, runAfter)
	}
}

func (lines joinedLines) addRun(run []*content.Step, before, after string) {
	if len(run) == 1 {
		lines.addStep(run[0], before, after)
		return
	}
	afters := make([]string, len(run))
	for i := range slices.Backward(run) {
		afters[i] = after
		letters := []rune(content.Sketch(run[i:i+1]) + after)
		after = string(letters[:min(len(letters), contextLength)])
	}
	for i, step := range run {
		lines.addStep(step, before, afters[i])
		letters := []rune(before + content.Sketch(run[i:i+1]))
		before = string(letters[max(0, len(letters)-contextLength):])
	}
}

func (lines joinedLines) addStep(step *content.Step, before, after string) {
	if step.Join.Before() {
		before = cmp.Or(before, "…")
	}
	if step.Join.After() {
		after = cmp.Or(after, "…")
	}
	if step.Verb == content.VerbSay && before+after != "" {
		lines[step] = before + "«" + expr.Plain(step.Text.Source) + "»" + after
	}
	for _, arm := range step.Alternatives() {
		lines.add(arm, before, after)
	}
	if step.Verb == content.VerbChoose {
		for _, option := range step.Steps {
			lines.add(option.Steps, "", "")
		}
	}
}
