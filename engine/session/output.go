package session

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/engine/story"
)

// Output is a story's output as plain data: what other engines read, and what a transcript holds.
type Output struct {
	Type story.OutputKind `json:"type"`
	Who  string           `json:"who,omitempty"`
	// Name is that of a line's speaker, an action or an external.
	Name    string            `json:"name,omitempty"`
	Text    *string           `json:"text,omitzero"`
	Args    jsontext.Value    `json:"args,omitzero"`
	ID      string            `json:"id,omitempty"`
	Tags    []string          `json:"tags,omitzero"`
	Options []Option          `json:"options,omitzero"`
	Locked  []Option          `json:"locked,omitzero"`
	Reason  story.AbortReason `json:"reason,omitempty"`
	Message string            `json:"message,omitempty"`
}

// Option is an option as plain data. A locked one has no Index.
type Option struct {
	Index *int     `json:"index,omitzero"`
	Text  string   `json:"text"`
	ID    string   `json:"id,omitempty"`
	Tags  []string `json:"tags,omitzero"`
}

// Refused is the type of an output that answers a refused input. No story gives one.
const Refused story.OutputKind = "error"

// Describe gives an output as plain data.
func Describe(from story.Output) Output {
	output := Output{Type: from.Kind}
	switch from.Kind {
	case story.Line:
		output.Text, output.ID, output.Tags = new(from.Text), from.Step.ID, listed(from.Step.Tags)
		if speaker := from.Step.Speaker; speaker != nil {
			output.Who, output.Name = speaker.ID, from.SpeakerName()
		}
	case story.Action, story.Ask:
		output.Name, output.Args, output.ID, output.Tags = from.Text, from.Args.JSON(), from.Step.ID, listed(from.Step.Tags)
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

func describeOptions(from []story.Option) []Option {
	options := make([]Option, len(from))
	for i, option := range from {
		options[i] = Option{Text: option.Text, ID: option.Step.ID, Tags: listed(option.Step.Tags)}
	}
	return options
}

// listed makes an empty list print as [].
func listed(tags []string) []string {
	if tags == nil {
		return []string{}
	}
	return tags
}
