package session

import (
	"slices"

	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// outputsToShow says how many outputs of the last turn lead to where the journal was saved. The recorded count is
// true only of the content that it was recorded on. On any other, it looks for the line that the play stood on.
func (r *Replay) outputsToShow() (count int, found bool) {
	j, played := r.journal, r.Session.story
	if *j.Shown <= 0 || !j.HasCheckpoint() || j.Checkpoint.Status != story.Running ||
		j.Content == played.Program().Project().Hash() {
		return *j.Shown, true
	}
	saved := story.New(played.Program(), j.Seed)
	if _, err := saved.Load(j.Checkpoint); err != nil {
		return 0, false
	}
	// If the line is gone, the replay stops short of the output that now comes next.
	_, standsOnLine := saved.Current()
	want, _ := saved.Continue()
	isExact, fork := false, played.Fork()
	for shown := 1; fork.CanContinue(); shown++ {
		output, _ := fork.Continue()
		hasSameCallers := slices.Equal(fork.Inspect().Callers(), saved.Inspect().Callers())
		if output.Step != want.Step || output.Kind != want.Kind || !hasSameCallers {
			continue
		}
		// An otherwise can loop with no visit, and then only the recorded count tells the rounds apart.
		if count == 0 || (!isExact || shown == *j.Shown) && sameVisits(fork, saved, want.Step) {
			count, isExact = shown, sameVisits(fork, saved, want.Step)
		}
	}
	if count > 0 && !standsOnLine {
		return count - 1, true
	}
	return count, count > 0
}

// sameVisits tells apart the rounds of a loop that gives a step several times in one turn.
func sameVisits(a, b *story.Story, step *content.Step) bool {
	if step == nil {
		return true
	}
	visits := ir.Location{Kind: ir.Visits, Index: step.Sequence.Index}
	return a.Inspect().Read(visits) == b.Inspect().Read(visits)
}
