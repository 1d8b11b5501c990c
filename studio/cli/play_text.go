package cli

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/timeline"
)

// explanation prints a rule with the answer of each part. Given the play, it also says where each value was set.
func (p *printer) explanation(indent string, why *story.Explanation, played *timeline.Timeline) {
	for depth, part := range why.Walk() {
		mark, detail := bad.of("✗ "), part.Detail()
		if part.Holds {
			mark = good.of("✓ ")
		}
		if detail != "" {
			detail = "  (" + detail + ")"
		}
		margin := plain.of(indent + strings.Repeat("  ", depth))
		p.line(margin, mark, plain.of(part.Text), quiet.of(detail))
		if played == nil {
			continue
		}
		for _, cause := range played.Causes(part, played.Len()) {
			p.line(margin, quiet.of("    "+cause.WriteText(func(text string) string { return text })))
		}
	}
}

// outputText words an output in one line.
func outputText(o session.Output) []span {
	tags := quiet.of(tagText(o.Tags))
	switch o.Type {
	case story.Line:
		text := plain.of(*cmp.Or(o.Text, new("")))
		if speaker := cmp.Or(o.Name, o.Who); speaker != "" {
			return []span{accent.of(speaker + ": "), text, tags}
		}
		return []span{text, tags}
	case story.Action:
		return []span{quiet.f("[%s]", callText(o)), tags}
	case story.Ask:
		return []span{caution.f("[asks %s]", callText(o)), tags}
	case story.Choices:
		var options []string
		for i, option := range o.Options {
			options = append(options, strconv.Itoa(i+1)+". "+option.Text+tagText(option.Tags))
		}
		for _, option := range o.Locked {
			options = append(options, "(locked) "+option.Text+tagText(option.Tags))
		}
		return []span{plain.of(strings.Join(options, "  |  "))}
	case story.AbortedEnd:
		return []span{bad.f("[aborted: %s] ", o.Reason), plain.of(o.Message)}
	}
	return []span{quiet.f("[%s]", o.Type)}
}

// callText drops a journal's spacing, so that two outputs look different only where they are.
func callText(o session.Output) string {
	args := o.Args.Clone()
	if args.Compact() == nil && args.String() != "{}" {
		return o.Name + " " + args.String()
	}
	return o.Name
}

func tagText(tags []string) string {
	if len(tags) == 0 {
		return ""
	}
	return "  #" + strings.Join(tags, " #")
}

// maxShown is how many warnings or differences of one journal are spelt out.
const maxShown = 20

func (p *printer) more(total int, noun string) {
	if total > maxShown {
		p.line(quiet.f("  and %s", count(total-maxShown, "more "+noun)))
	}
}

// result prints a replay's warnings, and why it stopped, if it did.
func (p *printer) result(program *story.Program, r session.Result, journal *session.Journal) {
	for _, warning := range r.Warnings[:min(len(r.Warnings), maxShown)] {
		p.line(plain.f("  event %d: %s", warning.AtEvent+1, warning.Message), caution.f(" [warning: %s]", warning.Code))
	}
	p.more(len(r.Warnings), "warning")
	if r.Mismatch == nil {
		return
	}
	p.line(plain.f("  event %d, %s: %s", r.AtEvent+1, journal.Events[r.AtEvent], r.Mismatch.Message),
		bad.f(" [%s]", r.Mismatch.Reason))
	if step := r.Mismatch.Step; step != nil && r.Outcome == session.Diverged {
		p.line(quiet.f("    at %s:%d", step.Place().File.Name, step.Place().Line()))
	}
	if r.Mismatch.Why != nil {
		p.explanation("    ", r.Mismatch.Why, timelineOf(program, journal))
	}
}

// timelineOf replays a journal again and keeps its history, which only a failure needs.
func timelineOf(program *story.Program, journal *session.Journal) *timeline.Timeline {
	played, _ := timeline.Run(context.Background(), program, journal, timeline.Options{}) // only a context fails it
	return played
}

// stateChange prints how a replay's end differs from the journal's checkpoint, if it does.
func (p *printer) stateChange(changed *story.Diff) {
	if changed != nil && !changed.IsEmpty() {
		p.line(caution.of("  It now ends in another state:"))
		p.table("    ", diffRows(*changed))
	}
}
