package mend_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/mend"
)

const town = `
project: {start: gate}
variables: {gold: 5, stake: 0, luck: {start: 0, external: true}, brave: false}
keys: {pass: {external: true}}
trees:
  crafts:
    nodes:
      oar: {cost: {gold: 1}}
      net: {cost: {gold: 1}}
sequences:
  gate:
    - say: The guard looks you up and down.
    - choose:
        - {text: Greet the guard politely., then: [{say: He nods you through the gate.}]}
        - {text: Slip him a coin., then: [{set: gold -= 1}]}
    - goto: market
  market:
    - say: The market is loud this morning.
    - choose:
        - {text: Work at the stalls., then: [{set: gold += 2}, {goto: market}]}
        - {text: Drink at the inn., goto: inn}
        - {text: Gamble with the sailors., goto: dice}
        - {text: Enter the castle., requires: pass, goto: END}
        - {text: Row across the bay., requires: oar, goto: END}
        - {text: Go home for the night., goto: home}
  inn:
    - say: The landlord wipes a mug.
    - choose:
        - {text: Order some ale., then: [{set: gold -= 1}]}
        - {text: Ask for water.}
    - goto: market
  dice:
    - {ask: bet, into: stake}
    - say: The dice roll under the table.
    - goto: market
  home:
    - say: You sleep until the morning.
`

// edited compiles the town with each old text replaced by the new one that follows it.
func edited(t testing.TB, pairs ...string) *story.Program {
	t.Helper()
	text := town
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("the story has no %q", pair[0])
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return must(story.Compile(contenttest.Load(text)))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// record plays the first words of options, numbers as answers, and the host's inputs such as "take:oar".
func record(program *story.Program, inputs string) *session.Journal {
	s := session.New(program, 7)
	for _, input := range append([]string{"start:"}, strings.Fields(inputs)...) {
		pause, _ := s.Story().Current()
		verb, name, isHost := strings.Cut(input, ":")
		e := session.Event{Type: session.EventType(verb)}
		switch number, err := strconv.Atoi(input); {
		case err == nil:
			e = session.Event{Type: session.External, Value: expr.IntValue(int64(number))}
		case !isHost:
			starts := func(o story.Option) bool { return strings.HasPrefix(o.Text, input) }
			e = session.Event{Type: session.Choice, Index: new(slices.IndexFunc(pause.Options, starts))}
		case e.Type == session.Set:
			e.Name, e.Value = name, expr.IntValue(9)
		case e.Type == session.Grant:
			e.Key = name
		case e.Type == session.Take:
			e.Node = name
		default:
			e.Sequence = name
		}
		must(s.Apply(e))
		for range s.Outputs() {
		}
	}
	return s.Journal()
}

// inputsOf is the reverse of record.
func inputsOf(j *session.Journal) string {
	var inputs []string
	for _, e := range j.Events[1:] {
		switch e.Type {
		case session.Choice:
			inputs = append(inputs, strings.Trim(strings.Fields(e.Text)[0], "."))
		case session.External:
			inputs = append(inputs, e.Value.String())
		default:
			inputs = append(inputs, string(e.Type)+":"+e.Name+e.Key+e.Node+e.Sequence)
		}
	}
	return strings.Join(inputs, " ")
}

func kindsOf(result *mend.Result) string {
	var kinds []string
	for _, repair := range result.Repairs {
		if repair.Kind != mend.Refreshed && !slices.Contains(kinds, string(repair.Kind)) {
			kinds = append(kinds, string(repair.Kind))
		}
	}
	return strings.Join(kinds, " ")
}

func all(program *story.Program, journals []*session.Journal, decided ...mend.Decision) *mend.Report {
	return must(mend.All(context.Background(), program, journals, decided...))
}

func one(program *story.Program, j *session.Journal, decided ...mend.Decision) *mend.Result {
	return all(program, []*session.Journal{j}, decided...).Results[0]
}

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func expectFit(t *testing.T, program *story.Program, j *session.Journal) {
	t.Helper()
	replay := session.NewReplay(program, j)
	replay.Run()
	if again := one(program, j); again.Outcome != mend.Fits || replay.Mismatch != nil || replay.Warnings != nil {
		t.Errorf("it is then %s, with %v, and replays with %v %v", again.Outcome, kindsOf(again), replay.Mismatch,
			replay.Warnings)
	}
}

const (
	landlord = "    - say: The landlord wipes a mug.\n"
	loud     = "    - say: The market is loud this morning.\n"
	sleep    = "    - say: You sleep until the morning.\n"
	bet      = "    - {ask: bet, into: stake}\n"
	drinks   = "    - choose:\n        - {text: Order some ale., then: [{set: gold -= 1}]}\n" +
		"        - {text: Ask for water.}\n"
	beggar = "    - choose: [{text: Flee the beggar., goto: END}, {text: Tip him., then: [{set: gold -= 1}]}, " +
		"{text: Smile kindly.}]\n"
	cat = "    - choose: [{text: Kick the cat., then: [{set: brave = true}]}, {text: Stroke its fur.}]\n"
)

func before(step string, steps ...string) []string {
	return []string{step, strings.Join(steps, "") + step}
}

func TestEachEditGetsItsRepair(t *testing.T) {
	for name, c := range map[string]struct {
		edit                  []string
		played, mended, kinds string
	}{
		"nothing": {nil, "Greet Drink Order Gamble 3 Go", "Greet Drink Order Gamble 3 Go", ""},
		"rewording": {
			[]string{"Order some ale.", "Order some ale!", "Ask for water.", "Ask for some water."},
			"Greet Drink Order Drink Ask", "Greet Drink Order Drink Ask", "reworded",
		},
		"a split": {
			[]string{landlord, landlord + "    - goto: bar\n  bar:\n"}, "Greet Drink Order", "Greet Drink Order",
			"moved",
		},
		"a new id": {
			[]string{"{text: Ask for", "{id: water, text: Ask for"}, "Greet Drink Ask", "Greet Drink Ask", "new_id",
		},
		"another target": {
			[]string{"night., goto: home", "night., goto: END"}, "Greet Go", "Greet Go", "rerouted",
		},

		"a new menu":    {before(landlord, beggar), "Greet Drink Order", "Greet Drink Smile Order", "new_menu"},
		"two new menus": {before(landlord, beggar, cat), "Greet Drink Ask", "Greet Drink Smile Stroke Ask", "new_menu"},
		"one in a loop": {
			before(loud, beggar), "Greet Work Work Go", "Greet Smile Work Smile Work Smile Go", "new_menu",
		},
		"one before the end":  {before(sleep, beggar), "Greet Go", "Greet Go Smile", "new_menu"},
		"one before the save": {before(landlord, beggar), "Greet Drink", "Greet Drink Smile", "new_menu"},
		"one that repeats": {
			before(landlord, "    - {choose: [{text: Look around.}, {text: Sit down., leave: true}], repeat: true}\n"),
			"Greet Drink Ask", "Greet Drink Sit Ask", "new_menu",
		},
		"one whose options are used up": {
			before(loud, "    - choose: [{text: Wave., once: true}, {text: Bow., once: true}]\n"),
			"Greet Work Work Go", "Greet Wave Work Bow Work Go", "new_menu",
		},
		"one whose effect is needed later": {
			append(before(landlord, cat), "night., goto", "night., requires: brave, goto"),
			"Greet Drink Ask Work Go", "Greet Drink Kick Ask Work Go", "new_menu",
		},
		"one before the host's input": {
			before(landlord, beggar), "Greet Drink set:gold Ask", "Greet Drink Smile set:gold Ask", "new_menu",
		},
		"one with an option that reads as the old menu's": {
			before(landlord, "    - choose: [{text: Ask for water., then: [{set: gold = 0}]}, {text: Knock twice.}]\n"),
			"Greet Drink Ask", "Greet Drink Knock Ask", "new_menu",
		},
		"a sequel": {
			[]string{sleep, sleep + "    - choose: [{text: Give up., goto: END}, {text: Rise., goto: market}]\n"},
			"Greet Go", "Greet Go", "",
		},
		"a new external": {
			before(landlord, "    - {ask: purse, into: gold}\n"), "Greet Work Drink Ask", "Greet Work Drink 7 Ask",
			"new_external",
		},
		"one before another": {
			before(bet, "    - {ask: purse, into: gold}\n"), "Greet Gamble 3 Go", "Greet Gamble 5 3 Go", "new_external",
		},

		"a menu is gone":      {[]string{drinks, ""}, "Greet Drink Order Work", "Greet Drink Work", "menu_gone"},
		"it was the last":     {[]string{drinks, ""}, "Greet Drink Order", "Greet Drink", "menu_gone"},
		"an external is gone": {[]string{bet, ""}, "Greet Gamble 3 Go", "Greet Gamble Go", "external_gone"},
		"a menu is gone, and another has come": {
			append(before(loud, cat), drinks, ""), "Greet Drink Order Go", "Greet Stroke Drink Stroke Go",
			"new_menu menu_gone",
		},

		"a sequence's name": {
			[]string{"inn}", "pub}", "inn:", "pub:"}, "Greet Drink Ask", "Greet Drink Ask", "renamed",
		},
		"the start's name": {[]string{"gate}", "door}", "gate:", "door:"}, "Greet Go", "Greet Go", "renamed"},
		"that of one the host calls": {
			[]string{"home}", "bed}", "home:", "bed:"}, "Greet call:home Work", "Greet call:bed Work", "renamed",
		},
		"a variable's name": {[]string{"luck", "fate"}, "Greet set:luck Go", "Greet set:fate Go", "renamed"},
		"a key's name":      {[]string{"pass", "seal"}, "Greet grant:pass Enter", "Greet grant:seal Enter", "renamed"},
		"a node's name":     {[]string{"oar", "scull"}, "Greet take:oar Row", "Greet take:scull Row", "renamed"},
		"an external's":     {[]string{"ask: bet", "ask: wager"}, "Greet Gamble 3 Go", "Greet Gamble 3 Go", "renamed"},
	} {
		t.Run(name, func(t *testing.T) {
			j, program := record(edited(t), c.played), edited(t, c.edit...)
			was := string(j.Bytes())
			result := one(program, j)
			expect(t, kindsOf(result), c.kinds)
			expect(t, inputsOf(result.Journal()), c.mended)
			expect(t, string(j.Bytes()), was)
			expectFit(t, program, result.Journal())
			rewritten := must(session.ParseJournal(must(result.Rewrite([]byte(was)))))
			expect(t, string(rewritten.Bytes()), string(result.Journal().Bytes()))
		})
	}
}

var replacedAle = []string{"Order some ale., then: [{set: gold -= 1}]", "Spit on the floor., then: [{set: gold = 0}]"}

func TestAJournalIsStuckRatherThanMendedByAGuess(t *testing.T) {
	for name, c := range map[string]struct {
		edit             []string
		played           string
		kind             mend.Kind
		likeliest, words string
	}{
		"a replaced option": {
			replacedAle, "Greet Drink Order", mend.OptionGone, "Spit on the floor.",
			"“Order some ale.” is gone: In its place stands “Spit on the floor.”",
		},
		"a deleted option": {
			[]string{"        - {text: Order some ale., then: [{set: gold -= 1}]}\n", ""}, "Greet Drink Order Go",
			mend.OptionGone, "Ask for water.", "Nothing stands in its place.",
		},
		"a replaced menu": {[]string{drinks, cat}, "Greet Drink Order Go", mend.OptionGone, "Kick the cat.", "is gone"},
		"a locked option": {
			[]string{"ale., ", "ale., requires: gold > 50, "}, "Greet Drink Order", mend.OptionLocked, "Ask for water.",
			"It requires “gold > 50”",
		},
		"a menu that is passed over": {
			[]string{drinks, drinks + "      when: brave\n"}, "Greet Drink Order Go", mend.DoesNotFit,
			"Work at the stalls.", "another menu",
		},
		"a new menu with no way on": {
			before(landlord, "    - choose: [{text: Flee., goto: END}]\n"), "Greet Drink Order", mend.DoesNotFit,
			"Flee.", "another menu",
		},
		"a deleted node with the price of another": {
			[]string{"      net: {cost: {gold: 1}}\n", ""}, "Greet take:net Go", mend.NameGone,
			"oar", "It may now be oar.",
		},
		"a deleted variable": {
			[]string{"luck: {start: 0, external: true}, ", ""}, "Greet set:luck Go", mend.NameGone, "", "luck is gone",
		},
		"an abort": {
			before(landlord, "    - set: gold = 1 % stake\n"), "Greet Drink Order", mend.DoesNotFit, "", "aborts",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := one(edited(t, c.edit...), record(edited(t), c.played))
			if result.Outcome != mend.Stuck {
				t.Fatalf("it is %s: %s", result.Outcome, inputsOf(result.Journal()))
			}
			stuck := result.Repairs[len(result.Repairs)-1]
			expect(t, stuck.Kind, c.kind)
			expect(t, append(stuck.Candidates(), mend.Decision{})[0].Text(), c.likeliest)
			expect(t, inputsOf(result.Journal()), c.played)
			if said := stuck.Title() + ": " + stuck.Detail(); !strings.Contains(said, c.words) {
				t.Errorf("it says %q", said)
			}
		})
	}
}

func journalsOf(t *testing.T, plays ...string) (journals []*session.Journal) {
	for _, play := range plays {
		journals = append(journals, record(edited(t), play))
	}
	return journals
}

func mendedInputs(report *mend.Report) string {
	var plays []string
	for _, result := range report.Results {
		plays = append(plays, inputsOf(result.Journal()))
	}
	return strings.Join(plays, " | ")
}

func TestOneDecisionGoesForEveryJournalThatIsStuckThere(t *testing.T) {
	journals := journalsOf(t, "Greet Drink Order Drink Order", "Slip Drink Ask", "Slip Work Drink Order Go")
	program := edited(t, replacedAle...)
	group := all(program, journals).Groups[0]
	expect(t, fmt.Sprint(group.Journals), "[0 2]")

	report := all(program, journals, group.Candidates()[0])
	expect(t, mendedInputs(report), "Greet Drink Spit Drink Spit | Slip Drink Ask | Slip Work Drink Spit Go")
	expectFit(t, program, report.Results[0].Journal())
}

func TestADecisionCanInsertAChoiceOrLeaveOneOut(t *testing.T) {
	j := record(edited(t), "Greet Drink Order Go")
	j.Transcript = []session.Output{{Type: story.End}}
	program := edited(t, drinks, drinks+"      when: gold > 5\n")
	stuck := one(program, j).Repairs[0]
	expect(t, inputsOf(one(program, j, stuck.LeaveOut()).Journal()), "Greet Drink Go")

	inserted := one(program, j, stuck.Candidates()[0])
	expect(t, inputsOf(inserted.Journal()), "Greet Drink Work Order Go")
	expect(t, inserted.Outcome, mend.Stuck)
	expect(t, len(inserted.Journal().Transcript), 1)
}

func TestAnotherOptionCanBePickedAtANewMenu(t *testing.T) {
	journals, program := journalsOf(t, "Greet Drink Ask Drink Ask", "Slip Go"), edited(t, before(landlord, beggar)...)
	group := all(program, journals).Groups[0]
	expect(t, group.Title(), "A new menu comes before “The landlord wipes a mug.”")
	expect(t, group.Detail(), "Insert “Smile kindly.”, which changes no state; the rest fits.")
	expect(t, mendedInputs(all(program, journals, group.Candidates()[1])),
		"Greet Drink Tip Ask Drink Tip Ask | Slip Go")
	expect(t, all(program, journals, group.Candidates()[0]).Results[0].Outcome, mend.Stuck)
}

func TestOneRepairCanBeMadeAndTheRestLater(t *testing.T) {
	program := edited(t, append(before(landlord, beggar), before(loud, cat)...)...)
	result := one(program, record(edited(t), "Greet Drink Ask Go"))
	partly := result.Only(result.Repairs[0].Key).Journal()
	expect(t, inputsOf(partly), "Greet Stroke Drink Ask Stroke Go")
	expect(t, inputsOf(one(program, partly).Journal()), inputsOf(result.Journal()))
}

func TestOneJournalShowsARenameForAll(t *testing.T) {
	report := all(edited(t, "oar", "scull", "gold", "coins"), journalsOf(t, "Greet take:oar Go", "Slip take:oar Row"))
	expect(t, mendedInputs(report), "Greet take:scull Go | Slip take:scull Row")
	expect(t, fmt.Sprint(report.Renames), "[{node oar scull} {variable gold coins}]")
}

func TestANameCanBeDecided(t *testing.T) {
	j, program := record(edited(t), "Greet take:net Go"), edited(t, "net", "creel")
	stuck := one(program, j).Repairs[0]
	expect(t, inputsOf(one(program, j, stuck.Candidates()[0]).Journal()), "Greet take:creel Go")
}

func TestAJournalWrittenByHandGetsOnlyWhatItNeeds(t *testing.T) {
	const file = `{"version": 1, "by": "QA", "events": [{"type": "start"}, {"type": "choice", "index": 0},
		{"type": "choice", "text": "Drink at the inn.", "why": 1}, {"type": "choice", "text": "Ask for water."}]}`
	j := must(session.ParseJournal([]byte(file)))
	expect(t, one(edited(t), j).Outcome, mend.Fits)
	result := one(edited(t, append(before(landlord, beggar), "Drink at the inn.", "Drink at the inn!")...), j)
	expect(t, kindsOf(result), "reworded new_menu")
	rewritten := string(must(result.Rewrite([]byte(file))))
	for _, kept := range []string{`"by": "QA"`, `"why": 1`, `{"type": "choice", "text": "Ask for water."}`} {
		expect(t, strings.Contains(rewritten, kept), true)
	}
}

func TestItStopsWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := mend.All(ctx, edited(t), journalsOf(t, "Greet"))
	expect(t, errors.Is(err, context.Canceled), true)
}

func TestARuleThatKeepsAnOptionBackIsNamed(t *testing.T) {
	const rule = "It requires “brave”, which does not hold there. "
	for want, edit := range map[string][]string{
		"It read “Ask for water.” before.": {"Ask for water.", "Just a cup from the well!, requires: brave"},
		"Its menu has nothing else to offer, and is skipped.": {
			"water.", "water., requires: brave", "ale.,", "ale., when: brave,",
		},
	} {
		repairs := one(edited(t, edit...), record(edited(t), "Greet Drink Ask Work")).Repairs
		expect(t, repairs[len(repairs)-1].Kind, mend.OptionLocked)
		expect(t, repairs[len(repairs)-1].Detail(), rule+want)
	}
}

func TestARepairCountsTheJournalsThatWaitForADecision(t *testing.T) {
	program := edited(t, append(before(landlord, beggar), "water.", "water., requires: brave")...)
	old := edited(t)
	report := all(program, []*session.Journal{record(old, "Greet Drink Ask"), record(old, "Greet Drink Order")})
	expect(t, fmt.Sprintf("%s %v %v", report.Groups[0].Kind, report.Groups[0].Journals, report.Groups[0].Waiting),
		"new_menu [1] [0]")
}

func TestTheWayOutOfAMovedMenuIsFoundWhenLittleElseIsOnOffer(t *testing.T) {
	const questions = `
sequences:
  hall:
    - say: The reeve looks up from her accounts.
    - choose:
        - {text: Why do they walk?, once: true, then: [{say: They were taught to.}]}
        - {text: I want double pay., once: true, then: [{say: You will get the usual.}]}
        - {text: I will go., leave: true}
      repeat: true
`
	compile := func(pairs ...string) *story.Program {
		return must(story.Compile(contenttest.Load(strings.NewReplacer(pairs...).Replace(questions))))
	}
	journal := record(compile(), "Why")
	journal.Events = append(journal.Events, session.Event{Type: session.Choice, Index: new(1)})
	replay := session.NewReplay(compile(), journal)
	replay.Run()
	journal = replay.Session.Journal()
	edits := []string{
		"    - choose:", "    - goto: talk\n  talk:\n    - choose:", "I want double pay.", "Spit on the floor.",
		"You will get the usual.", "Charming.",
	}
	result := one(compile(edits...), journal)
	expect(t, kindsOf(result), "moved")
	expect(t, result.Journal().Events[2].Text, "I will go.")

	// A reworded option is known by its reply, also where it was half of what was offered.
	late := record(compile("I want", "We want"), "We Why")
	reworded := compile("I want", "We want", edits[0], edits[1], "Why do they walk?", "What makes anyone go?")
	expect(t, inputsOf(one(reworded, late).Journal()), "We What")

	// With nothing but its words to show for it, it takes a decision, but is not called gone.
	stuck := one(compile(append(edits, "They were taught to.", "Ask someone else.")...), journal)
	cause := stuck.Repairs[len(stuck.Repairs)-1]
	expect(t, cause.Title(), "“I will go.” may be another option now")
	expect(t, cause.Candidates()[0].Text(), "I will go.")
}
