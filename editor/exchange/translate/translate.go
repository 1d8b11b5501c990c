// Package translate makes and updates a project's tables of translations. Package content reads them.
package translate

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

var localeName = regexp.MustCompile(`^[\pL\pN][\pL\pN_@-]*$`)

// CheckName says why a new locale cannot have a name, or gives nil.
func CheckName(locale string) error {
	if !localeName.MatchString(locale) || utf8.RuneCountInString(locale) > 64 {
		return fmt.Errorf("“%s” cannot name a locale: use letters, digits and “-”, as in fr or pt-BR", locale)
	}
	return nil
}

// Blocked is the error for a problem in the content or in the table that must be mended before an update.
type Blocked struct{ First content.Problem }

func (b *Blocked) Error() string {
	return "the table was not updated, since an error must be mended first: " + b.First.String()
}

// Update does what the strings command does, as one edit for [editor.Project.Edit]: it gives each line
// and option an id, and creates or updates locales/LOCALE.csv. One undo takes back both.
//
// No text of a translator's is lost. The table keeps its columns, separator, encoding and line ends.
// While the content has errors or the table cannot be read, it fails with a [*Blocked].
func Update(locale string) edit.Op {
	return func(p *content.Project) (edit.Change, error) {
		if err := check(p, locale); err != nil {
			return edit.Change{}, err
		}
		return edit.Then("Update the translations for "+locale, edit.GiveIDs(), writeTable(locale))(p)
	}
}

func check(p *content.Project, name string) error {
	// A line that cannot be read would look as if it had been removed.
	if i := slices.IndexFunc(p.Problems, content.Problem.BlocksPlay); i >= 0 {
		return &Blocked{p.Problems[i]}
	}
	switch locale := p.Locale(name); {
	case locale == nil:
		return CheckName(name)
	case len(locale.File.Faults) > 0:
		return &Blocked{locale.Problems()[0]}
	}
	return nil
}

func writeTable(name string) edit.Op {
	return func(p *content.Project) (edit.Change, error) {
		locale := p.Locale(name)
		change, old := edit.FileChange{Name: path.Join(content.LocaleFolder, name+".csv")}, &source.File{}
		if locale != nil {
			change.Name, change.Before, old = locale.File.Name, locale.File, locale.File
		}
		text := newTableWriter(old).updated(p, locale)
		if text == old.Text {
			return edit.Change{}, nil
		}
		change.After, change.Splices = parse.File(change.Name, []byte(text)),
			[]edit.Splice{{End: len(old.Text), Text: text}}
		if faults := change.After.Faults; len(faults) > 0 {
			return edit.Change{}, fmt.Errorf("%s was not updated, since it could not be read afterwards: %s",
				change.Name, faults[0].Message)
		}
		return edit.Change{Files: []edit.FileChange{change}}, nil
	}
}
