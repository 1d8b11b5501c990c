package explore_test

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
)

var firstPlanted = flag.Uint64("planted", 0, "the seed of the first story with planted faults")

// plant adds one or two random rules to the options of the sample, and says which.
func plant(t testing.TB, sample fs.FS, r *rand.Rand) (*content.Project, []string) {
	t.Helper()
	files := fstest.MapFS{}
	names, _ := fs.Glob(sample, "*.yaml")
	for _, name := range names {
		data, _ := fs.ReadFile(sample, name)
		files[name] = &fstest.MapFile{Data: data}
	}
	var faults []string
	for left := 1 + r.IntN(2); ; left-- {
		project, err := loader.Load(files)
		if err != nil {
			t.Fatal(err)
		}
		if left == 0 {
			return project, faults
		}
		options := slices.DeleteFunc(linesOf(project), func(s *content.Step) bool {
			return s.Verb != content.VerbOption
		})
		option, rule := options[r.IntN(len(options))], randomRule(project, r)
		field, old := "requires", option.Rule
		if r.IntN(2) == 0 {
			field, old = "when", option.When
		}
		file := files[option.Place().File.Name]
		lines, n := strings.SplitAfter(string(file.Data), "\n"), option.Place().Line()-1
		faults = append(faults, fmt.Sprintf("%s: %s on “%s”", field, rule, option.Text.Source))
		if old == nil {
			lines[n] = regexp.MustCompile(`^( *)- `).ReplaceAllString(lines[n], "$1- "+field+": "+rule+"\n$1  ")
		} else {
			was := field + ": " + old.Text
			n += slices.IndexFunc(lines[n:], func(line string) bool { return strings.Contains(line, was) })
			lines[n] = strings.Replace(lines[n], was, field+": ("+old.Text+") and "+rule, 1)
		}
		file.Data = []byte(strings.Join(lines, ""))
	}
}

func randomRule(project *content.Project, r *rand.Rand) string {
	compare := []string{">=", ">=", ">", "<", "<=", "=="}[r.IntN(6)]
	switch r.IntN(4) {
	case 0:
		return fmt.Sprint("coins ", compare, " ", 1+r.IntN(15))
	case 1:
		return fmt.Sprint("hours ", compare, " ", 1+r.IntN(18))
	case 2:
		return fmt.Sprint("air ", compare, " ", 1+r.IntN(6))
	}
	return []string{"", "not "}[r.IntN(2)] + project.Keys[r.IntN(len(project.Keys))].Name
}

// checkAgainstRandomPlays wants no random player to reach a dead line, or to get out of a soft-lock or into a new one.
func checkAgainstRandomPlays(t testing.TB, explorer *explore.Explorer, result *explore.Result) {
	t.Helper()
	tally := explorer.Endings(context.Background(), 200, 1)
	for _, line := range linesOf(explorer.Program().Project()) {
		if result.Reach(line) == explore.Never && tally.Reach(line) == explore.Reached {
			t.Errorf("“%s” runs, and is said never to", line.Place().Text())
		}
	}
	mayStick, r := slices.Contains(result.Unsettled, explore.SoftLock), rand.New(rand.NewPCG(1, 1))
	for _, finding := range result.Findings {
		if finding.Code != explore.SoftLock {
			continue
		}
		mayStick = true
		end := replayed(t, explorer, finding.Journal(), story.Observer{})
		for range 100 {
			if playsToEnd(end.Fork(), r) {
				t.Fatalf("the soft-lock on line %d is none", finding.Place.Line())
			}
		}
	}
	if !mayStick && tally.Unfinished > 0 {
		t.Errorf("%d random players never finish, and no soft-lock is found", tally.Unfinished)
	}
}

// playsToEnd makes random inputs. The story refuses those that do not fit.
func playsToEnd(play *story.Story, r *rand.Rand) bool {
	nodes := play.Program().Project().Nodes
	for range 200 {
		_ = play.Take(nodes[r.IntN(len(nodes))].ID)
		_ = play.Choose(r.IntN(7))
		_ = play.Answer(expr.IntValue(r.Int64N(4)))
		for play.CanContinue() {
			_, _ = play.Continue()
		}
	}
	return !play.Status().InChain()
}

// BenchmarkPlantedFaults searches one story for each iteration: use -benchtime 100x.
func BenchmarkPlantedFaults(b *testing.B) {
	sample, seed, complete := assets.Sample(), *firstPlanted, 0
	if *benchProject != "" {
		sample = os.DirFS(*benchProject)
	}
	for ; b.Loop(); seed++ {
		project, faults := plant(b, sample, rand.New(rand.NewPCG(seed, 3)))
		explorer := explorerOf(b, project)
		result := explorer.Run(context.Background(), explore.Options{Time: 10 * time.Second})
		b.StopTimer()
		if result.State == explore.Complete {
			complete++
		} else {
			b.Logf("seed %d stopped with %q: %v", seed, result.State, faults)
		}
		checkAgainstRandomPlays(b, explorer, result)
		b.StartTimer()
	}
	b.ReportMetric(100*float64(complete)/float64(b.N), "%complete")
}

func TestSettlesTheSampleWithPlantedFaults(t *testing.T) {
	for seed := range uint64(4) {
		project, faults := plant(t, assets.Sample(), rand.New(rand.NewPCG(2+seed, 3)))
		explorer := explorerOf(t, project)
		result := explorer.Run(context.Background(), explore.Options{})
		if result.State != explore.Complete {
			t.Errorf("the search stopped with %q: %v", result.State, faults)
		}
		checkAgainstRandomPlays(t, explorer, result)
	}
}

// Many rules of the sample lie nearer to the line than the one that lets the night come only once.
func TestACounterIsBoundedByWhatLimitsItsLoop(t *testing.T) {
	files := fstest.MapFS{}
	names, _ := fs.Glob(assets.Sample(), "*.yaml")
	for _, name := range names {
		data, _ := fs.ReadFile(assets.Sample(), name)
		const lastLine = "    - say: Strap, pin, wedge. You drop flat"
		text := strings.Replace(string(data), lastLine, "    - {say: Too many., when: walkers > 5}\n"+lastLine, 1)
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	project, err := loader.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	result := explorerOf(t, project).Run(context.Background(), explore.Options{})
	if result.State != explore.Complete || result.Lines.Reached != result.Lines.Total-1 {
		t.Error(result.State, result.Lines, places(result))
	}
}
