package story_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/stepref"
)

const inn = `
	variables: {gold: 5}
	keys: {sober: {held: true}}
	trees: {t: {nodes: {darts: }}}
	sequences:
	  start: [{take: darts}, {call: inn}, {say: outside}]
	  inn:
	    - vary: [{say: Welcome.}, {say: Again.}, {say: Still here.}]
	    - say: What will it be?
	    - choose:
	        - {text: "Ale for {gold}", once: true, then: [{set: gold -= 1}, {revoke: sober}, {call: inn}]}
	        - {text: Water, when: not sober, call: inn}
	        - {text: Nothing}`

func savedInTheInn() *story.Save {
	s := begin(inn)
	play(s, 0)
	return throughJSON(s.Save())
}

func TestLoadByNames(t *testing.T) {
	const asBefore = "<Water | Nothing> / Still here. / What will it be? / <Water | Nothing>"
	for name, c := range map[string]struct {
		edits      []string
		added      string
		want, lost string
	}{
		"no edit": {want: asBefore},
		"steps put in front": {
			edits: []string{"  inn:", "  inn:\n    - {once: true, when: sober, choose: [{text: Skip}]}"},
			want:  asBefore,
		},
		"ids stamped": {
			edits: []string{"once: true", "once: true, id: ale", "- choose:", "- id: menu\n      choose:"},
			want:  asBefore,
		},
		"a line reworded": {edits: []string{"Welcome.", "Hello."}, want: asBefore},
		"an option added": {
			edits: []string{"{text: Nothing}", "{text: Nothing}\n        - {text: Tea, when: sober}"}, want: asBefore,
		},
		"everything renamed": {
			edits: []string{"inn", "pub", "gold", "coins", "sober", "dry", "darts", "dice"},
			added: "\nrenamed: {sequences: {inn: pub}, variables: {gold: coins}, keys: {sober: dry, darts: dice}, " +
				"nodes: {darts: dice}}", want: asBefore,
		},
		"a key that the patch holds": {
			edits: []string{"keys: {", "keys: {new: {held: true}, ", "not sober", "new and not sober"}, want: asBefore,
		},
		"a variable gone": {
			edits: []string{"gold: 5", "", "{gold}", "{{gold}}", "{set: gold -= 1}, ", "", "once: true", "when: sober"},
			want:  asBefore, lost: "“gold” is gone",
		},
		"a variable of another type": {
			edits: []string{"gold: 5", "gold: a", "gold -= 1", `gold = "b"`}, want: asBefore, lost: "first value again",
		},
		"a node gone": {
			edits: []string{"darts", "dice"}, want: asBefore, lost: "“darts”, which was taken",
		},
		"a spent option reworded": {
			edits: []string{"Ale for", "Beer for"}, want: asBefore,
		},
		"a spent option replaced": {
			edits: []string{
				"Ale for {gold}", "Sing", "gold -= 1", "gold += 9", "revoke: sober}, {call: inn}", "grant: x}",
			},
			want: "<Sing | Water | Nothing>", lost: "can come again",
		},
		"the menu gone": {
			edits: []string{
				"- choose:", "- vary:", "text:", "say:", ", then: [{set: gold -= 1}, {revoke: sober}, {call: inn}]", "",
				", call: inn", "",
			}, want: "Ale for 4 / Nothing / outside / END", lost: "which is gone. It goes on at",
		},
		"the caller gone": {
			edits: []string{"{call: inn}, {say: outside}", "{goto: inn}"}, want: asBefore, lost: "would return to",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := story.New(compile(strings.NewReplacer(c.edits...).Replace(inn)+c.added), 0)
			lost, err := s.Load(savedInTheInn())
			must(err)
			got := turn(s)
			if s.Status() == story.Choosing {
				got += play(s, 0)
			}
			if !strings.HasPrefix(got, c.want) {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if report := strings.Join(lost, "\n"); !strings.Contains(report, c.lost) || c.lost == "" && lost != nil {
				t.Errorf("lost %q, want %q", lost, c.lost)
			}
		})
	}
}

func TestAMarkFollowsItsIDOrItsQuestion(t *testing.T) {
	ask := func(question, fields string) string {
		return "\n    - say: " + question + "\n    - choose: [{text: Yes, once: true" + fields + "}, {text: No}]"
	}
	for _, c := range [][3]string{
		{ask("Tea?", ""), ask("Cake?", "") + ask("Tea?", ""), "Cake? / <Yes | No> / Tea? / <No>"},
		{ask("Tea?", ", id: y"), ask("Tea?", "") + ask("Chai?", ", id: y"), "Tea? / <Yes | No> / Chai? / <No>"},
	} {
		before, after := begin("sequences:\n  start:"+c[0]), story.New(compile("sequences:\n  start:"+c[1]), 0)
		play(before, 0)
		_, err := after.Load(before.Save())
		must(errors.Join(err, after.Start("")))
		expect(t, play(after, 1), c[2])
	}
}

func TestAVaryKeepsItsCountWhenTheNamesInItsStepsChange(t *testing.T) {
	const source = `
		variables: {gold: 0}
		sequences:
		  start:
		    - vary: [{call: owl}, {grant: [ring, rope]}, {set: gold += 1}]
		    - say: "{gold}"
		    - choose: [{text: Again, goto: start}]
		  owl: []`
	before := begin(source)
	play(before, 0)
	edited := strings.NewReplacer("owl", "crow", "ring", "band", "gold", "coins").Replace(source)
	s := story.New(compile(edited+"\nrenamed: {sequences: {owl: crow}, keys: {ring: band}, variables: {gold: coins}}"),
		0)
	lost, err := s.Load(throughJSON(before.Save()))
	must(err)
	if got := play(s, 0); len(lost) > 0 || !strings.HasSuffix(got, "1 / <Again>") {
		t.Errorf("got %q, and lost %q", got, lost)
	}
}

func TestARenamedNodeTakesItsOwnKeyAlong(t *testing.T) {
	const source = `
		trees: {t: {nodes: {knots: }}}
		sequences: {start: [{take: knots}, {choose: [{text: Climb, when: knots}, {text: Stay}]}]}`
	before := begin(source)
	play(before)
	s := story.New(compile(strings.ReplaceAll(source, "knots", "ropes")+
		"\nrenamed: {nodes: {knots: cords, cords: ropes}}"), 0)
	_, err := s.Load(before.Save())
	must(err)
	expect(t, turn(s), "<Climb | Stay>")
	expect(t, s.Snapshot().Keys, []string{"ropes"})
}

func TestALineAndAnOptionThatReadAlikeAreTwoMarks(t *testing.T) {
	const source = "sequences: {start: [{say: Yes, once: true}, {choose: [{text: Yes, once: true}]}]}"
	s := begin(source)
	play(s)
	before := s.Snapshot()
	play(s, 0)
	expect(t, story.Compare(before, s.Snapshot()).Spent, &story.SetChange{
		Added: []string{"start: Yes"}, Removed: []string{},
	})
	stamped := compile(strings.NewReplacer("say:", "id: a, say:", "text:", "id: b, text:").Replace(source))
	expect(t, stamped.SnapshotOf(s.Save()).Spent, []string{"a", "b"})
}

func TestALoadKeepsTheHostsDice(t *testing.T) {
	s := story.New(compile("variables: {n: 0}\nsequences: {start: [{set: 'n = random(1, 1000)'}, {say: '{n}'}]}"), 0)
	s.Dice = func(_ *content.Step, _, high int64) int64 { return high }
	_, err := s.Load(s.Save())
	must(errors.Join(err, s.Start("")))
	expect(t, turn(s), "1000 / END")
}

func TestADamagedSaveIsRefused(t *testing.T) {
	for _, damage := range []func(*story.Save){
		func(s *story.Save) { s.Status = "dancing" },
		func(s *story.Save) { s.Turn = -1 },
		func(s *story.Save) { s.Varied[0].Count = -1 },
		func(s *story.Save) { s.Frames = make([]stepref.Frame, story.MaxCallDepth+1) },
	} {
		save := savedInTheInn()
		damage(save)
		if _, err := story.New(compile(inn), 0).Load(save); !errors.Is(err, story.ErrBadSave) {
			t.Errorf("got %v for %s", err, toJSON(save))
		}
	}
}

func FuzzLoad(f *testing.F) {
	program, s := compile(inn), begin(inn)
	f.Add(toJSON(savedInTheInn()))
	for s.CanContinue() {
		f.Add(toJSON(s.Save()))
		s.Continue()
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, save := story.New(program, 0), new(story.Save)
		if json.Unmarshal([]byte(text), save) != nil {
			return
		}
		if _, err := s.Load(save); err != nil && !errors.Is(err, story.ErrBadSave) {
			t.Fatal(err)
		}
		turn(s)
		if s.Status() == story.Choosing {
			play(s, 0)
		}
		s.Debug()
		if lost, err := s.Load(throughJSON(s.Save())); err != nil || lost != nil {
			t.Errorf("its own save gives %v and %v", lost, err)
		}
	})
}
