package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/difftext"
)

// How much of a long play goes into a report.
const (
	firstSteps, lastSteps = 15, 35
	lastLines             = 12
	maxWarnings           = 20
	maxChanges            = 60
)

// Report gives Markdown for a bug tracker: the outcome, the steps to reproduce it, the last
// lines, why a rule failed, the warnings, and the diff between two moments. Events count from 1.
func (t *Timeline) Report(title string, from, to int) string {
	from, to = t.clamp(from), t.clamp(to)
	var m markdown
	if title == "" {
		m.paragraph("# Bug report")
	} else {
		m.paragraph("# %s", code(title))
	}
	m.paragraph("%s", t.outcomeText())
	m.paragraph("%s", strings.Join(t.factLines(), "\n"))
	if note := strings.TrimSpace(t.journal.Note); note != "" {
		m.section("Note", codeBlock(strings.Split(strings.ReplaceAll(note, "\r\n", "\n"), "\n")))
	}
	m.section("Steps to reproduce", t.stepLines())
	m.section("Last lines", codeBlock(t.lastLines()))
	m.section("Why", t.whyLines())
	m.section("Warnings", listOf(t.Warnings, maxWarnings, func(w session.Warning) string {
		return fmt.Sprintf("Event %d, %s: %s", w.AtEvent+1, code(string(w.Code)), code(w.Message))
	}))
	changes := listOf(difftext.Rows(story.Compare(t.At(from).Snapshot(), t.At(to).Snapshot())), maxChanges, changeText)
	if changes == nil {
		changes = []string{"Nothing differs."}
	}
	m.section(fmt.Sprintf("Changes from %s to %s", momentText(from), momentText(to)), changes)
	return m.String()
}

func momentText(moment int) string {
	if moment == 0 {
		return "the start"
	}
	return fmt.Sprintf("after event %d", moment)
}

func placeText(step *content.Step) string {
	at := step.Place()
	return fmt.Sprintf("%s:%d", at.File.Name, at.Line())
}

func (t *Timeline) outcomeText() string {
	if t.Mismatch == nil {
		return "**Replayed** to the end."
	}
	word := map[session.Outcome]string{session.Diverged: "Diverged", session.Failed: "Failed"}[t.Outcome]
	text := fmt.Sprintf("**%s** at event %d of %d, with %s",
		word, t.AtEvent+1, t.Len()+len(t.tail), code(string(t.Mismatch.Reason)))
	if step := t.Mismatch.Step; step != nil {
		text += ", in " + code(step.Sequence.Name) + " at " + code(placeText(step))
	}
	return text + ".\n\n> " + code(t.Mismatch.Message)
}

func (t *Timeline) factLines() []string {
	now := t.program.Project().Hash()
	lines := []string{"- Seed: " + code(t.journal.Seed.String()), "- Content: " + code(now)}
	if recorded := t.journal.Content; recorded != "" && recorded != now {
		lines = append(lines, "- Recorded on other content: "+code(recorded))
	}
	return lines
}

func (t *Timeline) stepLines() (lines []string) {
	for i := 0; i < t.Len(); i++ {
		if left := t.Len() - lastSteps - i; i == firstSteps && left > 1 {
			lines = append(lines, "", fmt.Sprintf("… and %d more, which are in the journal, and then:", left), "")
			i += left
		}
		e := t.events[i]
		if e.Type == session.Choice {
			e.Text = cmp.Or(t.entries[len(t.Entries(i))].Text, e.Text) // as the player sees it now
		}
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, code(e.String())))
	}
	if t.Outcome == session.Diverged {
		lines = append(lines, fmt.Sprintf("%d. %s **(does not fit)**", t.Len()+1, code(t.tail[0].String())))
	}
	return lines
}

// lastLines gives the end of the transcript, and the options on offer.
func (t *Timeline) lastLines() (lines []string) {
	for i := len(t.entries) - 1; i >= 0 && len(lines) < lastLines; i-- {
		if line, shown := t.lineOf(t.entries[i]); shown {
			lines = append(lines, line)
		}
	}
	slices.Reverse(lines)
	pause, _ := t.Story().Current()
	for i, option := range pause.Options {
		lines = append(lines, fmt.Sprintf("  %d) %s", i+1, option.Text))
	}
	for _, option := range pause.Locked {
		lines = append(lines, "  locked: "+option.Text)
	}
	return lines
}

func (t *Timeline) lineOf(entry Entry) (line string, shown bool) {
	switch {
	case entry.Kind == Input:
		return "> " + cmp.Or(entry.Text, t.events[entry.Event].String()), true
	case entry.Kind != Output, entry.Type == story.Choices:
		return "", false
	case entry.Type != story.Line:
		return "[" + strings.TrimSpace(string(entry.Type)+" "+entry.Text) + "]", true
	case entry.Speaker != nil:
		return entry.Speaker.Name + ": " + entry.Text, true
	}
	return entry.Text, true
}

func (t *Timeline) whyLines() (lines []string) {
	if t.Mismatch == nil || t.Mismatch.Why == nil {
		return nil
	}
	for depth, part := range t.Mismatch.Why.Walk() {
		indent := strings.Repeat("  ", depth)
		mark := "✗"
		if part.Holds {
			mark = "✓"
		}
		line := indent + "- " + mark + " " + code(part.Text)
		if detail := part.Detail(); detail != "" {
			line += ": " + code(detail)
		}
		lines = append(lines, line)
		for _, cause := range t.Causes(part, t.Len()) {
			lines = append(lines, indent+"  - "+cause.WriteText(code))
		}
	}
	return lines
}

// WriteText says where an entry of the kind [Wrote] set a value. Users' text goes through quote.
func (e *Entry) WriteText(quote func(string) string) string {
	w, by := e.Write, "from outside"
	if step := e.Step; step != nil {
		by = "by " + quote(step.Verb.String()+": "+step.Argument()) + " at " + quote(placeText(step))
	}
	return fmt.Sprintf("%s was last set in event %d, %s: %s → %s",
		quote(w.Name), e.Event+1, by, quote(w.Before.Quoted()), quote(w.After.Quoted()))
}

func changeText(row difftext.Row) string {
	text := string(row.Section)
	if row.Name != "" {
		text += " " + code(row.Name)
	}
	var parts []string
	if row.Before != "" {
		parts = append(parts, code(row.Before)+" → "+code(row.After))
	}
	if len(row.Added) > 0 {
		parts = append(parts, "added "+code(strings.Join(row.Added, ", ")))
	}
	if len(row.Removed) > 0 {
		parts = append(parts, "removed "+code(strings.Join(row.Removed, ", ")))
	}
	return text + ": " + strings.Join(parts, "; ")
}
