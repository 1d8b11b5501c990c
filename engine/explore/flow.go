package explore

import (
	"cmp"
	"context"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// point is the address of an instruction. Whatever the explorer asks about is a point: a line, the abort of a
// step, a menu with nothing to offer.
type point = ir.Address

const nowhere, idle, over, overrun = ir.Nowhere, ir.Idle, ir.Over, ir.Overrun

// site is an instruction, with what the explorer has worked out about it.
type site struct {
	*ir.Instruction
	runaway    point // where the loop that it lies on aborts, if that can go round with no pause
	recursive  bool  // a call that can lead back to itself
	cosmetic   bool  // the guard of a step that changes nothing
	alike      point // of a caller: the first from which a return does just the same
	isLine     bool  // a line or an option, other than an empty part that only joins
	captured   bool  // it may run inside a capture, and then aborts
	menu       point // of a choose, or of an arm: its OpMenu
	varying    int   // of an OpMenu: its offers that do not always set the same menu aside
	conditions *pathCondition
	reads      []cell
}

// isByHost reports whether the site is a take or a refund that the game makes at a pause.
func (s *site) isByHost() bool { return s.Op == ir.OpHostTake || s.Op == ir.OpRefund && s.Step == nil }

// flow is the control flow graph of a project, with its static analyses.
type flow struct {
	lowered *ir.Program
	project *content.Project
	// sites has the program's instructions, then the refunds that the game may make, and then an abort for each loop
	// with no pause.
	sites          []site
	pointOfStep    map[*content.Step]point // the instruction that begins each step and option
	lines          []point                 // in the order of the text
	boundaries     []point                 // where the game may change the state
	entries        []*content.Sequence
	dynamicTargets []*content.Sequence // what a variable of type sequence may hold; nil stands for a missing one
	// links has every way that a play can go. routes steps over calls and has no returns, which suits distances.
	// inner does not go into calls either.
	links, routes, inner graph
	maxDepth, maxSteps   int
	toLeave, fromStart   []int32
	callGraph
	cells
}

// newFlow checks ctx between its passes, each of which is linear in the project's size.
func newFlow(ctx context.Context, project *content.Project) (*flow, error) {
	f := layOut(project)
	for _, pass := range []func(){
		f.indexSteps, f.findPathConditions, f.findCalls, f.findGatherable, f.findRunaways, f.link, f.findCells,
	} {
		if ctx.Err() != nil {
			break
		}
		pass()
	}
	return f, ctx.Err()
}

// layOut gives a flow that has its points, and no links yet.
func layOut(project *content.Project) *flow {
	f := &flow{lowered: ir.Lower(project), project: project}
	f.maxDepth = cmp.Or(project.Limits.Depth, story.MaxCallDepth)
	f.maxSteps = cmp.Or(project.Limits.Steps, story.MaxSteps)
	f.sites = make([]site, len(f.lowered.Code))
	for i := range f.sites {
		f.sites[i].Instruction = &f.lowered.Code[i]
	}
	// To refund a group or a tree comes to the same as refunding its takes one by one.
	for i, node := range project.Nodes {
		if node.Tree.Refunds {
			refund := &ir.Refund{Nodes: project.Nodes[i : i+1]}
			f.sites = append(f.sites, site{Instruction: &ir.Instruction{Op: ir.OpRefund, Refund: refund}})
		}
	}
	for _, entry := range project.Entries {
		if entry.IsSequence {
			f.entries = append(f.entries, project.Destination(entry))
		}
	}
	f.findDynamicTargets()
	return f
}

func (f *flow) indexSteps() {
	f.pointOfStep = make(map[*content.Step]point, len(f.sites)/2)
	joins := false
	for at := idle; int(at) < len(f.sites); at++ {
		switch s := &f.sites[at]; {
		case s.StartsStep:
			f.pointOfStep[s.Step], joins = at, joins || s.Step.Join != content.JoinNone
		case s.Op == ir.OpWait || s.Op == ir.OpMenu:
			f.boundaries = append(f.boundaries, at)
		case s.Op == ir.OpGuard:
			s.cosmetic = isCosmetic(f.sites[s.Next].Instruction)
		}
	}
	for _, at := range f.boundaries {
		if menu := &f.sites[at]; menu.Op == ir.OpMenu {
			f.sites[f.pointOfStep[menu.Step]].menu = at
			for _, arm := range menu.Arms {
				f.sites[arm].menu = at
			}
		}
	}
	for _, sequence := range f.project.Sequences {
		for step := range sequence.Walk() {
			isGlue := joins && step.Verb == content.VerbSay && step.Text.Source == "" && len(step.Tags) == 0
			if at := f.pointOfStep[step]; step.IsPhrase() && !isGlue {
				f.lines, f.sites[at].isLine = append(f.lines, at), true
			}
		}
	}
}

// enter gives the point at which a sequence starts.
func (f *flow) enter(sequence *content.Sequence) point { return f.lowered.Enter[sequence.Index] }

// menuOf gives the point at which a choose waits.
func (f *flow) menuOf(choose *content.Step) point { return f.sites[f.pointOfStep[choose]].menu }

// isVisible reports whether a play shows that it came by the site.
func (s *site) isVisible() bool { return s.StartsStep || s.Op == ir.OpEnter || s.findingCode() != "" }

// endsChain reports whether the site lies outside any chain, or ends one with an abort.
func (s *site) endsChain() bool { return s.Op == ir.OpWait || s.Op == ir.OpAbort }

// steps gives what the site adds, at most, toward the limits on a run with no pause.
func (s *site) steps() int32 {
	if s.Op == ir.OpGuard || s.StartsStep || s.Counts {
		return 1
	}
	return 0
}

// isCosmetic reports whether the guard of a step decides nothing but whether that step shows.
func isCosmetic(in *ir.Instruction) bool {
	if !in.Shows() || in.Pauses() || slices.ContainsFunc(ir.Values(in.Step), mayAbort) {
		return false
	}
	return in.Step.When == nil || !mayAbort(in.Step.When.Expr)
}

func mayAbort(whole *expr.Node) bool {
	for n := range whole.Walk() {
		divides := n.Op == expr.OpDivide || n.Op == expr.OpRemainder
		if divides && (n.Args[1].Op != expr.OpConstant || n.Args[1].Value.Float() == 0) {
			return true
		}
		if n.Op == expr.OpComputed || n.Op == expr.OpCanTake || n.Op == expr.OpStat || n.Op == expr.OpPow {
			return true
		}
	}
	return false
}
