package desk

import (
	"context"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// translations is the newest content whose tables have been matched with it, which is too slow to do at each keystroke.
type translations struct {
	matching ui.Job
	matched  *content.Project
	// TranslationsChanged follows a new match, and a change of the player's language.
	TranslationsChanged Signal
}

func (d *Desk) matchTranslations() {
	project := d.Content()
	if len(project.Locales) == 0 && d.matched == nil {
		return
	}
	d.matching.Start(d.Env, func(ctx context.Context) func() {
		for _, locale := range project.Locales {
			if ctx.Err() != nil {
				return nil
			}
			locale.Counts()
			locale.Problems()
		}
		return func() {
			d.matched = project
			d.TranslationsChanged.Send()
		}
	})
}

// Translated gives content whose locales answer at once. It may be an edit behind, and is nil at first.
func (d *Desk) Translated() *content.Project { return d.matched }

// Problems gives those of the content, and then those of its translations.
func (d *Desk) Problems() []content.Problem {
	problems := d.Content().Problems
	if d.matched != nil {
		for _, locale := range d.matched.Locales {
			problems = append(problems[:len(problems):len(problems)], locale.Problems()...)
		}
	}
	return problems
}

// Language gives the name of the locale that the player speaks, or "" for the source language.
func (p *Play) Language() string { return p.language }

// Speak changes the player's language, for what has been said too.
func (p *Play) Speak(language string) {
	p.language = language
	p.desk.Remember("language", language)
	p.follow(p.desk.State.Playable)
	p.desk.TranslationsChanged.Send()
}
