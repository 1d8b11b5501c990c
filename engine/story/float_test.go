package story_test

import (
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/contenttest"
)

func TestAFloatPaysForWhatItSeemsToAfford(t *testing.T) {
	s := begin(`
		variables: {ore: 0.0}
		trees: {t: {nodes: {a: {cost: {ore: 28.9}}, b: {cost: {ore: 0.1}}}}}
		sequences:
		  start:
		    - set: ore = 0.29 * 100
		    - take: a
		    - say: "{ore} left."
		    - take: b
		    - {do: show, with: {left: "{ore}", price: "{1.1 * 3}"}}`)
	expect(t, turn(s), "0.1 left. / action show {left: 0, price: 3.3} / END")
	expect(t, s.Taken("b"), true)
}

const thirds = `
	variables: {share: 0.0, price: 0.0}
	sequences:
	  start:
	    - set: share = 1 / 3
	    - set: price = 1.1 * 3
	    - choose: [{text: Go on.}]
	    - say: "{share * 3}"`

func TestSnapshotsAndDiffsShowFifteenDigits(t *testing.T) {
	s := begin(thirds)
	turn(s)
	expect(t, toJSON(s.Snapshot().Variables), `{"price":{"float":3.3},"share":{"float":0.333333333333333}}`)
	saved := s.Program().SnapshotOf(throughJSON(s.Save()))
	must(s.Set("price", expr.FloatValue(3.3)))
	expect(t, story.Compare(saved, s.Snapshot()).IsEmpty(), true)
}

func TestASaveKeepsEveryDigit(t *testing.T) {
	s := begin(thirds)
	turn(s)
	loaded := story.New(s.Program(), 0)
	_, err := loaded.Load(throughJSON(s.Save()))
	must(err)
	expect(t, play(loaded, 0), "<Go on.> / 1 / END")
}

// A save is loaded as it stands only while the hash is the one that it recorded.
func TestTheHashOfLongFloatsIsTheOneInOldSaves(t *testing.T) {
	project := contenttest.Load(`
		variables: {pi: 3.141592653589793}
		sequences: {start: [{do: turn, with: {by: 0.30000000000000004}}]}`)
	expect(t, project.Hash(), "90148f2090451f20b92b8e682e3b5b3a")
}
