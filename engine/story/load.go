package story

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/stepref"
)

// Load replaces the whole state with a save's, by names, at a turn boundary. What
// the save lacks is as in a fresh play. The result has a sentence for each thing
// that did not carry over. [Story.Continue] then gives the current output again.
func (s *Story) Load(save *Save) (lost []string, err error) {
	losses, err := s.LoadWithLosses(save)
	return Messages(losses), err
}

// LoadWithLosses is [Story.Load] with a code for each loss.
func (s *Story) LoadWithLosses(save *Save) ([]Loss, error) {
	if err := s.expect(s.status.isTurnBoundary(), "A load"); err != nil {
		return nil, err
	}
	if err := save.validate(s.program.maxDepth); err != nil {
		return nil, err
	}
	l := restorer{Story: New(s.program, *cmp.Or(save.Seed, &s.seed)), save: save, recalled: s.program.recall(save)}
	l.named = s.program.exactSnapshotOf(save, l.recalled)
	l.loadValues()
	l.loadKeys()
	l.loadTakes()
	l.loadReasons()
	l.loadSequences()
	l.loadMarks()
	l.loadVaried()
	l.loadPlace()
	l.loadLine()
	l.loadSplits()
	l.OnAsk, l.Dice, l.Observer = s.OnAsk, s.Dice, s.Observer
	s.reportLoad(l.Story)
	*s = *l.Story
	return l.lost, nil
}

func (save *Save) validate(maxDepth int) error {
	counts := slices.Concat([]int{save.Turn, save.Outputs}, slices.Collect(maps.Values(save.Visits)),
		slices.Collect(maps.Values(save.LastVisit)))
	for _, varied := range save.Varied {
		counts = append(counts, varied.Count)
	}
	switch {
	case !slices.Contains([]Status{"", Idle, Running, Choosing, Asking, Ended, Aborted}, save.Status):
		return refuse(ErrBadSave, "The save is damaged: “%s” is not a status.", save.Status)
	case len(save.Frames) > maxDepth:
		return refuse(ErrBadSave, "The save is damaged: it is more than %d sequences deep.", maxDepth)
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
	save     *Save
	named    Snapshot // the save's, under the present names
	recalled *stepref.Recalled
	lost     []Loss
}

// lose notes a loss. The first of the args is its subject.
func (l *restorer) lose(code LossCode, format string, args ...any) {
	l.lost = append(l.lost, Loss{code, fmt.Sprintf(format, args...), fmt.Sprint(args[:min(len(args), 1)]...)})
}

func (l *restorer) loadValues() {
	for _, name := range slices.Sorted(maps.Keys(l.named.Variables)) {
		variable, value := l.program.project.Variable(name), l.named.Variables[name]
		if variable == nil {
			l.lose(VariableGone, "The variable “%s” is gone. It was %s.", name, value.Quoted())
		} else if err := l.check(variable, value); err != nil && value != variable.Start &&
			!slices.Contains(variable.Holds, value.String()) {
			l.lose(VariableReset, "The variable “%s” has its first value again, and not %s. %v",
				name, value.Quoted(), err)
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
			l.lose(KeyDropped, "The key “%s” is no longer held. %v", name, err)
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
			l.lose(NodeGone, "The node “%s”, which was taken, is gone.", id)
			continue
		}
		takes := paid[id][max(0, len(paid[id])-rank):]
		if rank > node.Ranks {
			l.lose(RanksGone,
				"The node “%s” was taken %d times, and now stops at rank %d. The ranks above that are gone.",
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

const oneOfSeveral = "one of several that read alike, which the save does not tell apart"

func (l *restorer) loadMarks() {
	var unmatched []stepref.Ref
	for _, ref := range l.save.Marks {
		ref.Once = true
		if step := l.recalled.Match(ref).Step; step != nil {
			l.spend(step)
		} else {
			unmatched = append(unmatched, ref)
		}
		if l.recalled.IsGuess(ref) {
			l.lose(MarkLost, "“%v” was used up, and is %s. Another may be used up in its place.", ref, oneOfSeveral)
		}
	}
	for _, ref := range unmatched {
		if l.recalled.MayComeAgain(ref, func(step *content.Step) bool { return step.Once && !l.isSpent(step) }) {
			l.lose(MarkLost,
				"“%v” was used up, and is gone or rewritten. If it is still there, it can come again.", ref)
		}
	}
	if l.save.Marks == nil && len(l.named.Spent) > 0 { // a bare snapshot
		for _, step := range l.program.project.Marks {
			if _, spent := slices.BinarySearch(l.named.Spent, l.program.refs.To(step).String()); spent {
				l.spend(step)
			}
		}
	}
}

func (l *restorer) loadVaried() {
	var unmatched []stepref.Ref
	for _, varied := range l.save.Varied {
		if step := l.recalled.Match(varied.Step).Step; step != nil && step.Verb == content.VerbVary {
			l.varied[step.Counter] = varied.Count
			l.loadDeck(step, varied.Dealt)
		} else {
			unmatched = append(unmatched, varied.Step)
		}
		if l.recalled.IsGuess(varied.Step) {
			l.lose(VaryReset, "“%v” is %s. It may start over.", varied.Step, oneOfSeveral)
		}
	}
	isFresh := func(step *content.Step) bool { return step.Verb == content.VerbVary && l.varied[step.Counter] == 0 }
	for _, ref := range unmatched {
		if l.recalled.MayComeAgain(ref, isFresh) {
			l.lose(VaryReset, "“%v” is gone or rewritten. If it is still there, it starts over.", ref)
		}
	}
}
