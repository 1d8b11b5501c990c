package ui

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Form is a dialog that asks for some text, or only for confirmation.
type Form struct {
	Title, Intro string
	// Rows stand between the intro and the inputs, and Below after them.
	Rows, Below []Row
	Inputs      []Input
	// Confirm names the main button. Submit's error is shown, and keeps the dialog open.
	Confirm string
	Submit  func() error
	// Dismiss names the main button of a form that has no Submit, in place of "Close".
	Dismiss string
	// Width makes the dialog wider than the default.
	Width float32
	// Others are extra buttons, at the left.
	Others []Span
	// OnClose, if set, is called when the dialog closes, for whatever reason.
	OnClose func()
}

// Input is a labelled field of a [Form].
type Input struct {
	Label string
	Field *Field
	// Beside is shown to the right of the label.
	Beside []Span
}

// mostRowsInView is how many rows a form may have before its buttons are also beside its title.
const mostRowsInView = 6

// Ask shows a form.
func (o *Overlay) Ask(form Form) {
	var failure error
	var dialog *ListView
	submit := func() {
		failure = form.Submit()
		if failure != nil {
			o.Invalidate()
		} else if o.dialog == dialog {
			o.Close()
		}
	}
	dialog = o.OpenDialog(max(form.Width, 580), func() Rows {
		rows := []Row{Paragraph(Text(form.Title).WithFont(Title))}
		if form.Intro != "" {
			rows = append(rows, Paragraph(Text(form.Intro).WithColor(Muted)))
		}
		rows = append(rows, form.Rows...)
		for _, input := range form.Inputs {
			rows = append(rows, Heading(input.Label, input.Beside...), input.Field.Framed())
		}
		rows = append(rows, form.Below...)
		if failure != nil {
			rows = append(rows, Gap(4), Paragraph(Text(Sentence(failure)).WithColor(Red)))
		}
		buttons := []Span{Primary(cmp.Or(form.Dismiss, "Close"), o.Close)}
		if form.Submit != nil {
			buttons = []Span{Button("Cancel", o.Close), Primary(form.Confirm, submit)}
		}
		if len(form.Rows) > mostRowsInView {
			rows[0] = Line{Body: rows[0], Right: buttons}
		}
		return List(append(rows, Gap(12), Line{Spans: form.Others, Right: buttons})...)
	})
	o.onClose, o.onEnter = form.OnClose, o.Close
	if form.Submit != nil {
		o.onEnter = submit
	}
	for i, input := range form.Inputs {
		input.Field.OnChange = func() {
			failure = nil
			o.Invalidate()
		}
		if i == 0 {
			dialog.Edit(input.Field)
		}
	}
}

// Tell shows a message.
func (o *Overlay) Tell(title, message string) { o.Ask(Form{Title: title, Intro: message}) }

// Sentence gives an error's text with a capital and a full stop.
func Sentence(err error) string {
	text := err.Error()
	first, size := utf8.DecodeRuneInString(text)
	if last, _ := utf8.DecodeLastRuneInString(text); last != '.' && last != '?' {
		text += "."
	}
	if word, _, more := strings.Cut(text, " "); more && strings.ContainsAny(word, "./\\") {
		return text // a file's name keeps its case
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
