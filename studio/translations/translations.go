// Package translations shows what a project's languages lack, and a line's translations beside it.
package translations

import (
	"github.com/plotloom/plotloom/editor/exchange/translate"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// Commands gives what the menus offer of translations.
func Commands(bench *workbench.Workbench) []ui.Command {
	return []ui.Command{
		{Menu: "Edit", Name: "Add a language…", Run: func() { askLanguage(bench) }},
		{Menu: "Play", Name: "Pick the player's language…", Run: func() { PickLanguage(bench) }},
	}
}

func askLanguage(bench *workbench.Workbench) {
	intro := "Such as fr or pt-BR. Each line and option gets an id, and a table for translators is made in the " +
		"folder locales."
	bench.AskName("Add a language", intro, "", "Add", func(name string) error {
		err := translate.CheckName(name)
		if err == nil {
			err = bench.Try(workbench.Edit{Op: translate.Update(name)})
		}
		if err == nil {
			bench.Play.SetLanguage(name)
		}
		return err
	})
}

// PickLanguage asks which language the player speaks.
func PickLanguage(bench *workbench.Workbench) {
	items := []ui.Item{{Name: "The source language", Run: func() { bench.Play.SetLanguage("") }}}
	for _, locale := range bench.Content().Locales {
		items = append(items, ui.Item{Name: locale.Name, Run: func() { bench.Play.SetLanguage(locale.Name) }})
	}
	bench.Overlay.Pick(ui.Picker{
		Prompt: "Play in which language?",
		Items:  append(items, ui.Item{Name: "Add a language…", Run: func() { askLanguage(bench) }}),
	})
}

// Tab lists the languages, and what the player's has missing or stale.
func Tab(bench *workbench.Workbench) ui.Tab {
	list := ui.NewListView(bench.Env, func() ui.Rows {
		project, add := bench.Translated(), func() { askLanguage(bench) }
		if project == nil || len(project.Locales) == 0 {
			return ui.List(ui.Empty("What each language has missing or stale shows here.",
				ui.Button("Add a language…", add)))
		}
		locale, languages := project.Locale(bench.Play.Language()),
			ui.Paragraph(ui.Choice("source", project.Locale(bench.Play.Language()) == nil, func() {
				bench.Play.SetLanguage("")
			}))
		for _, each := range project.Locales {
			counts := each.Counts()
			label := each.Name + " " +
				ui.Number(100*counts.Translated/max(counts.Translated+counts.Missing+counts.Stale, 1)) + "%"
			languages.Spans = append(languages.Spans, ui.Choice(label, each == locale, func() {
				bench.Play.SetLanguage(each.Name)
			}))
		}
		languages.Right = []ui.Span{ui.Link("Add a language…", add).WithFont(ui.Small)}
		if locale == nil {
			return ui.List(languages,
				ui.Paragraph(ui.Note("Pick a language to play in it, see it under each line, and list what it lacks.")))
		}
		return ui.Join(ui.List(languages), lacking(bench, project, locale))
	})
	bench.TranslationsChanged.Listen(list.Invalidate)
	return ui.Tab{Name: "Languages", Page: list}
}

func lacking(bench *workbench.Workbench, project *content.Project, locale *content.Locale) ui.Rows {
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
		Spans: []ui.Span{
			ui.Note(ui.Number(counts.Translated) + " translated · " + ui.Number(counts.Stale) + " stale · " +
				ui.Number(counts.Missing) + " missing · " + ui.Number(counts.Unused) + " unused"),
		},
		Right: []ui.Span{ui.Link("Update "+locale.File.Name, func() { bench.Apply(translate.Update(locale.Name)) }).
			WithFont(ui.Small)}, Pad: 3,
	}
	return ui.Join(ui.List(summary), ui.Each(append(stale, missing...), func(phrase content.Phrase) ui.Row {
		translation := locale.Of(phrase)
		line := ui.Line{
			Lead: []ui.Span{statusSign(translation).Column(72)}, Spans: []ui.Span{ui.Text(phrase.Source)}, Pad: 3,
			Cut: true, Tap: bench.ToStep(phrase.Step),
		}
		if translation.Place.File != nil {
			line.Right = []ui.Span{
				ui.Link(workbench.Where(translation.Place), func() { bench.ShowPlace(translation.Place) }).
					WithFont(ui.Small),
			}
		}
		return line
	}))
}

func statusSign(translation content.Translation) ui.Span {
	switch {
	case translation.Broken:
		return ui.Note("broken").WithIcon(paint.Cross).WithColor(ui.Red)
	case translation.Status == content.Stale:
		return ui.Note("stale").WithIcon(paint.Warning).WithColor(ui.Amber)
	}
	return ui.Note("missing").WithIcon(paint.Ring)
}

// Beside shows a line's translation in the player's language or, with all, in each.
func Beside(bench *workbench.Workbench, step *content.Step, all bool) (rows ui.Stack) {
	project := bench.Translated()
	if project == nil || !step.IsPhrase() {
		return nil
	}
	matched := project.Step(step.ID)
	for _, locale := range project.Locales {
		if !all && locale != project.Locale(bench.Play.Language()) {
			continue
		}
		translation := content.Translation{Status: content.Missing}
		if matched != nil {
			translation = locale.Line(matched)
		}
		line := ui.Line{
			Lead:  []ui.Span{ui.Mono(locale.Name, ui.Purple)},
			Spans: []ui.Span{ui.Text(translation.Text).WithColor(ui.Muted)}, Pad: 1,
		}
		if translation.Status == content.Missing {
			line.Spans = []ui.Span{statusSign(translation)}
		} else if translation.Status == content.Stale || translation.Broken {
			line.Right = []ui.Span{statusSign(translation)}
		}
		if translation.Place.File != nil {
			line.Lead[0].Tap = func() { bench.ShowPlace(translation.Place) }
		}
		rows = append(rows, line)
	}
	return rows
}
