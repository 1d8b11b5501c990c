package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/jsonfmt"
	"github.com/plotloom/plotloom/internal/protocol"
	"github.com/plotloom/plotloom/internal/suite"
	"github.com/plotloom/plotloom/internal/transcript"
)

// replayJSON is one line of replay --json.
type replayJSON struct {
	Journal     string              `json:"journal"`
	Outcome     session.Outcome     `json:"outcome"`
	Passed      bool                `json:"passed"`
	AtEvent     *int                `json:"at_event"`
	Reason      *session.Reason     `json:"reason"`
	Message     *string             `json:"message"`
	Why         string              `json:"why,omitempty"`
	SetBy       []writeJSON         `json:"set_by,omitempty"`
	Stuck       bool                `json:"stuck"`
	Unsettled   bool                `json:"unsettled,omitzero"`
	BrokenBy    *blameJSON          `json:"broken_by,omitzero"`
	Warnings    []session.Warning   `json:"warnings"`
	Transcript  []session.Output    `json:"transcript"`
	Differences []transcript.Change `json:"differences"`
	Snapshot    *story.Snapshot     `json:"snapshot"`
	Changed     *story.Diff         `json:"changed,omitzero"`
}

// writeJSON says where a value was last set. It has no place if the host set it.
type writeJSON struct {
	Name    string `json:"name"`
	AtEvent int    `json:"at_event"`
	stepPlace
	Before expr.Value `json:"before"`
	After  expr.Value `json:"after"`
}

// stepPlace is where a step is written, as part of a JSON object.
type stepPlace struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitzero"`
}

func placeOfStep(step *content.Step) stepPlace {
	if step == nil {
		return stepPlace{}
	}
	return stepPlace{step.Place().File.Name, step.Place().Line()}
}

func (p stepPlace) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

func (t *replayCase) json() *replayJSON {
	line := &replayJSON{
		Journal: filepath.ToSlash(t.path), Passed: t.verdict() == nil, Warnings: []session.Warning{},
		Transcript: []session.Output{}, Differences: []transcript.Change{}, Changed: t.changed,
		BrokenBy: blameJSONOf(t.blame),
	}
	if t.Play == nil {
		line.Outcome, line.Reason, line.Message = session.Failed, new(suite.BadJournal), new(t.err.Error())
		return line
	}
	r := t.Replay
	line.Outcome, line.Warnings, line.Snapshot = r.Outcome, jsonfmt.List(r.Warnings), new(r.Session.Story().Snapshot())
	line.Transcript, line.Differences, line.Stuck = jsonfmt.List(t.Outputs), jsonfmt.List(t.Differences), t.Stuck
	line.Unsettled = t.Unsettled
	if r.Mismatch != nil {
		line.AtEvent, line.Reason, line.Message = &r.AtEvent, &r.Mismatch.Reason, &r.Mismatch.Message
		if r.Mismatch.Why != nil {
			line.Why, line.SetBy = r.Mismatch.Why.String(), t.setBy()
		}
	}
	return line
}

// setBy gives the last write of each value that the failed rule read.
func (t *replayCase) setBy() (writes []writeJSON) {
	played := timelineOf(t.program(), t.journal)
	for _, part := range t.Failure.Why.Walk() {
		for _, e := range played.Causes(part, played.Len()) {
			write := writeJSON{e.Write.Name, int(e.Event), placeOfStep(e.Step), e.Write.Before, e.Write.After}
			if !slices.Contains(writes, write) {
				writes = append(writes, write)
			}
		}
	}
	return writes
}

// caseLine prints whether a journal passes, in one line.
func (p *printer) caseLine(t *replayCase, remark string) {
	events := count(len(t.journal.Events), "event")
	_, summary := t.failure()
	switch {
	case summary != "":
	case t.approved:
		summary = "replayed " + events + ", and approved " + count(len(t.Outputs), "output")
	case !t.Replay.Complete():
		summary = fmt.Sprintf("replayed %d of %s", t.Replay.Applied(), events)
	case t.journal.Transcript != nil:
		summary = "replayed " + events + ", as approved"
	default:
		summary = "replayed " + events
	}
	p.line(verdictMark(t.verdict()), strong.of(t.path), plain.of(": "+summary+remark), stuckNote(t.Result))
}

func verdictMark(verdict error) span {
	if verdict != nil {
		return bad.of("FAIL  ")
	}
	return good.of("ok    ")
}

func stuckNote(r *suite.Result) span {
	if !r.Stuck {
		return span{}
	}
	return caution.f("; stuck in “%s”, where no play can finish", r.Stop.Sequence.Name)
}

// unsettled says how many journals may or may not be stuck, if any.
func (p *printer) unsettled(journals int) {
	if journals > 0 {
		p.line()
		p.line(quiet.f("For %s, it was not settled whether a play can still finish.", count(journals, "journal")))
	}
}

// caseDetails prints what went otherwise than the journal recorded.
func (p *printer) caseDetails(t *replayCase) {
	p.result(t.program(), t.Replay.Result, t.journal)
	p.differences(t)
	p.stateChange(t.changed)
	if t.blame != nil {
		p.line(accent.of("  " + t.blame.String()))
	}
}

// casePause prints the output that --to has stopped at.
func (p *printer) casePause(t *replayCase) {
	if pause, ok := t.Replay.Session.Story().Current(); ok && t.options.to != nil {
		p.write(quiet.of("  stops at: "))
		p.line(outputText(protocol.Describe(pause))...)
	}
}

func (p *printer) differences(t *replayCase) {
	for _, change := range t.Differences[:min(len(t.Differences), maxShown)] {
		p.line(quiet.f("  output %d is %s:", change.Now+1, change.Kind))
		if change.Kind != transcript.New {
			p.write(bad.of("    - "))
			p.line(outputText(t.journal.Transcript[change.Approved])...)
		}
		if change.Kind != transcript.Missing {
			p.write(good.of("    + "))
			p.line(outputText(t.Outputs[change.Now])...)
		}
		if change.Kind == transcript.Changed {
			p.speakerChange(t.journal.Transcript[change.Approved], t.Outputs[change.Now])
			p.marksChange(t.journal.Transcript[change.Approved], t.Outputs[change.Now])
		}
	}
	p.more(len(t.Differences), "difference")
}

// speakerChange tells apart two speakers who show the same name, as after a character's rename.
func (p *printer) speakerChange(approved, now session.Output) {
	if approved.Who != now.Who && approved.Name == now.Name {
		p.line(quiet.f("    the speaker was “%s”, and is now “%s”", approved.Who, now.Who))
	}
}

func (p *printer) marksChange(approved, now session.Output) {
	if was, are := transcript.DescribeMarks(approved), transcript.DescribeMarks(now); was != are {
		p.line(quiet.f("    the marks were %s, and are now %s", cmp.Or(was, "none"), cmp.Or(are, "none")))
	}
}
