package explore_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// forty repeats a text, with # for the count.
func forty(text string) string {
	var all strings.Builder
	for i := range 40 {
		all.WriteString(strings.NewReplacer("#+", fmt.Sprint(i+1), "#", fmt.Sprint(i)).Replace(text))
	}
	return all.String()
}

func TestSettles(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"the start runs once, unless it is an entry": {`
			project: {start: a, entries: [b]}
			sequences:
			  a: [{say: again, when: 'visits("a") > 1'}, {grant: k}]
			  b:
			    - {say: before, when: not k}
			    - {say: third, when: 'visits("b") == 3'}`, []string{"unreachable 3", "unreachable 5"}},
		"an entry after an abort": {`
			project: {start: a, entries: [b]}
			sequences:
			  a: [{grant: k}, {goto: gone}, {revoke: k}]
			  b: [{say: kept, when: k}]`, []string{"abort 3"}},
		"outside values change at turn boundaries only": {`
			keys: {night: {external: true}}
			variables: {n: 0}
			sequences:
			  start:
			    - {return: , when: not night}
			    - {ask: number, into: n}
			    - {say: day, when: not night}
			    - choose: [{text: Wait.}]
			    - {say: dawn, when: not night}`, []string{"unreachable 7"}},
		"answers of each type, and through arithmetic": {`
			variables: {a: 0, b: 0, x: 0.0, s: "", l: [], to: {type: sequence, start: start}, ok: false}
			sequences:
			  start:
			    - {ask: a, into: a}
			    - {ask: b, into: b}
			    - {say: sums, when: a * 3 + 1 == 3001 and b - a == 17}
			    - {say: rest, when: a % 7 == 5 and a > 100}
			    - {say: both, when: a > 5 and a < 6}
			    - {ask: x, into: x}
			    - {say: narrow, when: x > 5 and x < 5.1}
			    - {ask: s, into: s}
			    - {say: word, when: s + "!" == "open!"}
			    - {say: two words, when: s == "a" and s == "b"}
			    - {ask: l, into: l}
			    - {say: items, when: l has "p" and not (l has "q") and count(l) == 3}
			    - {ask: ok, into: ok}
			    - {ask: to, into: to}
			    - {goto: $to, when: ok}
			  hidden: [{say: found}]`, []string{"unreachable 8", "unreachable 13"}},
		"rolls": {`
			variables: {r: 0, s: 0}
			sequences:
			  start:
			    - set: r = random(1, 6) + random(1, 6)
			    - {say: twelve, when: r == 12}
			    - {say: one, when: r == 1}
			    - set: s = random(1, 1000000) * 2
			    - {say: even, when: s == 777778}
			    - {say: odd, when: s == 777777}`, []string{"unreachable 6", "unreachable 9"}},
		"a counter that stays even, in a trap": {`
			variables: {n: 0}
			sequences:
			  start:
			    - set: n += 2
			    - choose:
			        - {text: Again., goto: start}
			        - {text: Leave., when: n % 2 == 1, goto: END}`, []string{"soft-lock 5", "unreachable 7"}},
		"a way out that takes long, luck, an answer and a take": {`
			variables: {n: 0, r: 0, a: 0}
			trees: {t: {nodes: {rope: {cost: {n: 50}}}}}
			sequences:
			  start:
			    - set: n += 1
			    - set: r = random(1, 100)
			    - {ask: a, into: a}
			    - choose:
			        - {text: Again., goto: start}
			        - {text: Leave., when: rope and r == 7 and a == 42, goto: END}`, nil},
		"two traps, one behind a corridor": {`
			sequences:
			  start: [{choose: [{text: A, goto: hall}, {text: B, goto: well}, {text: C, goto: END}]}]
			  hall: [{choose: [{text: Go on., goto: pit}]}]
			  pit: [{choose: [{text: Sit., goto: pit}, {text: Once., once: true, goto: pit}]}]
			  well: [{choose: [{text: Swim.}], repeat: true}]`, []string{"soft-lock 4", "soft-lock 5"}},
		"a loop with no pause is an abort, and no trap": {`
			sequences:
			  start: [{choose: [{text: A, goto: spin}, {text: B, goto: deep}]}]
			  spin: [{goto: spin}]
			  deep: [{choose: [{text: Down., call: deep}, {text: Also down., call: deep}]}]`,
			[]string{"abort 3", "abort 4", "abort 4"}},
		"a number that doubles overflows": {`
			variables: {n: 1}
			sequences:
			  start:
			    - set: n *= 2
			    - choose: [{text: Again., goto: start}, {text: Stop.}]`, []string{"abort 4"}},
		"a purse that moves in fives": {`
			variables: {gold: 0}
			sequences:
			  start:
			    - repeat: true
			      choose:
			        - {text: Work., then: [{set: gold += 5}]}
			        - {text: Buy., when: gold >= 10, then: [{set: gold -= 10}]}
			        - {text: Seven., when: gold == 7}
			        - {text: Late., when: turns_since("start") > 50, goto: END}`, []string{"unreachable 8"}},
		"a trap that a vary closes late": {`
			sequences:
			  start:
			    - choose: [{text: Go on.}]
			    - vary: [{goto: out}, {goto: out}, {goto: out}, {goto: start}]
			  out: [{choose: [{text: Back., goto: start}, {text: Leave.}]}]`, []string{"soft-lock 3"}},
		"a missing start": {`
			project: {start: gone}
			sequences: {a: [{say: Hello.}]}`, []string{"abort 1", "unreachable 2"}},
		"no sequences": {`variables: {n: 0}`, nil},
		"forty topics in one menu": {"sequences:\n  start:\n    - repeat: true\n      choose:\n" +
			forty("        - {text: Topic #., once: true, then: [{grant: k#}]}\n") +
			"    - {say: all, when: 'all(" + forty("k#, ") + "true)'}\n    - {say: never, when: k7 and not k7}",
			[]string{"unreachable 46"}},
		"forty items in one list": {"variables: {pack: []}\nsequences:\n" +
			forty("  s#: [{choose: [{text: Take., then: [{set: 'pack += \"i#\"'}]}, {text: Leave.}]}, {goto: s#+}]\n") +
			"  s40:\n    - {say: all, when: 'all(" + forty(`pack has "i#", `) +
			"true)'}\n    - {say: never, when: pack has \"gem\"}", []string{"unreachable 45"}},
		"a trap behind forty flags": {"sequences:\n" +
			forty("  s#: [{choose: [{text: Take., then: [{grant: k#}]}, {text: Leave.}]}, {goto: s#+}]\n") +
			"  s40:\n" + forty("    - {say: Noted., when: k#}\n") +
			"    - {choose: [{text: Wait.}, {text: Out., when: not k3 or k30, goto: END}], repeat: true}",
			[]string{"soft-lock 83"}},
		"gated chapters": {gatedStory(4), nil},
	} {
		t.Run(name, func(t *testing.T) {
			explorer, result := search(t, c.text)
			if diff := cmp.Diff(c.want, places(result)); diff != "" || result.State != explore.Complete {
				t.Errorf("stopped with %q, unsure of %v\n%s", result.State, result.Unsettled, diff)
			}
			checkJournals(t, explorer, result)
		})
	}
}

func TestSaysWhatBlocksALine(t *testing.T) {
	_, result := search(t, `
		variables: {gold: 0, heat: 9}
		trees: {t: {nodes: {boat: {cost: {gold: 50}}}}}
		sequences:
		  start:
		    - choose:
		        - {text: Beg., once: true, then: [{set: gold += 20}, {set: heat -= 2}, {goto: start}]}
		        - {text: Fish., once: true, then: [{set: gold += 15}, {goto: start}]}
		        - {text: Pay., when: gold >= 40, goto: cabin}
		        - {text: Shiver., requires: 5 > heat}
		        - {text: Sail., requires: can_take("boat")}
		        - {text: Leave.}
		    - {when: gold >= 0, goto: END}
		    - say: In debt.
		  cabin: [{say: A bed.}]
		  attic: [{say: Dust.}]`)
	var got []string
	for _, finding := range result.Findings {
		got = append(got, finding.Message)
	}
	if diff := cmp.Diff([]string{
		"No play picks this option: “gold >= 40” never holds here. It needs 40 gold; the most is 35.",
		"No play picks this option: “5 > heat” never holds here. It needs less than 5 heat; the least is 7.",
		"No play picks this option: “can_take(\"boat\")” never holds here. It needs 50 gold; the most is 35.",
		"No play reaches this line: “gold >= 0” always holds at story.yaml:12.",
		"No play reaches this line: “gold >= 40” never holds at story.yaml:8. It needs 40 gold; the most is 35.",
		"No play reaches this line: none enters “attic”.",
	}, got); diff != "" {
		t.Error(diff)
	}
}

func TestATrapComesWithTheShortestWayIn(t *testing.T) {
	_, result := search(t, `
		keys: {a: {held: true}, b: {held: true}}
		sequences:
		  start:
		    - repeat: true
		      choose:
		        - {text: Far., then: [{choose: [{text: Back.}, {text: On., then: [{choose: [{text: Lose a., then: [{revoke: a}]}]}]}]}]}
		        - {text: Lose b., then: [{revoke: b}]}
		        - {text: Out., when: a and b, goto: END}`)
	if len(result.Findings) != 1 {
		t.Fatal(places(result))
	}
	if events := result.Findings[0].Journal().Events; len(events) != 2 || events[1].Text != "Lose b." {
		t.Error(events)
	}
}

const endlessCounter = `
	variables: {n: 0}
	sequences:
	  start:
	    - set: n += 1
	    - {say: far, when: n == 3000}
	    - {say: very far, when: n == 4000000000000}
	    - choose: [{text: Again., goto: start}, {text: Stop., goto: END}]`

func TestACounterWithoutEndComesToTheMemoryCap(t *testing.T) {
	_, result := search(t, endlessCounter)
	if got := places(result); result.State != explore.OutOfMemory || !slices.Equal(got, []string{"not-reached 6"}) ||
		len(result.Unsettled) > 0 {
		t.Error(result.State, got, result.Unsettled)
	}
}

func TestPartialResultsComeUntilCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var partial *explore.Result
	result := explorerOf(t, contenttest.Load(endlessCounter)).Run(ctx,
		explore.Options{Memory: 1 << 40, Progress: func(r *explore.Result) {
			partial = r
			if r.Lines.Reached > 0 {
				cancel()
			}
		}})
	if partial.State != explore.Searching || len(partial.Findings) > 0 || result.State != explore.Cancelled ||
		result.Lines.Open == 0 {
		t.Error(partial.State, places(partial), result.State, result.Lines)
	}
}

func sample(t testing.TB) *content.Project {
	t.Helper()
	project, err := loader.Load(assets.Sample())
	if err != nil {
		t.Fatal(err)
	}
	return project
}

func TestTheSampleIsCompleteAndTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var written [2]string
	for i, cores := range []int{1, 6} {
		runtime.GOMAXPROCS(cores)
		result := explorerOf(t, sample(t)).Run(context.Background(), explore.Options{})
		journals, err := result.Journals(context.Background(), nil)
		if err != nil || result.State != explore.Complete || len(result.Findings) > 0 || len(journals) > 20 {
			t.Fatal(err, result.State, places(result), len(journals))
		}
		for _, journal := range journals {
			written[i] += string(journal.Bytes())
		}
	}
	if written[0] != written[1] {
		t.Error("the journals differ")
	}
}

func TestAWayStopsOnItsPlace(t *testing.T) {
	explorer := explorerOf(t, sample(t))
	project := explorer.Program().Project()
	for _, id := range []string{"opening", "reeve_confesses", "hang_the_tongue"} {
		step := project.Step(id)
		way := explorer.WayTo(context.Background(), step, bounded)
		if way.Reach != explore.Reached {
			t.Fatal(id, way.Message)
		}
		on, _ := replayed(t, explorer, way.On, story.Observer{}).Current()
		if on.Step != step && !slices.ContainsFunc(on.Options, func(o story.Option) bool { return o.Step == step }) {
			t.Errorf("the way to %s stops on %q", id, on.Text)
		}
		if covered, _ := explorer.Cover(context.Background(), way.Through); covered.Reach(step) != explore.Reached ||
			len(way.Through.Events) > 50 {
			t.Errorf("the way to %s has %d events, and reach %d", id, len(way.Through.Events), covered.Reach(step))
		}
	}
}

func TestNoWayFoundIsNotNoWay(t *testing.T) {
	explorer := explorerOf(t, contenttest.Load(endlessCounter+"\n  attic: [{say: Dust.}]"))
	project := explorer.Program().Project()
	far := explorer.WayTo(context.Background(), project.Sequences[0].Steps[2], explore.Options{Memory: 16 << 20})
	attic := explorer.WayInto(context.Background(), project.Sequence("attic"), bounded)
	if far.Reach != explore.Open || attic.Reach != explore.Never || far.On != nil || attic.On != nil {
		t.Error(far, attic)
	}
}

func TestATrapIsNotPlacedAtAMenuThatRunsEmpty(t *testing.T) {
	_, result := search(t, `sequences:
  start:
    - choose: [{text: Knock, once: true}]
    - choose: [{text: Again, goto: start}]
`)
	if got := places(result); !slices.Equal(got, []string{"soft-lock 4"}) || result.State != explore.Complete {
		t.Errorf("got %v, %s", got, result.State)
	}
}

func TestALoopThatCannotRunAwayLeavesNoTrapInDoubt(t *testing.T) {
	_, result := search(t, `project: {start: a, entries: [b]}
sequences:
  a: [{goto: a, once: true}]
  b: [{choose: [{text: Go, when: 'turns_since("a") >= 1'}], repeat: true}]
`)
	if result.State != explore.Complete {
		t.Errorf("the search stopped with %q, unsure of %v", result.State, result.Unsettled)
	}
}
