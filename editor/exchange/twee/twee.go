// Package twee reads Twine stories in Twee 3, written for Harlowe or SugarCube.
package twee

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/lower"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

type passage struct {
	at    ir.Place // of its header
	name  string
	tags  []string
	text  string
	nodes []*node
	// hasLinks says that it has links, of its own or from a passage that it includes.
	hasLinks bool
	// lastEffect is the line of its last set or include, or 0.
	lastEffect int
}

func (p *passage) tagged(tags ...string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(p.tags, tag) })
}

// story holds what all the files share.
type story struct {
	*lower.Program
	sugarCube bool
	passages  []*passage
	byName    map[string]*passage
	// startups run once before the first passage, and headers and footers around every one.
	startups, headers, footers []*passage
	notes                      []*ir.Step // about the whole story
	// linked and included are the names that something goes to, or shows in its place.
	linked, included map[string]bool
	// stored are the texts that are put into variables, and assigned the variables that a macro names.
	stored          []string
	assigned        map[string]bool
	includesByValue bool
	storedWithLinks string // a passage with links whose name is stored
}

// Read imports the files of one story, to be added to the target.
func Read(sources []ir.Source, target *content.Project) *ir.Project {
	s := &story{Program: lower.NewProgram(sources, target), byName: map[string]*passage{},
		linked: map[string]bool{}, included: map[string]bool{}, assigned: map[string]bool{}}
	for _, source := range sources {
		s.split(source)
	}
	s.readStoryData()
	s.passages = slices.DeleteFunc(s.passages, s.handleSpecialPassage)
	if s.Refused {
		return s.Project
	}
	if len(s.passages) == 0 {
		s.Refuse(ir.Place{File: sources[0].Path}, content.Syntax,
			"There is no passage here. A passage starts with a line such as “:: Start”.")
		return s.Project
	}
	for _, p := range s.passages {
		p.nodes = s.newScanner(p).all()
	}
	if s.Refused {
		return s.Project
	}
	s.analyze()
	s.convert()
	return s.Lower()
}

var (
	headerPattern = regexp.MustCompile(`^::((?:[^\\\[{]|\\.?)*)(?:\[((?:[^\\\]]|\\.)*)\])?\s*(\{.*)?$`)
	escaped       = regexp.MustCompile(`\\(.)`)
)

// split cuts a file into passages.
func (s *story) split(source ir.Source) {
	text, _ := source.Text(&s.Report, "UTF-8")
	text = strings.ReplaceAll(text, "\n\ufeff", "\n") // of each file that was joined into this one
	at, offset, start := ir.Place{File: source.Path, Column: 1}, 0, 0
	var open *passage
	for line := range strings.Lines(text + "\n::") {
		at.Line++
		if strings.HasPrefix(line, "::") {
			if open != nil {
				open.text = strings.ReplaceAll(strings.TrimRight(text[min(start, len(text)):min(offset, len(text))],
					" \t\n"), "\n\\::", "\n::")
			} else if preamble := text[:min(offset, len(text))]; strings.TrimSpace(preamble) != "" {
				s.Warn(ir.Place{File: source.Path}, ir.Dropped,
					"Text above the first passage is no part of the story: “%s”.", ir.Excerpt(preamble))
			}
			if !s.CountStep(at) {
				return
			} else if offset < len(text) {
				open, start = s.header(at, strings.TrimSpace(line)), offset+len(line)
			}
		}
		offset += len(line)
	}
}

func (s *story) header(at ir.Place, line string) *passage {
	found := headerPattern.FindStringSubmatch(line)
	if found == nil || strings.TrimSpace(found[1]) == "" {
		s.Refuse(at, content.Syntax,
			`This header cannot be read. It has a name, then any [tags], then any {"position": …}. `+
				`In a name, write \[ and \{.`)
		return &passage{}
	}
	p := &passage{
		at: at, name: passageName(escaped.ReplaceAllString(found[1], "$1")),
		tags: strings.Fields(escaped.ReplaceAllString(found[2], "$1")),
	}
	if found[3] != "" {
		s.Warn(at, ir.Dropped, "The card's position is dropped.")
	}
	if first := s.byName[p.name]; first != nil {
		s.Refuse(at, content.DuplicateName,
			"There is already a passage “%s”, at %s:%d. Rename one of the two.", p.name, first.at.File, first.at.Line)
	}
	s.passages = append(s.passages, p)
	s.byName[p.name] = p
	return p
}

func passageName(text string) string { return expr.Normalize(strings.TrimSpace(text)) }

var sugarCubeMacro = regexp.MustCompile(`<<(=|-|[a-zA-Z][\w-]*(\s|\$|>>))`)

func (s *story) readStoryData() {
	var data struct{ Format, Start string }
	p := s.byName["StoryData"]
	if p != nil && p.text != "" {
		err := json.Unmarshal([]byte(p.text), &data, json.MatchCaseInsensitiveNames(true),
			jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		if err != nil {
			at := p.at
			if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
				at.Line += 1 + strings.Count(p.text[:min(int(syntax.ByteOffset)+1, len(p.text))], "\n")
			}
			s.Refuse(at, content.Syntax, `StoryData is not JSON of the shape {"format": "Harlowe", "start": "Start"}.`)
		}
	}
	format := strings.ToLower(data.Format)
	s.sugarCube = strings.HasPrefix(format, "sugar") ||
		format == "" && slices.ContainsFunc(s.passages, func(p *passage) bool {
			return sugarCubeMacro.MatchString(p.text)
		})
	s.Truthy = s.sugarCube
	if format != "" && !s.sugarCube && !strings.HasPrefix(format, "harlowe") {
		s.notes = append(s.notes, s.Lost(p.at, "format: "+data.Format,
			"Only the code of Harlowe and SugarCube can be read, so any other stays in the lines as text."))
	}
	s.Start = passageName(data.Start)
	if s.Start == "" && s.byName["Start"] != nil {
		s.Start = "Start"
	}
	if s.Start != "" && s.byName[s.Start] == nil {
		s.Warn(p.at, content.MissingSequence, "There is no passage “%s” to start at.", ir.Excerpt(s.Start))
	}
}

// handleSpecialPassage deals with a passage that is no part of the play, and reports whether this is one.
func (s *story) handleSpecialPassage(p *passage) bool {
	isSidebar := s.sugarCube &&
		slices.Contains([]string{"StoryAuthor", "StorySubtitle", "StoryBanner", "StoryCaption", "StoryMenu",
			"StoryShare", "StoryInterface", "StoryDisplayTitle"}, p.name)
	switch {
	case p.name == "StoryTitle":
		s.Title = strings.TrimSpace(p.text)
	case p.name == "StoryData" || p.text == "" && (isSidebar || p.tagged("script", "stylesheet")):
	case p.tagged("stylesheet"):
		s.Warn(p.at, ir.Dropped, "The style sheet is dropped.")
	case p.tagged("Twine.image", "Twine.video", "Twine.audio", "Twine.vtt"):
		s.Warn(p.at, ir.Dropped, "The picture or recording is dropped.")
	case p.tagged("script"):
		s.notes = append(s.notes, s.Lost(p.at, p.text, "JavaScript does not run here."))
	case isSidebar && (p.name == "StoryCaption" || p.name == "StoryMenu" || p.name == "StoryInterface"):
		s.notes = append(s.notes, s.Lost(p.at, p.text, "There is no side bar here."))
	case isSidebar:
		s.notes = append(s.notes, ir.Note(p.at, p.name+": "+p.text))
		s.Warn(p.at, ir.Dropped, "There is no side bar here, so %s is kept in a note.", p.name)
	default:
		return false
	}
	delete(s.byName, p.name)
	return true
}
