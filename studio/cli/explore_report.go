package cli

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/jsonfmt"
)

type exploreReport struct {
	Complete  bool           `json:"complete"`
	State     explore.State  `json:"state,omitempty"`
	Lines     lineCounts     `json:"lines"`
	Findings  []findingRow   `json:"findings"`
	Unsettled []explore.Code `json:"unsettled"`
	Journals  []string       `json:"journals"`
	// SavingStopped is set where Ctrl+C left some journals unwritten.
	SavingStopped bool `json:"saving_stopped,omitzero"`

	doubts []string
}

type lineCounts struct {
	Total       int `json:"total"`
	Reached     int `json:"reached"`
	Unreachable int `json:"unreachable"`
	Open        int `json:"-"`
}

type findingRow struct {
	Code     explore.Code `json:"code"`
	File     string       `json:"file"`
	Line     int          `json:"line"`
	Sequence string       `json:"sequence"`
	Message  string       `json:"message"`
	Journal  *string      `json:"journal"`

	followers int
	folded    bool
}

func newFindingRow(code explore.Code, at content.Place, sequence, message string) findingRow {
	row := findingRow{Code: code, Sequence: sequence, Message: message}
	if at.File != nil {
		row.File, row.Line = at.File.Name, at.Line()
	}
	return row
}

func newExploreReport(result *explore.Result) exploreReport {
	report := exploreReport{
		Complete: result.State == explore.Complete, State: result.State, Lines: lineCounts(result.Lines),
		Findings: make([]findingRow, len(result.Findings)), Unsettled: result.Unsettled, doubts: result.Doubts(),
	}
	for i, finding := range result.Findings {
		report.Findings[i] = newFindingRow(finding.Code, finding.Place, "", finding.Message)
		report.Findings[i].followers, report.Findings[i].folded = finding.Followers, finding.Folded
		if finding.Step != nil {
			report.Findings[i].Sequence = finding.Step.Sequence.Name
		}
	}
	return report
}

func (a *app) reportSearch(report exploreReport) error {
	if err := a.printExploreReport(report); err != nil {
		return err
	}
	if !a.json {
		a.summarizeSearch(report)
	}
	return nil
}

// addTests adds a failed test for each mistake, and a test of whether the search is complete.
func (r exploreReport) addTests(tests *junitSuite, strict bool) {
	doubts := slices.Clone(r.doubts)
	for _, f := range r.Findings {
		at := fmt.Sprintf("%s:%d", f.File, f.Line)
		text := at + ": " + f.Message
		if f.Code == explore.NotReached {
			doubts = append(doubts, text)
			continue
		}
		if f.Journal != nil {
			text += "\njournal: " + *f.Journal
		}
		tests.add(junitCase{
			Name: fmt.Sprintf("%s at %s", f.Code, at), Failure: &junitFault{string(f.Code), f.Message, text},
		})
	}
	whole := junitCase{Name: "the search is complete"}
	if text := strings.Join(doubts, "\n"); !r.Complete && strict {
		whole.Failure = &junitFault{"incomplete", whyStopped[r.State], text}
	} else if !r.Complete {
		whole.Name, whole.Output = "the search ran, and is not complete", whyStopped[r.State]+"\n"+text
	}
	tests.add(whole)
}

// maxNotReached bounds the lines not reached that people are shown one by one.
const maxNotReached = 50

func (a *app) printExploreReport(report exploreReport) error {
	if a.json {
		size := 0
		for _, f := range report.Findings {
			size += len(f.Sequence) + len(f.Message)
		}
		if err := checkListSize("the findings", size); err != nil {
			return err
		}
		report.Findings, report.Unsettled, report.Journals = jsonfmt.List(report.Findings),
			jsonfmt.List(report.Unsettled), jsonfmt.List(report.Journals)
		return a.out.encode(report)
	}
	notReached := 0
	for _, f := range report.Findings {
		if f.folded {
			continue
		}
		severity := bad
		if f.Code == explore.NotReached {
			severity, notReached = caution, notReached+1
			if notReached > maxNotReached {
				continue
			}
		}
		a.out.line(strong.f("%s:%d: ", f.File, f.Line), plain.of(f.Message), severity.f(" [%s]", f.Code))
		if f.followers > 0 {
			a.out.line(quiet.f("    The same goes for the next %d lines; --json lists them all.", f.followers))
		}
		if f.Journal != nil {
			a.out.line(quiet.of("    journal: "), plain.of(*f.Journal))
		}
	}
	if notReached > maxNotReached {
		a.out.line(caution.f("… and %d more not reached; --json lists them all.", notReached-maxNotReached))
	}
	return nil
}

var whyStopped = map[explore.State]string{
	explore.OutOfTime:   "The time ran out; --time gives the search more.",
	explore.OutOfMemory: "The search came to its memory cap; --memory gives it more.",
	explore.Undecided:   "The search could settle no more.",
	explore.Cancelled:   "The search was stopped.",
}

func (a *app) summarizeSearch(report exploreReport) {
	lines := strong.f("%d of %s reached. ", report.Lines.Reached, count(report.Lines.Total, "line"))
	switch {
	case report.Complete && len(report.Findings) == 0:
		a.tell(lines, good.of("The search is complete, and found nothing wrong."))
	case report.Complete:
		a.tell(lines, plain.f("The search is complete, with %s.", count(len(report.Findings), "finding")))
	default:
		a.tell(lines, caution.of(whyStopped[report.State]))
	}
	for _, doubt := range report.doubts {
		a.tell(caution.of(doubt))
	}
	if report.SavingStopped {
		a.tell(caution.of("Saving was stopped: some journals are missing, and some may be of an earlier search."))
	} else if len(report.Journals) > 0 {
		a.tell(plain.f("Saved %s to cover the reached lines, in %s.",
			count(len(report.Journals), "journal"), path.Dir(report.Journals[0])))
	}
}

func (a *app) reportWay(goal place, way explore.Way, explorer *explore.Explorer, folder *journalFolder) error {
	report := exploreReport{Complete: way.Reach != explore.Open}
	if way.Reach != explore.Reached {
		code, at := explore.NotReached, goal.sequence.Place
		if way.Reach == explore.Never {
			code = explore.Unreachable
		}
		if goal.step != nil {
			at = goal.step.Place()
		}
		report.Findings = []findingRow{newFindingRow(code, at, goal.sequence.Name, way.Message)}
	} else if folder != nil {
		report.Journals = []string{folder.add(wayName, way.Through)}
	}
	if folder != nil {
		if err := folder.finish(); err != nil {
			return err
		}
	}
	through := cmp.Or(way.Through, &session.Journal{})
	for i := 0; i < len(through.Events) && !a.json; i++ {
		a.out.line(quiet.f("%4d  ", i+1), plain.of(through.Events[i].String()))
	}
	covered, _ := explorer.Cover(context.Background(), through) // only an ended context fails it
	report.Lines = lineCounts(covered.Lines)
	if err := a.printExploreReport(report); err != nil {
		return err
	}
	if len(report.Journals) > 0 && !a.json {
		a.tell(plain.of("Saved " + report.Journals[0]))
	}
	return faultIf(way.Reach != explore.Reached)
}
