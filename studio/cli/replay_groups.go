package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/plotloom/plotloom/editor/blame"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/difftext"
	"github.com/plotloom/plotloom/internal/mend"
	"github.com/plotloom/plotloom/internal/suite"
)

// replayText prints a line for each journal, and at the end the failures, by cause.
// However many journals have a warning or a difference, it is spelt out only for the first.
type replayText struct {
	out   *printer
	paths []string
	added int
	// onlyStrict counts the journals that would pass without --strict.
	onlyStrict int
	told       map[finding]bool
	failures   suite.Grouper[finding, finding]
	// details are those of the journals that had something new to tell, by their group.
	details map[finding]string
	// diverged has the first journal of each group that diverges, for mend to say why.
	diverged map[int]divergence
}

type divergence struct {
	journal *session.Journal
	atEvent int
}

// finding is one thing that went otherwise than recorded: a failure, or else a warning or a change of state.
type finding struct {
	cause suite.Cause
	other string
	// failure is the code that the journal fails with, if it does.
	failure string
}

// findings gives those that fail a journal, or for one that passes all that it has.
func (t *replayCase) findings() (found []finding) {
	for _, failure := range t.Failures {
		found = append(found, finding{cause: failure.Cause})
	}
	if found != nil && t.verdict() != nil {
		return found
	}
	for _, warning := range t.Replay.Warnings {
		found = append(found, finding{other: warning.Message})
	}
	if t.stateChanged() {
		for _, row := range difftext.Rows(*t.changed) {
			found = append(found, finding{other: fmt.Sprint(row.Section, " ", row.Name, row.Added, row.Removed)})
		}
	}
	return found
}

func (x *replayText) add(t *replayCase) {
	x.added++
	if t.Play == nil {
		return
	}
	found, isNew := t.findings(), false
	code, _ := t.failure()
	if code == "strict" {
		x.onlyStrict++
	}
	for _, f := range found {
		f.failure = code // what a journal that passes has told is told again for one that fails
		isNew = isNew || !x.told[f]
		x.told[f] = true
	}
	switch {
	case code != "" && len(x.paths) > 1:
		x.out.caseLine(t, "")
		x.addFailure(t, found[0], isNew)
	case isNew || found == nil:
		x.out.caseLine(t, "")
		x.out.caseDetails(t)
	default:
		x.out.caseLine(t, ", with changes like those above")
	}
	x.out.casePause(t)
}

func (x *replayText) addFailure(t *replayCase, first finding, isNew bool) {
	x.failures.Add(first, first, x.added-1)
	if x.details[first] == "" && t.Replay.Outcome == session.Diverged {
		x.diverged[x.added-1] = divergence{t.journal, t.Replay.AtEvent}
	}
	if isNew || x.details[first] == "" {
		x.details[first] += x.out.capture(func(p *printer) {
			p.line(quiet.f("  In %s:", t.path))
			p.caseDetails(t)
		})
	}
}

func (x *replayText) printGroups(program *story.Program) {
	groups, repairs := x.failures.Groups(), x.repairs(program)
	for i, group := range groups {
		x.out.line()
		x.out.causeHeading(i, len(groups), group.Journals, x.paths)
		if r, has := repairs[group.Journals[0]]; has {
			x.out.line(strong.of("  "+r.Title()), placeNote(r))
			x.out.line(plain.of("  " + r.Detail()))
		}
		fmt.Fprint(x.out, x.details[group.Of])
	}
}

// repairs gives, by journal, the repair without which it diverges.
func (x *replayText) repairs(program *story.Program) map[int]mend.Repair {
	found, indexes := map[int]mend.Repair{}, slices.Sorted(maps.Keys(x.diverged))
	if len(indexes) == 0 {
		return nil
	}
	journals := mapped(indexes, func(i int) *session.Journal { return x.diverged[i].journal })
	report, _ := mend.All(context.Background(), program, journals) // only a context fails it
	for n, i := range indexes {
		repairs := report.Results[n].Repairs
		isCause := func(r mend.Repair) bool { return r.AtEvent <= x.diverged[i].atEvent && r.Kind.Diverges() }
		if at := slices.IndexFunc(repairs, isCause); at >= 0 {
			found[i] = repairs[at]
		}
	}
	return found
}

func (p *printer) causeHeading(i, causes int, journals []int, paths []string) {
	p.line(strong.f("Cause %d of %d, in %s: ", i+1, causes, count(len(journals), "journal")),
		plain.of(fewPaths(journals, paths)))
}

func fewPaths(journals []int, paths []string) string {
	const maxListed = 3
	listed := strings.Join(pathsOf(journals[:min(len(journals), maxListed)], paths), ", ")
	if len(journals) > maxListed {
		return fmt.Sprintf("%s and %d more", listed, len(journals)-maxListed)
	}
	return listed
}

func pathsOf(journals []int, paths []string) []string {
	return mapped(journals, func(i int) string { return paths[i] })
}

// bisect gives each case that fails the verdict on its cause. It searches the history once for each cause.
func (r *replayRun) bisect(cases []*replayCase) {
	var journals []*session.Journal
	var verdicts []*blame.Verdict
	for _, t := range cases {
		if t.Failure == nil || t.approved {
			continue
		}
		if r.blamed[t.Failure.Cause] == nil {
			r.blamed[t.Failure.Cause] = new(blame.Verdict)
			journals, verdicts = append(journals, t.journal), append(verdicts, r.blamed[t.Failure.Cause])
		}
		t.blame = r.blamed[t.Failure.Cause]
	}
	if journals == nil {
		return
	}
	found, err := blame.Find(context.Background(), r.project, r.suite.Program(), journals...)
	if err != nil {
		r.printError(err)
	}
	for i := range found {
		*verdicts[i] = found[i]
	}
}

// blameJSON says what broke a journal. Its commit is null for uncommitted changes, and where none was found.
type blameJSON struct {
	Commit      *string   `json:"commit"`
	Subject     string    `json:"subject,omitempty"`
	Author      string    `json:"author,omitempty"`
	Time        time.Time `json:"time,omitzero"`
	Uncommitted bool      `json:"uncommitted"`
	Untested    int       `json:"untested"`
}

func blameJSONOf(v *blame.Verdict) *blameJSON {
	if v == nil {
		return nil
	}
	b := &blameJSON{Uncommitted: v.Uncommitted, Untested: v.Untested}
	if c := v.Commit; c != nil {
		b.Commit, b.Subject, b.Author, b.Time = &c.Hash, c.Subject, c.Author, c.Time
	}
	return b
}
