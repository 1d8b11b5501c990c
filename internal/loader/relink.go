package loader

import (
	"maps"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// Relink gives what [Link] would, for a newer version of a project's files.
//
// Most edits only change steps. Then it reads just the files that differ, and shares all else with the old project.
// That is why nothing outside a sequence points to it or to its steps, but the project's own lists.
func Relink(old *content.Project, files []*source.File) *content.Project {
	p := old.ShallowCopy()
	l := &linker{p: p}
	p.Files, p.Locales = nil, nil
	l.addFiles(files)
	changed, canShare := changedFiles(old, p.Files)
	if !canShare {
		return Link(files)
	}
	p.Sequences, p.Marks, p.Varies = slices.Clone(p.Sequences), slices.Clone(p.Marks), slices.Clone(p.Varies)
	p.Params = slices.Clone(p.Params)
	p.ByName.Sequences, p.ByName.Steps = maps.Clone(p.ByName.Sequences), maps.Clone(p.ByName.Steps)
	for _, key := range p.Keys {
		l.introduced = append(l.introduced, key.IsIntroduced())
	}
	for _, i := range changed {
		if !l.replaceSequences(old.Files[i], p.Files[i]) {
			return Link(files)
		}
	}
	if !hasPlainCalls(old) || !hasPlainCalls(p) {
		return Link(files)
	}
	if p.Start != nil && old.IsDefaultStart(p.Start) {
		l.findStart()
	}
	p.Problems = slices.DeleteFunc(slices.Clone(p.Problems), isUnusedSequence)
	l.reported = len(p.Problems)
	kept := p.Problems
	p.Problems = nil
	l.findUnusedSequences()
	l.sortProblems()
	p.Problems = append(kept, p.Problems...)
	slices.SortStableFunc(p.Problems, problemOrder)
	return p
}

// hasPlainCalls reports whether a project's calls have no problem, and pass no sequences.
func hasPlainCalls(p *content.Project) bool {
	l := &linker{p: p, isWorker: true, speller: speller{compared: maxLettersCompared + 1}}
	l.checkCalls()
	return l.reported == 0 && l.assignments == nil
}

func isUnusedSequence(problem content.Problem) bool { return problem.Code == content.UnusedSequence }

// changedFiles gives the indexes of the files that differ. It reports false unless the files have the same names,
// all parse, and nothing but sequences has its place in one that differs.
func changedFiles(old *content.Project, files []*source.File) (changed []int, canShare bool) {
	if len(files) != len(old.Files) || len(old.Problems) > MaxProblems/2 {
		return nil, false
	}
	isOutdated := map[*source.File]bool{}
	for i, file := range files {
		before := old.Files[i]
		if file.Name != before.Name || len(file.Latest().Faults)+len(before.Latest().Faults) > 0 {
			return nil, false
		}
		if file != before {
			changed, isOutdated[before] = append(changed, i), true
		}
	}
	hasProblem := slices.ContainsFunc(old.Problems, func(problem content.Problem) bool {
		return isOutdated[problem.Place.File] && !isUnusedSequence(problem) ||
			problem.Related != nil && isOutdated[problem.Related.Place.File]
	})
	hasKey := slices.ContainsFunc(old.Keys, func(key *content.Key) bool { return isOutdated[key.Place.File] })
	return changed, !hasProblem && !hasKey && len(old.Sequences) > 0
}

// declareOnlySequences gives the sequences of a file, not yet read. It reports false if the file has anything else.
func declareOnlySequences(file *source.File) (bodies []body, ok bool) {
	l := &linker{p: &content.Project{Files: []*source.File{file}, ByName: newIndex()}}
	l.gatherSections()
	l.forEachEntry("sequences", l.declareSequence)
	delete(l.sections, "sequences")
	return l.bodies, len(l.sections) == 0 && l.reported == 0
}

// replaceSequences reads a file in place of its older version. It reports false if that might change anything outside
// its sequences, or if they have a problem.
func (l *linker) replaceSequences(before, file *source.File) bool {
	oldBodies, hadOnlySequences := declareOnlySequences(before)
	bodies, hasOnlySequences := declareOnlySequences(file)
	sameName := func(a, b body) bool { return a.sequence.Name == b.sequence.Name }
	if !hadOnlySequences || !hasOnlySequences || !slices.EqualFunc(oldBodies, bodies, sameName) {
		return false
	}
	var olds []*content.Sequence
	for _, b := range bodies {
		old := l.p.ByName.Sequences[b.sequence.Name]
		olds, b.sequence.Index = append(olds, old), old.Index
		l.p.Sequences[old.Index], l.p.ByName.Sequences[old.Name] = b.sequence, b.sequence
		for step := range old.Walk() {
			delete(l.p.ByName.Steps, step.ID)
		}
	}
	worker := l.newWorker()
	for i := range bodies {
		b := &bodies[i]
		if !worker.replaceParamsAndHubs(l.p, olds[i], b) {
			return false
		}
		worker.readBody(b)
		if !b.independent || !l.claimIDs(b.listed) || !l.takePlaces(olds[i], b.sequence) {
			return false
		}
	}
	return true
}

// replaceParamsAndHubs reads those of a sequence, and gives its params the places of the old ones in a project.
// It reports false unless their number and the hubs are the same, and no param names a sequence.
func (l *linker) replaceParamsAndHubs(p *content.Project, old *content.Sequence, b *body) bool {
	now, first := b.sequence, len(p.Variables)
	if old.Params != nil {
		first = old.Params[0].Index
	}
	l.readParams(b, first)
	l.readHubs(b)
	now.Topics = old.Topics
	sameHub := func(a, b *content.Target) bool { return a.Name == b.Name }
	isSequence := func(param *content.Variable) bool { return param.Ref.Type == expr.Sequence }
	if l.reported > 0 || len(old.Params) != len(now.Params) ||
		!slices.EqualFunc(old.OfferedIn, now.OfferedIn, sameHub) ||
		slices.ContainsFunc(slices.Concat(old.Params, now.Params), isSequence) {
		return false
	}
	copy(p.Params[first-len(p.Variables):], now.Params)
	return true
}

// takePlaces gives a sequence's steps the places that those of its older version have in the project's lists.
// It reports false unless the two versions add the same to what the project knows.
func (l *linker) takePlaces(old, now *content.Sequence) bool {
	was, is := sharedSteps(old), sharedSteps(now)
	if !slices.EqualFunc(was, is, addsTheSame) {
		return false
	}
	for i, step := range is {
		step.Mark, step.Counter = was[i].Mark, was[i].Counter
		if step.Once {
			l.p.Marks[step.Mark] = step
		}
		if isVary(step) {
			l.p.Varies[step.Counter] = step
		}
	}
	return true
}

// sharedSteps lists the steps that the project keeps count of, or learns something from.
func sharedSteps(sequence *content.Sequence) (steps []*content.Step) {
	for s := range sequence.Walk() {
		if s.Once || isVary(s) || s.Verb.Argument().Grants || storesSequence(s) {
			steps = append(steps, s)
		}
	}
	return steps
}

func addsTheSame(a, b *content.Step) bool {
	switch {
	case a.Once != b.Once || a.Verb != b.Verb || storesSequence(a) != storesSequence(b):
		return false
	case storesSequence(a):
		return a.Text.Source == b.Text.Source
	}
	return !a.Verb.Argument().Grants || slices.Equal(a.Keys, b.Keys)
}

func storesSequence(s *content.Step) bool {
	return s.Set != nil && s.Set.Variable.Type == expr.Sequence
}
