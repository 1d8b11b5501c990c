// Package stepref says which step of edited content is a step of an older version. It is the one matcher for saves,
// journals and comparisons of versions.
//
// What is known of the old content may be a whole project ([Pair]), a save's refs and outlines ([Index.Recall]), one
// ref ([Index.Match]) or a journal's choice ([Index.MatchChoice]). Each is turned into nodes (node.go), which are
// scored against those of the new content (score.go). Two are matched when each is clearly the other's best (align.go).
package stepref

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Ref names a step by what it says and not by where it is, so that a save can find it in edited content.
type Ref struct {
	ID       string `json:"id,omitempty"`
	Sequence string `json:"sequence"`
	Verb     string `json:"verb"`
	// Texts has what follows the verb or, for a choose or a vary, that of each of its steps.
	Texts []string `json:"texts,omitempty"`
	// Verbs are those of a vary's steps, or of a choose that has more than options,
	// which tell what kind of name each text holds.
	Verbs []string `json:"verbs,omitempty"`
	// IDs are those of the steps of a choose or a vary.
	IDs []string `json:"ids,omitempty"`
	// The rest tell apart steps of one sequence that read alike:
	// the line before it, which one it is, and how many others there are.
	After string `json:"after,omitempty"`
	Nth   int    `json:"nth,omitzero"`
	Twins int    `json:"twins,omitzero"`
	// Number is its place in the outline of its sequence, from 1. It is 0 in a save that has no outlines.
	Number int `json:"number,omitzero"`
	// Once and Top are hints that a load takes from the rest of such a save: that the step had once, and its
	// [content.Step.Top] counted from 1.
	Once bool `json:"-"`
	Top  int  `json:"-"`
}

// VaryCount is how often a vary has run.
type VaryCount struct {
	Step  Ref `json:"step"`
	Count int `json:"count"`
	// Dealt has the steps that a shuffle has dealt in this round, and ends with the last one.
	Dealt []Ref `json:"dealt,omitempty"`
}

// Frame is a sequence under way.
type Frame struct {
	Sequence string `json:"sequence"`
	Step     *Ref   `json:"step,omitzero"` // nil at the sequence's end
	// Menu says that a choose has been entered, and its options come next or are on offer.
	Menu bool `json:"menu,omitzero"`
	// Begun says that the step has given its output, or made its call.
	Begun  bool                  `json:"begun,omitzero"`
	Params map[string]expr.Value `json:"params,omitempty"`
	// Gathered are the menu's offers that have had their turn.
	Gathered []Offer `json:"gathered,omitempty"`
	// In is the menu's offer that the next frame comes from. It is being gathered, unless its option has been Chosen.
	In     *Offer `json:"in,omitzero"`
	Chosen bool   `json:"chosen,omitzero"`
}

// Offer is an offer step or, with no Step, a sequence that is offered in a hub.
type Offer struct {
	Step  *Ref   `json:"step,omitzero"`
	Topic string `json:"topic,omitempty"`
	// Frames are the calls that it has set aside, up to a menu.
	Frames []Frame `json:"frames,omitempty"`
}

// AppendRefs adds every step that some frames name.
func AppendRefs(refs []Ref, frames []Frame) []Ref {
	add := func(ref *Ref) {
		if ref != nil {
			refs = append(refs, *ref)
		}
	}
	for _, frame := range frames {
		add(frame.Step)
		if frame.In != nil {
			add(frame.In.Step)
		}
		for _, offer := range frame.Gathered {
			add(offer.Step)
			refs = AppendRefs(refs, offer.Frames)
		}
	}
	return refs
}

// String gives the id, or else the sequence and the text.
func (r Ref) String() string {
	if r.ID != "" {
		return r.ID
	}
	name := r.Sequence + ": " + strings.Join(r.Texts, " | ")
	if r.Verb != content.VerbSay.String() && r.Verb != content.VerbOption.String() {
		name += " (" + r.Verb + ")"
	}
	if r.Nth > 0 {
		name += " #" + strconv.Itoa(r.Nth+1)
	}
	return name
}

func (r Ref) wording() string { return r.Verb + "\x00" + strings.Join(r.Texts, "\x00") }

// Index makes and matches the refs of one project. It is safe for concurrent use.
type Index struct {
	project   *content.Project
	names     names
	sequences []stepNames
	holders   func() *holders
	does      sync.Map // by option
	choices   sync.Map // by choiceKey, for those that are not as recorded
}

// NewIndex does no work on a sequence until a ref needs it.
func NewIndex(project *content.Project) *Index {
	x := &Index{project: project, names: namesOf(project), sequences: make([]stepNames, len(project.Sequences))}
	x.holders = sync.OnceValue(x.findHolders)
	return x
}

// stepNames has what saves record of one sequence.
type stepNames struct {
	once      sync.Once
	refs      map[*content.Step]Ref
	steps     []*content.Step
	byWording map[string][]*content.Step
	outline   string

	abridge  sync.Once
	abridged string
}

func (x *Index) namesIn(named *content.Sequence) *stepNames {
	names := &x.sequences[named.Index]
	names.once.Do(func() {
		names.refs, names.byWording = map[*content.Step]Ref{}, map[string][]*content.Step{}
		lastLine := ""
		for step := range named.Walk() {
			ref := describe(step)
			wording := ref.wording()
			names.steps = append(names.steps, step)
			ref.After, ref.Nth, ref.Number = lastLine, len(names.byWording[wording]), len(names.steps)
			names.refs[step] = ref
			names.byWording[wording] = append(names.byWording[wording], step)
			if step.Verb == content.VerbSay {
				lastLine = step.Text.Source
			}
		}
		for step, ref := range names.refs {
			ref.Twins = len(names.byWording[ref.wording()]) - 1
			names.refs[step] = ref
		}
		names.outline = encodeOutline(x.names.tree(named).nodes)
	})
	return names
}

// hasParts reports whether steps of this verb are known by the steps in them.
func hasParts(verb string) bool {
	shape := declared(verb).Shape
	return shape == content.ShapeOptions || shape == content.ShapeVariants
}

// declared gives the table's entry for a verb as a save spells it, or an empty one.
func declared(verb string) *content.Field {
	for _, field := range content.Verbs {
		if field.Verb.String() == verb {
			return field
		}
	}
	return &content.Field{}
}

func describe(step *content.Step) Ref {
	ref := Ref{ID: step.ID, Sequence: step.Sequence.Name, Verb: step.Verb.String()}
	if !hasParts(ref.Verb) {
		ref.Texts = []string{step.Argument()}
		return ref
	}
	hasVerbs := slices.ContainsFunc(step.Steps, func(s *content.Step) bool { return s.Verb != content.VerbOption })
	for _, inner := range step.Steps {
		ref.Texts = append(ref.Texts, inner.Argument())
		if inner.ID != "" {
			ref.IDs = append(ref.IDs, inner.ID)
		}
		if hasVerbs {
			ref.Verbs = append(ref.Verbs, inner.Verb.String())
		}
	}
	return ref
}

// To gives the ref of a step.
func (x *Index) To(step *content.Step) Ref { return x.namesIn(step.Sequence).refs[step] }
