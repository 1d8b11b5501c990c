package translate

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/internal/source"
)

const joinedStory = `variables: {dark: true}
sequences:
  start:
    - {say: Alone., id: a}
    - {say: "You see ", join: after, id: b}
    - set: dark = false
    - vary: [{say: a gull, id: c}, {say: a crow, id: d}]
    - {say: " and a rat", join: before, when: dark, id: e}
    - {say: "", join: both}
    - {say: "!", join: both, id: f}
`

func TestATableShowsEachPartInItsLineAndKeepsItsSpaces(t *testing.T) {
	p := update(t, load(joinedStory, "id,translation\nb,Vous voyez \ne, - et un rat\nf, !\n"))
	var got []string
	for _, row := range p.Locale("fr").File.Strings.Rows {
		got = append(got, row.At(len(source.Headings)).Text)
	}
	want := []string{
		"", "«You see »[a gull | a crow][ and a rat]!",
		"You see «a gull»[ and a rat]!", "You see «a crow»[ and a rat]!",
		"You see [a gull | a crow]« and a rat»!", "You see [a gull | a crow][ and a rat]«!»…",
	}
	for _, id := range strings.Fields("b e f") {
		got = append(got, p.Locale("fr").Line(p.Step(id)).Text)
	}
	if diff := cmp.Diff(append(want, "Vous voyez ", " - et un rat", " !"), got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
