package mend

import (
	"maps"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/content"
)

// Rename is a name that was changed by hand.
type Rename struct {
	Kind content.NameKind `json:"kind"`
	Old  string           `json:"old"`
	New  string           `json:"new"`
}

// maxWitnesses is the most journals that are played to find out what has become of one name.
const maxWitnesses = 24

// usage is what the journals say of one name.
type usage struct {
	name      content.Name
	witnesses []*session.Journal
	// isInput says that an event acts on it, or a checkpoint has its value. Otherwise it only says where a choice was.
	isInput bool
}

// findRenames finds out, once for all journals, what each name that the project lacks is called now.
func (m *mender) findRenames(journals []*session.Journal) (renames []Rename) {
	for _, use := range m.missingNames(journals) {
		name := use.name
		isFree := func(now string) bool {
			return !m.existed(content.Name{Kind: name.Kind, Text: now}, use.witnesses...) &&
				!slices.ContainsFunc(renames, func(r Rename) bool { return r.Kind == name.Kind && r.New == now })
		}
		now := m.decisions[Key{Kind: NameGone, was: name.Text, nameKind: name.Kind}].Name
		if now == "" && use.isInput {
			now = m.byTrial(name, use.witnesses, isFree)
		} else if now == "" {
			now = m.byChoices(name.Text, use.witnesses, isFree)
		}
		if now != "" {
			m.names[name], renames = now, append(renames, Rename{name.Kind, name.Text, now})
		}
	}
	return renames
}

// missingNames gives the names that some journals have and the project lacks, in the order of their first use.
func (m *mender) missingNames(journals []*session.Journal) (missing []*usage) {
	seen := map[content.Name]*usage{} // nil for one that the project has
	note := func(name content.Name, journal *session.Journal, isInput bool) {
		use, isSeen := seen[name]
		if !isSeen {
			if !m.has(name) {
				use = &usage{name: name}
				missing = append(missing, use)
			}
			seen[name] = use
		}
		if use == nil {
			return
		}
		use.isInput = use.isInput || isInput
		if len(use.witnesses) < maxWitnesses && !slices.Contains(use.witnesses, journal) {
			use.witnesses = append(use.witnesses, journal)
		}
	}
	for _, journal := range journals {
		for _, e := range journal.Events {
			mapNames(e, func(name content.Name) string {
				note(name, journal, e.Type != session.Choice)
				return name.Text
			})
		}
	}
	for _, journal := range journals {
		if journal.HasCheckpoint() && journal.Content != m.project.Hash() {
			for _, name := range slices.Sorted(maps.Keys(journal.Checkpoint.Variables)) {
				note(content.Name{Kind: content.VariableName, Text: name}, journal, true)
			}
		}
	}
	return missing
}

// existed reports whether any of some journals shows that a name was in use when it was recorded.
func (m *mender) existed(name content.Name, journals ...*session.Journal) bool {
	return slices.ContainsFunc(journals, func(journal *session.Journal) (found bool) {
		if save := journal.Checkpoint; journal.HasCheckpoint() {
			_, hasValue := save.Variables[name.Text]
			return map[content.NameKind]bool{
				content.SequenceName: save.Visits[name.Text] > 0, content.VariableName: hasValue,
				content.KeyName:  slices.Contains(save.Keys, name.Text),
				content.NodeName: slices.Contains(save.Taken, name.Text),
			}[name.Kind]
		}
		for _, e := range journal.Events {
			mapNames(e, func(other content.Name) string {
				found = found || other == name
				return other.Text
			})
		}
		return found
	})
}

// byChoices finds a sequence by the options that led to it, or else by the menus that it had.
func (m *mender) byChoices(old string, witnesses []*session.Journal, isFree func(string) bool) string {
	ledTo, wasIn := map[string]bool{}, map[string]bool{}
	for _, journal := range witnesses {
		for link := m.trial(journal).edits; link != nil; link = link.earlier {
			if link.action != Replace {
				continue
			}
			if e := &journal.Events[link.at]; e.To == old && m.project.Sequence(link.event.To) != nil {
				ledTo[link.event.To] = true
			} else if e.At == old {
				wasIn[link.event.At] = true
			}
		}
	}
	for _, found := range [...]map[string]bool{ledTo, wasIn} {
		for now := range found {
			if len(found) == 1 && isFree(now) {
				return now
			}
		}
	}
	return ""
}

func (m *mender) trial(journal *session.Journal) attempt {
	s := m.newSearch(journal)
	s.isTrial = true
	return s.start()
}

// byTrial plays the witnesses with each name that the missing one may have now, and with its events left out.
// It gives the one that does better than all the rest. Those that it cannot rule out are kept as suspects.
func (m *mender) byTrial(name content.Name, witnesses []*session.Journal, isFree func(string) bool) string {
	const maxSuspects = 5
	contenders := slices.DeleteFunc(m.namesOf(name.Kind), func(now string) bool { return !isFree(now) })
	isShown := false
	for _, journal := range witnesses {
		without := m.score(journal, name, name.Text)
		best, kept := without, []string(nil)
		for _, now := range contenders {
			switch score := m.score(journal, name, now); slices.Compare(score[:], best[:]) {
			case -1:
				best, kept = score, []string{now}
			case 0:
				kept = append(kept, now)
			}
		}
		contenders = kept
		// Many nodes have the same price, so that alone does not show which was taken.
		isOnlyPrice := name.Kind == content.NodeName && slices.Equal(best[:2], without[:2])
		isShown = isShown || best != without && !isOnlyPrice
		if len(contenders) == 0 || m.ctx.Err() != nil {
			return ""
		}
	}
	if len(contenders) == 1 && isShown {
		return contenders[0]
	}
	// Of those that do equally well, one stands out if it starts the story as the old one did, or is spelt alike.
	start := m.project.Start
	isStart := name.Kind == content.SequenceName && witnesses[0].Events[0].Sequence == name.Text
	if isShown && isStart && start != nil && slices.Contains(contenders, start.Name) {
		return start.Name
	}
	alike := slices.DeleteFunc(slices.Clone(contenders), func(now string) bool {
		return !strings.Contains(now, name.Text) && !strings.Contains(name.Text, now)
	})
	if len(alike) == 1 && (isShown || len(contenders) == 1) {
		return alike[0]
	}
	m.suspects[name] = contenders[:min(len(contenders), maxSuspects)]
	return ""
}

// namesOf gives the names of a kind that an event could act on. Of very many sequences it gives only some.
func (m *mender) namesOf(kind content.NameKind) (names []string) {
	const maxSequences = 256
	switch p := m.project; kind {
	case content.VariableName:
		for _, variable := range p.Variables {
			names = append(names, variable.Name)
		}
	case content.KeyName:
		for _, key := range p.Keys {
			names = append(names, key.Name)
		}
	case content.NodeName:
		for _, node := range p.Nodes {
			names = append(names, node.ID)
		}
	default:
		for _, entry := range append(slices.Clip(p.Entries), p.Start) {
			if entry != nil && entry.IsSequence {
				names = append(names, entry.Name)
			}
		}
		for _, sequence := range p.Sequences[:min(len(p.Sequences), maxSequences)] {
			names = append(names, sequence.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// score plays a journal with one name changed. It counts the events that do not run, then the keys, stats and
// visits that end otherwise than in the checkpoint, and then the variables that do. Less is better.
func (m *mender) score(journal *session.Journal, name content.Name, now string) (score [3]int) {
	m.names[name] = now
	defer delete(m.names, name)
	end := m.trial(journal)
	if end.stuck != nil {
		return [3]int{len(journal.Events) - end.next}
	}
	if !journal.HasCheckpoint() || journal.Truncated {
		return score
	}
	present := func(kind content.NameKind, old string) string {
		return m.presentName(content.Name{Kind: kind, Text: old})
	}
	was, is := m.program.SnapshotOf(journal.Checkpoint), end.story.Snapshot()
	count := func(part int, differs bool) {
		if differs {
			score[part]++
		}
	}
	for _, key := range was.Keys {
		count(1, !end.story.Holds(present(content.KeyName, key)))
	}
	for stat, value := range was.Stats {
		count(1, is.Stats[stat] != value)
	}
	for sequence, visits := range was.Visits {
		count(1, is.Visits[present(content.SequenceName, sequence)] != visits)
	}
	for old, value := range was.Variables {
		variable := m.project.Variable(present(content.VariableName, old))
		// A new variable that has only its first value in common with an old one shows nothing.
		count(2, variable == nil || is.Variables[variable.Name] != value ||
			variable.Name != old && variable.Start == value)
	}
	return score
}
