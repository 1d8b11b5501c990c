package timeline

import (
	"slices"
	"sort"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// Kind says what an [Entry] is.
type Kind uint8

// The kinds.
const (
	Input   Kind = iota // an event; for a choice, Step is the option
	Output              // a line, an action, a question or an end; options are in the state
	Wrote               // a change of a variable, a key or a node
	Entered             // a visit to a sequence; Step led there
)

// Entry is one thing that happened.
type Entry struct {
	Kind Kind
	// Event is the event that it followed from, counted from 0.
	Event int32
	Step  *content.Step
	// Type, Text, Marks and Args are an output's. Text and Marks are also a picked option's, and Text an abort's.
	Type     story.OutputKind
	Text     string
	Marks    []expr.Mark
	Args     *content.Data
	Speaker  *content.Character    // of a line
	Parts    []*content.Step       // of a line that was joined from several
	Params   map[string]expr.Value // of the call that a picked option was gathered from
	Write    *story.Write
	Sequence *content.Sequence
}

// EntryOf gives an output as an entry.
func EntryOf(output story.Output) Entry {
	if output.Abort != nil {
		output.Text = output.Abort.Message
	}
	entry := Entry{
		Kind: Output, Step: output.Step, Type: output.Kind, Text: output.Text, Marks: output.Marks, Args: output.Args,
		Speaker: output.Speaker(),
	}
	if parts := output.Parts(); len(parts) > 1 {
		entry.Parts = slices.Clone(parts) // so that a plain line's one part stays off the heap
	}
	return entry
}

// Entries gives what happened up to a moment, for reading only.
func (t *Timeline) Entries(moment int) []Entry {
	return slices.Clip(t.entries[:sort.Search(len(t.entries), func(i int) bool {
		return int(t.entries[i].Event) >= moment
	})])
}

// History gives the entries that wrote a variable, a key or a node, in order.
func (t *Timeline) History(op expr.Op, name string) (history []Entry) {
	for _, entry := range t.entries {
		if entry.wrote(op, name) {
			history = append(history, entry)
		}
	}
	return history
}

// WriteOp gives the Op of the writes that make up a name's history, or OpConstant for a name that has none.
func (t *Timeline) WriteOp(name content.Name) expr.Op {
	switch node := t.program.Project().Node(name.Text); {
	case name.Kind == content.VariableName:
		return expr.OpVariable
	case name.Kind == content.KeyName:
		return expr.OpKey
	case name.Kind == content.NodeName && node != nil && node.Ranks > 1:
		return expr.OpRank
	case name.Kind == content.NodeName:
		return expr.OpTaken
	}
	return expr.OpConstant
}

// LastWrite gives the entry that last wrote a variable, a key or a node, up to a moment.
func (t *Timeline) LastWrite(op expr.Op, name string, moment int) (Entry, bool) {
	entries := t.Entries(moment)
	for i := len(entries) - 1; i >= 0; i-- {
		if entries[i].wrote(op, name) {
			return entries[i], true
		}
	}
	return Entry{}, false
}

func (e *Entry) wrote(op expr.Op, name string) bool {
	return e.Kind == Wrote && e.Write.Op == op && e.Write.Name == name
}

// Causes gives the entry that last wrote each thing that one part of an explanation read, up to a moment.
func (t *Timeline) Causes(part *story.Explanation, moment int) (causes []Entry) {
	add := func(ref *expr.Node) {
		if name, named := t.program.Project().NameOf(ref); named {
			if entry, written := t.LastWrite(ref.Op, name.Text, moment); written {
				causes = append(causes, entry)
			}
		}
	}
	if part.Leaf != nil {
		add(part.Leaf)
	}
	for _, read := range part.Reads {
		add(read.Ref)
	}
	return causes
}
