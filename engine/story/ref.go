package story

import (
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
)

// StepRef names a step by what it says and not by where it is, so that a save can find it in edited content.
type StepRef struct {
	ID       string `json:"id,omitempty"`
	Sequence string `json:"sequence"`
	Verb     string `json:"verb"`
	// Texts has what follows the verb or, for a choose or a vary, that of each of its steps.
	Texts []string `json:"texts,omitempty"`
	// Verbs are those of a vary's steps, which tell what kind of name each text holds.
	Verbs []string `json:"verbs,omitempty"`
	// IDs are those of the steps of a choose or a vary.
	IDs []string `json:"ids,omitempty"`
	// The rest tell apart steps of one sequence that read alike: the line before it, which one it is, and how many others there are.
	After string `json:"after,omitempty"`
	Nth   int    `json:"nth,omitzero"`
	Twins int    `json:"twins,omitzero"`
}

// String gives the id, or else the sequence and the text.
func (r StepRef) String() string {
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

func (r StepRef) wording() string { return r.Verb + "\x00" + strings.Join(r.Texts, "\x00") }

// stepNames indexes one sequence's steps by how they read.
type stepNames struct {
	refs      map[*content.Step]StepRef
	byWording map[string][]*content.Step
}

func (p *Program) namesIn(named *content.Sequence) *stepNames {
	flat := &p.sequences[named.Index]
	flat.namesOnce.Do(func() {
		names, lastLine := &stepNames{map[*content.Step]StepRef{}, map[string][]*content.Step{}}, ""
		for step := range named.Walk() {
			ref := describe(step)
			wording := ref.wording()
			ref.After, ref.Nth = lastLine, len(names.byWording[wording])
			names.refs[step], names.byWording[wording] = ref, append(names.byWording[wording], step)
			if step.Verb == content.VerbSay {
				lastLine = step.Text.Source
			}
		}
		for step, ref := range names.refs {
			ref.Twins = len(names.byWording[ref.wording()]) - 1
			names.refs[step] = ref
		}
		flat.names = names
	})
	return flat.names
}

// hasParts reports whether steps of this verb are known by the steps in them.
func hasParts(verb string) bool {
	return verb == content.VerbChoose.String() || verb == content.VerbVary.String()
}

func describe(step *content.Step) StepRef {
	ref := StepRef{ID: step.ID, Sequence: step.Sequence.Name, Verb: step.Verb.String()}
	if !hasParts(ref.Verb) {
		ref.Texts = []string{step.Argument()}
		return ref
	}
	for _, inner := range step.Steps {
		if ref.Texts = append(ref.Texts, inner.Argument()); inner.ID != "" {
			ref.IDs = append(ref.IDs, inner.ID)
		}
		if step.Verb == content.VerbVary {
			ref.Verbs = append(ref.Verbs, inner.Verb.String())
		}
	}
	return ref
}

func (p *Program) refTo(step *content.Step) StepRef { return p.namesIn(step.Sequence).refs[step] }

// find gives the step that a ref means in this content, or nil where that is not clear.
func (p *Program) find(ref StepRef) *content.Step {
	if step := p.project.Step(ref.ID); step != nil && step.Verb.String() == ref.Verb {
		return step
	}
	for _, id := range ref.IDs {
		if inner := p.project.Step(id); inner != nil && inner.Parent != nil && inner.Parent.Verb.String() == ref.Verb {
			return inner.Parent
		}
	}
	ref = p.renamed(ref)
	named := p.project.Sequence(ref.Sequence)
	if named == nil {
		return nil
	}
	names := p.namesIn(named)
	step := names.amongTwins(ref)
	if hasParts(ref.Verb) && len(names.byWording[ref.wording()]) == 0 {
		step = names.mostAlike(ref, named)
	}
	if step != nil && ref.ID != "" && step.ID != "" {
		return nil // it bears another id
	}
	return step
}

func (n *stepNames) amongTwins(ref StepRef) *content.Step {
	twins := n.byWording[ref.wording()]
	var nth *content.Step
	if len(twins) == ref.Twins+1 && ref.Nth >= 0 && ref.Nth < len(twins) {
		if nth = twins[ref.Nth]; n.refs[nth].After == ref.After {
			return nth
		}
	}
	inContext := slices.DeleteFunc(slices.Clone(twins), func(step *content.Step) bool { return n.refs[step].After != ref.After })
	if len(inContext) == 1 {
		return inContext[0]
	}
	return nth
}

// mostAlike finds a choose or a vary whose steps were edited: the one that keeps the most, and at least half, of their texts.
func (n *stepNames) mostAlike(ref StepRef, in *content.Sequence) *content.Step {
	var best *content.Step
	bestScore := 0
	for step := range in.Walk() {
		other := n.refs[step]
		if other.Verb != ref.Verb || len(step.Steps) == 0 {
			continue
		}
		kept := len(ref.Texts) - len(without(ref.Texts, other.Texts))
		score := 2 * kept
		if other.After == ref.After {
			score++
		}
		switch {
		case kept == 0 || 2*kept < len(ref.Texts) && other.After != ref.After:
		case score > bestScore:
			best, bestScore = step, score
		case score == bestScore:
			best = nil
		}
	}
	return best
}

func (p *Program) renamed(ref StepRef) StepRef {
	renames := &p.project.Renamed
	ref.Sequence, ref.After, ref.Texts = renames.Sequences.Current(ref.Sequence), renames.InText(ref.After), slices.Clone(ref.Texts)
	for i, text := range ref.Texts {
		verb := ref.Verb
		if i < len(ref.Verbs) {
			verb = ref.Verbs[i]
		}
		switch verb {
		case "goto", "call":
			text = renames.Target(text)
		case "take":
			text = renames.Nodes.Current(text)
		case "if", "set", "grant", "revoke":
			text = strings.TrimSuffix(renames.InText("{ " + text + "}")[2:], "}")
		default:
			text = renames.InText(text)
		}
		ref.Texts[i] = text
	}
	return ref
}
