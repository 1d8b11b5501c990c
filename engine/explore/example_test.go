package explore_test

import (
	"context"
	"fmt"
	"strings"
	"testing/fstest"
	"time"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/story"
)

func cellar() *explore.Explorer {
	program, err := story.Compile(loadStory(`
		variables: {gold: 5}
		keys: {key: {held: true}}
		sequences:
		  start:
		    - choose:
		        - {text: Unlock the door., when: key, goto: yard}
		        - {text: Sell the key., when: key, then: [{revoke: key}, {set: gold += 30}]}
		        - {text: Bribe the guard., requires: gold >= 40, goto: END}
		        - {text: Wait.}
		      repeat: true
		  yard:
		    - {say: Fresh air., id: air}`))
	if err != nil {
		panic(err)
	}
	return explore.New(program)
}

func ExampleExplorer_Run() {
	result := cellar().Run(context.Background(), explore.Options{Time: time.Minute})
	fmt.Println(result.State, result.Lines.Reached, "of", result.Lines.Total)
	for _, finding := range result.Findings {
		fmt.Println(finding.Code, "on line", finding.Place.Line())
		if finding.HasJournal() {
			fmt.Println(" ", finding.Journal().Events)
		} else {
			fmt.Println(" ", finding.Blocker.Limit)
		}
	}
	// Output:
	// complete 4 of 5
	// soft-lock on line 5
	//   [start start choose “Sell the key.”]
	// unreachable on line 8
	//   needs 40 gold; the most is 35
}

func ExampleExplorer_WayTo() {
	explorer := cellar()
	way := explorer.WayTo(context.Background(), explorer.Program().Project().Step("air"),
		explore.Options{Time: time.Minute})
	fmt.Println(way.Reach == explore.Reached, way.On.Events)
	// Output: true [start start choose “Unlock the door.”]
}

func ExampleResult_Journals() {
	ctx, explorer := context.Background(), cellar()
	way := explorer.WayInto(ctx, explorer.Program().Project().Sequence("yard"), explore.Options{})
	covered, _ := explorer.Cover(ctx, way.Through)
	rest, _ := explorer.Run(ctx, explore.Options{}).Journals(ctx, covered)
	all, _ := explorer.Cover(ctx, append(rest, way.Through)...)
	fmt.Println(covered.Lines.Reached, "lines, and then", all.Lines.Reached)
	// Output: 2 lines, and then 4
}

func ExampleExplorer_Endings() {
	tally := cellar().Endings(context.Background(), 100, 1)
	for _, ending := range tally.Endings {
		fmt.Println(ending.Sequence.Name, ending.Plays)
	}
	fmt.Println("stuck", tally.Unfinished)
	// Output:
	// yard 53
	// start 0
	// stuck 47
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
