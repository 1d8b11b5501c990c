package story_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
)

// The examples share this content. begin starts a play of it, and turn prints the outputs up to a pause.
const ferry = `
	variables: {gold: 30, roll: 0}
	trees: {crafts: {nodes: {oar: {cost: {gold: 20}}, sail: {requires: oar}}}}
	sequences:
	  dock:
	    - say: Forty for the crossing.
	    - choose:
	        - {text: Haggle., once: true, goto: haggle}
	        - {text: Pay., requires: gold >= 40, then: [{set: gold -= 40}, {grant: crossed}]}
	        - {text: Leave.}
	  haggle:
	    - {ask: dice, with: {sides: 6}, into: roll}
	    - say: You rolled {roll}.
	  gull:
	    - set: roll = random(1, 6)
	    - say: A gull cries {roll} times.`

func Example() {
	program, err := story.Compile(loadStory(ferry))
	must(err)
	s := story.New(program, story.RandomSeed())
	must(s.Start(""))
	for s.Status().InChain() {
		for output := range s.Outputs() {
			switch output.Kind {
			case story.Line:
				fmt.Println(output.Text)
			case story.Choices:
				fmt.Println(">", output.Options[1].Text)
				must(s.Choose(1))
			}
		}
	}
	fmt.Println(s.Status(), s.Turn())
	// Output:
	// Forty for the crossing.
	// > Leave.
	// ended 1
}

func ExampleStory_Continue() {
	s := begin(ferry)
	for s.CanContinue() {
		output, _ := s.Continue()
		fmt.Println(output.Kind, s.Status())
	}
	// Output:
	// line running
	// choices choosing
}

func ExampleStory_Answer() {
	s := begin(ferry)
	fmt.Println(play(s, 0))
	must(s.Answer(expr.IntValue(4)))
	fmt.Println(turn(s))
	// Output:
	// Forty for the crossing. / <Haggle. | Leave. | [Pay.]> / ask dice {sides: 6}
	// You rolled 4. / END
}

func ExampleHandler() {
	s := begin(ferry)
	turn(s)
	s.OnAsk = func(name string, args *content.Data) (expr.Value, bool) {
		return args.Get("sides").Value, name == "dice"
	}
	must(s.Choose(0))
	fmt.Println(turn(s))
	// Output: ask dice {sides: 6} / You rolled 6. / END
}

func ExampleStory_Set() {
	s := begin(ferry)
	fmt.Println(errors.Is(s.Set("gold", expr.IntValue(50)), story.ErrWrongPause))
	turn(s)
	must(s.Set("gold", expr.IntValue(50)))
	fmt.Println(turn(s))
	// Output:
	// true
	// <Haggle. | Pay. | Leave.>
}

func ExampleStory_Call() {
	s := begin(ferry)
	turn(s)
	must(s.Roll(3))
	must(s.Call("gull"))
	fmt.Println(turn(s))
	// Output: A gull cries 3 times. / <Haggle. | Leave. | [Pay.]>
}

func ExampleStory_Take() {
	s := story.New(compile(ferry), 0)
	fmt.Println(s.Take("sail"))
	must(s.Take("oar"))
	fmt.Println(s.Value("gold"))
	for _, node := range s.View(s.Program().Project().Tree("crafts")) {
		fmt.Println(node.ID, node.Status)
	}
	// Output:
	// “sail” cannot be taken: its rule does not hold.
	// 10 true
	// oar unlocked
	// sail available
}

func ExampleAbort() {
	for output := range begin("sequences: {start: [{goto: gone}]}").Outputs() {
		fmt.Println(output.Abort.Reason, output.Abort.Message)
	}
	// Output: missing_sequence story.yaml:1: There is no sequence “gone”.
}

func ExampleStory_Speculate() {
	s := begin(ferry)
	turn(s)
	must(s.Set("gold", expr.IntValue(50)))
	would, err := s.Speculate(100, func(fork *story.Story) error { return fork.Choose(1) })
	must(err)
	for _, write := range would.Writes {
		fmt.Println(write.Name, write.Before, "→", write.After)
	}
	fmt.Println(would.End.Status(), s.Status())
	// Output:
	// gold 50 → 10
	// crossed false → true
	// ended choosing
}

func ExampleStory_Snapshot() {
	s := begin(ferry)
	turn(s)
	data, _ := json.Marshal(s.Snapshot())
	fmt.Println(string(data))
	// Output: {"status":"choosing","turn":0,"stack":[{"sequence":"dock","step":1}],"variables":{"gold":{"int":30},"roll":{"int":0}},"keys":[],"taken":[],"visits":{"dock":1},"last_visit":{"dock":0},"spent":[]}
}

func ExampleCompare() {
	s := story.New(compile(ferry), 0)
	before := s.Snapshot()
	must(s.Take("oar"))
	data, _ := json.Marshal(story.Compare(before, s.Snapshot()))
	fmt.Println(string(data))
	// Output: {"variables":{"gold":{"before":{"int":30},"after":{"int":10}}},"keys":{"added":["oar"],"removed":[]},"taken":{"added":["oar"],"removed":[]}}
}

func ExampleStory_Load() {
	s := begin(ferry)
	turn(s)
	patched := story.New(compile(strings.NewReplacer("roll", "die", "Leave.", "Go.").Replace(ferry)), 0)
	lost, err := patched.Load(s.Save())
	must(err)
	fmt.Println(turn(patched))
	fmt.Println(lost)
	// Output:
	// <Haggle. | Go. | [Pay.]>
	// [The variable “roll” is gone. It was 0.]
}

func ExampleStory_Debug() {
	s := begin(ferry)
	turn(s)
	debug := s.Debug()
	fmt.Println(debug.Stack[0].Sequence.Name, debug.Options[1].Text)
	fmt.Println(debug.Options[1].Why)
	// Output:
	// dock Pay.
	// ✗ gold >= 40  (gold is 30)
}

func ExampleObserver() {
	s := begin(ferry)
	s.Observer.Entered = func(sequence *content.Sequence, by *content.Step) {
		fmt.Println(sequence.Name, "from line", by.Place().Line())
	}
	play(s, 0)
	// Output: haggle from line 7
}

// loadStory makes a project of one file. The text's tabs only suit the Go around it.
func loadStory(text string) *content.Project {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\n"), "\t", "")
	project, err := content.Load(fstest.MapFS{"story.yaml": {Data: []byte(text)}})
	if err != nil {
		panic(err)
	}
	return project
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func compile(text string) *story.Program {
	program, err := story.Compile(loadStory(text))
	must(err)
	return program
}

// begin starts a play, and takes no output yet.
func begin(text string) *story.Story {
	s := story.New(compile(text), 1234567)
	must(s.Start(""))
	return s
}

// turn gives the outputs up to the next pause, as a script would have them. Locked options are in brackets.
func turn(s *story.Story) string {
	var parts []string
	for output := range s.Outputs() {
		switch output.Kind {
		case story.Line:
			parts = append(parts, output.Text)
		case story.Action, story.Ask:
			parts = append(parts, fmt.Sprintf("%s %s %v", output.Kind, output.Text, output.Args))
		case story.Choices:
			var options []string
			for _, option := range output.Options {
				options = append(options, option.Text)
			}
			for _, option := range output.Locked {
				options = append(options, "["+option.Text+"]")
			}
			parts = append(parts, "<"+strings.Join(options, " | ")+">")
		case story.End:
			parts = append(parts, "END")
		case story.AbortedEnd:
			parts = append(parts, string(output.Abort.Reason))
		}
	}
	return strings.Join(parts, " / ")
}

// play goes to the next pause, and then through some choices.
func play(s *story.Story, choices ...int) string {
	turns := []string{turn(s)}
	for _, index := range choices {
		must(s.Choose(index))
		turns = append(turns, turn(s))
	}
	return strings.Join(turns, " / ")
}
