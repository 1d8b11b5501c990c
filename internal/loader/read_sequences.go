package loader

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// body is the text of a sequence, and what reading it has given.
type body struct {
	sequence *content.Sequence
	text     *source.Node
	// sound says that it was read with no problem and no new key, and so would read the same in any order.
	sound bool
	// listed are its steps that the project keeps in a list, or finds by id.
	listed []*content.Step
}

// batchSize is fixed, so that a project is the same on any number of cores.
const batchSize = 256

// readSequences reads all the steps in parallel. Problems and new keys depend on
// what came before them, so a sequence that has any is read again in its turn.
func (l *linker) readSequences() {
	var drafters []*linker
	var drafting errgroup.Group
	drafting.SetLimit(runtime.GOMAXPROCS(0))
	for batch := range slices.Chunk(l.bodies, batchSize) {
		drafter := l.drafter()
		drafters = append(drafters, drafter)
		drafting.Go(func() error {
			for i := range batch {
				drafter.readBody(&batch[i])
			}
			return nil
		})
	}
	_ = drafting.Wait() // content has problems, not errors
	for _, drafter := range drafters {
		l.assignments = append(l.assignments, drafter.assignments...)
	}
	for i := range l.bodies {
		b := &l.bodies[i]
		if !b.sound || !l.claimIDs(b.listed) {
			l.readBody(b)
		}
		l.enlist(b.listed)
	}
}

// drafter gives a linker that sees the declared names, adds none, and only counts its problems.
func (l *linker) drafter() *linker {
	p := l.p
	return &linker{
		p:        &content.Project{ByName: p.ByName},
		drafting: true, introduced: l.introduced, unread: l.unread, speller: speller{spent: spellingBudget + 1},
		soundRules: map[string]*content.Rule{}, soundSets: map[string]*expr.Assignment{},
	}
}

func (l *linker) readBody(b *body) {
	s, problems := b.sequence, l.reported
	l.site, l.body = site{file: s.Place.File, sequence: s}, b
	s.Links, s.Lines, s.Words, b.listed, b.sound = nil, 0, 0, nil, true
	s.Steps = l.block(b.text, 1)
	b.sound = b.sound && l.reported == problems
}

// mayAddKey reports whether this linker can add a key. A drafter cannot, and leaves the sequence for its turn.
func (l *linker) mayAddKey() bool {
	if l.drafting {
		l.body.sound = false
	}
	return !l.drafting
}

// claimID gives a step's id to it, or gives the step that has it already.
func (l *linker) claimID(s *content.Step) (first *content.Step) {
	if s.ID == "" || l.drafting {
		return nil
	}
	if first = l.p.ByName.Steps[s.ID]; first == nil {
		l.p.ByName.Steps[s.ID] = s
	}
	return first
}

// claimIDs claims the ids of all the steps, or of none.
func (l *linker) claimIDs(steps []*content.Step) bool {
	clash := slices.IndexFunc(steps, func(s *content.Step) bool { return l.claimID(s) != nil })
	for _, s := range steps[:max(clash, 0)] {
		delete(l.p.ByName.Steps, s.ID)
	}
	return clash < 0
}

func isListed(s *content.Step) bool {
	return s.Once || s.ID != "" || s.Verb == content.VerbVary || s.Verb == content.VerbGrant
}

func (l *linker) enlist(steps []*content.Step) {
	for _, s := range steps {
		if s.Once {
			s.Mark, l.p.Marks = int32(len(l.p.Marks)), append(l.p.Marks, s)
		}
		switch s.Verb {
		case content.VerbVary:
			s.Counter, l.p.Varies = int32(len(l.p.Varies)), append(l.p.Varies, s)
		case content.VerbGrant:
			for _, key := range s.Keys {
				key.GrantedBy = append(key.GrantedBy, s)
			}
		}
	}
}
