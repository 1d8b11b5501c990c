package protocol

import (
	"errors"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/jsonfmt"
)

// Describe gives an output as plain data.
func Describe(from story.Output) session.Output {
	output := session.Output{Type: from.Kind}
	switch from.Kind {
	case story.Line:
		output.Text, output.ID, output.Tags = new(from.Text), from.Step.ID, jsonfmt.List(from.Tags())
		output.Marks, output.Parts = describeMarks(from.Marks), partIDs(from)
		if speaker := from.Speaker(); speaker != nil {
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

// partIDs gives the ids of the parts that have one, if the line is made of several.
func partIDs(line story.Output) (ids []string) {
	parts := line.Parts()
	for _, part := range parts {
		if part.ID != "" && len(parts) > 1 {
			ids = append(ids, part.ID)
		}
	}
	return ids
}

func describeOptions(from []story.Option) []session.Option {
	options := make([]session.Option, len(from))
	for i, option := range from {
		options[i] = session.Option{
			Text: option.Text, Marks: describeMarks(option.Marks), ID: option.Step.ID,
			Tags: jsonfmt.List(option.Step.Tags),
		}
	}
	return options
}

func describeMarks(from []expr.Mark) (marks []session.Mark) {
	for _, mark := range from {
		described := session.Mark{Name: mark.Name, Start: mark.Start, Length: mark.Length}
		if mark.Value.Type() != expr.Invalid {
			described.Value = (&content.Data{Kind: content.DataValue, Value: mark.Value}).JSON()
		}
		marks = append(marks, described)
	}
	return marks
}

// Refusal gives the output that tells another engine of an error. No story gives one.
func Refusal(err error) session.Output {
	refusal := session.Output{Type: "error", Message: err.Error()}
	if mismatch, ok := errors.AsType[*session.Mismatch](err); ok {
		refusal.Reason = story.AbortReason(mismatch.Reason)
	}
	return refusal
}
