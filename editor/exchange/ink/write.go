package ink

// This file writes the settled story as the files of an import.

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

// ink has no limits of its own, and its functions recurse where other languages would loop.
const (
	callDepth   = 2000
	silentSteps = 1_000_000
)

type writer struct {
	*emitter
	fileOf    map[string]*ir.File
	speakers  *ir.Speakers
	sayCounts map[string]int // how many lines start with each name and a colon, or with none
	lines     int
	lineState *variable
	helpers   []*variable
	params    map[*sequence][]slot
	lostAt    map[ir.Place][]string
}

func (e *emitter) write(target *content.Project) {
	w := &writer{
		emitter: e, fileOf: map[string]*ir.File{}, speakers: ir.NewSpeakers(target), sayCounts: map[string]int{},
		params: map[*sequence][]slot{}, lostAt: map[ir.Place][]string{},
		lineState: helper("line_state", e.flows[0].At, quoted("closed"),
			"Whether ink's line is open, glued or closed, where only the play can tell."),
	}
	for _, file := range e.files {
		w.addFile(file)
	}
	w.writeHeader()
	// The setting would also change the lines that a project has already.
	e.project.CollapsesSpaces = len(target.Sequences) == 0
	if !e.project.CollapsesSpaces && !target.CollapsesSpaces {
		e.warn(e.flows[0].At, "ink shows several spaces in a row as one. For that, set “collapse_spaces: true” "+
			"under “project”, which applies to this project's other lines too.")
	}
	w.listLosses()
	for _, s := range e.sequences {
		walk(s.steps, w.survey)
	}
	slices.SortStableFunc(e.sequences, func(a, b *sequence) int { return a.at.Line - b.at.Line })
	for _, s := range e.sequences {
		w.writeSequence(s)
	}
	for _, v := range slices.Concat(e.globals, w.helpers) {
		w.writeVariable(v)
	}
	for _, l := range e.lists {
		w.fileOf[l.At.File].Lists = append(w.fileOf[l.At.File].Lists, l.field())
	}
	for _, script := range e.files {
		if written := w.fileOf[script.Path].Sequences; len(written) > 0 {
			last := written[len(written)-1]
			last.Comments = append(last.Comments, script.Comments...)
		}
	}
	e.project.Files = slices.DeleteFunc(e.project.Files, func(f *ir.File) bool {
		return f != w.fileOf[e.files[0].Path] && len(f.Sequences)+len(f.Variables) == 0
	})
	for _, message := range slices.Sorted(maps.Keys(e.warnings)) {
		e.project.Add(e.warnings[message], content.Warning, ir.Changed, message)
	}
}

// listLosses reports each kind of loss once, at its first place. The step at each place gets a comment.
func (w *writer) listLosses() {
	places := map[string][]ir.Place{}
	for _, lost := range w.losses {
		if comment := lossMark + lost.message; !slices.Contains(w.lostAt[lost.at], comment) {
			w.lostAt[lost.at] = append(w.lostAt[lost.at], comment)
			places[lost.message] = append(places[lost.message], lost.at)
		}
	}
	for _, message := range slices.Sorted(maps.Keys(places)) {
		at := places[message]
		if len(at) > 1 {
			message += fmt.Sprintf(" This is so in %d places. Search the project for “%s” to find them.",
				len(at), strings.TrimSuffix(lossMark, ": "))
		}
		w.project.Add(at[0], content.Error, ir.NotImported, message)
	}
}

const lossMark = "Differs from ink: "

// addFile keeps an included script in its folder, if that is inside the main script's.
func (w *writer) addFile(script *parser.File) {
	file := &ir.File{Source: script.Path}
	folder, err := filepath.Rel(filepath.Dir(w.files[0].Path), filepath.Dir(script.Path))
	if err == nil && filepath.IsLocal(folder) && !strings.Contains("/"+filepath.ToSlash(folder), "/.") {
		file.Folder = filepath.ToSlash(folder)
	}
	w.fileOf[script.Path], w.project.Files = file, append(w.project.Files, file)
}

func (w *writer) writeHeader() {
	top := w.sequences[0]
	entered, calls := map[*sequence]bool{}, false
	for _, s := range w.sequences {
		walk(s.steps, func(s *step) {
			calls = calls || len(s.to) > 0 && s.op != opJump
			for _, to := range s.to {
				entered[to] = true
			}
			for i := 0; i < len(s.tags) && s.sequence == top; i++ {
				if name, title, _ := strings.Cut(s.tags[i], ":"); strings.EqualFold(name, "title") {
					w.project.Title = cmp.Or(w.project.Title, strings.TrimSpace(title))
				}
			}
		})
	}
	if calls {
		w.project.Limits = []edit.Field{ir.WholeNumber("depth", callDepth), ir.WholeNumber("steps", silentSteps)}
	}
	w.project.Start = top.name
	first := top.steps[slices.IndexFunc(top.steps, func(s *step) bool { return s.op != opRead && s.op != opNewline })]
	if first.op == opJump && first.code == "" && len(first.with) == 0 && len(w.flows[0].inside) == 0 &&
		!slices.ContainsFunc(top.steps, (*step).isSolid) {
		w.project.Start, w.sequences = first.to[0].name, w.sequences[1:]
		first.to[0].comments = slices.Concat(top.comments, first.comments, first.to[0].comments)
	}
	// A story that talks to a game, or does nothing by itself, leaves it to the game to start knots.
	for _, f := range w.flows[1:] {
		isForGame := len(w.externals) > 0 || first.op == opDone || first.op == opEnd || f.IsFunction
		if f.parent.parent == nil && f.isReached && !entered[f.sequence] && isForGame {
			w.project.Entries = append(w.project.Entries, f.sequence.name)
		}
		if !f.isReached && w.externals[f.Name] == nil {
			w.project.Warn(f.At, ir.Dropped, "Nothing calls “%s”, so its parameters have no types. "+
				"Its text is kept in a comment.", f.path)
		}
	}
}

// survey notes the params, helpers and speakers that a step has.
func (w *writer) survey(s *step) {
	w.use(s.sequence, s.slot)
	w.use(s.sequence, s.capture)
	for _, arg := range s.with {
		for _, to := range s.to {
			w.use(to, arg.slot)
			if arg.value.code == arg.slot.name && s.sharesLocals(to) {
				w.use(s.sequence, arg.slot)
			}
		}
	}
	if s.isSolid() {
		name, _ := s.speaker()
		w.sayCounts[name]++
		w.lines++
	}
}

func (w *writer) use(in *sequence, s slot) {
	switch {
	case s.isLocal():
		w.params[in] = union(w.params[in], s)
	case s.name != "" && s.variable.isHelper && !s.variable.isUsed:
		s.variable.isUsed, w.helpers = true, append(w.helpers, s.variable)
	}
}

func (w *writer) writeSequence(s *sequence) {
	written := &ir.Sequence{At: s.at, Name: s.name, Comments: s.comments}
	written.Body = withoutLastReturn(w.convert(s.steps))
	order := func(param slot) int {
		if i := slices.Index(s.flow.params, param.variable); i >= 0 {
			return i
		}
		return len(s.flow.params)
	}
	slices.SortStableFunc(w.params[s], func(a, b slot) int { return order(a) - order(b) })
	for _, param := range w.params[s] {
		written.Params = append(written.Params, ir.Variable{Name: param.name, Start: firstValue(param.kind, s)})
	}
	written.Comments, w.comments = append(written.Comments, w.comments...), nil
	file := w.fileOf[s.at.File]
	file.Sequences = append(file.Sequences, written)
}

func withoutLastReturn(steps []*ir.Step) []*ir.Step {
	if n := len(steps); n > 0 && steps[n-1].Verb == content.VerbReturn && steps[n-1].Term == nil &&
		len(steps[n-1].Comments) == 0 {
		return steps[:n-1]
	}
	return steps
}

func (w *writer) writeVariable(v *variable) {
	if v.isKey {
		return
	}
	var slots []slot
	kinds := v.storedKinds()
	for _, k := range kinds {
		if k != nothing {
			slots = append(slots, w.slotFor(v, k))
		}
	}
	if len(kinds) > 1 {
		slots = append(slots, w.typeSlot(v))
	}
	if v.keepsOrigin() {
		slots = append(slots, w.originSlot(v))
	}
	note := v.note
	if v.declaration != nil {
		note = strings.Join(v.declaration.Comments, "\n")
	}
	if len(kinds) > 1 {
		note = strings.TrimSpace(note + "\nIn ink it changes its type. " + w.typeSlot(v).name + " says which it has.")
	}
	starts, file := w.parts(v, v.start), w.fileOf[v.at.File]
	for _, s := range slots {
		start := firstValue(s.kind, w.sequences[0])
		if i := slices.IndexFunc(starts, func(a argument) bool { return a.slot == s }); i >= 0 {
			start = starts[i].value.asFirstValue(s.kind)
		}
		file.Variables, note = append(file.Variables, ir.Variable{At: v.at, Name: s.name, Start: start, Note: note}), ""
	}
}

func (l *list) field() edit.Field {
	values := make([]edit.Value, len(l.items))
	for i, it := range l.items {
		var fields []edit.Field
		if i == 0 && it.Number != 1 || i > 0 && it.Number != l.items[i-1].Number+1 {
			fields = append(fields, ir.WholeNumber("number", it.Number))
		}
		if it.id != it.Name {
			fields = append(fields, edit.Field{Name: "title", Value: edit.Text(it.Name)})
		}
		values[i] = edit.Text(it.id)
		if fields != nil {
			values[i] = edit.Map(append([]edit.Field{{Name: "item", Value: values[i]}}, fields...)...)
		}
	}
	return edit.Field{Name: l.id(), Value: edit.List(values...)}
}
