// Package ink imports a story in inkle's language ink, so that it plays as it does in inkjs.
//
// ink has no declared types and builds its lines as it runs, while Plotloom settles both before a play. So the
// import is a small compiler. It emits steps, learns facts from them, such as a variable's types or whether a knot's
// visits are counted, and emits them again until it learns nothing new. docs/architecture/ink.md has the details.
package ink

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

// maxRounds bounds how often the story is emitted. Each link in a chain of calls or copies may need one more round.
const maxRounds = 200

// Read converts a main script, and the files that it includes, which it gets from open.
// Any other source must be one of those files.
func Read(sources []ir.Source, target *content.Project, open func(path string) ([]byte, error)) *ir.Project {
	project := &ir.Project{}
	files := includer{report: &project.Report, open: open}.readStory(sources)
	if project.Refused {
		return project
	}
	e := newEmitter(declare(files, target, project))
	for round := 0; !project.Refused; round++ {
		if round == maxRounds {
			project.Refuse(ir.Place{File: files[0].Path}, content.Limit,
				"A value here passes through more than %d variables or functions, which is past the limit.", maxRounds)
		}
		e.emitStory()
		if e.learned || project.Refused {
			continue
		}
		graph := e.link()
		e.findModes(graph)
		e.findSharedReferences()
		e.passLocals(graph)
		if !e.learned {
			e.checkCollectors()
			e.settleLines(graph)
			e.write(target)
			break
		}
	}
	return project
}

// includer reads scripts, and puts what stands at the top of each included one in the place of its INCLUDE.
type includer struct {
	report *ir.Report
	open   func(path string) ([]byte, error)
	folder string // of the main script
	files  []*parser.File
}

// readStory gives the files of the one source that includes all others, with that one first.
func (in includer) readStory(sources []ir.Source) []*parser.File {
	var first ir.Report
	for i, main := range sources {
		attempt := includer{report: &ir.Report{}, open: in.open, folder: filepath.Dir(main.Path)}
		attempt.read(main)
		if !slices.ContainsFunc(sources, func(s ir.Source) bool { return !attempt.has(s.Path) }) {
			*in.report = *attempt.report
			return attempt.files
		}
		if i == 0 || !first.Refused {
			first = *attempt.report
		}
	}
	*in.report = first
	if !first.Refused {
		in.report.Refuse(ir.Place{File: sources[0].Path}, content.Syntax,
			"None of these scripts includes all the others. Import a story's main script, which brings its INCLUDEs.")
	}
	return nil
}

func (in *includer) has(path string) bool {
	return slices.ContainsFunc(in.files, func(f *parser.File) bool { return f.Path == filepath.Clean(path) })
}

// read gives what stands at the top of a script.
func (in *includer) read(source ir.Source) []parser.Node {
	source.Path = filepath.Clean(source.Path)
	file := &parser.File{Path: source.Path}
	in.files = append(in.files, file)
	text, isText := source.Text(in.report, "UTF-8")
	if !isText {
		return nil
	}
	parsed := parser.Parse(source.Path, text, in.report)
	if parsed == nil {
		return nil
	}
	*file = *parsed
	file.Top = in.expand(file.Top)
	for _, knot := range file.Flows {
		for _, flow := range append([]*parser.Flow{knot}, knot.Stitches...) {
			flow.Body = in.expand(flow.Body)
		}
	}
	return file.Top
}

func (in *includer) expand(nodes []parser.Node) (expanded []parser.Node) {
	for _, node := range nodes {
		include, isInclude := node.(*parser.Include)
		if !isInclude {
			expanded = append(expanded, node)
			continue
		}
		path := filepath.Join(in.folder, filepath.FromSlash(strings.ReplaceAll(include.Path, `\`, "/")))
		if in.has(path) {
			continue
		}
		data, err := in.open(path)
		if err != nil {
			in.report.Refuse(include.At, content.Syntax, "This INCLUDE cannot be read: %v.", err)
			continue
		}
		next := len(in.files)
		top := in.read(ir.Source{Path: path, Data: data})
		// What stands above a script's first statement is about that script.
		if flows := in.files[next].Flows; len(flows) > 0 && node != nodes[0] {
			flows[0].Comments = slices.Concat(include.Comments, flows[0].Comments)
		} else {
			expanded = append(expanded, include)
		}
		if len(top) > 0 {
			expanded = append(append(expanded, top...), &parser.Newline{Origin: parser.Origin{At: include.At}})
		}
	}
	return expanded
}
