package content

import (
	"iter"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/source"
)

// Step is a step or an option. Only the fields of its verb are set. In a
// Broken one, any of them may be missing.
type Step struct {
	Verb Verb
	// Broken marks a step with an error in its own fields, other than a missing sequence.
	Broken  bool
	Once    bool
	Repeat  bool // choose
	Leave   bool // option, offer, otherwise
	Returns bool // offer: true unless it says otherwise
	// IsHub marks the first choose of a sequence that has Topics.
	IsHub bool
	Order Order // vary
	Join  Join  // say
	// Top is the index in Sequence.Steps of this step, or of the one that it is nested in.
	Top int32
	// Mark is its index in Project.Marks if it has Once, and Counter a vary's in Project.Varies.
	Mark, Counter int32

	// What a play reads most comes first, so that it shares the processor's cache lines.

	// Text is a line's or an option's. Its Source is also the whole argument of a set or a return, and the name of a
	// take, refund, do or ask.
	Text expr.Template
	With *Data // for the game, or for the params of Target
	When *Rule
	Rule *Rule // an if's rule, or an option's requires
	// Target is that of a goto, call, jump or offer, or the one that an option, an otherwise or a then leads to.
	Target *Target
	Set    *expr.Assignment
	// Steps are a choose's options, a vary's steps, or the inline then of an if or an option.
	Steps []*Step

	Sequence *Sequence
	Parent   *Step
	Source   *source.Node // the byte ranges of the step and its fields

	ID       string
	Tags     []string
	Note     string
	Status   string
	Comments []Comment

	Speaker *Character // say; nil for no speaker
	Who     *Variable  // say: it holds the speaker
	Capture *Variable  // call: it takes what the call says
	Else    *Arm       // if; nil without one
	Keys    []*Key     // grant, revoke
	Node    *Node      // take
	Refunds *expr.Node // refund: the rank() of its node, group or tree
	Into    *Variable  // the variable or param that the step writes, as an ask does
	Result  *Formula   // return; nil without one
}

// Arm is the else of an if: inline steps, or a target.
type Arm struct {
	Steps  []*Step
	Target *Target
}

// Target is where a goto or a call leads.
type Target struct {
	Name     string // as written: a sequence's name, "END" or "$variable"
	Variable *Variable
	Call     bool // the play comes back from it
	Jump     bool // the callers are kept
	// IsSequence is false for END, a variable, or a missing sequence. [Project.Destination] gives the sequence.
	// It is kept as an index, so that versions of a project can share the sequences that have not changed.
	IsSequence bool
	index      int32
	Step       *Step // the step or option that has it; nil for the project's start and entries
	Place      Place
}

// PointAt makes the target lead to a sequence, unless that is nil.
func (t *Target) PointAt(sequence *Sequence) {
	if sequence != nil {
		t.IsSequence, t.index = true, int32(sequence.Index)
	}
}

// Destination gives the sequence that a target names. That is nil if there is none, or no target.
func (p *Project) Destination(t *Target) *Sequence {
	if t == nil || !t.IsSequence {
		return nil
	}
	return p.Sequences[t.index]
}

// IsDefaultStart reports whether a target is the start that the project has without naming one.
func (p *Project) IsDefaultStart(t *Target) bool {
	return t.IsSequence && t.Place == p.Destination(t).Place
}

// End is the target that ends the chain.
const End = "END"

// IsEnd reports whether the target ends the chain.
func (t *Target) IsEnd() bool { return t.Name == End }

// IsMissing reports whether the target names something that is not there.
func (t *Target) IsMissing() bool { return !t.IsSequence && t.Variable == nil && !t.IsEnd() }

// Place gives the step's range in its file.
func (s *Step) Place() Place {
	return Place{s.Sequence.Place.File, int(s.Source.Start), int(s.Source.End)}
}

// Argument gives what follows the verb, as authored: a line's text, an if's
// rule, a target, a list of keys. It is empty for choose, vary and return.
func (s *Step) Argument() string {
	switch {
	case s.Verb.Shape() == ShapeRule && s.Rule != nil:
		return s.Rule.Text
	case s.Verb.Shape() == ShapeTarget && s.Target != nil:
		return s.Target.Name
	case s.Keys != nil:
		names := make([]string, len(s.Keys))
		for i, key := range s.Keys {
			names[i] = key.Name
		}
		return strings.Join(names, ", ")
	}
	return s.Text.Source
}

// Walk visits every step and option of the sequence, at any depth, in the order of the text.
func (s *Sequence) Walk() iter.Seq[*Step] { return Walk(s.Steps) }

// Walk visits some steps and all that is nested in them, in the order of the text.
func Walk(steps []*Step) iter.Seq[*Step] {
	return func(yield func(*Step) bool) { walk(steps, yield) }
}

func walk(steps []*Step, yield func(*Step) bool) bool {
	for _, s := range steps {
		if !yield(s) || !walk(s.Steps, yield) || s.Else != nil && !walk(s.Else.Steps, yield) {
			return false
		}
	}
	return true
}

// Leaves reports whether the step after this one can never run.
func (s *Step) Leaves() bool {
	if s.Broken || s.When != nil || s.Once {
		return false
	}
	switch {
	case s.Verb.Argument().Exits:
		return true
	case s.Else != nil:
		return armLeaves(s.Target, s.Steps) && armLeaves(s.Else.Target, s.Else.Steps)
	case s.Verb.Shape() == ShapeOptions:
		goesOn := func(option *Step) bool { return !option.LeavesOncePicked() }
		return !s.IsHub && slices.ContainsFunc(s.Steps, (*Step).IsAlwaysOffered) &&
			!slices.ContainsFunc(s.Steps, goesOn)
	}
	return false
}

// LeavesOncePicked reports whether an option never comes back to its choice, or to the step after that.
func (s *Step) LeavesOncePicked() bool {
	return s.Verb == VerbOffer && !s.Returns || armLeaves(s.Target, s.Steps)
}

// IsAlwaysOffered reports whether an option or an otherwise keeps its menu from ever being passed over.
func (s *Step) IsAlwaysOffered() bool {
	return s.When == nil && s.Rule == nil && !s.Once && s.Verb != VerbOffer
}

func armLeaves(target *Target, steps []*Step) bool {
	return target != nil && !target.Call || slices.ContainsFunc(steps, (*Step).Leaves)
}
