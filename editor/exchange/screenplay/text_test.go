package screenplay

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/internal/contenttest"
)

func TestTextReadsAsAScript(t *testing.T) {
	p := contenttest.Load(`
characters: {marta: {name: Marta Voss}}
variables: {gold: 1}
sequences:
  a:
    - {marta: "You have {i}only{/i} {gold}?", note: Softly., id: x, comments: Too blunt?}
    - choose:
        - text: Pay.
          requires: gold > 0
          then: [set: gold -= 1, say: "She nods.\nAnd waits."]
        - {text: Leave., once: true, goto: END}
    - {if: gold == 0, then: a, else: [stranger: Psst.]}
`)
	const want = `Marta Voss (Softly.): You have *only* {gold}?
[The player chooses:]
    * Pay. [locked unless gold > 0]
        [Set gold -= 1]
        She nods.
          And waits.
    * Leave. [only once]
        [The conversation ends.]
[If gold == 0:]
    [Go to a]
[Otherwise:]
    [stranger: Psst.]
`
	if diff := cmp.Diff(want, Text(p.Sequences[0].Steps)); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestAJoinedLineIsShownWholeAndThenInParts(t *testing.T) {
	p := contenttest.Load(`
characters: {ann: {name: Ann}}
variables: {cat: ""}
sequences:
  a:
    - {ann: "I see ", join: after}
    - vary: [say: a gull, say: a crow]
    - {say: "", join: both}
    - {say: .}
    - {say: Miaow., who: $cat}
`)
	const want = `[One line, in parts: I see [a gull | a crow].]
    Ann: I see  [the line goes on]
    [One of these, the next each time:]
        Ann: a gull
        Ann: a crow
    Ann: .
Whoever $cat names: Miaow.
`
	if diff := cmp.Diff(want, Text(p.Sequences[0].Steps)); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
