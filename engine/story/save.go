package story

import (
	"cmp"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/stepref"
)

// Save is the whole state of a play by names, ready to be written as JSON.
type Save struct {
	Snapshot
	Seed *Seed `json:"seed,omitzero"`
	// Rolls counts the draws from each sequence's dice.
	Rolls map[string]uint64 `json:"rolls,omitempty"`
	// Dice names the sequence whose dice each one has taken over, after a split or a rename by hand.
	Dice        map[string]string `json:"dice,omitempty"`
	ForcedRolls []int64           `json:"forced_rolls,omitempty"`
	// Revoked are keys that a fresh play holds and this one does not. They tell a lost key from one that a patch adds.
	Revoked  []string            `json:"revoked"`
	Marks    []stepref.Ref       `json:"marks,omitempty"`
	Varied   []stepref.VaryCount `json:"varied,omitempty"`
	Frames   []stepref.Frame     `json:"frames,omitempty"`
	Line     *SavedLine          `json:"line,omitzero"`
	LastLine string              `json:"last_line,omitempty"`
	Outputs  int                 `json:"outputs,omitzero"` // since the last pause, in mid-turn
	Abort    *Abort              `json:"abort,omitzero"`
	// Paid has what the takes of each node cost, by variable. It ends with the last take, and may lack the first ones.
	Paid map[string][]map[string]expr.Value `json:"paid,omitempty"`
	// Reasons has the keys of nodes that are held for other reasons than just those of their nodes that are taken.
	Reasons map[string]KeyReasons `json:"reasons,omitempty"`
	// Outlines describes each visited sequence by hashes, so that a load can tell how a patch has changed it.
	Outlines map[string]string `json:"outlines,omitempty"`
}

// Save records the play. It may be called at any point.
func (s *Story) Save() *Save {
	project := s.program.project
	save := &Save{
		Snapshot: s.exactSnapshot(), Seed: new(s.seed), ForcedRolls: slices.Clone(s.forcedRolls),
		Revoked: []string{}, LastLine: s.lastLine, Paid: s.payments(), Reasons: s.unusualReasons(),
		Dice: maps.Clone(s.diceNames), Line: s.savedLine(),
	}
	if len(save.ForcedRolls) == 0 {
		save.ForcedRolls = nil
	}
	if s.status == Running {
		save.Outputs = s.outputs
	}
	if abort := cmp.Or(s.current.Abort, s.fault); abort != nil {
		save.Abort = &Abort{Reason: abort.Reason, Message: abort.Message}
	}
	for i, dice := range s.sequences {
		if dice.rolls > 0 {
			put(&save.Rolls, project.Sequences[i].Name, dice.rolls)
		}
	}
	for i, key := range project.Keys {
		if key.Held && !s.keys.has(i) {
			save.Revoked = append(save.Revoked, key.Name)
		}
	}
	for _, step := range project.Marks {
		if s.isSpent(step) {
			save.Marks = append(save.Marks, s.program.refs.To(step))
		}
	}
	for i, count := range s.varied[:len(project.Varies)] {
		if count > 0 {
			save.Varied = append(save.Varied, stepref.VaryCount{
				Step: s.program.refs.To(project.Varies[i]), Count: count, Dealt: s.dealtRefs(project.Varies[i]),
			})
		}
	}
	save.Frames = s.saveFrames(s.frames(), s.standsOnOutput())
	save.Outlines = s.outlines(save)
	return save
}

// refs lists every step that a save names.
func (save *Save) refs() []stepref.Ref {
	refs := slices.Concat(save.Marks, save.Line.refs())
	for _, varied := range save.Varied {
		refs = append(append(refs, varied.Step), varied.Dealt...)
	}
	return stepref.AppendRefs(refs, save.Frames)
}

// outlines are whole for the sequences that have a saved step or have rolled, and abridged for the other visited ones.
func (s *Story) outlines(save *Save) map[string]string {
	if len(save.Visits) == 0 {
		return nil
	}
	project, outlines := s.program.project, make(map[string]string, len(save.Visits))
	for i, state := range s.sequences {
		if named := project.Sequences[i]; state.rolls > 0 {
			outlines[named.Name] = s.program.refs.Outline(named)
		} else if state.visits > 0 {
			outlines[named.Name] = s.program.refs.Abridged(named)
		}
	}
	for _, ref := range save.refs() {
		outlines[ref.Sequence] = s.program.refs.Outline(project.Sequence(ref.Sequence))
	}
	return outlines
}

func (p *Program) recall(save *Save) *stepref.Recalled {
	return p.refs.Recall(save.refs(), save.Visits, save.Outlines)
}

// renamesFor adds the save's sequences that were renamed by hand to the project's renames.
func (p *Program) renamesFor(save *Save, recalled *stepref.Recalled) *content.Renames {
	renames := p.project.Renamed
	renames.Sequences.New = maps.Clone(renames.Sequences.New)
	for name := range save.Visits {
		if p.project.Sequence(name) != nil {
			continue
		}
		if named := recalled.Sequence(name); named != nil {
			put(&renames.Sequences.New, expr.Normalize(name), named.Name)
		}
	}
	return &renames
}

func (s *Story) payments() (byNode map[string][]map[string]expr.Value) {
	for i, node := range s.nodes {
		var takes []map[string]expr.Value
		for paid := node.last; paid != nil; paid = paid.earlier {
			byVariable := make(map[string]expr.Value, len(paid.amounts))
			for _, amount := range paid.amounts {
				byVariable[amount.Variable.Name] = amount.Value
			}
			takes = append(takes, byVariable)
		}
		if takes != nil {
			slices.Reverse(takes)
			put(&byNode, s.program.project.Nodes[i].ID, takes)
		}
	}
	return byNode
}

// SnapshotOf gives a save's snapshot under this content's names, to compare with one of its plays.
func (p *Program) SnapshotOf(save *Save) Snapshot {
	snap := p.exactSnapshotOf(save, p.recall(save))
	snap.roundFloats()
	return snap
}

func (p *Program) exactSnapshotOf(save *Save, recalled *stepref.Recalled) Snapshot {
	renames, old := p.renamesFor(save, recalled), save.Snapshot
	snap := Snapshot{
		Status: old.Status, Turn: old.Turn, Stack: slices.Clone(old.Stack), Variables: map[string]expr.Value{},
		Keys: renamedAll(old.Keys, renames.Keys), Taken: renamedAll(old.Taken, renames.Nodes),
		Spent:  slices.Clone(old.Spent),
		Visits: renamedIn(old.Visits, renames.Sequences), LastVisit: renamedIn(old.LastVisit, renames.Sequences),
	}
	for i := range snap.Stack {
		snap.Stack[i].Sequence = renames.Sequences.Current(snap.Stack[i].Sequence)
	}
	for name, value := range renamedIn(old.Variables, renames.Variables) {
		snap.Variables[name] = renames.Value(value)
	}
	for named, params := range renamedIn(old.Params, renames.Sequences) {
		put(&snap.Params, named, make(map[string]expr.Value, len(params)))
		for name, value := range params {
			snap.Params[named][renames.Param(named, name)] = renames.Value(value)
		}
	}
	for name, value := range renamedIn(old.Stats, renames.Stats) {
		put(&snap.Stats, name, value)
	}
	ranks := renamedIn(old.Ranks, renames.Nodes)
	for _, id := range snap.Taken {
		if node := p.project.Node(id); ranks[id] > 1 || node != nil && node.Ranks > 1 {
			put(&snap.Ranks, id, max(1, ranks[id]))
		}
	}
	respelt := map[string][]string{}
	for _, ref := range save.Marks {
		if step := recalled.Match(ref).Step; step != nil {
			respelt[ref.String()] = append(respelt[ref.String()], p.refs.To(step).String())
		}
	}
	for i, mark := range snap.Spent {
		if now := respelt[mark]; len(now) > 0 {
			snap.Spent[i], respelt[mark] = now[0], now[1:]
		}
	}
	slices.Sort(snap.Spent)
	return snap
}

func renamedAll(names []string, table content.RenameTable) []string {
	current := slices.Clone(names)
	for i, name := range names {
		current[i] = expr.Normalize(table.Current(name))
	}
	slices.Sort(current)
	return slices.Compact(current)
}

// renamedIn settles two names that lead to one in favour of the present name, or else the first in order.
func renamedIn[T any](byName map[string]T, table content.RenameTable) map[string]T {
	current := make(map[string]T, len(byName))
	var renamed []string
	for name, value := range byName {
		if expr.Normalize(table.Current(name)) == name {
			current[name] = value
		} else {
			renamed = append(renamed, name)
		}
	}
	slices.Sort(renamed)
	for _, name := range renamed {
		now := expr.Normalize(table.Current(name))
		if _, taken := current[now]; !taken {
			current[now] = byName[name]
		}
	}
	return current
}
