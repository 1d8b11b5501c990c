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
	readContext
	sections map[string][]section // by name

	// bodies and later hold what can be read only once every name is declared.
	bodies []body
	later  []func()
	body   *body // the one being read
	// isWorker marks a linker that reads sequences beside others, and so changes nothing that they share.
	isWorker bool
	// reported counts the problems so far, also those that are not kept.
	reported int
	// introduced says, by index, which keys something declares or grants.
	introduced    []bool
	compiling     *source.Node    // the text of the expression being compiled
	sourceMap     parse.SourceMap // of the last scalar that needed it
	undefinedKeys []undefinedKey
	// assignments are what may be stored in variables of type sequence: by a set, a with or an into.
	assignments []*expr.Assignment
	// Rules and sets repeat often, so those with no problem are compiled once.
	compiledRules map[string]*content.Rule
	compiledSets  map[string]*expr.Assignment
	unusedParams  map[*content.Variable]bool // of the sequence being read
	slabs         slabs
	speller       speller
	idsByName     map[string]string // characters by their shown name in lower case, for suggestions
	unparsedWords map[string]bool   // the words of files that could not be parsed
}

// slabs hold the parts that a project has most of.
type slabs struct {
	steps     slab.Of[content.Step]
	stepLists slab.Of[*content.Step]
	targets   slab.Of[content.Target]
	rules     slab.Of[content.Rule]
}

// readContext is what is being read, which a problem is then said to be in.
type readContext struct {
	file     *source.File
	sequence *content.Sequence
	step     *content.Step
	node     *content.Node
	depth    int // of the step, from 1
}

// section is one section of one file.
type section struct {
	file                 *source.File
	document, key, value *source.Node
}

// Link makes a project of parsed files, which are in path order. Those that [IsLocale] names become its locales.
func Link(files []*source.File) *content.Project {
	l := &linker{
		p:             content.NewProject(newIndex()),
		compiledRules: map[string]*content.Rule{},
		compiledSets:  map[string]*expr.Assignment{},
		idsByName:     map[string]string{},
	}
	l.addFiles(files)
	if l.refusesFormat() {
		l.sortProblems()
		return l.p
	}
	l.gatherSections()
	l.findLanguage()
	l.forEachEntry("characters", l.declareCharacter)
	l.forEachEntry("sequences", l.declareSequence)
	l.declareLists()
	l.forEachEntry("variables", l.declareVariable)
	l.declareParams()
	l.forEachEntry("stats", l.declareStat)
	l.forEachEntry("keys", l.declareKey)
	l.forEachEntry("trees", l.declareTree)
	l.declareRanks()
	for _, b := range l.bodies {
		l.file = b.sequence.Place.File
		l.declareGrants(b.text)
	}
	l.linkTopics()
	l.readSequences()
	for _, read := range l.later {
		read()
	}
	l.readContext = readContext{}
	l.readHeader()
	l.readRenames()
	l.checkCalls()
	l.findCycles()
	l.checkAmounts()
	l.findHeldSequences(l.findSequenceFlow())
	l.findUnusedSequences()
	l.linkTrees()
	l.sortProblems()
	return l.p
}

func (l *linker) addFiles(files []*source.File) {
	for _, file := range files {
		if content.IsLocale(file.Name) {
			l.p.Locales = append(l.p.Locales, newLocale(l.p, file))
		} else {
			l.p.Files = append(l.p.Files, file)
		}
	}
}

func newIndex() content.Index {
	return content.Index{
		Characters: map[string]*content.Character{}, Variables: map[string]*content.Variable{},
		Keys: map[string]*content.Key{}, Sequences: map[string]*content.Sequence{}, Steps: map[string]*content.Step{},
		Trees: map[string]*content.Tree{}, Nodes: map[string]*content.Node{},
		Stats: map[string]*content.Stat{}, Groups: map[string]*content.Group{},
		Lists: map[string]*content.List{}, Items: map[string]*content.ListItem{},
	}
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
				l.report(content.BadValue, format,
					"This project is in format %s, and this version of Plotloom reads format %d. "+
						"Please upgrade Plotloom to open it.", format.Text, content.Format)
				return true
			}
		}
	}
	return false
}

func (l *linker) gatherSections() {
	l.sections = map[string][]section{}
	for _, l.file = range l.p.Files {
		l.reportFaults()
		for _, document := range l.file.Documents {
			for f := range l.fields(document, "a file", content.Sections) {
				l.sections[f.Name] = append(l.sections[f.Name], section{l.file, document, f.key, f.value})
			}
		}
	}
}

// forEachEntry visits the named entries of all the sections of one kind.
func (l *linker) forEachEntry(sectionName string, visit func(name, value *source.Node)) {
	for _, s := range l.sections[sectionName] {
		l.readContext = readContext{file: s.file}
		if l.isMap(s.value, "“"+s.key.Text+"”") {
			for name, value := range s.value.Pairs() {
				visit(name, value)
			}
		}
	}
}

func (l *linker) place(n *source.Node) content.Place {
	return content.Place{File: l.file, Start: int(n.Start), End: int(n.End)}
}

// entryPlace runs from a name to the end of its value.
func (l *linker) entryPlace(name, value *source.Node) content.Place {
	return content.Place{File: l.file, Start: int(name.Start), End: int(max(name.End, value.End))}
}
