package session_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/session"
)

func hub(options ...string) string {
	return "sequences: {hub: [say: Well?, choose: [{text: " + strings.Join(options, "}, {text: ") + "}]]}"
}

func chosenIn(content string, index int) *session.Journal {
	s := session.New(edited(content), 0)
	check(s.Start(""))
	lines(s)
	check(s.Choose(index))
	return s.Journal()
}

func TestOtherPunctuationInAReorderedHubIsTheSameOption(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	steps := func() string {
		return []string{"", ", once: true", ", then: [say: She shrugs.]", ", goto: hub"}[random.IntN(4)]
	}
	for range 200 {
		topics := []string{"market", "marsh", "marker", "markets", "harbour"}
		for i, topic := range topics {
			topics[i] = "Ask her about the " + topic + "." + steps()
		}
		market := topics[0]
		shuffle := func() {
			random.Shuffle(len(topics), func(i, j int) { topics[i], topics[j] = topics[j], topics[i] })
		}
		shuffle()
		j := chosenIn(hub(topics...), slices.Index(topics, market))
		topics[slices.Index(topics, market)] = "Ask her about the market!" + steps()
		shuffle()
		now := edited(hub(topics...))
		for _, j := range []*session.Journal{j, asReleased(j)} {
			r := replayed(now, j)
			if r.Mismatch != nil {
				t.Fatal(r.Mismatch.Message)
			}
			expectSame(t, r.Session.Events()[1].Text, "Ask her about the market!")
		}
	}
}

func TestANewMenuSuggestsNoUnrelatedOption(t *testing.T) {
	for _, was := range [][]string{{"Buy the rope."}, {"Buy the rope.", "Sell the fish.", "Go home."}} {
		for index := range was {
			j := chosenIn(hub(was...), index)
			for _, j := range []*session.Journal{j, asReleased(j)} {
				now := edited(hub(was...), "choose:", "choose: [{text: Nod.}, {text: Wave.}], choose:")
				if message := replayed(now, j).Mismatch.Message; strings.Contains(message, "It may now be") {
					t.Error(message)
				}
			}
		}
	}
}
