package suite_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/suite"
	"github.com/plotloom/plotloom/internal/timeline"
)

// Nothing gives gold in the market, so a player who drinks twice can never sail.
const market = `
	variables: {gold: 50}
	trees: {t: {nodes: {oar: {ranks: 3}, sail: {}}}}
	sequences:
	  market:
	    - say: You have {gold}.
	    - choose:
	        - {text: Wait., goto: market}
	        - {text: Drink., when: gold > 0, goto: inn}
	        - {text: Row., then: [take: oar]}
	        - {text: Sail., requires: gold >= 40, goto: sea}
	    - goto: market
	  inn:
	    - set: gold -= 10
	    - goto: market
	  sea:
	    - call: credits
	  credits:
	    - say: The end.`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expectSame[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func edited(oldAndNew ...string) *story.Program {
	return must(story.Compile(contenttest.Load(strings.NewReplacer(oldAndNew...).Replace(market))))
}

// recorded plays the unedited market. Each word is an option.
func recorded(plays ...string) (journals []*session.Journal) {
	for _, words := range plays {
		sketch := &session.Journal{Events: []session.Event{{Type: session.Start}}}
		for word := range strings.FieldsSeq(words) {
			sketch.Events = append(sketch.Events, session.Event{Type: session.Choice, Text: word + "."})
		}
		journals = append(journals, must(session.Restore(edited(), sketch)).Session.Journal())
	}
	return journals
}

func reader(journals []*session.Journal) func(int) (*session.Journal, error) {
	return func(i int) (*session.Journal, error) {
		if journals[i] == nil {
			return nil, errors.New("it is empty")
		}
		return journals[i], nil
	}
}

func count(t *testing.T, program *story.Program, journals []*session.Journal) *suite.Counts {
	s := suite.New(program)
	return s.Count(must(s.Run(t.Context(), len(journals), reader(journals))), nil)
}

func stops(groups []suite.Group[suite.Stop]) (lines []string) {
	for _, g := range groups {
		lines = append(lines, fmt.Sprint(g.Of.Sequence.Name, " ", g.Of.Status, g.Journals))
	}
	return lines
}

func failures(c *suite.Counts) (lines []string) {
	for _, g := range c.Failures {
		lines = append(lines, fmt.Sprint(g.Of.Reason, g.Journals))
	}
	return lines
}

func TestTimesAndJournalsAreCountedForAnySubset(t *testing.T) {
	s, journals := suite.New(edited()), recorded("Drink Drink", "Row Row Sail", "Drink Row Sail")
	results, project := must(s.Run(t.Context(), len(journals), reader(journals))), s.Program().Project()
	options := project.Sequence("market").Steps[1].Steps
	drink, sail, inn := options[1], options[3], project.Sequence("inn")
	c := s.Count(results, nil)
	expectSame(t, []suite.Count{
		c.Ran[drink], c.Offered[drink], c.Offered[sail], c.Sequences[inn], c.Links[suite.Link{By: drink, To: inn}],
		c.Nodes[project.Node("oar")], c.Nodes[project.Node("sail")],
	}, []suite.Count{{3, 2}, {9, 3}, {8, 3}, {3, 2}, {3, 2}, {3, 2}, {}})
	expectSame(t, []int{c.Journals, c.Lines, len(c.NeverSeen)}, []int{3, 6, 1})
	expectSame(t, stops(c.Stops), []string{"sea ended[1 2]", "market choosing[0]"})

	c = s.Count(results, func(i int) bool { return i == 1 })
	expectSame(t, []int{c.Journals, c.Ran[drink].Times, len(c.NeverSeen)}, []int{1, 0, 2})
	expectSame(t, stops(c.Stops), []string{"sea ended[1]"})
}

func TestFailuresAreGroupedByCauseWhateverTheRoute(t *testing.T) {
	journals := recorded("Wait", "Row", "Drink Sail", "Wait Drink Wait Sail", "Drink Wait Sail", "Wait Row")
	journals = append(journals, nil)
	c := count(t, edited("gold -= 10", "gold -= 11", "- {text: Row., then: [take: oar]}", ""), journals)
	expectSame(t, failures(c), []string{"choice_locked[2 3 4]", "choice_gone[1 5]", "bad_journal[6]"})
	expectSame(t, stops(c.Stops), []string{"market diverged[1 2 3 4 5]", "market choosing[0]"})
	expectSame(t, stops(c.Stuck), []string{"market diverged[2 3 4]"})
}

func TestANewMenuIsOneCauseAndTwoGoneOptionsAreTwo(t *testing.T) {
	journals := recorded("Drink Wait", "Drink Row", "Drink Sail")
	c := count(t, edited("- set: gold -= 10", "- choose: [{text: Ale.}, {text: Cider.}]"), journals)
	expectSame(t, failures(c), []string{"choice_gone[0 1 2]"})
	c = count(t, edited("- {text: Row., then: [take: oar]}", "", "- {text: Wait., goto: market}", ""), journals)
	expectSame(t, failures(c), []string{"choice_gone[0]", "choice_gone[1]"})
}

func TestApprovedJournalsFailTogetherAtAChangedLine(t *testing.T) {
	journals := recorded("Sail", "Wait", "Drink Sail")
	for _, j := range journals {
		j.Transcript = suite.New(edited()).Play(t.Context(), j, suite.Options{Transcript: true}).Outputs
	}
	c := count(t, edited("The end.", "The end!"), journals)
	expectSame(t, failures(c), []string{"transcript[0 2]"})
	expectSame(t, c.Failures[0].Of.Message, "The approved line “The end.” is changed.")
}

func TestAnOptionThatIsNotOfferedSaysWhetherItIsHiddenLockedOrUsedUp(t *testing.T) {
	for rule, want := range map[string]string{
		"when: gold > 40": "hidden", "requires: gold > 40": "locked", "once: true": "used up",
	} {
		c := count(t, edited("when: gold > 0", rule), recorded("Drink Drink"))
		expectSame(t, c.Failures[0].Of.Message, "The option “Drink.” is still there, but it is "+want+" now.")
	}
}

func TestOnlyAPlayThatCannotFinishIsStuck(t *testing.T) {
	journals := recorded("Drink Wait", "Drink Drink", "Drink Sail", "Drink Drink Row Drink", "Drink Drink")
	c := count(t, edited(), journals)
	expectSame(t, stops(c.Stuck), []string{"market choosing[1 3 4]"})
	expectSame(t, c.Unsettled, 0)
	expectSame(t, len(count(t, edited("take: oar", "set: gold += 1"), journals).Stuck), 0)
}

func TestAJournalThatDivergesInATrapIsStuck(t *testing.T) {
	c := count(t, edited("gold >= 40", "gold >= 50"), recorded("Drink Sail", "Drink Wait", "Sail"))
	expectSame(t, stops(c.Stuck), []string{"market diverged[0 1]"})
}

func TestNobodyIsStuckInAStoryWithNoEnding(t *testing.T) {
	c := count(t, edited("- call: credits", "- call: credits\n\t    - goto: market"), recorded("Wait", "Drink Drink"))
	expectSame(t, [2]int{len(c.Stuck), c.Unsettled}, [2]int{})
}

func TestAStuckJournalShrinksToTheChoicesThatTrapIt(t *testing.T) {
	s, noise := suite.New(edited()), strings.Repeat("Wait Row ", 100)
	journal := recorded(noise + "Drink " + noise + "Drink Drink " + noise)[0]
	played := must(timeline.Run(t.Context(), s.Program(), journal, timeline.Options{}))
	short := timeline.Shrink(t.Context(), played, played.StuckGoal(s.IsStuck), nil)
	expectSame(t, fmt.Sprint(short.Events), "[start market choose “Drink.” choose “Drink.”]")

	played = must(timeline.Run(t.Context(), s.Program(), recorded("Drink Wait")[0], timeline.Options{}))
	expectSame(t, timeline.Shrink(t.Context(), played, played.StuckGoal(s.IsStuck), nil), nil)
}

// playOn makes up to so many random inputs, while the chain goes on.
func playOn(s *session.Session, r *rand.Rand, inputs int) {
	for ; ; inputs-- {
		for s.Story().CanContinue() {
			s.Continue()
		}
		switch pause, _ := s.Story().Current(); {
		case inputs == 0 || !s.Story().Status().InChain():
			return
		case pause.Kind == story.Ask:
			_ = s.Answer(expr.IntValue(r.Int64N(4)))
		default:
			_ = s.Choose(r.IntN(len(pause.Options)))
		}
	}
}

func TestInRandomStoriesVisitsAddUpAndNoStuckPlayFinishes(t *testing.T) {
	stuck := 0
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 1))
		program := must(story.Compile(contenttest.Load(contenttest.Random(r))))
		var plays []*session.Session
		var journals []*session.Journal
		visits := map[*content.Sequence]int{}
		for i := range 8 {
			s := session.New(program, story.Seed(i))
			_ = s.Start("")
			playOn(s, r, r.IntN(12))
			plays, journals = append(plays, s), append(journals, s.Journal())
			for _, visit := range s.Story().Debug().Visits {
				visits[visit.Sequence] += visit.Count
			}
		}
		c := count(t, program, journals)
		for _, sequence := range program.Project().Sequences {
			expectSame(t, c.Sequences[sequence].Times, visits[sequence])
		}
		for _, group := range c.Stuck {
			for _, i := range group.Journals {
				stuck++
				playOn(plays[i], r, 100)
				if plays[i].Story().Status() == story.Ended {
					t.Errorf("seed %d: journal %d is marked as stuck, and finished", seed, i)
				}
			}
		}
	}
	if stuck == 0 {
		t.Error("no play was stuck, so the claim was not tested")
	}
}

func TestARunStopsOnceItIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	journal := recorded("Wait")[0]
	_, err := suite.New(edited()).Run(ctx, 1_000_000, func(i int) (*session.Journal, error) {
		cancel()
		if i > 10_000 {
			t.Error("it went on reading")
		}
		return journal, nil
	})
	expectSame(t, errors.Is(err, context.Canceled), true)
}

func TestGatheredOptionsAndPartsOfLinesAreCounted(t *testing.T) {
	program := must(story.Compile(contenttest.Load(`sequences:
  start:
    - {say: A gull, join: after}
    - {say: " and a rat", when: false}
    - {say: "", join: both, when: false}
    - {say: ., join: before}
    - choose: [{text: Leave.}]
  debts: {offered_in: start, steps: [{choose: [{text: Pay.}, {text: Stall.}]}]}`)))
	events := []session.Event{{Type: session.Start}, {Type: session.Choice, Text: "Pay."}}
	c, project := count(t, program, []*session.Journal{{Events: events}}), program.Project()
	var never []string
	for _, step := range c.NeverSeen {
		never = append(never, step.Text.Source)
	}
	expectSame(t, never, []string{" and a rat", "Leave.", "Stall."})
	debts, menu := project.Sequence("debts"), project.Sequence("start").Steps[4]
	stall, link := debts.Steps[0].Steps[1], suite.Link{By: menu, To: debts}
	expectSame(t, []int{c.Lines, c.Offered[stall].Times, c.Links[link].Times}, []int{6, 1, 1})
}
