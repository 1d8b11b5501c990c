package story

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/sequence"
	"github.com/plotloom/plotloom/internal/content"
)

// Load replaces the whole state with a save's, by names, at a turn boundary. What
// the save lacks is as in a fresh play. The result has a sentence for each thing
// that did not carry over. [Story.Continue] then gives the current output again.
func (s *Story) Load(save *Save) (lost []string, err error) {
	if err := s.Expect(s.status.IsTurnBoundary(), "A load"); err != nil {
		return nil, err
	}
	if err := save.validate(); err != nil {
		return nil, err
	}
	l := restorer{Story: New(s.program, *cmp.Or(save.Seed, &s.seed)), save: save, named: s.program.exactSnapshotOf(save)}
	l.loadValues()
	l.loadKeys()
	l.loadSequences()
	l.loadMarks()
	if err := l.loadPlace(); err != nil {
		return nil, refuse(ErrBadSave, "The save is damaged: %v.", err)
	}
	l.OnAsk, l.Dice, l.Observer = s.OnAsk, s.Dice, s.Observer
	s.reportLoad(l.Story)
	*s = *l.Story
	return l.lost, nil
}

func (save *Save) validate() error {
	counts := slices.Concat([]int{save.Turn, save.Outputs}, slices.Collect(maps.Values(save.Visits)), slices.Collect(maps.Values(save.LastVisit)))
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
	for i, node := range project.Nodes {
		if taken := loaded.taken.has(i); taken != s.taken.has(i) {
			s.wrote(expr.OpTaken, node.ID, expr.BoolValue(!taken), expr.BoolValue(taken))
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
		} else if err := l.check(variable, value); err != nil && value != variable.Start && !slices.Contains(variable.Holds, value.String()) {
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
			l.setKey(key, false)
		}
	}
	for _, name := range l.named.Keys {
		if err := l.hold(name, true); err != nil {
			l.lose("The key “%s” is no longer held. %v", name, err)
		}
	}
	for _, id := range l.named.Taken {
		if node := project.Node(id); node != nil {
			l.taken.set(node.Index, true)
		} else {
			l.lose("The node “%s”, which was taken, is gone.", id)
		}
	}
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
		if step := l.program.find(ref); step != nil {
			l.spend(step)
		} else {
			l.lose("“%v” was used up, and is gone or reworded. If it is still there, it can come again.", ref)
		}
	}
	if l.save.Marks == nil && len(l.named.Spent) > 0 { // a bare snapshot
		for _, step := range l.program.project.Marks {
			if _, spent := slices.BinarySearch(l.named.Spent, l.program.refTo(step).String()); spent {
				l.spend(step)
			}
		}
	}
	for _, varied := range l.save.Varied {
		if step := l.program.find(varied.Step); step != nil && step.Verb == content.VerbVary {
			l.varied[step.Counter] = varied.Count
		} else {
			l.lose("“%v” is gone or reworded. If it is still there, it starts over.", varied.Step)
		}
	}
}

func (l *restorer) loadPlace() error {
	switch status := l.save.Status; {
	case status == Aborted:
		l.abort(cmp.Or(l.save.Abort, &Abort{Reason: RuntimeError, Message: "The chain had aborted."}))
		return nil
	case status == Ended:
		l.emit(Ended, Output{Kind: End})
		return nil
	case !status.InChain():
		return nil
	}
	frames, top := l.findFrames()
	if top == nil {
		// To start the sequence over would repeat its effects.
		l.lose("The step that the play was on is gone, so that conversation has ended.")
		l.emit(Ended, Output{Kind: End})
		return nil
	}
	begun := l.save.Frames[len(l.save.Frames)-1].Begun
	if err := l.runner.Load(sequence.Save{Frames: frames, Waiting: begun}); err != nil {
		return err
	}
	l.status, l.outputs = Running, l.save.Outputs
	switch {
	case !begun:
	case top.kind == opMenu:
		l.offer(top)
	default:
		if err := l.present(top.step); err != nil {
			l.abort(runtimeAbort(top.step, err))
		}
	}
	return nil
}

// findFrames gives the innermost frames that are still there, and the op of the last.
func (l *restorer) findFrames() (frames []sequence.Frame, top *op) {
	for i, saved := range slices.Backward(l.save.Frames) {
		isCaller := i < len(l.save.Frames)-1
		frame, o := l.findFrame(saved, isCaller)
		if o == nil {
			if isCaller {
				l.lose("The step of “%s” that the play would return to is gone, so the conversation will end there.", saved.Sequence)
			}
			break
		}
		frames, top = append(frames, frame), cmp.Or(top, o)
	}
	slices.Reverse(frames)
	return frames, top
}

func (l *restorer) findFrame(saved Frame, isCaller bool) (sequence.Frame, *op) {
	project := l.program.project
	named, kind := project.Sequence(project.Renamed.Sequences.Current(saved.Sequence)), opEnd
	var step *content.Step
	if saved.Step != nil {
		if step = l.program.find(*saved.Step); step == nil {
			return sequence.Frame{}, nil
		}
		if named, kind = step.Sequence, opStep; saved.Menu {
			kind = opMenu
		}
	}
	if named == nil {
		return sequence.Frame{}, nil
	}
	ops := l.program.sequences[named.Index].ops
	i := slices.IndexFunc(ops, func(o *op) bool { return o.kind == kind && o.step == step })
	if i < 0 || (isCaller || saved.Begun) && !ops[i].canStandBegun(isCaller) {
		return sequence.Frame{}, nil
	}
	return sequence.Frame{Sequence: named.Name, Step: i, Interrupted: isCaller && kind == opMenu}, ops[i]
}

// canStandBegun reports whether a play can be in the middle of this op: in its call, or on its output.
func (o *op) canStandBegun(isCaller bool) bool {
	switch {
	case o.kind != opStep:
		return o.kind == opMenu
	case isCaller:
		return o.step.Target != nil && o.step.Target.Call
	}
	return o.step.Verb == content.VerbSay || o.step.Verb == content.VerbDo || o.step.Verb == content.VerbAsk
}
