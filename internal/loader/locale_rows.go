package loader

import (
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// rowsByID gives each id's row. Of several it takes the one that claims most, whatever their order.
func (m *matcher) rowsByID() map[string]source.Row {
	if m.table == nil {
		return nil
	}
	rows := make(map[string]source.Row, len(m.table.Rows))
	for _, row := range m.table.Rows {
		id := m.presentID(row)
		first := rows[id]
		switch {
		case id == "":
		case first == nil || m.priority(row) > m.priority(first):
			rows[id] = row
		case m.priority(row) == inUse &&
			m.text(row, source.TranslationColumn) != m.text(first, source.TranslationColumn):
			m.report.reportAt(content.DuplicateName, m.place(m.table.Cell(row, source.IDColumn)),
				"“%s” has one translation here and another in row %d. Remove one of the two rows.",
				short(id), first[0].Row)
		}
	}
	return rows
}

const (
	untranslated = iota
	setAside
	inUse
)

func (m *matcher) priority(row source.Row) int {
	switch {
	case m.text(row, source.TranslationColumn) == "":
		return untranslated
	case m.says(row, content.Unused):
		return setAside
	}
	return inUse
}

// presentID follows a rename that the table has missed, as when it was away with a translator.
func (m *matcher) presentID(row source.Row) string {
	id := expr.Normalize(m.text(row, source.IDColumn))
	if name, isNode := strings.CutPrefix(id, content.PhraseID(content.Name{Kind: content.NodeName})); isNode &&
		m.project.Step(id) == nil {
		return content.PhraseID(content.Name{Kind: content.NodeName, Text: m.project.Renamed.Nodes.Current(name)})
	}
	return id
}

// matchRenamedCharacters gives a character with no row that of a vanished one with its shown name.
// No record is kept of a character's old ids.
func (m *matcher) matchRenamedCharacters(rows map[string]source.Row) {
	orphans := map[string]string{}
	for id, row := range rows {
		if old, is := strings.CutPrefix(id, content.PhraseID(content.Name{Kind: content.CharacterName})); is &&
			m.project.Character(old) == nil {
			name := m.text(row, source.SourceColumn)
			orphans[name] = max(orphans[name], id) // of several, always the same
		}
	}
	for _, character := range m.project.Characters {
		if id, old := character.Phrase().ID, orphans[character.Name]; rows[id] == nil && rows[old] != nil {
			rows[id] = rows[old]
			delete(rows, old)
		}
	}
}

// matchNumericIDs gives a line whose id looks like a number, as Yarn's 0123456 and 0123e45 do, the row
// in which a spreadsheet has made that 123456 or 1.23E+47.
func (m *matcher) matchNumericIDs(rows map[string]source.Row) {
	orphans := map[string][]string{}
	for id := range rows {
		if number := asNumber(id); number != "" && m.project.Step(id) == nil {
			orphans[number] = append(orphans[number], id)
		}
	}
	if len(orphans) == 0 {
		return
	}
	for phrase := range m.project.Phrases() {
		if old := orphans[asNumber(phrase.ID)]; len(old) == 1 && rows[phrase.ID] == nil && rows[old[0]] != nil {
			rows[phrase.ID] = rows[old[0]]
			delete(rows, old[0])
		}
	}
}

// asNumber gives what is left of an id that a spreadsheet takes for a number, or "" for any other id.
func asNumber(id string) string {
	if id == "" || id[0] < '0' || id[0] > '9' {
		return ""
	}
	number, err := strconv.ParseFloat(strings.Replace(id, ",", ".", 1), 64)
	switch {
	case err != nil:
		return ""
	case number >= 1e11 || strings.ContainsAny(id, "eE"):
		return strconv.FormatFloat(number, 'E', 2, 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}
