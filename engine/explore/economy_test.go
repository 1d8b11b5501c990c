package explore_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/contenttest"
)

// economyStory writes a story with ranks, stats, prices that grow and refunds, and with few states.
func economyStory(r *rand.Rand) string {
	w := storyWriter{r}
	leaf := func() string {
		return w.pick(`rank("ember") >= 2`, `rank("ember") == 1`, `rank("ember") > 3`, `rank("fire") >= 4`,
			`rank("magic") == 2`, `taken("ember")`, "ember", "heat", "heat", `can_take("blaze")`, `can_take("ember")`,
			`taken("frost")`, "damage > 17", "damage == 12", "dps >= 30", "dps < 10", "points == 0", "points > 5",
			"points == 3", `pow(2, rank("fire")) > 9`, `6 % (rank("ember") - 2) == 0`, "gold > 1.2")
	}
	rule := func() string {
		a, b := leaf(), leaf()
		return "'" + w.pick(a, "not "+a, a+" and "+b, a+" and not "+b) + "'"
	}
	step := func() string {
		return w.pick("take: ember", "take: blaze", "take: frost", "refund: ember", "refund: blaze", "refund: frost",
			"refund: fire", "refund: magic", "grant: heat", "revoke: heat", "revoke: ember", "set: level = 1",
			"set: level = 0", "set: points += 2, once: true", "set: points = 0, once: true")
	}
	text := fmt.Sprintf(`variables: {points: %d, gold: 1.5, level: 0}
stats: {damage: %s, dps: damage * 2 - level}
trees:
  magic:
    refunds: %s
    groups: {fire: }
    nodes:
      ember: {in: fire, ranks: %d, cost: {points: '%s'}, effects: {damage: %s}}
      blaze: {in: fire, ranks: %d, requires: '%s', grants: [heat], cost: {%s}, effects: {damage: %s}}
  other:
    nodes:
      frost: {requires: '%s', grants: [%s], cost: {points: 1}, effects: {dps: x0.5}}
sequences:
  s0:
    - choose:
`, 2+r.IntN(5), w.pick("10", "10 + level"), w.pick("true", "false"),
		2+r.IntN(2), w.pick("1", `1 + rank("ember")`, `round(pow(2, rank("fire")))`, "2 - level"),
		w.pick("+2", "+25%", "-1"), 1+r.IntN(2), w.pick("ember", `rank("fire") >= 2`, "damage > 12", "true"),
		w.pick("points: 1", "gold: 0.7", "gold: damage / 30"), w.pick("x1.5", "+10%"),
		w.pick("true", "heat", "not ember"), w.pick("heat", "frost"))
	for range 3 {
		text += fmt.Sprintf("        - {text: Do, when: %s, then: [{%s}, {%s}, {say: Done, when: %s}]}\n",
			w.pick("true", "true", rule()), step(), step(), rule())
	}
	return text + fmt.Sprintf(`        - {text: Leave, when: %s, goto: s1}
        - {text: Wait%s}
      repeat: true
  s1: [{say: One, when: %s}, {%s}, {say: Two, when: %s}]
`, rule(), w.pick("", ", goto: END"), rule(), step(), rule())
}

func TestProofsKnowRanksStatsAndRefunds(t *testing.T) {
	const text = `
variables: {points: 3, science: 0}
stats: {damage: 10}
trees:
  magic:
    refunds: REFUNDS
    nodes:
      ember: {ranks: 3, cost: {points: 1}, effects: {damage: +2}}
      frost: {cost: {points: 3}}
      future: {ranks: unlimited, cost: {science: 'round(4 * pow(1.2, rank("future")))'}}
sequences:
  start:
    - choose:
        - {text: Study., then: [{set: science += 5}]}
        - {text: Burn., when: ember, then: [{grant: burnt}]}
        - {text: Fourth., when: rank("ember") > 3, id: fourth}
        - {text: Strong., when: damage > 16, id: strong}
        - {text: Full., when: damage == 16, id: full}
        - {text: Rich., when: points > 3, id: rich}
        - {text: Far., when: rank("future") >= 12, id: far}
        - {text: Turned., when: burnt and frost, id: turned}
        - {text: Leave., goto: END}
      repeat: true
`
	for refunds, turned := range map[string]explore.Reach{"true": explore.Reached, "false": explore.Never} {
		explorer := explorerOf(t, contenttest.Load(strings.Replace(text, "REFUNDS", refunds, 1)))
		result := explorer.Run(context.Background(), bounded)
		for id, want := range map[string]explore.Reach{
			"fourth": explore.Never, "strong": explore.Never, "rich": explore.Never,
			"full": explore.Reached, "far": explore.Reached, "turned": turned,
		} {
			if got := result.Reach(explorer.Program().Project().Step(id)); got != want {
				t.Errorf("with refunds: %s, “%s” has reach %d, not %d", refunds, id, got, want)
			}
		}
		journals, err := result.Journals(context.Background(), nil)
		hasRefund := false
		for _, journal := range journals {
			replayed(t, explorer, journal, story.Observer{})
			hasRefund = hasRefund ||
				slices.ContainsFunc(journal.Events, func(e session.Event) bool { return e.Type == session.Refund })
		}
		if err != nil || result.State != explore.Complete || hasRefund != (refunds == "true") {
			t.Errorf("with refunds: %s: %v, %s, a refund in a journal: %v", refunds, err, result.State, hasRefund)
		}
	}
}

// No play finds the line soon, so a proof is tried first. It must allow for the takes of the game.
func TestALineThatNeedsATakeOfTheGameIsNotProvedDead(t *testing.T) {
	explorer := explorerOf(t, contenttest.Load(`variables: {n: 0}
trees: {crafts: {nodes: {oar: {requires: n * n == 9000000}}}}
sequences:
  start:
    - choose:
        - {text: Wait., then: [{set: n += 1}]}
        - {text: Start over., then: [{set: n = 0}]}
        - {text: Row., when: oar, goto: END}
      repeat: true`))
	result := explorer.Run(context.Background(), explore.Options{Memory: 8 << 20, Time: bounded.Time})
	if result.Lines.Unreachable > 0 {
		t.Errorf("the findings are %v", places(result))
	}
}
