package story_test

import (
	"strings"
	"testing"
)

func TestASaveFollowsRenamedParamsAndItems(t *testing.T) {
	const old = `
lists: {moods: [calm, tense]}
variables: {seen: []}
sequences:
  start: [{set: seen += "tense"}, {call: haggle, with: {price: 5}}]
  haggle: {params: {price: 0}, steps: [{choose: [{text: Pay}]}, {say: "{price} {seen} {number(seen)}"}]}
`
	const renamed = "renamed: {sequences: {haggle: deal}, items: {tense: edgy}, params: {haggle.price: haggle.cost}}"
	saved := begin(old)
	turn(saved)
	s := begin(strings.NewReplacer("tense", "edgy", "price", "cost", "haggle", "deal").Replace(old) + renamed)
	turn(s)
	losses, err := s.LoadWithLosses(throughJSON(saved.Save()))
	must(err)
	expect(t, len(losses), 0)
	expect(t, play(s, 0), "<Pay> / 5 edgy 2 / END")
}
