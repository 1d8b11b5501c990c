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
	best, fork := -1, played.Fork()
	for shown := 1; fork.CanContinue(); shown++ {
		output, _ := fork.Continue()
		if output.Step != want.Step || output.Kind != want.Kind {
			continue
		}
		if likeness := sameCircumstances(fork, saved, want.Step); likeness > best {
			best, count = likeness, shown
		}
	}
	if best >= 0 && !standsOnLine {
		count--
	}
	return count, best >= 0
}

// sameCircumstances tells apart the runs of a step in one turn: by its callers, and then by its sequence's visits.
func sameCircumstances(a, b *story.Story, step *content.Step) (likeness int) {
	if slices.Equal(a.Inspect().Callers(), b.Inspect().Callers()) {
		likeness += 2
	}
	if step == nil {
		return likeness
	}
	visits := ir.Location{Kind: ir.Visits, Index: step.Sequence.Index}
	if a.Inspect().Read(visits) == b.Inspect().Read(visits) {
		likeness++
	}
	return likeness
}
