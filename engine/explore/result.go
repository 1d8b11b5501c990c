package explore

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// Reach is what is known of getting to a step.
type Reach uint8

// The answers.
const (
	Open    Reach = iota // not found, and not disproved
	Reached              // a play gets there
	Never                // proved: no play does
)

// State says whether a search goes on, and else why it stopped.
type State string

// The states.
const (
	Searching   State = "searching"
	Complete    State = "complete" // every line is settled, and there is no other finding to be made
	OutOfTime   State = "time"
	OutOfMemory State = "memory"
	Undecided   State = "undecided" // all that the explorer can do has left something open
	Cancelled   State = "cancelled"
)

// Code names a kind of finding.
type Code string

// The codes.
const (
	Unreachable Code = "unreachable"
	NotReached  Code = "not-reached"
	SoftLock    Code = "soft-lock"
	Abort       Code = "abort"
	NoOptions   Code = "no-options"
)

// Counts are numbers of spoken lines and options.
type Counts struct {
	Total, Reached, Unreachable int
	Open                        int // neither reached nor disproved
}

func (c *Counts) add(reach Reach) {
	c.Total++
	switch reach {
	case Open:
		c.Open++
	case Reached:
		c.Reached++
	case Never:
		c.Unreachable++
	}
}

// Finding is something that a writer should look at.
type Finding struct {
	Code Code
	// Step is nil only for the abort of a project whose start is missing.
	Step    *content.Step
	Place   content.Place
	Message string
	// Blocker is the step that keeps plays from an unreachable line, if one does.
	Blocker *Blocker
	// Followers counts the findings straight after this one that have its cause, if they are many. Those are Folded.
	Followers int
	Folded    bool

	explorer *Explorer
	trace    *trace
}

// HasJournal reports whether there is a play that shows the finding.
func (f Finding) HasJournal() bool { return f.trace != nil }

// Journal records the play that shows the finding, or gives nil.
func (f Finding) Journal() *session.Journal {
	if f.trace == nil {
		return nil
	}
	return f.explorer.record(context.Background(), f.trace, fmt.Sprintf("%s: %s", f.Code, f.Message), nowhere)
}

// Result is what a search knows at one moment. It never changes.
type Result struct {
	Coverage
	State   State
	Elapsed time.Duration
	// Findings are in the order of the text. Those for lines not reached come only once the search has stopped.
	Findings []Finding
	// Unsettled has the kinds of finding of which there may be more, among SoftLock, Abort and NoOptions.
	Unsettled []Code

	ways []*trace
}

var doubts = map[Code]string{
	SoftLock: "get stuck", Abort: "abort", NoOptions: "come to a choice with nothing to offer",
}

// Doubts says in plain sentences what the search has not ruled out. A complete result has none.
func (r *Result) Doubts() (sentences []string) {
	if r.Lines.Open == 1 {
		sentences = append(sentences, "One line was not reached, and may be unreachable.")
	} else if r.Lines.Open > 1 {
		sentences = append(sentences, fmt.Sprintf("%d lines were not reached, and may be unreachable.", r.Lines.Open))
	}
	for _, code := range r.Unsettled {
		where := "somewhere"
		if slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Code == code }) {
			where = "somewhere else"
		}
		sentences = append(sentences, fmt.Sprintf("It is not ruled out that a play can %s %s.", doubts[code], where))
	}
	return sentences
}

// Coverage says which steps some plays reach.
type Coverage struct {
	Lines Counts

	explorer   *Explorer
	seen, dead bitset
	sequences  []Counts
}

func (e *Explorer) coverage(seen, dead bitset) Coverage {
	c := Coverage{explorer: e, seen: seen, dead: dead, sequences: make([]Counts, len(e.project.Sequences))}
	for _, line := range e.lines {
		c.Lines.add(c.reachOf(line))
		c.sequences[e.sites[line].Sequence.Index].add(c.reachOf(line))
	}
	return c
}

func (c *Coverage) reachOf(at point) Reach {
	switch {
	case at == nowhere:
	case c.seen.has(at):
		return Reached
	case c.dead.has(at):
		return Never
	}
	return Open
}

// Reach says whether a step runs, or an option is picked. It is Open for a step
// of another project. In a complete result, only a step that is no line and leads to none can be Open.
func (c *Coverage) Reach(step *content.Step) Reach { return c.reachOf(c.explorer.pointOfStep[step]) }

// In says whether a sequence is entered, and counts its lines.
func (c *Coverage) In(sequence *content.Sequence) (entered Reach, lines Counts) {
	at := c.explorer.entryOf(sequence)
	if at == nowhere {
		return Open, Counts{}
	}
	return c.reachOf(at), c.sequences[sequence.Index]
}

func (f *flow) entryOf(sequence *content.Sequence) point {
	if sequence == nil || f.project.Sequence(sequence.Name) != sequence {
		return nowhere
	}
	return f.enter(sequence)
}

func (s *search) result(state State) *Result {
	r := &Result{
		Coverage: s.coverage(slices.Clone(s.seen), slices.Clone(s.dead)),
		State:    state, Elapsed: time.Since(s.began), ways: slices.Clone(s.ways),
	}
	add := func(code Code, step *content.Step, message string, t *trace) *Finding {
		f := Finding{Code: code, Step: step, Message: message, explorer: s.Explorer, trace: t}
		f.Place = s.project.Start.Place
		if step != nil {
			f.Place = step.Place()
		}
		r.Findings = append(r.Findings, f)
		return &r.Findings[len(r.Findings)-1]
	}
	blockers := s.blockers()
	for _, line := range s.lines {
		if step := s.sites[line].Step; r.reachOf(line) == Never {
			add(Unreachable, step, s.whyNever(line, blockers[line]), nil).Blocker = blockers[line]
		} else if r.reachOf(line) == Open && state != Searching {
			add(NotReached, step, "No play was found that "+gets(step)+", but there may be one.", nil)
		}
	}
	if !s.traps.complete {
		r.Unsettled = append(r.Unsettled, SoftLock)
	}
	for _, t := range s.traps.found {
		add(SoftLock, s.sites[t.at].Step,
			"A play can get stuck here: whatever the player does, the conversation never ends.", t.trace)
	}
	for at := range point(len(s.sites)) {
		switch code := s.sites[at].findingCode(); {
		case code == "":
		case r.reachOf(at) == Open && !slices.Contains(r.Unsettled, code):
			r.Unsettled = append(r.Unsettled, code)
		case r.reachOf(at) == Reached && code == NoOptions:
			add(code, s.sites[at].Step,
				"A play gets to this choice with nothing to offer, and no step comes after it.", s.ways[at])
		case r.reachOf(at) == Reached:
			abort := s.ways[at].abort
			add(code, abort.Step, "A play aborts here. "+withoutPlace(abort), s.ways[at])
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return comparePlaces(a.Place, b.Place) })
	fold(r.Findings)
	return r
}

// minFollowers is the fewest findings that are worth folding into the one before them.
const minFollowers = 3

// fold marks each long run of lines that are dead for one cause: a blocker, or a sequence that no play enters.
func fold(findings []Finding) {
	sameCause := func(a, b Finding) bool {
		return a.Code == Unreachable && b.Code == Unreachable && a.Blocker == b.Blocker &&
			a.Place.File == b.Place.File && (a.Blocker != nil || a.Step.Sequence == b.Step.Sequence)
	}
	for first, end := 0, 1; first < len(findings); first, end = end, end+1 {
		for end < len(findings) && sameCause(findings[first], findings[end]) {
			end++
		}
		for i := first + 1; i < end && end-first > minFollowers; i++ {
			findings[first].Followers, findings[i].Folded = i-first, true
		}
	}
}

func comparePlaces(a, b content.Place) int {
	if a.File != b.File && a.File != nil && b.File != nil {
		return cmp.Compare(a.File.Name, b.File.Name)
	}
	return cmp.Compare(a.Start, b.Start)
}

// findingCode gives the code of the finding that reaching the point makes, if any.
func (s *site) findingCode() Code {
	if s.Op == ir.OpAbort {
		return Abort
	}
	if s.Op == ir.OpDeadEnd {
		return NoOptions
	}
	return ""
}

func gets(step *content.Step) string {
	if step.Verb == content.VerbOption {
		return "picks this option"
	}
	return "reaches this line"
}

func withoutPlace(abort *story.Abort) string {
	if abort.Step == nil {
		return abort.Message
	}
	at := abort.Step.Place()
	return abort.Message[len(fmt.Sprintf("%s:%d: ", at.File.Name, at.Line())):]
}
