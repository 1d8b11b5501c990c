package sequence_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/engine/sequence"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// begin starts the sequence named main, in a library whose actions and keys are strings.
func begin(source string, limits sequence.Limits) *sequence.Runner[string, string] {
	var library sequence.Library[string, string]
	check(json.Unmarshal([]byte(source), &library))
	runner := sequence.NewRunner(&library, limits)
	check(runner.Start("main"))
	return runner
}

var noKeys = rule.NewSet[string]()

// The host brings its own action type, and carries out each action it is handed.
func Example() {
	type action struct{ say, give string }
	act := sequence.Act[action, string]

	library := sequence.NewLibrary[action, string]()
	check(library.Add("gate",
		sequence.When(rule.Not(rule.Has("pass")), sequence.Call[action, string]("office")),
		sequence.Branch[action](rule.Has("pass"), "city", ""),
	))
	check(library.Add("office", act(action{say: "Here is your pass.", give: "pass"})))
	check(library.Add("city", act(action{say: "Welcome."}), sequence.End[action, string]()))

	keys := rule.NewSet[string]()
	runner := sequence.NewRunner(library, sequence.Limits{})
	check(runner.Start("gate"))
	for {
		next, status := runner.Advance(keys)
		if status != sequence.Acting {
			fmt.Println(status)
			break
		}
		fmt.Println(next.say)
		if next.give != "" {
			keys.Add(next.give)
		}
		check(runner.Resume(sequence.Done()))
	}
	// Output:
	// Here is your pass.
	// Welcome.
	// finished
}

// A game may call Advance every frame: until the answer comes, nothing changes.
func ExampleRunner_Advance() {
	runner := begin(`{"main": [{"Act": "fade in"}]}`, sequence.Limits{})
	fmt.Println(runner.Advance(noKeys))
	fmt.Println(runner.Advance(noKeys))
	fmt.Println(runner.Start("main"))
	check(runner.Resume(sequence.Done()))
	for range 2 {
		_, status := runner.Advance(noKeys)
		fmt.Println(status)
	}
	// Output:
	// fade in acting
	// fade in waiting
	// a chain is already running
	// finished
	// idle
}

// An answer can steer the chain, which is how a host builds a menu.
func ExampleRunner_Resume() {
	runner := begin(`{
		"main": [{"Act": "Shop?"}, {"Act": "Leave?"}],
		"shop": [{"Act": "Buy?"}, {"Act": "Thank you."}],
		"road": [{"Act": "Farewell."}]
	}`, sequence.Limits{})
	for _, answer := range []sequence.Answer{
		sequence.AnswerCall("shop"), sequence.AnswerReturn(), sequence.AnswerGoto("road"), sequence.Done(),
	} {
		action, _ := runner.Advance(noKeys)
		fmt.Println(action, runner.Stack())
		check(runner.Resume(answer))
	}
	// Output:
	// Shop? [{main 0}]
	// Buy? [{main 0} {shop 0}]
	// Leave? [{main 1}]
	// Farewell. [{road 0}]
}

func ExampleJump() {
	runner := begin(`{"main": [{"Act": "Skip?"}, {"Act": "tutorial"}, {"Act": "level one"}]}`, sequence.Limits{})
	runner.Advance(noKeys)
	check(runner.Resume(sequence.Jump(2)))
	fmt.Println(runner.Advance(noKeys))
	// Output: level one acting
}

func ExampleInterrupt() {
	runner := begin(`{"main": [{"Act": "menu"}], "bark": [{"Act": "Hurry up!"}]}`, sequence.Limits{})
	for _, answer := range []sequence.Answer{sequence.Interrupt("bark"), sequence.Done(), sequence.Done()} {
		action, _ := runner.Advance(noKeys)
		fmt.Println(action)
		check(runner.Resume(answer))
	}
	// Output:
	// menu
	// Hurry up!
	// menu
}

// A clone looks ahead, and the original stays where it was.
func ExampleRunner_Clone() {
	runner := begin(`{"main": [{"Act": "now"}, {"Act": "next"}]}`, sequence.Limits{})
	runner.Advance(noKeys)
	ahead := runner.Clone()
	check(ahead.Resume(sequence.Done()))
	fmt.Println(ahead.Advance(noKeys))
	fmt.Println(runner.Advance(noKeys))
	// Output:
	// next acting
	// now waiting
}

func ExampleLimits() {
	for _, source := range []string{
		`{"main": [{"Call": "main"}]}`,
		`{"main": [{"Goto": "main"}]}`,
		`{"main": [{"Goto": "epilogue"}]}`,
	} {
		runner := begin(source, sequence.Limits{Depth: 8, Steps: 100})
		_, status := runner.Advance(noKeys)
		fmt.Println(status, runner.Abort())
	}
	// Output:
	// aborted call_depth: "main"
	// aborted step_limit: "main"
	// aborted missing_sequence: "epilogue"
}

func ExampleRunner_Save() {
	const source = `{"main": [{"Call": "riddle"}], "riddle": [{"Act": "What has a tongue and no mouth?"}]}`
	runner := begin(source, sequence.Limits{})
	runner.Advance(noKeys)
	data, err := json.Marshal(runner.Save())
	check(err)
	fmt.Println(string(data))

	var save sequence.Save
	check(json.Unmarshal(data, &save))
	later := begin(source, sequence.Limits{})
	check(later.Load(save))
	fmt.Println(later.WaitingOn())

	save.Frames[1].Step = 7
	fmt.Println(later.Load(save))
	// Output:
	// {"frames":[{"sequence":"main","step":0},{"sequence":"riddle","step":0}],"waiting":true}
	// What has a tongue and no mouth? true
	// the save does not fit the library: step 7 of "riddle": no such step
}

func ExampleLibrary_Validate() {
	type menu struct{ Targets []string }
	var library sequence.Library[menu, string]
	check(json.Unmarshal([]byte(`{"hub": [
		{"Act": {"Targets": ["hub", "shpo"]}},
		{"Branch": {"rule": {"Any": []}, "if_true": "hub", "if_false": null}},
		"Return"
	]}`), &library))
	for _, warning := range library.Validate(func(m menu) []string { return m.Targets }) {
		fmt.Println(warning)
	}
	// Output:
	// hub, step 0: there is no sequence "shpo"
	// hub, step 1: any of nothing never holds
	// hub, step 2: never runs
}

func ExampleLibrary_MarshalJSON() {
	library := sequence.NewLibrary[string, string]()
	check(library.Add("intro", sequence.When(rule.Has("seen"), sequence.Return[string, string]()),
		sequence.Act[string, string]("title")))
	check(library.Add("credits", sequence.End[string, string]()))
	data, err := json.Marshal(library)
	check(err)
	fmt.Println(string(data))
	// Output: {"intro":[{"When":{"rule":{"Has":"seen"},"step":"Return"}},{"Act":"title"}],"credits":[{"Goto":null}]}
}
