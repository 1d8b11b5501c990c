// Package form has fields whose text goes into the project as it is typed, and the forms for characters, variables,
// params, lists, stats, keys, groups and the project.
package form

import (
	"cmp"
	"errors"
	"strings"
	"time"
	"weak"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// Spec describes a field as the project now has it.
type Spec struct {
	Label, Value, Placeholder string
	Syntax                    complete.Syntax
	// Code shows the text in the font of names and rules.
	Code bool
	// Save gives the edit for a text, or why there is none.
	Save func(text string) (edit.Op, error)
	// Offer, if set, gives a row under the field that helps with its text.
	Offer func(*Field) ui.Row
	// AsRule, if set, gives the rule that a text stands for, which is then checked in its place.
	AsRule func(text string) string
}

// Form keeps a list view's fields, and what is typed in them, while its rows are made again and again.
type Form struct {
	bench  *workbench.Workbench
	list   *ui.ListView
	fields map[string]*Field
}

// New makes the form of a list view.
func New(bench *workbench.Workbench, list *ui.ListView) *Form {
	f := &Form{bench: bench, list: list, fields: map[string]*Field{}}
	bench.ContentChanged.Listen(func() {
		for _, field := range f.fields {
			if field.fault != nil || field.isActive() {
				list.Labels() // so that it knows of a new value first
			}
			if errors.Is(field.fault, edit.ErrUnreadable) {
				bench.Typing(field)
			}
		}
	})
	return f
}

// Clear saves and drops the fields, since the form is about to show something else. What they cannot save goes to
// the workbench.
func (f *Form) Clear() {
	if f.active() != nil {
		f.list.Edit(nil)
	}
	for _, field := range f.fields {
		if field.Text() != field.saved && field.Text() != "" {
			f.bench.KeepUnsaved(field.Text())
		}
		field.revert()
	}
	clear(f.fields)
	f.list.ForgetLastStop()
}

// Abandon is [Form.Clear] for a form whose subject has gone.
// If another program took it, typing goes on at the workbench.
func (f *Form) Abandon() {
	if field := f.active(); field != nil && f.bench.Outside {
		field.handOver()
	}
	f.Clear()
}

// IsTypedIn reports whether the field that has the keys has been changed since they came to it.
func (f *Form) IsTypedIn() bool {
	field := f.active()
	return field != nil && field.before != nil
}

func (f *Form) active() *Field {
	for _, field := range f.fields {
		if field.isActive() {
			return field
		}
	}
	return nil
}

// Field is one field of a form.
type Field struct {
	*ui.Field
	Spec
	form      *Form
	saved     string                        // the text that the project has, as it was typed
	before    *string                       // what it had before this spell of typing
	written   weak.Pointer[content.Project] // the content that the field's own last edit made
	typedAt   time.Time
	group     string
	fault     error
	completer Completer
	// resting is what stood under the field when the keys came to it, and hushed says that its remarks were
	// clicked away.
	resting       ui.Stack
	remarksClosed bool
}

// Field gives the field with a key, brought up to date with the project unless it is being typed in.
// If another program changes it even then, what was typed stays, and is not saved until the user goes on.
func (f *Form) Field(key string, spec Spec) *Field {
	field := f.fields[key]
	if field == nil {
		field = f.newField()
		f.fields[key] = field
	}
	moved := spec.Value != field.Value && f.bench.Content() != field.written.Value()
	isTyped := field.Text() != field.saved || field.isActive() && workbench.IsRecent(field.typedAt)
	if moved && f.bench.State.Outside && isTyped && field.Text() != spec.Value {
		field.saved, field.fault, field.remarksClosed = spec.Value, workbench.ChangedTo(spec.Value), false
		f.bench.HoldBack(field)
	}
	field.Spec = spec
	if field.Text() == field.saved && field.saved != spec.Value && (moved || !field.isActive()) {
		field.SetText(spec.Value)
		field.saved = spec.Value
	}
	field.Field.Placeholder = spec.Placeholder
	if spec.Code || spec.Syntax > complete.Line {
		field.Font = ui.Code
	}
	return field
}

func (f *Form) newField() *Field {
	field := &Field{Field: ui.NewField("", ""), form: f, group: f.bench.NewGroup()}
	field.OnChange = func() {
		field.before = cmp.Or(field.before, new(field.saved))
		field.remarksClosed, field.typedAt = false, time.Now()
		if !f.list.Has(field.Field) {
			field.handOver()
			return
		}
		field.completer.Complete(complete.Context{Project: f.bench.Content()}, field.Field, field.Syntax)
		f.bench.Typing(field)
	}
	field.OnKey = func(key ui.Key) bool {
		if field.completer.Press(key) {
			return true
		}
		if key.Name != fyne.KeyEscape {
			return false
		}
		if field.IsCell && field.before != nil {
			field.SetText(*field.before)
			f.bench.Typing(field)
		}
		f.bench.Flush()
		if field.fault != nil {
			f.bench.Discard(field)
		}
		f.list.Edit(nil)
		return true
	}
	field.OnSubmit = func() {
		field.remarksClosed = false
		if workbench.IsFieldConflict(field.fault) {
			f.bench.Typing(field)
		}
		f.bench.Flush()
		if field.fault == nil && field.IsCell {
			f.list.Press(ui.Bare(fyne.KeyDown))
		}
		if field.fault == nil && field.isActive() {
			f.list.Edit(nil)
		}
	}
	field.OnLeave = func() {
		field.completer.Close()
		f.bench.Flush()
		field.group, field.before, field.remarksClosed = f.bench.NewGroup(), nil, false
		f.list.Invalidate()
	}
	return field
}

func (f *Field) isActive() bool { return f.form.list.Editing() == f.Field }

// handOver gives the keys and the text of a field that is no longer shown to the workbench, where they can be seen.
func (f *Field) handOver() {
	bench, row := f.form.bench, f.Buffer
	wasTyped := f.before != nil || f.Text() != f.saved
	bench.StopTyping(f)
	f.revert()
	orphan := bench.CaptureTyping(f.form.list, row)
	if wasTyped {
		orphan.Keep()
	}
}

// Focus gives the field the keys, with its text selected.
func (f *Field) Focus() {
	f.SelectAll()
	f.form.list.Edit(f.Field)
	f.form.list.Focus()
}

// Typed is part of [bench.TextInput].
func (f *Field) Typed() workbench.Edit {
	text := f.Text()
	var op edit.Op
	f.fault = nil
	if text != f.saved {
		op, f.fault = f.Save(text)
		if op == nil && f.fault == nil {
			f.saved = text // it means what the project has
		}
	}
	f.form.list.Repaint()
	done := func(content.Place) { f.saved, f.written = text, weak.Make(f.form.bench.Content()) }
	return workbench.Edit{Op: op, Group: f.group, Done: done, Failed: f.fail}
}

func (f *Field) fail(err error) {
	f.fault = err
	f.form.list.Repaint()
	if f.isActive() && !f.form.list.Has(f.Field) {
		f.handOver()
	}
}

// Refused is part of [bench.BufferedInput].
func (f *Field) Refused() string {
	if f.fault == nil {
		return ""
	}
	return f.Text()
}

// Discard is part of [bench.BufferedInput].
func (f *Field) Discard() bool {
	unsaved := (f.isActive() || f.fault != nil) && f.Text() != f.saved
	if unsaved {
		f.revert()
	}
	return unsaved
}

func (f *Field) revert() {
	f.SetText(f.saved)
	f.fault = nil
	f.form.list.Repaint()
}

// WithRemarks gives the row that shows the field, and under it why its text is not saved, its completions and its
// check. While it has the keys they float, so that no other row moves.
func (f *Field) WithRemarks(row ui.Row) ui.Row {
	return ui.RowFunc(func(p ui.Pen) float32 {
		if !f.isActive() {
			f.resting = f.remarks()
			return ui.Stack{row, f.resting}.Draw(p)
		}
		return ui.Popover{Anchor: row, Room: f.resting, Remarks: f.remarks(), Close: f.closeRemarks}.Draw(p)
	})
}

func (f *Field) remarks() (rows ui.Stack) {
	if f.remarksClosed {
		return nil
	}
	if f.fault != nil {
		rows = append(rows, ui.Paragraph(ui.Note("Not saved. "+ui.Sentence(f.fault)).WithColor(ui.Red)))
	}
	if f.Offer != nil {
		rows = append(rows, f.Offer(f))
	}
	if f.isActive() && f.before != nil && f.form.list.Focused() {
		text := f.Text()
		if f.AsRule != nil {
			text = f.AsRule(text)
		}
		rows = append(rows, Help(f.Field, f.Syntax), Check(f.form.bench, nil, text, f.Syntax), &f.completer)
	}
	return rows
}

func (f *Field) closeRemarks() {
	f.completer.Close()
	f.remarksClosed = true
	f.form.list.Repaint()
}

// Row gives a field under its label.
func (f *Form) Row(spec Spec) ui.Row {
	field := f.Field(spec.Label, spec)
	return field.WithRemarks(ui.Stack{ui.Heading(spec.Label), field.Framed()})
}

// Focus gives the keys to the field with a key, if the form shows one.
func (f *Form) Focus(key string) {
	f.list.Labels()
	if f.fields[key] != nil {
		f.fields[key].Focus()
	}
}

// NameAtCaret gives the name at the caret of the field being edited, if there is one.
func (f *Form) NameAtCaret() (content.Name, bool) {
	if field := f.active(); field != nil && f.list.Focused() {
		return NameAt(complete.Context{Project: f.bench.Content()}, field.Field, field.Syntax)
	}
	return content.Name{}, false
}

// Optional gives a field that empty text removes.
func Optional(name, text string) edit.Field {
	if strings.TrimSpace(text) == "" {
		return edit.Field{Name: name}
	}
	return edit.Field{Name: name, Value: edit.Text(text)}
}

// Flag gives a field that is true, or else removed.
func Flag(name string, on bool) edit.Field {
	if !on {
		return edit.Field{Name: name}
	}
	return edit.Field{Name: name, Value: edit.Bool(true)}
}

// ListOf reads text with commas as a list. With none of them left it is the zero Value.
func ListOf(text string) (list edit.Value, length int) {
	var items []edit.Value
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, edit.Text(item))
		}
	}
	if items == nil {
		return list, 0
	}
	return edit.List(items...), len(items)
}

// Defining gives the Save of an optional text field of a definition.
func Defining(name content.Name, field string) func(string) (edit.Op, error) {
	return func(text string) (edit.Op, error) { return edit.Define(name, Optional(field, text)), nil }
}

// ParseData reads plain data as it is typed on one line. Fields need no braces around them.
func ParseData(text string) (edit.Value, error) {
	if text[0] != '{' && text[0] != '[' && strings.Contains(text, ": ") {
		text = "{" + text + "}"
	}
	return edit.Parse(text)
}

// DataText gives plain data as [ParseData] reads it.
func DataText(data *source.Node) string {
	if data == nil {
		return ""
	}
	text := data.Inline()
	if data.Kind == source.Map && len(data.Items) > 0 {
		return text[1 : len(text)-1]
	}
	return text
}
