package story_test

import "testing"

const withLists = `
	lists:
	  moods: [calm, tense, furious]
	  metals: [copper, {item: silver, number: 10}, {item: gold_bar, title: gold}]
	variables: {mood: [tense], bag: [zinc, gold_bar, copper, furious], none: [], word: rope}
	sequences:
	  start:
`

func TestListsFollowTheirDeclaredOrder(t *testing.T) {
	for expression, want := range map[string]string{
		`bag`:                               "copper, furious, gold, zinc",
		`text(mood) + "!"`:                  "tense!",
		`bag + mood - ["zinc", "copper"]`:   "tense, furious, gold",
		`[word, "calm"] + "copper"`:         "copper, calm, rope",
		`common(bag, items("metals"))`:      "copper, gold",
		`items(mood + "zinc")`:              "calm, tense, furious",
		`first(bag) + last(bag - "zinc")`:   "copper, gold",
		`count(first(none) + last(none))`:   "0",
		`number(bag - "zinc") + number([])`: "11",
		`item("metals", 10)`:                "silver",
		`shift(bag, -1)`:                    "tense, silver",
		`between(bag, 0, 3)`:                "copper, furious",
		`bag has ["copper", "zinc"]`:        "true",
		`bag has mood + "copper"`:           "false",
		`word has "op"`:                     "true",
		`trunc(-2.7) + turns()`:             "-2",
	} {
		s := begin(withLists + "\t    - say: '{" + expression + "}'")
		expect(t, expression+": "+turn(s), expression+": "+want+" / END")
	}
}

func TestPickTakesEachItemInTheEnd(t *testing.T) {
	s := begin(withLists + `
	    - set: mood = pick(bag)
	    - set: bag -= mood
	    - set: none += mood
	    - {goto: start, when: count(bag) > 0}
	    - say: '{none} in {visits("start")}, and [{bag}]'`)
	expect(t, turn(s), "copper, furious, gold, zinc in 4, and [] / END")
}
