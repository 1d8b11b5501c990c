package workbench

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

func (bench *Workbench) matchTranslations() {
	project := bench.Content()
	if len(project.Locales) == 0 && bench.matched == nil {
		return
	}
	bench.matching.Start(bench.Env, func(ctx context.Context) func() {
		for _, locale := range project.Locales {
			if ctx.Err() != nil {
				return nil
			}
			locale.Counts()
			locale.Problems()
		}
		return func() {
			bench.matched = project
			bench.TranslationsChanged.Send()
		}
	})
}

// Translated gives content whose locales answer at once. It may be an edit behind, and is nil at first.
func (bench *Workbench) Translated() *content.Project { return bench.matched }

// Problems gives those of the content, and then those of its translations.
func (bench *Workbench) Problems() []content.Problem {
	problems := bench.Content().Problems
	if bench.matched != nil {
		for _, locale := range bench.matched.Locales {
			problems = append(problems[:len(problems):len(problems)], locale.Problems()...)
		}
	}
	return problems
}

// Language gives the name of the locale that the player speaks, or "" for the source language.
func (p *Play) Language() string { return p.language }

// SetLanguage changes the player's language, for what has been said too.
func (p *Play) SetLanguage(language string) {
	p.language = language
	p.bench.SetPreference("language", language)
	p.follow(p.bench.State.Playable)
	p.bench.TranslationsChanged.Send()
}
