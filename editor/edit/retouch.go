package edit

import (
	"strings"

	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// retouched changes only the words that differ, which keeps a text's folding and
// its escapes. It gives nil if the result would not read as the new text.
func (w *writer) retouched(p *part, column int, inFlow bool) []Splice {
	t, n := w.pageOf(p.file), p.node
	if n.Kind != source.Scalar || p.kind != source.Scalar || n.Alias || n.Decorated || p.unanchor || w.careful {
		return nil
	}
	raw := string(t[n.Start:n.End])
	if !p.retouch && !strings.ContainsAny(raw, "\r\n") || raw == n.Text || strings.TrimSpace(p.text) == "" ||
		strings.ContainsFunc(strings.ReplaceAll(p.text, "\n", ""), needsEscape) {
		return nil
	}
	letters, splices := parse.Spell(p.file, n), differences(n.Text, p.text)
	for i, s := range splices {
		from, to, ok := letters.InFile(s.Start, s.End)
		if !ok || i > 0 && from < splices[i-1].End {
			return nil
		}
		splices[i] = Splice{from, to, letters.Escaped(s.Text)}
	}
	before, after := spaces(column)+"k: ", "\n"
	if inFlow {
		before, after = `{"k": `, "}"
	} else if int(n.End) == len(p.file.Text) {
		after = ""
	}
	trial := parse.File(p.file.Name, []byte(before+splicedRange(string(t), int(n.Start), int(n.End), splices)+after))
	if len(trial.Faults) > 0 || len(trial.Documents) != 1 || len(trial.Documents[0].Items) != 2 || !p.fits(&trial.Documents[0].Items[1]) {
		return nil
	}
	return splices
}
