package explore

import (
	"context"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/content"
)

// Way is how to get to one place.
type Way struct {
	// Reach is Open if no way was found within the budget, and Never if there is proved to be none.
	Reach Reach
	// Message says why there is no way.
	Message string
	Blocker *Blocker
	// Through goes by the place and on to the next pause. On stops at the place: on
	// the line, at the menu that offers the option, or else at the first output from there on.
	Through, On *session.Journal
}

// WayTo looks for a short play that runs a step or picks an option.
func (e *Explorer) WayTo(ctx context.Context, step *content.Step, options Options) Way {
	return e.wayTo(ctx, e.pointOfStep[step], options)
}

// WayInto looks for a short play that enters a sequence.
func (e *Explorer) WayInto(ctx context.Context, sequence *content.Sequence, options Options) Way {
	return e.wayTo(ctx, e.entryOf(sequence), options)
}

func (e *Explorer) wayTo(ctx context.Context, goal point, options Options) Way {
	if goal == nowhere {
		return Way{Message: "That place is not in this version of the project."}
	}
	s := e.newSearch(options, goal)
	s.run(ctx)
	if t := s.ways[goal]; t != nil {
		note := "The explorer found this way into “" + e.sites[goal].Sequence.Name + "”."
		whole := context.WithoutCancel(ctx) // a way that was found in time is still given
		return Way{Reach: Reached, Through: e.record(whole, t, note, nowhere), On: e.record(whole, t, note, goal)}
	}
	if s.dead.has(goal) {
		blocker := s.blockers()[goal]
		return Way{Reach: Never, Message: s.whyNever(goal, blocker), Blocker: blocker}
	}
	return Way{Message: "No play was found that gets there, but there may be one."}
}
