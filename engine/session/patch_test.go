package session_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
)

type draft = contenttest.Draft

// patches do not change what a play of the first version does.
var patches = map[string][]func(*draft){
	"retouch": {(*draft).Retouch},
	"insert":  {(*draft).Insert},
	"reorder": {(*draft).Reorder},
	"split":   {(*draft).Split},
	"rename":  {(*draft).Rename},
	"delete":  {(*draft).DeleteLines},
	"sprint":  {(*draft).Retouch, (*draft).Insert, (*draft).DeleteLines, (*draft).Reorder, (*draft).Split},
}

// patched is a random story in two versions.
type patched struct {
	older, newer *story.Program
	// shared has the numbers of the steps that both have.
	shared map[int]bool
}

func patch(seed uint64, edits []func(*draft)) patched {
	d := contenttest.NewDraft(rand.New(rand.NewPCG(seed, 0)), 6)
	p := patched{older: edited(d.String()), shared: map[int]bool{}}
	for _, edit := range edits {
		edit(d)
	}
	p.newer = edited(d.String())
	for _, program := range []*story.Program{p.older, p.newer} {
		for _, named := range program.Project().Sequences {
			for step := range named.Walk() {
				_, seen := p.shared[contenttest.Number(step)]
				p.shared[contenttest.Number(step)] = seen
			}
		}
	}
	return p
}

// play takes outputs until it has seen that many of the shared lines and menus, and gives their numbers and the
// state at each menu. Its picks depend only on the turn and on the shared options.
func (p patched) play(s *session.Session, count int) (trace []string) {
	for len(trace) < count {
		if menu, _ := s.Story().Current(); !s.Story().CanContinue() {
			if menu.Kind != story.Choices {
				return trace
			}
			numbers := p.offered(menu)
			number := numbers[rand.New(rand.NewPCG(uint64(s.Story().Turn()), 0)).IntN(len(numbers))]
			check(s.Choose(slices.IndexFunc(menu.Options, func(o story.Option) bool {
				return contenttest.Number(o.Step) == number
			})))
		}
		switch output, _ := s.Continue(); {
		case output.Kind == story.Choices:
			trace = append(trace, fmt.Sprint(p.offered(output), s.Story().Snapshot().Variables))
		case output.Kind == story.Line && p.shared[contenttest.Number(output.Step)]:
			trace = append(trace, output.Step.Note)
		}
	}
	return trace
}

func (p patched) offered(menu story.Output) (numbers []int) {
	for _, option := range menu.Options {
		if number := contenttest.Number(option.Step); p.shared[number] {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers
}

// asReleased strips a journal of what the first release did not record.
func asReleased(j *session.Journal) *session.Journal {
	j = onDisk(j)
	j.Checkpoint.Outlines = nil
	for i := range j.Events {
		j.Events[i].Does = ""
	}
	for _, frame := range j.Checkpoint.Frames {
		if frame.Step != nil {
			frame.Step.Number = 0
		}
	}
	return j
}

func TestAPlayGoesOnAsItWouldHaveWithoutThePatch(t *testing.T) {
	for name, edits := range patches {
		t.Run(name, func(t *testing.T) {
			const saves = 6
			// In the stories from 13 on, a save of the first release cannot tell apart some steps that read alike.
			for _, seed := range []uint64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 16, 32, 41, 52, 57} {
				p := patch(seed, edits)
				s := session.New(p.older, 0)
				check(s.Start(""))
				for range saves {
					p.play(s, 1+int(seed%7))
					want := p.play(s.Fork(), 40)
					restored, err := session.RestoreByNames(p.newer, onDisk(s.Journal()))
					check(err)
					expectSame(t, p.play(restored.Session, 40), want)
					// A new line with once, where a used one was deleted, may be that line rewritten.
					if name != "sprint" {
						expectSame(t, restored.Losses, nil)
					}
					// The start of a journal names its sequence, and it takes mend to change that.
					if name != "rename" {
						expectSame(t, p.play(replayed(p.newer, s.Journal()).Session, 40), want)
					}
					restored, err = session.RestoreByNames(p.newer, asReleased(s.Journal()))
					check(err)
					if restored.Losses == nil {
						expectSame(t, p.play(restored.Session, 40), want)
					}
				}
			}
		})
	}
}

func TestNoStepIsRepeatedOrSkippedWhereOneIsDeleted(t *testing.T) {
	tried := 0
	for seed := range uint64(25) {
		p := patch(seed, []func(*draft){(*draft).DeleteSteps, (*draft).Retouch, (*draft).Insert, (*draft).Split})
		s := session.New(p.older, 0)
		check(s.Start(""))
		// It picks among the options of the first version, some of which are deleted.
		for range 60 {
			output, _ := s.Continue()
			if output.Step != nil && output.Step.Parent == nil && !p.shared[contenttest.Number(output.Step)] {
				later := output.Step.Sequence.Steps[output.Step.Top:]
				isShared := func(step *content.Step) bool { return p.shared[contenttest.Number(step)] }
				next := later[slices.IndexFunc(later, isShared)]
				if !next.Once {
					tried++
					expectSame(t, p.firstToRun(s.Journal()), contenttest.Number(next))
				}
			}
			if output.Kind == story.Choices {
				check(s.Choose(len(output.Options) - 1))
			}
		}
	}
	if tried < 10 {
		t.Errorf("only %d saves stood on a deleted step", tried)
	}
}

// firstToRun gives the number of the first shared step that runs after a load into the new version.
func (p patched) firstToRun(save *session.Journal) (number int) {
	restored, err := session.RestoreByNames(p.newer, save)
	check(err)
	restored.Session.Story().Observer.Ran = func(step *content.Step) {
		if number == 0 && p.shared[contenttest.Number(step)] {
			number = contenttest.Number(step)
		}
	}
	lines(restored.Session)
	return number
}

const errand = `
	variables: {gold: 0, luck: 0}
	sequences:
	  start: [{call: shop}, {set: gold += 100}, {say: 'Home with {gold}.'}]
	  ` + shop

const shop = `shop:
	    - say: The shop smells of tar.
	    - set: gold += 1
	    - choose: [{text: Buy a length of rope.}, {text: Look at the lamps.}]
	    - set: gold += 10
	    - say: The door shuts behind you.`

const errandMenu = "choose: [{text: Buy a length of rope.}, {text: Look at the lamps.}]"

func TestAPlayWhoseStepIsGone(t *testing.T) {
	for name, c := range map[string]struct {
		edits      []string
		want, lost string
	}{
		"deleted": {
			[]string{"- " + errandMenu + "\n\t    ", ""}, "The door shuts behind you. Home with 111.", "step_gone",
		},
		"replaced": {
			[]string{errandMenu, "say: Shut."}, "Shut. The door shuts behind you. Home with 111.", "step_gone",
		},
		"its sequence too": {
			[]string{"{call: shop}, ", "", shop, ""}, "Home with 101.",
			"sequence_gone step_gone caller_gone",
		},
		"its caller": {
			[]string{"{call: shop}, ", "{say: Out.}, "}, "The door shuts behind you. Out. Home with 111.",
			"caller_gone",
		},
		"split": {
			[]string{"- " + errandMenu, "- call: counter", "  shop:", "  counter: [" + errandMenu + "]\n  shop:"},
			"The door shuts behind you. Home with 111.", "",
		},
	} {
		s := session.New(edited(errand), 0)
		check(s.Start(""))
		lines(s)
		for release, save := range map[string]*session.Journal{"": s.Journal(), ", released": asReleased(s.Journal())} {
			t.Run(name+release, func(t *testing.T) {
				program := edited(errand, c.edits...)
				restored, err := session.RestoreByNames(program, save)
				check(err)
				var codes []string
				for _, loss := range restored.Losses {
					codes = append(codes, string(loss.Code))
				}
				expectSame(t, strings.Join(codes, " "), c.lost)
				// What it has found must also survive the next save.
				restored, err = session.RestoreByNames(program, onDisk(restored.Session.Journal()))
				check(err)
				expectSame(t, restored.Losses, nil)
				if restored.Session.Story().Status() == story.Choosing {
					check(restored.Session.Choose(0))
				}
				expectSame(t, lines(restored.Session), c.want)
			})
		}
	}
}

func TestAVaryIsFoundByItsLinesInASaveThatHasNoVerbs(t *testing.T) {
	const loft = `sequences:
	  start:
	    - vary: [{say: 'Yes, that Pell.'}, {say: You are in my light again.}]
	    - choose: [{text: Stay., goto: start}]`
	s := session.New(edited(loft), 0)
	check(s.Start(""))
	lines(s)
	save := asReleased(s.Journal())
	save.Checkpoint.Varied[0].Step.Verbs = nil
	restored, err := session.RestoreByNames(edited(loft, "that", "{i}that{/i}"), save)
	check(err)
	expectSame(t, restored.Losses, nil)
	check(restored.Session.Choose(0))
	expectSame(t, lines(restored.Session), "You are in my light again.")
}

func TestVisitsAndDiceFollowASequence(t *testing.T) {
	const den = `
	variables: {luck: 0}
	sequences:
	  start: [{call: den}, {choose: [{text: Again., goto: start}]}]
	  den: [{say: The den is full of smoke.}, {set: 'luck = random(1, 1000000)'}, {say: 'You throw the dice: {luck}.'}]`
	for now, edits := range map[string][]string{
		"lair":  {"call: den", "call: lair", "den:", "lair:"},
		"table": {"smoke.}, ", "smoke.}, {call: table}]\n  table: ["},
	} {
		s, program := session.New(edited(den), 5), edited(den, edits...)
		check(s.Start(""))
		lines(s)
		save := s.Journal()
		for visits := 1; visits < 3; visits++ {
			restored, err := session.RestoreByNames(program, onDisk(save))
			check(err)
			expectSame(t, restored.Losses, nil)
			expectSame(t, restored.Session.Story().Snapshot().Visits[now], visits)
			check(s.Choose(0))
			check(restored.Session.Choose(0))
			expectSame(t, lines(restored.Session), lines(s))
			save = restored.Session.Journal()
		}
	}
}

func TestALoadKeepsTheHistoryOnlyOnUnchangedContent(t *testing.T) {
	save := haggled(edited(crossing)).Journal()
	for want, program := range map[int]*story.Program{3: edited(crossing), 1: edited(crossing, "40", "45")} {
		restored, err := session.RestoreByNames(program, save)
		check(err)
		expectSame(t, len(restored.Session.Events()), want)
	}
}

func TestAReplayInMidTurnFindsItsLine(t *testing.T) {
	const text = "sequences: {start: [{call: owl}, {say: One.}, {call: owl}, {say: Two.}], owl: [{say: Hoot.}]}"
	s := session.New(edited(text), 0)
	check(s.Start(""))
	for range 3 {
		s.Continue()
	}
	for want, edits := range map[string][]string{
		"replayed: Two.":                        {"{say: One.}", "{say: Fog.}, {say: Rain.}, {say: One.}"},
		"replayed: Two!":                        {"{say: One.}, ", "", "Two.", "Two!"},
		"replayed: Two?":                        {"{say: Hoot.}", "{grant: seen}", "Two.", "Two?"},
		"replayed line_not_found@0: Hoot. One.": {"{say: One.}", "{say: One.}, {goto: END}"},
	} {
		r := replayed(edited(text, edits...), onDisk(s.Journal()))
		expectSame(t, verdict(r.Result)+": "+lines(r.Session), want)
	}
}
