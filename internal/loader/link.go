package loader

import (
	"strconv"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/slab"
	"github.com/plotloom/plotloom/internal/source"
)

// MaxNesting is how deep steps and data may be nested.
const MaxNesting = 100

// linker makes one project out of parsed files. It declares every name first,
// so that the rest can be read in one pass, in any order.
type linker struct {
	p *content.Project
	site
	headers, characters, variables, keys, sequences, trees, renames []section

	// bodies and later hold what can be read only once every name is declared.
	bodies []body
	later  []func()
	body   *body // the one being read
	// reported counts the problems so far, also those that are not kept.
	reported int
	// drafting marks a linker that works beside others, and so changes nothing that they share.
	drafting bool
	// introduced says, by index, which keys something declares or grants.
	introduced []bool
	compiling  *source.Node   // the text of the expression being compiled
	spelled    parse.Spelling // of the last scalar that needed it
	strayKeys  []strayKey
	// assignments are the set steps of variables of type sequence.
	assignments []*expr.Assignment
	// Rules and sets repeat often, so those with no problem are compiled once.
	soundRules map[string]*content.Rule
	soundSets  map[string]*expr.Assignment
	slabs      slabs
	speller    speller
	idsByName  map[string]string // characters by their shown name in lower case, for suggestions
	unread     map[string]bool   // the words of files that could not be parsed
}

// slabs hold the parts that a project has most of.
type slabs struct {
	steps     slab.Of[content.Step]
	stepLists slab.Of[*content.Step]
	targets   slab.Of[content.Target]
	rules     slab.Of[content.Rule]
}

// site is what is being read, which a problem is then said to be in.
type site struct {
	file     *source.File
	sequence *content.Sequence
	step     *content.Step
	node     *content.Node
}

type section struct {
	file                 *source.File
	document, key, value *source.Node
}

// Link makes a project of parsed files, which are in path order. Those that [IsLocale] names become its locales.
func Link(files []*source.File) *content.Project {
	l := &linker{soundRules: map[string]*content.Rule{}, soundSets: map[string]*expr.Assignment{}, idsByName: map[string]string{}, p: &content.Project{
		ByName: content.Index{Characters: map[string]*content.Character{}, Trees: map[string]*content.Tree{}, Steps: map[string]*content.Step{}},
	}}
	for _, file := range files {
		if content.IsLocale(file.Name) {
			l.p.Locales = append(l.p.Locales, newLocale(l.p, file))
		} else {
			l.p.Files = append(l.p.Files, file)
		}
	}
	if l.refusesFormat() {
		l.sortProblems()
		return l.p
	}
	l.gatherSections()
	l.makeRoom()
	l.each(l.characters, l.declareCharacter)
	l.each(l.sequences, l.declareSequence)
	l.each(l.variables, l.declareVariable)
	l.each(l.keys, l.declareKey)
	l.each(l.trees, l.declareTree)
	for _, b := range l.bodies {
		l.file = b.sequence.Place.File
		l.declareGrants(b.text)
	}
	l.readSequences()
	for _, read := range l.later {
		read()
	}
	l.site = site{}
	l.readHeader()
	l.readRenames()
	l.findCycles()
	feeds := l.findFeeds()
	l.findHeldSequences(feeds)
	l.findUnusedSequences(feeds)
	l.linkTrees()
	l.sortProblems()
	return l.p
}

// refusesFormat says only to upgrade, since all else that a later format shows may be right.
func (l *linker) refusesFormat() bool {
	for _, l.file = range l.p.Files {
		for _, document := range l.file.Documents {
			header := document.Get("project")
			if header == nil || header.Get("format") == nil {
				continue
			}
			format := header.Get("format")
			if version, err := strconv.ParseFloat(format.Text, 64); err == nil && version > content.Format {
				l.report(content.BadValue, format, "This project is in format %s, and this version of Plotloom reads format %d. Please upgrade Plotloom to open it.", format.Text, content.Format)
				return true
			}
		}
	}
	return false
}

var sectionNames = []string{"project", "characters", "variables", "keys", "sequences", "trees", "renamed"}

func (l *linker) gatherSections() {
	lists := []*[]section{&l.headers, &l.characters, &l.variables, &l.keys, &l.sequences, &l.trees, &l.renames}
	for _, l.file = range l.p.Files {
		l.reportFaults()
		for _, document := range l.file.Documents {
			for field := range l.fields(document, "a file", sectionNames) {
				*lists[field.index] = append(*lists[field.index], section{l.file, document, field.key, field.value})
			}
		}
	}
}

// makeRoom sizes the tables of names, since growing them would take a tenth of a link's time.
func (l *linker) makeRoom() {
	entries := func(sections []section) (count int) {
		for _, s := range sections {
			count += len(s.value.Items) / 2
		}
		return count
	}
	nodes := 0
	for _, s := range l.trees {
		for _, tree := range s.value.Pairs() {
			if listed := tree.Get("nodes"); listed != nil {
				nodes += len(listed.Items) / 2
			}
		}
	}
	l.bodies, l.p.ByName.Sequences = make([]body, 0, entries(l.sequences)), make(map[string]*content.Sequence, entries(l.sequences))
	l.p.ByName.Variables, l.p.ByName.Keys = make(map[string]*content.Variable, entries(l.variables)), make(map[string]*content.Key, entries(l.keys)+nodes)
	l.p.ByName.Nodes = make(map[string]*content.Node, nodes)
}

// each visits the named entries of all the sections of one kind.
func (l *linker) each(sections []section, visit func(name, value *source.Node)) {
	for _, s := range sections {
		l.site = site{file: s.file}
		if l.isMap(s.value, "“"+s.key.Text+"”") {
			for name, value := range s.value.Pairs() {
				visit(name, value)
			}
		}
	}
}

// readLater puts off a reading until every name is declared.
func (l *linker) readLater(at site, read func()) {
	at.file = l.file
	l.later = append(l.later, func() {
		l.site = at
		read()
	})
}

func (l *linker) place(n *source.Node) content.Place {
	return content.Place{File: l.file, Start: int(n.Start), End: int(n.End)}
}

// entryPlace runs from a name to the end of its value.
func (l *linker) entryPlace(name, value *source.Node) content.Place {
	return content.Place{File: l.file, Start: int(name.Start), End: int(max(name.End, value.End))}
}
