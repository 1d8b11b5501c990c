package engine_test

import (
	"fmt"
	"log"
	"strings"
	"testing/fstest"

	"github.com/plotloom/plotloom/engine"
)

const ferry = `
variables: {gold: 50, luck: 1}
sequences:
  dock:
    - say: Forty for the crossing.
    - choose:
        - {text: Pay., when: gold >= 40, goto: cross}
        - {text: Leave., goto: END}
  cross:
    - set: gold -= 40
    - say: You land with {gold}.
`

// folder stands in for an os.DirFS or an embed.FS.
func folder(story string) fstest.MapFS { return fstest.MapFS{"story.yaml": {Data: []byte(story)}} }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	game, err := engine.Open(folder(ferry))
	check(err)
	play := game.NewPlay()
	check(play.Start(""))
	for output := range play.Outputs() {
		switch output.Kind {
		case engine.Line:
			fmt.Println(output.Text)
		case engine.Choices:
			fmt.Println(">", output.Options[0].Text)
			check(play.Choose(0))
		}
	}
	// Output:
	// Forty for the crossing.
	// > Pay.
	// You land with 10.
}

func ExampleGame_Load() {
	game, err := engine.Open(folder(ferry))
	check(err)
	play := game.NewPlay()
	check(play.Start(""))
	play.Continue()
	save := play.Save()

	// A patch drops a variable, and adds a choice that the player never made.
	patch := strings.NewReplacer(", luck: 1", "", "  dock:", "  dock:\n    - choose: [{text: Wake up.}]")
	patched, err := engine.Open(folder(patch.Replace(ferry)))
	check(err)
	play, lost, err := patched.Load(save)
	check(err)
	line, _ := play.Current()
	fmt.Println(line.Text)
	fmt.Println(lost)
	// Output:
	// Forty for the crossing.
	// [The variable “luck” is gone. It was 1.]
}
