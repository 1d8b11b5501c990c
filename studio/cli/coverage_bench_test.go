package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
)

// BenchmarkCoverage reads and counts 10,000 different plays of the sample, each stopped after 40 choices.
func BenchmarkCoverage(b *testing.B) {
	const sample = "../../assets/sample"
	project, err := editor.Load(sample)
	if err != nil {
		b.Fatal(err)
	}
	program, err := story.Compile(project)
	if err != nil {
		b.Fatal(err)
	}
	dir, r := b.TempDir(), rand.New(rand.NewPCG(1, 2))
	for i := range 10_000 {
		path := fmt.Sprintf("%s/p%05d.journal.json", dir, i)
		if err := os.WriteFile(path, randomJournal(program, r, 40).Bytes(), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	timeCommands(b, "text", "coverage "+sample+" "+dir)
}

// randomJournal plays until a play is still going after so many choices.
func randomJournal(program *story.Program, r *rand.Rand, choices int) *session.Journal {
	s := session.New(program, story.Seed(r.Uint32()))
	for {
		for s.Story().CanContinue() {
			s.Continue()
		}
		switch pause, _ := s.Story().Current(); {
		case !s.Story().Status().InChain():
			s = session.New(program, story.Seed(r.Uint32()))
			_ = s.Start("")
		case s.Story().Turn() == choices:
			return s.Journal()
		case pause.Kind == story.Ask:
			_ = s.Answer(pause.Step.Into.Start)
		default:
			_ = s.Choose(r.IntN(len(pause.Options)))
		}
	}
}
