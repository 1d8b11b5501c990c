package protocol

import (
	"errors"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/jsonfmt"
)

// Describe gives an output as plain data.
func Describe(from story.Output) session.Output {
	output := session.Output{Type: from.Kind}
	switch from.Kind {
	case story.Line:
		output.Text, output.ID, output.Tags = new(from.Text), from.Step.ID, jsonfmt.List(from.Step.Tags)
		if speaker := from.Step.Speaker; speaker != nil {
			output.Who, output.Name = speaker.ID, from.SpeakerName()
		}
	case story.Action, story.Ask:
		output.Name, output.Args, output.ID, output.Tags = from.Text, from.Args.JSON(), from.Step.ID,
			jsonfmt.List(from.Step.Tags)
	case story.Choices:
		output.Options, output.Locked = describeOptions(from.Options), describeOptions(from.Locked)
		for i := range output.Options {
			output.Options[i].Index = new(i)
		}
	case story.AbortedEnd:
		output.Reason, output.Message = from.Abort.Reason, from.Abort.Message
	}
	return output
}

func describeOptions(from []story.Option) []session.Option {
	options := make([]session.Option, len(from))
	for i, option := range from {
		options[i] = session.Option{Text: option.Text, ID: option.Step.ID, Tags: jsonfmt.List(option.Step.Tags)}
	}
	return options
}

// Refusal gives the output that tells another engine of an error. No story gives one.
func Refusal(err error) session.Output {
	refusal := session.Output{Type: "error", Message: err.Error()}
	if mismatch, ok := errors.AsType[*session.Mismatch](err); ok {
		refusal.Reason = story.AbortReason(mismatch.Reason)
	}
	return refusal
}
