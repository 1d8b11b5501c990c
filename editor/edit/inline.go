package edit

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/progress"
	"github.com/plotloom/plotloom/internal/source"
)

// OnlyCaller gives the step or option that has the only goto or call to a sequence from another one, or nil.
func OnlyCaller(p *content.Project, name string) *content.Step {
	sequence := p.Sequence(name)
	if sequence == nil {
		return nil
	}
	if links := linksTo(p, sequence); len(links) == 1 && links[0].Step.Sequence != sequence {
		return links[0].Step
	}
	return nil
}

// InlineSequence puts the steps of a sequence in the place of the only goto or call to it, and deletes the sequence.
// Its synopsis and comments become comments on the first of them. The steps are the focus.
func InlineSequence(name string) Op {
	name = normal(name)
	return newOp("Merge “"+name+"” into its caller", func(wc *workingCopy) error {
		found, err := named(wc.definitions("sequences"), "sequence", name)
		if err != nil {
			return err
		}
		in := inliner{stepFinder: wc.finder(), sequence: wc.project.Sequence(name), definition: found[0]}
		in.link, err = onlyLink(wc.project, in.sequence)
		if err != nil {
			return err
		}
		in.caller, err = in.find(in.link.Step)
		if err != nil {
			return err
		}
		if err := in.takeSteps(); err != nil {
			return err
		}
		if err := in.replaceLink(); err != nil {
			return err
		}
		removeAll(found)
		return wc.keepStart(wc.start())
	})
}

// onlyLink gives the one way into a sequence, or says what else needs the sequence.
func onlyLink(p *content.Project, sequence *content.Sequence) (*content.Target, error) {
	for _, file := range p.Files {
		if err := checkFullyParsed(file); err != nil {
			return nil, err
		}
	}
	name, links := sequence.Name, linksTo(p, sequence)
	switch holder := holderOf(p, sequence); {
	case p.Destination(p.Start) == sequence:
		return nil, refuse("A play starts at “%s”, so it has to stay a sequence.", name)
	case isEntry(p, sequence):
		return nil, refuse("The game starts “%s” by itself, so it has to stay a sequence.", name)
	case holder != nil:
		return nil, refuse("The variable “%s” can hold “%s”, so it has to stay a sequence.", holder.Name, name)
	case sequence.OfferedIn != nil || sequence.Topics != nil:
		return nil, refuse("“%s” is a hub, or is offered in one, so it has to stay a sequence.", name)
	case sequence.Params != nil:
		return nil, refuse("“%s” has params, which belong to one call, so it has to stay a sequence.", name)
	case keepsCallers(sequence.Steps):
		return nil, refuse("“%s” returns a result or jumps, which would mean something else in its caller.", name)
	case slices.ContainsFunc(links, func(link *content.Target) bool { return link.Step.Sequence == sequence }):
		return nil, refuse("“%s” leads back to itself, so it has to stay a sequence.", name)
	case len(links) == 0:
		return nil, refuse("Nothing leads to “%s”, so there is no sequence to merge it into.", name)
	case len(links) > 1:
		return nil, refuse("%d places lead to “%s”. Only a sequence with one can be merged.", len(links), name)
	case isCounted(p, sequence, links[0].Step):
		return nil, refuse("A rule or a text asks about “%s”, as visits() does, so it has to stay a sequence.", name)
	}
	return links[0], checkPlainLink(links[0], sequence)
}

// checkPlainLink refuses a link that does more than run a sequence's steps.
func checkPlainLink(link *content.Target, sequence *content.Sequence) error {
	step := link.Step
	if link.Jump || step.Verb == content.VerbOffer || step.Into != nil || step.Source.Get("capture") != nil {
		return refuse("Only a plain goto or call can be replaced by the steps of “%s”.", sequence.Name)
	}
	hub := hubIn(step.Sequence.Steps)
	if hub != nil && step.Source.Start < hub.Source.Start &&
		slices.ContainsFunc(slices.Collect(sequence.Walk()), isChoice) {
		return refuse("The menu of “%s” would take the topics that are offered in “%s”.",
			sequence.Name, step.Sequence.Name)
	}
	return nil
}

// isCounted reports whether an expression names a sequence that only one step leads to.
func isCounted(p *content.Project, sequence *content.Sequence, caller *content.Step) bool {
	name := content.Name{Kind: content.SequenceName, Text: sequence.Name}
	// A step counts as one use, so the caller is looked at again without its link.
	unlinked := *caller
	unlinked.Target, unlinked.Else, unlinked.Steps = nil, nil, nil
	alone := content.Project{Nodes: p.Nodes, Groups: p.Groups, Trees: p.Trees, Sequences: []*content.Sequence{
		{Place: caller.Sequence.Place, Steps: []*content.Step{&unlinked}},
	}}
	return len(p.Uses(name)) > 1 || alone.Uses(name) != nil
}

// inliner merges a sequence into its caller.
type inliner struct {
	*stepFinder
	sequence   *content.Sequence
	definition definition
	link       *content.Target
	caller     *stepRef

	steps run      // those of the sequence that move
	exit  []*entry // a last goto that is new, or nil
	// remarks are those of the sequence, and of steps that are no longer needed.
	remarks remarks
}

// takeSteps finds the steps that move, and makes them end as they did in their own sequence.
func (in *inliner) takeSteps() (err error) {
	steps, caller := in.sequence.Steps, in.caller.step
	in.remarks.addSequence(in.sequence, in.definition.entry)
	if len(steps) > 0 {
		in.steps, err = in.findRun(steps)
	}
	if err != nil {
		return err
	}
	if status := in.sequence.Status; status != progress.StatusOf(caller) || caller.Status != "" {
		for _, at := range in.steps {
			at.setIfAbsent("status", status)
		}
	}
	returns := returnsIn(steps)
	switch {
	case !in.link.Call:
		return in.endChain(returns)
	case returns == nil || endsSequence(caller):
		return nil
	case len(returns) > 1 || returns[0] != steps[len(steps)-1]:
		return refuse("A “return” in “%s” would skip the rest of “%s” too, so the two cannot be merged.",
			in.sequence.Name, caller.Sequence.Name)
	}
	in.remarks.addStep(in.steps[len(steps)-1])
	in.steps = in.steps[:len(steps)-1]
	return nil
}

// endChain spells out what a goto implied: with no callers, the end of the sequence is that of the conversation.
func (in *inliner) endChain(returns []*content.Step) error {
	isCalled := mayBeCalled(in.project, in.caller.step.Sequence)
	if !alwaysLeaves(in.sequence.Steps) && (isCalled || !endsSequence(in.caller.step)) {
		in.exit = newSteps(in.caller.list, jump("goto", content.End))
	}
	for i := 0; isCalled && i < len(returns); i++ {
		at, err := in.find(returns[i])
		if err != nil {
			return err
		}
		at.setVerb("goto", Text(content.End))
	}
	return nil
}

// replaceLink puts the steps in the place of the link.
func (in *inliner) replaceLink() error {
	caller, step := in.caller, in.caller.step
	isStep := step.Verb.Shape() == content.ShapeTarget
	givesWay := isStep && !isConditional(step) && !isVariant(step) && step.Tags == nil && len(in.steps) > 0
	if givesWay {
		in.remarks.addStep(caller)
	}
	host := caller
	if len(in.steps) > 0 {
		host = in.steps[0]
	}
	if err := host.addRemarks(in.remarks, true); err != nil {
		return err
	}
	entries := append(detached(in.steps.entries()), in.exit...)
	in.focus = caller.entry
	if len(entries) > 0 {
		in.focusOn(entries)
	}
	switch {
	case givesWay:
		in.dropDeadReturn()
		caller.list.insertAfter(caller.entry, entries...)
		caller.list.remove(caller.entry)
	case isStep:
		caller.becomeIf(entries)
	default:
		list, _, err := caller.inlineSteps(step.Target != in.link)
		if err != nil {
			return err
		}
		list.entries = entries
		caller.dropBareThen()
	}
	host.addYAMLComments(in.remarks.yaml)
	return nil
}

// dropDeadReturn removes a bare return below the caller that could no longer run, as extracting the steps leaves one.
func (in *inliner) dropDeadReturn() {
	next := insertionPoint{list: in.caller.list, after: in.caller.entry}.next()
	if next != nil && takesNoValue(next.value.text) && !next.hasComments() && alwaysLeaves(in.steps.steps()) {
		in.caller.list.remove(next)
	}
}

// becomeIf turns a goto or a call into an if that has some steps, and keeps its other fields.
func (at *stepRef) becomeIf(steps []*entry) {
	rule, when := "true", at.value.find("when")
	if when != nil && !isVariant(at.step) && !when.hasComments() { // a vary picks by its steps' own when
		rule = cmp.Or(when.value.text, rule)
		at.value.remove(when)
	}
	at.setVerb("if", Text(rule))
	at.value.get("then").replaceWith(&pendingNode{kind: source.List, entries: steps})
}
