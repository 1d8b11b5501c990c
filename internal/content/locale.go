package content

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/source"
)

// LocaleFolder is where a project keeps its tables of translations.
const LocaleFolder = "locales"

// IsLocale reports whether a path in a project's folder names a table of translations.
func IsLocale(name string) bool {
	folder, file := path.Split(name)
	return folder == LocaleFolder+"/" && strings.EqualFold(path.Ext(file), ".csv") &&
		!strings.HasPrefix(file, ".") && !strings.HasPrefix(file, "~$") // a spreadsheet's lock
}

// TranslationStatus is a word of a table's status column.
type TranslationStatus string

// The statuses.
const (
	Translated TranslationStatus = "translated"
	Missing    TranslationStatus = "missing"
	Stale      TranslationStatus = "stale"  // the source has changed since it was translated
	Unused     TranslationStatus = "unused" // of a row whose phrase is gone
)

// WasStale ends the note of an unused row that was stale, and so will be again if its phrase comes back.
const WasStale = "(was stale)"

// Translation is what a locale has for a phrase.
type Translation struct {
	// Text is as authored, before values are inserted. It is the source's where the status is Missing.
	Text   string
	Status TranslationStatus
	// Broken marks one with an error, as in an {EXPR}. A play shows the source in its place.
	Broken bool
	// Place is the translation's cell, and Row its row. Both are zero if the table has no row for the phrase.
	Place Place
	Row   source.Row

	// Template is nil where a play shows the source.
	Template *expr.Template
}

// Counts says how many of a project's phrases have each status, and how many translations have no phrase.
type Counts struct {
	Translated int `json:"translated"`
	Missing    int `json:"missing"`
	Stale      int `json:"stale"`
	Unused     int `json:"unused"`
}

// Locale is a table of translations, as it fits one version of the content. It is safe to share between goroutines.
//
// It is matched with the content when it is first asked, so a link pays nothing for it.
// The nil Locale is the source language: it has no translations, and no problems.
type Locale struct {
	Name string // that of its file, as in "fr" or "pt-BR"
	File *source.File

	matched func() *Translations
}

// Translations are a table's rows, each with the phrase that it translates.
type Translations struct {
	ByID     map[string]*Translation
	Counts   Counts
	Problems []Problem
}

// NewLocale makes a locale that calls match at most once.
func NewLocale(name string, file *source.File, match func() *Translations) *Locale {
	return &Locale{Name: name, File: file, matched: sync.OnceValue(match)}
}

// Locale finds one of [Project.Locales], or gives nil. Letter case does not matter, nor “_” for “-”.
func (p *Project) Locale(name string) *Locale {
	var found *Locale
	for _, locale := range p.Locales {
		if locale.Name == name ||
			found == nil &&
				strings.EqualFold(strings.ReplaceAll(locale.Name, "_", "-"), strings.ReplaceAll(name, "_", "-")) {
			found = locale
		}
	}
	return found
}

// Sources gives all that the project was linked from: its Files, and then the files of its Locales.
func (p *Project) Sources() []*source.File {
	files := slices.Clip(p.Files)
	for _, locale := range p.Locales {
		files = append(files, locale.File)
	}
	return files
}

// AllProblems gives the content's Problems, and then those of each locale. The latter never keep a play from starting.
func (p *Project) AllProblems() []Problem {
	problems := slices.Clip(p.Problems)
	for _, locale := range p.Locales {
		problems = append(problems, locale.Problems()...)
	}
	return problems
}

func (l *Locale) translations() *Translations {
	if l == nil {
		return &noMatches
	}
	return l.matched()
}

var noMatches Translations

// Of gives the translation of a phrase.
func (l *Locale) Of(phrase Phrase) Translation {
	if found := l.translations().ByID[phrase.ID]; found != nil {
		return *found
	}
	return Translation{Text: phrase.Source, Status: Missing}
}

// Line gives the translation of a line or an option.
func (l *Locale) Line(step *Step) Translation { return l.Of(step.Phrase()) }

// Character gives the translation of a character's name.
func (l *Locale) Character(character *Character) Translation { return l.Of(character.Phrase()) }

// Node gives the translation of a node's title.
func (l *Locale) Node(node *Node) Translation { return l.Of(node.Phrase()) }

// Template gives the compiled translation of a line or an option, or nil where a play shows the source.
func (l *Locale) Template(step *Step) *expr.Template { return l.Line(step).Template }

// Counts counts the phrases by status. A line with no id yet is missing.
func (l *Locale) Counts() Counts { return l.translations().Counts }

// Problems are those of the table, by place. Each has the Step that its row translates, if there is one.
func (l *Locale) Problems() []Problem { return l.translations().Problems }
