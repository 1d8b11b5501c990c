// Package translations shows what a project's languages lack, and a line's translations beside it.
package translations

import (
	"github.com/plotloom/plotloom/editor/exchange/translate"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/ui"
)

// Commands gives what the menus offer of translations.
func Commands(d *desk.Desk) []ui.Command {
	return []ui.Command{
		{Menu: "Edit", Name: "Add a language…", Run: func() { askLanguage(d) }},
		{Menu: "Play", Name: "Pick the player's language…", Run: func() { PickLanguage(d) }},
	}
}

func askLanguage(d *desk.Desk) {
	intro := "Such as fr or pt-BR. Each line and option gets an id, and a table for translators is made in the folder locales."
	d.AskName("Add a language", intro, "", "Add", func(name string) error {
		err := translate.CheckName(name)
		if err == nil {
			err = d.Try(desk.Edit{Op: translate.Update(name)})
		}
		if err == nil {
			d.Play.Speak(name)
		}
		return err
	})
}

// PickLanguage asks which language the player speaks.
func PickLanguage(d *desk.Desk) {
	items := []ui.Item{{Name: "The source language", Take: func() { d.Play.Speak("") }}}
	for _, locale := range d.Content().Locales {
		items = append(items, ui.Item{Name: locale.Name, Take: func() { d.Play.Speak(locale.Name) }})
	}
	d.Overlay.Pick(ui.Picker{Prompt: "Play in which language?", Items: append(items, ui.Item{Name: "Add a language…", Take: func() { askLanguage(d) }})})
}

// Tab lists the languages, and what the player's has missing or stale.
func Tab(d *desk.Desk) ui.Tab {
	sheet := ui.NewSheet(d.Env, func() ui.Rows {
		project, add := d.Translated(), func() { askLanguage(d) }
		if project == nil || len(project.Locales) == 0 {
			return ui.List(ui.Empty("What each language has missing or stale shows here.", ui.Button("Add a language…", add)))
		}
		locale, languages := project.Locale(d.Play.Language()), ui.Say(ui.Choice("source", project.Locale(d.Play.Language()) == nil, func() { d.Play.Speak("") }))
		for _, each := range project.Locales {
			counts := each.Counts()
			label := each.Name + " " + ui.Number(100*counts.Translated/max(counts.Translated+counts.Missing+counts.Stale, 1)) + "%"
			languages.Spans = append(languages.Spans, ui.Choice(label, each == locale, func() { d.Play.Speak(each.Name) }))
		}
		if languages.Right = []ui.Span{ui.Link("Add a language…", add).Set(ui.Small)}; locale == nil {
			return ui.List(languages, ui.Say(ui.Note("Pick a language to play in it, see it under each line, and list what it lacks.")))
		}
		return ui.Join(ui.List(languages), lacking(d, project, locale))
	})
	d.TranslationsChanged.Listen(sheet.Invalidate)
	return ui.Tab{Name: "Languages", Page: sheet}
}

func lacking(d *desk.Desk, project *content.Project, locale *content.Locale) ui.Rows {
	var stale, missing []content.Phrase
	for phrase := range project.Phrases() {
		switch locale.Of(phrase).Status {
		case content.Stale:
			stale = append(stale, phrase)
		case content.Missing:
			missing = append(missing, phrase)
		}
	}
	counts := locale.Counts()
	summary := ui.Line{
		Spans: []ui.Span{ui.Note(ui.Number(counts.Translated) + " translated · " + ui.Number(counts.Stale) + " stale · " + ui.Number(counts.Missing) + " missing · " + ui.Number(counts.Unused) + " unused")},
		Right: []ui.Span{ui.Link("Update "+locale.File.Name, func() { d.Apply(translate.Update(locale.Name)) }).Set(ui.Small)}, Pad: 3,
	}
	return ui.Join(ui.List(summary), ui.Each(append(stale, missing...), func(phrase content.Phrase) ui.Row {
		translation := locale.Of(phrase)
		line := ui.Line{Lead: []ui.Span{statusSign(translation).Column(72)}, Spans: []ui.Span{ui.Text(phrase.Source)}, Pad: 3, Cut: true, Tap: d.ToStep(phrase.Step)}
		if translation.Place.File != nil {
			line.Right = []ui.Span{ui.Link(desk.Where(translation.Place), func() { d.ShowPlace(translation.Place) }).Set(ui.Small)}
		}
		return line
	}))
}

func statusSign(translation content.Translation) ui.Span {
	switch {
	case translation.Broken:
		return ui.Note("broken").After(paint.Cross).In(ui.Red)
	case translation.Status == content.Stale:
		return ui.Note("stale").After(paint.Warning).In(ui.Amber)
	}
	return ui.Note("missing").After(paint.Ring)
}

// Beside shows a line's translation in the player's language or, with all, in each.
func Beside(d *desk.Desk, step *content.Step, all bool) (rows ui.Stack) {
	project := d.Translated()
	if project == nil || !step.IsPhrase() {
		return nil
	}
	matched := project.Step(step.ID)
	for _, locale := range project.Locales {
		if !all && locale != project.Locale(d.Play.Language()) {
			continue
		}
		translation := content.Translation{Status: content.Missing}
		if matched != nil {
			translation = locale.Line(matched)
		}
		line := ui.Line{Lead: []ui.Span{ui.Mono(locale.Name, ui.Purple)}, Spans: []ui.Span{ui.Text(translation.Text).In(ui.Muted)}, Pad: 1}
		if translation.Status == content.Missing {
			line.Spans = []ui.Span{statusSign(translation)}
		} else if translation.Status == content.Stale || translation.Broken {
			line.Right = []ui.Span{statusSign(translation)}
		}
		if translation.Place.File != nil {
			line.Lead[0].Tap = func() { d.ShowPlace(translation.Place) }
		}
		rows = append(rows, line)
	}
	return rows
}
