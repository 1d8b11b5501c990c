package assets_test

import (
	"io/fs"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// A play that is still going after this many pauses is taken to be stuck.
const patience = 5000

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// pickOption would rather look around than move on, and rather move on than give up.
func pickOption(dice *rand.Rand, options []story.Option) int {
	var tickets []int
	for i, option := range options {
		weight := 40
		switch target := option.Step.Target; {
		case target != nil && target.Name == "ending_road":
			weight = 1
		case option.Step.Leave, target != nil && !target.Call:
			weight = 15
		}
		tickets = append(tickets, slices.Repeat([]int{i}, weight)...)
	}
	return tickets[dice.IntN(len(tickets))]
}

func pickAnswer(dice *rand.Rand, t expr.Type) expr.Value {
	if t == expr.Int {
		return expr.IntValue(dice.Int64N(8) - 2)
	}
	return expr.StringValue([]string{"", "Ada"}[dice.IntN(2)])
}

// playChain runs one chain to its end, and returns the last line of it.
func playChain(t *testing.T, play *story.Story, start string, dice *rand.Rand) (lastLine *content.Step) {
	t.Helper()
	must(t, play.Start(start))
	for range patience {
		var pause story.Output
		for pause = range play.Outputs() {
			if pause.Kind == story.Line {
				lastLine = pause.Step
			}
		}
		switch pause.Kind {
		case story.Choices:
			must(t, play.Choose(pickOption(dice, pause.Options)))
		case story.Ask:
			must(t, play.Answer(pickAnswer(dice, pause.Step.Into.Start.Type())))
		case story.End:
			return lastLine
		default:
			t.Fatalf("the chain aborted: %+v", pause.Abort)
		}
	}
	t.Fatalf("no end is in sight after %q", lastLine.Text.Source)
	return nil
}

// setTheScene does the game's part: it gives externals their values.
func setTheScene(t *testing.T, play *story.Story, project *content.Project, dice *rand.Rand) {
	t.Helper()
	for _, key := range project.Keys {
		if key.External && dice.IntN(2) == 0 {
			must(t, play.Grant(key.Name))
		}
	}
	for _, variable := range project.Variables {
		if variable.External {
			must(t, play.Set(variable.Name, expr.IntValue(dice.Int64N(13))))
		}
	}
}

// playMany fails for each step that no play runs, and counts the plays that end on each line.
func playMany(t *testing.T, files fs.FS, plays uint64) map[*content.Step]int {
	t.Helper()
	project := load(t, files)
	program, err := story.Compile(project)
	must(t, err)
	ran, endings := map[*content.Step]bool{}, map[*content.Step]int{}
	for seed := range plays {
		dice := rand.New(rand.NewPCG(seed, 0))
		play := story.New(program, story.Seed(seed))
		play.Observer.Ran = func(step *content.Step) { ran[step] = true }
		setTheScene(t, play, project, dice)
		endings[playChain(t, play, "", dice)]++
		for _, entry := range project.Entries {
			playChain(t, play, entry.Name, dice)
		}
	}
	for _, step := range allSteps(project) {
		if at := step.Place(); !ran[step] {
			t.Errorf("%s:%d: no play runs %v %s", at.File.Name, at.Line(), step.Verb, step.Argument())
		}
	}
	return endings
}

func TestRandomPlaysOfTheSampleRunEveryStepAndCloseOnEachEnding(t *testing.T) {
	endings := playMany(t, assets.Sample(), 3000)
	for line, plays := range endings {
		if !slices.Contains(line.Tags, "ending") {
			t.Errorf("%d plays stop on %q, which is no ending", plays, line.Text.Source)
		}
	}
	if len(endings) != 4 {
		t.Errorf("%d endings were reached, want 4", len(endings))
	}
}

func TestRandomPlaysOfTheStarterRunEveryStepAndEndInTheGarden(t *testing.T) {
	for line := range playMany(t, assets.Starter(), 20) {
		if line.Sequence.Name != "garden" {
			t.Errorf("a play stops on %q", line.Text.Source)
		}
	}
}
