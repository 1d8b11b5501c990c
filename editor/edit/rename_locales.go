package edit

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/internal/table"
)

// renameInLocales respells the cells of each table of translations that hold a name, and no others.
func (wc *workingCopy) renameInLocales(rename renamer, visit mentionVisitor) error {
	for _, locale := range wc.project.Locales {
		file := locale.File
		if !canSplice(file) {
			return unreadable(file.Name)
		}
		var splices []Splice
		sequences := sequencesByRow(wc.project, locale)
		for i := 0; file.Strings != nil && i < len(file.Strings.Rows); i++ {
			row := file.Strings.Rows[i]
			inserts := func(text string) string {
				m := mention{
					pendingNode: textScalar(wc.project.Renamed.InText(text)), Field: content.VerbSay.Argument(),
					sequence: sequences[row[0].Start],
				}
				visit(m)
				return m.text
			}
			splices = append(splices, rename.inRow(file.Strings, row, inserts)...)
		}
		if len(splices) > 0 {
			slices.SortFunc(splices, func(a, b Splice) int { return a.Start - b.Start })
			wc.locales = append(wc.locales, FileChange{
				file.Name, file, parse.File(file.Name, []byte(applySplices(file.Text, splices))), splices,
			})
		}
	}
	return nil
}

// sequencesByRow gives the sequence of each row that may insert a param, by where the row starts.
func sequencesByRow(p *content.Project, locale *content.Locale) map[int]*content.Sequence {
	byRow := map[int]*content.Sequence{}
	if p.Params == nil {
		return byRow
	}
	for phrase := range p.Phrases() {
		if row := locale.Of(phrase).Row; phrase.Step != nil && row != nil {
			byRow[row[0].Start] = phrase.Step.Sequence
		}
	}
	return byRow
}

func (rename renamer) inRow(t *source.Strings, row source.Row, inserts func(string) string) (splices []Splice) {
	respell := func(column source.Column, change func(string) string) {
		cell := t.Cell(row, column)
		if text := table.Unguard(cell.Typed); cell.Text != "" && change(text) != text {
			splices = append(splices, Splice{cell.Start, cell.End, table.Spell(t.Table, change(text))})
		}
	}
	whole := func(name content.Name, lead string) func(string) string {
		return func(text string) string {
			if next := rename(name); next != name.Text {
				return lead + next
			}
			return text
		}
	}
	kind, name, _ := strings.Cut(normal(t.Cell(row, source.IDColumn).Text), ":")
	if kind := content.NameKind(kind); name != "" && (kind == content.CharacterName || kind == content.NodeName) {
		respell(source.IDColumn, whole(content.Name{Kind: kind, Text: name},
			content.PhraseID(content.Name{Kind: kind})))
		return splices
	}
	respell(source.SpeakerColumn,
		whole(content.Name{Kind: content.CharacterName, Text: normal(t.Cell(row, source.SpeakerColumn).Text)}, ""))
	respell(source.SourceColumn, inserts)
	respell(source.TranslationColumn, inserts)
	return splices
}
