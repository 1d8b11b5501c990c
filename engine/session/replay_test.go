package session_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// verdict gives the outcome, then the reason and the warnings, each with its event.
func verdict(r session.Result) string {
	text := string(r.Outcome)
	if r.Mismatch != nil {
		text += fmt.Sprintf(" %s@%d", r.Mismatch.Reason, r.AtEvent)
	}
	for _, warning := range r.Warnings {
		text += fmt.Sprintf(" %s@%d", warning.Code, warning.AtEvent)
	}
	return text
}

func byHand(events string) *session.Journal {
	j, err := session.ParseJournal([]byte(`{"version": 1, "events": [` + events + `]}`))
	check(err)
	return j
}

func TestAChoiceIsMatchedByWhatItMeant(t *testing.T) {
	menu := func(options string) *story.Program {
		return edited("sequences: {start: [{choose: [" + options + "]}], x: [], y: []}")
	}
	// Each case picks the second option, and lists the options before and after an edit.
	for name, c := range map[string][3]string{
		"moved":    {"{text: a}, {text: b}", "{text: b}, {text: a}", "replayed choice_moved@1"},
		"reworded": {"{text: a}, {text: b}", "{text: a}, {text: B}", "replayed label_drift@1"},
		"rerouted": {
			"{text: a}, {text: b}", "{text: a}, {text: b, goto: x}", "replayed route_changed@1",
		},
		"reworded and rerouted": {
			"{text: a}, {text: b, goto: x}", "{text: a}, {text: d, goto: y}", "diverged choice_gone@1",
		},
		"all reworded":  {"{text: a}, {text: b}", "{text: c}, {text: d}", "diverged choice_gone@1"},
		"all retouched": {"{text: a}, {text: b}", "{text: B!}, {text: A!}", "replayed label_drift@1 choice_moved@1"},
		"replaced": {
			"{text: a}, {text: b, then: [grant: k]}", "{text: a}, {text: d, then: [revoke: k]}",
			"diverged choice_gone@1",
		},
		"replaced, with its reply": {
			"{text: a}, {text: b, then: [say: e]}", "{text: a}, {text: d, then: [say: f]}", "diverged choice_gone@1",
		},
		"other words for the same writes": {
			"{text: a}, {text: b, then: [grant: k]}", "{text: d, then: [grant: k]}, {text: c}",
			"replayed label_drift@1 choice_moved@1",
		},
		"like words for another route": {
			"{text: a}, {text: Go to the north., goto: x}", "{text: a}, {text: Go to the south., goto: y}",
			"diverged choice_gone@1",
		},
		"a new price": {
			"{text: a}, {text: Pay 5., then: [grant: k]}", "{text: a}, {text: Pay 6., then: [revoke: k]}",
			"replayed label_drift@1",
		},
		"a like neighbour left": {
			"{text: Ask about the oar.}, {text: Ask about the boar.}", "{text: Ask about the oar!}",
			"diverged choice_gone@1",
		},
		"twins that write, swapped": {
			"{text: b}, {text: b, then: [grant: k]}", "{text: b, then: [grant: k]}, {text: b}",
			"replayed choice_moved@1",
		},
		"all reworded, own route": {
			"{text: a}, {text: b, goto: x}", "{text: A}, {text: B, goto: x}", "replayed label_drift@1",
		},
		"all reworded, shared route": {
			"{text: a, goto: x}, {text: b, goto: x}", "{text: c, goto: x}, {text: d, goto: x}",
			"diverged choice_gone@1",
		},
		"reworded and one added": {
			"{text: a}, {text: b}", "{text: a}, {text: d}, {text: c}", "diverged choice_gone@1",
		},
		"deleted": {
			"{text: a}, {text: b}, {text: c}", "{text: a}, {text: c}", "diverged choice_gone@1",
		},
		"a neighbour in its place": {
			"{text: a}, {text: b, goto: x}, {text: c}", "{text: a}, {text: c, goto: x}, {text: d}",
			"diverged choice_gone@1",
		},
		"hidden": {
			"{text: a}, {text: b}", "{text: a}, {text: b, when: false}, {text: c}", "diverged choice_locked@1",
		},
		"an offered twin": {
			"{text: a}, {text: b}", "{text: b, when: false}, {text: a}, {text: b}", "replayed",
		},
		"twins": {
			"{text: b, goto: x}, {text: b, goto: y}", "{text: b, goto: x}, {text: b, goto: y}", "replayed",
		},
		"no text, moved": {"{text: a}, {text: ''}", "{text: ''}, {text: a}", "replayed choice_moved@1"},
		"an id, reworded and moved": {
			"{text: a}, {text: b, id: i}", "{text: B, id: i}, {text: b}", "replayed label_drift@1 choice_moved@1",
		},
		"an id, locked": {
			"{text: a}, {text: b, id: i}", "{text: b}, {text: B, id: i, requires: false}", "diverged choice_locked@1",
		},
		"an id added":   {"{text: a}, {text: b}", "{text: a}, {text: b, id: i}", "replayed"},
		"an id removed": {"{text: a}, {text: b, id: i}", "{text: a}, {text: b}", "replayed"},
		"another id": {
			"{text: a}, {text: b, id: i}", "{text: a}, {text: b, id: j}", "diverged choice_gone@1",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := session.New(menu(c[0]), 0)
			check(s.Start(""))
			lines(s)
			check(s.Choose(1))
			expectSame(t, verdict(replayed(menu(c[1]), onDisk(s.Journal())).Result), c[2])
		})
	}
}

func TestAMenuThatMovedIsNotAnotherQuestion(t *testing.T) {
	const menu = "{choose: [{text: Yes}, {text: No}]}"
	s := session.New(edited("sequences: {start: [{say: Tea?}, "+menu+"]}"), 0)
	check(s.Start(""))
	lines(s)
	check(s.Choose(0))
	split := edited("sequences: {start: [{say: Tea?}, {call: rest}], rest: [" + menu + "]}")
	expectSame(t, verdict(replayed(split, s.Journal()).Result), "replayed route_changed@1")
	inFront := edited("sequences: {start: [{call: kill}, {say: Tea?}, " + menu + "], " +
		"kill: [{say: Kill him?}, " + menu + "]}")
	expectSame(t, replayed(inFront, s.Journal()).Mismatch.Message,
		"The next event is to choose “Yes” in “start”. "+
			"The “Yes” that “kill” offers now is another option that reads the same.")
}

func TestAReleasedJournalTakesAnOptionInTheSamePlaceForARewording(t *testing.T) {
	const text = "sequences: {start: [{choose: [{text: Stay.}, {text: Haggle., then: [grant: k]}]}]}"
	s := session.New(edited(text), 0)
	check(s.Start(""))
	lines(s)
	check(s.Choose(1))
	replaced := edited(text, "Haggle.", "Spit.", "grant", "revoke")
	expectSame(t, verdict(replayed(replaced, asReleased(s.Journal())).Result), "replayed label_drift@1")
}

func TestReplayAfterAnEdit(t *testing.T) {
	for want, edits := range map[string][]string{
		"replayed": {
			"gold", "coins", "dock", "quay", "cross", "sail", "trees:",
			"renamed: {variables: {gold: coins}, sequences: {dock: quay, cross: sail}}\ntrees:",
		},
		"replayed args_changed@2":                      {"sides: 6", "sides: 8"},
		"replayed context_changed@1 context_changed@3": {"Forty, and", "Kill him? For"},
		"diverged choice_locked@3":                     {"gold >= 40", "gold >= 60"},
		"diverged external_mismatch@2":                 {"ask: dice", "ask: cards"},
		"diverged unexpected_event@2":                  {"{ask: dice, with: {sides: 6}, into: roll}", "say: No dice."},
		"failed runtime_error@3":                       {"gold -= 40", "gold = gold % (roll - 4)"},
	} {
		t.Run(want, func(t *testing.T) {
			expectSame(t, verdict(replayed(edited(crossing, edits...), paid(edited(crossing))).Result), want)
		})
	}
}

func TestJournalsWrittenByHand(t *testing.T) {
	const start = `{"type": "start"}, `
	for events, want := range map[string]string{
		start + `{"type": "choice", "text": "Pay."}`:                             "replayed",
		start + `{"type": "choice", "index": 1}`:                                 "replayed",
		start + `{"type": "choice", "text": "Pay.", "after": "Tea?"}`:            "replayed context_changed@1",
		start + `{"type": "choice", "text": "Pay.", "at": "inn", "to": "cross"}`: "replayed route_changed@1",
		start + `{"type": "choice", "text": "Pay.", "at": "inn"}`:                "diverged choice_gone@1",
		start + `{"type": "choice", "index": 3}`:                                 "diverged choice_gone@1",
		start + `{"type": "start"}`:                                              "diverged unexpected_event@1",
		start + `{"type": "goto", "sequence": "cross"}`:                          "replayed",
		start + `{"type": "load", "state": {"taken": ["x"]}}`:                    "replayed not_carried_over@1",
		`{"type": "grant", "key": "x"}`:                                          "replayed unknown_key@0",
		`{"type": "call", "sequence": "x"}`:                                      "diverged unknown_sequence@0",
		`{"type": "set", "name": "x", "value": {"int": 1}}`:                      "diverged unknown_variable@0",
		`{"type": "set", "name": "gold", "value": {"bool": true}}`:               "diverged type_changed@0",
		`{"type": "take", "node": "x"}`:                                          "diverged unknown_node@0",
		`{"type": "take", "node": "oar"}`:                                        "diverged cannot_take@0",
		`{"type": "start", "sequence": "leak"}, {"type": "start"}`:               "replayed aborted@0",
		`{"type": "start", "sequence": "leak"}, {"type": "choice", "index": 0}`:  "failed missing_sequence@0",
	} {
		if got := verdict(replayed(edited(crossing+"\n  leak: [{goto: gone}]"), byHand(events)).Result); got != want {
			t.Errorf("%s\n got %s, want %s", events, got, want)
		}
	}
}

func TestADivergedSessionIsPlayable(t *testing.T) {
	journal := paid(edited(crossing))
	before := string(journal.Bytes())
	r := replayed(edited(crossing, "gold >= 40", "gold >= 60"), journal)
	expectSame(t, r.Mismatch.Why.String(), "✗ gold >= 60  (gold is 54)")
	check(r.Session.Choose(1))
	events := r.Session.Events()
	expectSame(t, fmt.Sprint(events[2:]), "[answer dice with 4 choose “Leave.”]")
	expectSame(t, string(journal.Bytes()), before)
}

func TestLiveAnswersCannotLoopForever(t *testing.T) {
	r := session.NewReplay(edited(crossing, "goto: dock", "goto: haggle"), paid(edited(crossing)))
	r.Live = func(string, *content.Data) (expr.Value, bool) { return expr.IntValue(0), true }
	r.Run()
	expectSame(t, verdict(r.Result), "failed turn_limit@3")
}

func TestPastTheCapTheSaveIsStillTrue(t *testing.T) {
	const counter = "variables: {n: 0}\nsequences: {start: [{set: n += 1}, {choose: [{text: more, goto: start}, " +
		"{text: stop}]}, {say: '{n}'}]}"
	s := session.New(edited(counter), 0)
	check(s.Start(""))
	for range 66_000 {
		lines(s)
		check(s.Choose(0))
	}
	lines(s)
	journal := s.Journal()
	expectSame(t, []bool{journal.Truncated, len(journal.Events) == session.MaxEvents}, []bool{true, true})
	expectSame(t, verdict(replayed(edited(counter), journal).Result), "replayed truncated@65535")
	for method, program := range map[session.Method]*story.Program{
		session.ByCheckpoint: edited(counter), session.ByNames: edited(counter, "'{n}'", "'n: {n}'"),
	} {
		restored, err := session.Restore(program, journal)
		check(err)
		check(restored.Session.Choose(1))
		if said := lines(restored.Session); restored.Method != method || !strings.HasSuffix(said, "66001") {
			t.Errorf("by %s it says %s, want by %s", restored.Method, said, method)
		}
	}
}

func TestARenamedSequenceInRecordedArgsIsNoChange(t *testing.T) {
	const text = `
	variables: {home: {type: sequence, start: dock}, fare: 0}
	sequences:
	  dock: [{ask: price, with: {port: 'harbour', legs: [{to: "{home}"}]}, into: fare}]`
	recorded := session.New(edited(text, "harbour", "dock"), 0)
	check(recorded.Start(""))
	lines(recorded)
	check(recorded.Answer(expr.IntValue(4)))
	renamed := text + "\n\trenamed: {sequences: {'old': quay}}"
	// Only a value of type sequence follows a rename. Plain text that reads the same does not.
	for port, warnings := range map[string]int{"dock": 0, "quay": 1} {
		replay := session.NewReplay(edited(renamed, "dock", "quay", "old", "dock", "harbour", port), recorded.Journal())
		replay.Run()
		if replay.Outcome != session.Replayed || len(replay.Warnings) != warnings {
			t.Errorf("with the port %s, the journal %s with %v", port, replay.Outcome, replay.Warnings)
		}
	}
}

func TestAnOldJournalWithLongFloatsReplaysWithNoChange(t *testing.T) {
	program := edited(`
		variables: {trust: 0.1, roll: 0}
		sequences:
		  start: [set: trust += 0.2, {ask: dice, with: {odds: "{trust}"}, into: roll}]`)
	s := session.New(program, 7)
	check(s.Start(""))
	lines(s)
	check(s.Answer(expr.IntValue(4)))
	lines(s)
	file := bytes.ReplaceAll(s.Journal().Bytes(), []byte("0.3"), []byte("0.30000000000000004"))
	old, err := session.ParseJournal(file)
	check(err)
	r := replayed(program, old)
	expectSame(t, r.Result, session.Result{Outcome: session.Replayed})
	expectSame(t, r.Changed().IsEmpty(), true)
}
