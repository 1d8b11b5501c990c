package workbench

import (
	"context"
	"time"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// searchTime is how long Play from here looks for a real play.
const searchTime = 3 * time.Second

// SearchMemory gives the cap of a search in the window: what the project and its views leave of about 1 GB.
func SearchMemory(project *content.Project) int64 {
	const most, least, perLine = 640 << 20, 256 << 20, 3 << 10
	left := int64(most)
	for _, sequence := range project.Sequences {
		left -= perLine * int64(sequence.Lines)
	}
	return max(left, least)
}

// PlayFrom makes the live play one that really gets to a step, or with nil to a sequence.
// If it finds none, it offers to jump there. A state that was set up by hand counts for more than a real one.
func (bench *Workbench) PlayFrom(name string, step *content.Step) {
	bench.Play.catchUp()
	if bench.Play.Timeline == nil {
		bench.ShowError(ErrCannotPlay)
		return
	}
	program := bench.Play.Program().In(nil)
	sequence := program.Project().Sequence(name)
	if sequence == nil {
		bench.ShowMessage("“" + name + "” cannot be played until the project has no errors.")
		return
	}
	if bench.Play.isSetUp() {
		kept := bench.Play.Start(name)
		bench.ShowMessage("Playing “" + name + "” from its top, with what you have set up. " + kept)
		bench.ShowPlayer()
		return
	}
	if step != nil {
		step = edit.Locate(program.Project(), step)
	}
	bench.ShowMessage("Looking for a play that gets there…")
	bench.Play.seeking.Start(bench.Env, func(ctx context.Context) func() {
		way := findPlayTo(ctx, program, sequence, step)
		return bench.WhenFree(func() {
			bench.ShowMessage("")
			if way.Reach == explore.Reached {
				bench.Play.Resume(way.On)
				bench.ShowPlayer()
			} else {
				bench.offerJump(name, way)
			}
		})
	})
}

// findPlayTo looks for a play to a step, or with nil into a sequence.
func findPlayTo(
	ctx context.Context, program *story.Program, sequence *content.Sequence, step *content.Step,
) explore.Way {
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	explorer, err := explore.Prepare(ctx, program)
	options := explore.Options{Memory: SearchMemory(program.Project())}
	switch {
	case ctx.Err() != nil:
		return explore.Way{Message: "The time ran out before the search began."}
	case err != nil:
		return explore.Way{Message: ui.Sentence(err)}
	case step != nil:
		return explorer.WayTo(ctx, step, options)
	}
	return explorer.WayInto(ctx, sequence, options)
}

func (bench *Workbench) offerJump(name string, way explore.Way) {
	title := "No way there was found"
	if way.Reach == explore.Never {
		title = "No play gets there"
	}
	bench.Overlay.Ask(ui.Form{Title: title,
		Intro:   way.Message + " You can still start “" + name + "” from its top, in a fresh state.",
		Confirm: "Jump there anyway", Submit: func() error {
			bench.Overlay.Close()
			bench.Play.Start(name)
			bench.ShowPlayer()
			return nil
		}})
}
