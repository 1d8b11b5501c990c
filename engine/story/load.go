package story

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
	"github.com/plotloom/plotloom/internal/stepref"
)

// Load replaces the whole state with a save's, by names, at a turn boundary. What
// the save lacks is as in a fresh play. The result has a sentence for each thing
// that did not carry over. [Story.Continue] then gives the current output again.
func (s *Story) Load(save *Save) (lost []string, err error) {
	if err := s.expect(s.status.isTurnBoundary(), "A load"); err != nil {
		return nil, err
	}
	if err := save.validate(); err != nil {
		return nil, err
	}
	l := restorer{
		Story: New(s.program, *cmp.Or(save.Seed, &s.seed)), save: save, named: s.program.exactSnapshotOf(save),
	}
	l.loadValues()
	l.loadKeys()
	l.loadTakes()
	l.loadReasons()
	l.loadSequences()
	l.loadMarks()
	l.loadPlace()
	l.OnAsk, l.Dice, l.Observer = s.OnAsk, s.Dice, s.Observer
	s.reportLoad(l.Story)
	*s = *l.Story
	return l.lost, nil
}

func (save *Save) validate() error {
	counts := slices.Concat([]int{save.Turn, save.Outputs}, slices.Collect(maps.Values(save.Visits)),
		slices.Collect(maps.Values(save.LastVisit)))
	for _, varied := range save.Varied {
		counts = append(counts, varied.Count)
	}
	switch {
	case !slices.Contains([]Status{"", Idle, Running, Choosing, Asking, Ended, Aborted}, save.Status):
		return refuse(ErrBadSave, "The save is damaged: “%s” is not a status.", save.Status)
	case len(save.Frames) > MaxCallDepth:
		return refuse(ErrBadSave, "The save is damaged: it is more than %d sequences deep.", MaxCallDepth)
	case slices.Min(counts) < 0 || slices.Max(counts) > exactInJSON:
		return refuse(ErrBadSave, "The save is damaged: one of its counts is out of range.")
	}
	return save.validateTakes()
}

// maxUnpaidRanks bounds the ranks that a save gives no price for, since a refund goes through each.
const maxUnpaidRanks = 100_000

func (save *Save) validateTakes() error {
	for _, id := range slices.Sorted(maps.Keys(save.Ranks)) {
		if rank := save.Ranks[id]; rank < 0 || rank-len(save.Paid[id]) > maxUnpaidRanks {
			return refuse(ErrBadSave, "The save is damaged: the rank of “%s” is out of range.", id)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(save.Paid)) {
		for _, byVariable := range save.Paid[id] {
			for _, paid := range byVariable {
				if paid.Type() != expr.Int && paid.Type() != expr.Float || paid.Float() < 0 {
					return refuse(ErrBadSave, "The save is damaged: what was paid for “%s” is not an amount.", id)
				}
			}
		}
	}
	return nil
}

// reportLoad tells the observer of each value that a load changes.
func (s *Story) reportLoad(loaded *Story) {
	if s.Observer.Wrote == nil {
		return
	}
	project := s.program.project
	for i, value := range loaded.variables {
		if value != s.variables[i] {
			s.setVariable(i, value)
		}
	}
	for i, key := range project.Keys {
		if loaded.keys.has(i) != s.keys.has(i) {
			s.setKey(key, loaded.keys.has(i))
		}
	}
	for _, name := range slices.Concat(s.foreignKeys, loaded.foreignKeys) {
		s.setForeignKey(name, loaded.Holds(name))
	}
	for _, node := range project.Nodes {
		if rank := loaded.rank(node); rank != s.rank(node) {
			s.setRank(node, rank)
		}
	}
}

// restorer fills a fresh story from a save.
type restorer struct {
	*Story
	save  *Save
	named Snapshot // the save's, under the present names
	lost  []string
}

func (l *restorer) lose(format string, args ...any) {
	l.lost = append(l.lost, fmt.Sprintf(format, args...))
}

func (l *restorer) loadValues() {
	for _, name := range slices.Sorted(maps.Keys(l.named.Variables)) {
		variable, value := l.program.project.Variable(name), l.named.Variables[name]
		if variable == nil {
			l.lose("The variable “%s” is gone. It was %s.", name, value.Quoted())
		} else if err := l.check(variable, value); err != nil && value != variable.Start &&
			!slices.Contains(variable.Holds, value.String()) {
			l.lose("The variable “%s” has its first value again, and not %s. %v", name, value.Quoted(), err)
		} else if _, fits := value.As(variable.Ref.Type); fits {
			l.setVariable(variable.Index, value)
		}
	}
	l.turn, l.forcedRolls = l.save.Turn, slices.Clone(l.save.ForcedRolls)
	l.lastLine = l.program.project.Renamed.InText(l.save.LastLine)
}

func (l *restorer) loadKeys() {
	project := l.program.project
	if l.save.Revoked == nil && l.save.Keys != nil {
		clear(l.keys)
	}
	for _, name := range renamedAll(l.save.Revoked, project.Renamed.Keys) {
		if key := project.Key(name); key != nil {
			l.grantKey(key, false)
		}
	}
	for _, name := range l.named.Keys {
		if err := l.hold(name, true); err != nil {
			l.lose("The key “%s” is no longer held. %v", name, err)
		}
	}
}

func (l *restorer) loadTakes() {
	project := l.program.project
	paid := renamedIn(l.save.Paid, project.Renamed.Nodes)
	if len(paid) > 0 {
		l.nodes = make([]nodeState, len(project.Nodes))
	}
	for _, id := range l.named.Taken {
		node, rank := project.Node(id), max(1, l.named.Ranks[id])
		if node == nil {
			l.lose("The node “%s”, which was taken, is gone.", id)
			continue
		}
		takes := paid[id][max(0, len(paid[id])-rank):]
		if rank > node.Ranks {
			l.lose("The node “%s” was taken %d times, and now stops at rank %d. The ranks above that are gone.",
				id, rank, node.Ranks)
			takes = takes[:max(0, len(takes)-(rank-node.Ranks))]
		}
		l.setRank(node, min(rank, node.Ranks))
		for _, byVariable := range takes {
			l.nodes[node.Index].last = &payment{l.amounts(node, byVariable), l.nodes[node.Index].last}
		}
	}
}

// amounts leaves out a variable that is gone or has changed its type, whose loss is told with the values.
func (l *restorer) amounts(node *content.Node, byVariable map[string]expr.Value) (amounts []content.Amount) {
	project := l.program.project
	for name, paid := range renamedIn(byVariable, project.Renamed.Variables) {
		if variable := project.Variable(name); variable != nil && l.check(variable, paid) == nil {
			paid, _ = paid.As(variable.Ref.Type)
			amounts = append(amounts, content.Amount{Variable: variable, Value: paid})
		}
	}
	// A refund then writes them in the same order as without the load.
	place := func(amount content.Amount) int {
		return slices.IndexFunc(node.Cost, func(cost content.Amount) bool { return cost.Variable == amount.Variable })
	}
	slices.SortFunc(amounts, func(a, b content.Amount) int {
		return cmp.Or(place(a)-place(b), a.Variable.Index-b.Variable.Index)
	})
	return amounts
}

func (l *restorer) loadSequences() {
	project := l.program.project
	for _, name := range slices.Sorted(maps.Keys(l.named.Visits)) {
		if named := project.Sequence(name); named != nil {
			l.sequences[named.Index] = sequenceState{visits: l.named.Visits[name], lastVisit: l.named.LastVisit[name]}
		} else {
			l.lose("The sequence “%s”, which was visited, is gone.", name)
		}
	}
	for name, rolls := range renamedIn(l.save.Rolls, project.Renamed.Sequences) {
		if named := project.Sequence(name); named != nil {
			l.sequences[named.Index].rolls = rolls
		}
	}
}

func (l *restorer) loadMarks() {
	for _, ref := range l.save.Marks {
		if step := l.program.refs.Match(ref).Step; step != nil {
			l.spend(step)
		} else {
			l.lose("“%v” was used up, and is gone or reworded. If it is still there, it can come again.", ref)
		}
	}
	if l.save.Marks == nil && len(l.named.Spent) > 0 { // a bare snapshot
		for _, step := range l.program.project.Marks {
			if _, spent := slices.BinarySearch(l.named.Spent, l.program.refs.To(step).String()); spent {
				l.spend(step)
			}
		}
	}
	for _, varied := range l.save.Varied {
		if step := l.program.refs.Match(varied.Step).Step; step != nil && step.Verb == content.VerbVary {
			l.varied[step.Counter] = varied.Count
		} else {
			l.lose("“%v” is gone or reworded. If it is still there, it starts over.", varied.Step)
		}
	}
}

func (l *restorer) loadPlace() {
	switch status := l.save.Status; {
	case status == Aborted:
		l.abort(cmp.Or(l.save.Abort, &Abort{Reason: RuntimeError, Message: "The chain had aborted."}))
	case status == Ended:
		l.emit(Ended, Output{Kind: End})
	case status.InChain():
		l.loadChain()
	}
}

func (l *restorer) loadChain() {
	stack := l.findStack()
	if len(stack) == 0 {
		// To start the sequence over would repeat its effects.
		l.lose("The step that the play was on is gone, so that conversation has ended.")
		l.emit(Ended, Output{Kind: End})
		return
	}
	l.callers, l.pc = stack[:len(stack)-1], stack[len(stack)-1]
	l.status, l.outputs = Running, l.save.Outputs
	switch in := l.program.at(l.pc); {
	case !l.save.Frames[len(l.save.Frames)-1].Begun:
	case in.Op == ir.OpMenu:
		l.offer(in)
	default:
		err := l.present(in)
		if err != nil {
			l.abort(runtimeAbort(in.Step, err))
		}
	}
}

// findStack gives the addresses of the innermost frames that are still there, outermost first.
func (l *restorer) findStack() (stack []ir.Address) {
	for i, saved := range slices.Backward(l.save.Frames) {
		isCaller := i < len(l.save.Frames)-1
		at := l.findFrame(saved, isCaller)
		if at == ir.Nowhere {
			if isCaller {
				const gone = "The step of “%s” that the play would return to is gone, " +
					"so the conversation will end there."
				l.lose(gone, saved.Sequence)
			}
			break
		}
		stack = append(stack, at)
	}
	slices.Reverse(stack)
	return stack
}

func (l *restorer) findFrame(saved stepref.Frame, isCaller bool) ir.Address {
	project, lowered := l.program.project, l.program.lowered
	if saved.Step == nil {
		named := project.Sequence(project.Renamed.Sequences.Current(saved.Sequence))
		if named == nil || isCaller || saved.Begun {
			return ir.Nowhere
		}
		return lowered.Return[named.Index]
	}
	step := l.program.refs.Match(*saved.Step).Step
	if step == nil {
		return ir.Nowhere
	}
	return lowered.Find(step, func(in *ir.Instruction) bool {
		switch {
		case saved.Menu:
			return in.Op == ir.OpMenu
		case isCaller:
			return in.Op == ir.OpCall
		case saved.Begun:
			return in.Shows()
		}
		return in.Op == ir.OpGuard || in.Counts
	})
}
