package loader

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// Sequences are read in parallel, which on two cores takes a third off the link that follows each edit.
// Problems and new keys depend on what came before them, so a sequence that has any is read again in its turn.

// body is the text of a sequence's steps, and what reading it has given.
type body struct {
	sequence         *content.Sequence
	definition, text *source.Node // all that follows its name, and the part that is its steps
	// independent says that it was read with no problem and no new key, and so would read the same in any order.
	independent bool
	// listed are its steps that the project keeps in a list, or finds by id.
	listed  []*content.Step
	hasMenu bool // so far
}

// batchSize is fixed, so that a project is the same on any number of cores.
const batchSize = 256

func (l *linker) readSequences() {
	var workers []*linker
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for batch := range slices.Chunk(l.bodies, batchSize) {
		worker := l.newWorker()
		workers = append(workers, worker)
		group.Go(func() error {
			for i := range batch {
				worker.readBody(&batch[i])
			}
			return nil
		})
	}
	_ = group.Wait() // content has problems, not errors
	for _, worker := range workers {
		l.assignments = append(l.assignments, worker.assignments...)
	}
	for i := range l.bodies {
		b := &l.bodies[i]
		if !b.independent || !l.claimIDs(b.listed) {
			l.readBody(b)
		}
		for _, s := range b.listed {
			l.enlist(s)
		}
	}
}

// newWorker gives a linker that sees the declared names, adds none, and only counts its problems.
func (l *linker) newWorker() *linker {
	return &linker{
		isWorker: true, p: &content.Project{ByName: l.p.ByName, Language: l.p.Language},
		introduced: l.introduced, unparsedWords: l.unparsedWords, speller: speller{compared: maxLettersCompared + 1},
		compiledRules: map[string]*content.Rule{}, compiledSets: map[string]*expr.Assignment{},
	}
}

func (l *linker) readBody(b *body) {
	s, problems := b.sequence, l.reported
	l.readContext, l.body = readContext{file: s.Place.File, sequence: s}, b
	s.Links, s.Lines, s.Words = nil, 0, 0
	b.listed, b.independent, b.hasMenu = nil, true, false
	if s.Params == nil {
		s.Steps = l.block(b.text)
	} else {
		s.Steps = l.blockWithParams(b.text)
	}
	b.independent = b.independent && l.reported == problems
}

// mayAddKey reports whether this linker can add a key. A worker cannot, and leaves the sequence for its turn.
func (l *linker) mayAddKey() bool {
	if l.isWorker {
		l.body.independent = false
	}
	return !l.isWorker
}

// claimID gives an id to a step, or else returns the step that has it already.
func (l *linker) claimID(id string, s *content.Step) (first *content.Step) {
	if id == "" || l.isWorker {
		return nil
	}
	first = l.p.ByName.Steps[id]
	if first == nil {
		l.p.ByName.Steps[id] = s
	}
	return first
}

// claimIDs claims the ids of all the steps, or of none.
func (l *linker) claimIDs(steps []*content.Step) bool {
	clash := slices.IndexFunc(steps, func(s *content.Step) bool { return l.claimID(s.ID, s) != nil })
	for _, s := range steps[:max(clash, 0)] {
		delete(l.p.ByName.Steps, s.ID)
	}
	return clash < 0
}

func isVary(s *content.Step) bool { return s.Verb.Shape() == content.ShapeVariants }

func isListed(s *content.Step) bool {
	return s.Once || s.ID != "" || isVary(s) || s.Verb.Argument().Grants
}

// enlist adds a step to the project's lists, which are in the order of the text.
func (l *linker) enlist(s *content.Step) {
	if s.Once {
		s.Mark = int32(len(l.p.Marks))
		l.p.Marks = append(l.p.Marks, s)
	}
	if isVary(s) {
		s.Counter = int32(len(l.p.Varies))
		l.p.Varies = append(l.p.Varies, s)
	}
	if s.Verb.Argument().Grants {
		for _, key := range s.Keys {
			isFirstMention := key.GrantedBy == nil && !key.Declared && key.Nodes == nil
			key.GrantedBy = append(key.GrantedBy, s.Sequence.Name)
			if isFirstMention && l.p.ByName.Sequences[s.Sequence.Name] == s.Sequence {
				key.Place = content.Place{}
			}
		}
	}
}
