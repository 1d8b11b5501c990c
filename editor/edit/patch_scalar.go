package edit

import (
	"strings"

	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// patchInPlace changes only the words that differ, which keeps a text's folding and
// its escapes. It gives nil if the result would not read as the new text.
func (w *writer) patchInPlace(p *pendingNode, column int, inFlow bool) []Splice {
	t, n := w.textOf(p.file), p.node
	if n.Kind != source.Scalar || p.kind != source.Scalar || n.Alias || n.Decorated || p.dropsAnchor || w.conservative {
		return nil
	}
	raw := string(t[n.Start:n.End])
	if !p.keepsStyle && !strings.ContainsAny(raw, "\r\n") || raw == n.Text || strings.TrimSpace(p.text) == "" ||
		strings.ContainsFunc(strings.ReplaceAll(p.text, "\n", ""), needsEscape) {
		return nil
	}
	positions, splices := parse.NewSourceMap(p.file, n), diff(n.Text, p.text)
	for i, s := range splices {
		from, to, ok := positions.InFile(s.Start, s.End)
		if !ok || i > 0 && from < splices[i-1].End {
			return nil
		}
		splices[i] = Splice{from, to, positions.Escaped(s.Text)}
	}
	before, after := spaces(column)+"k: ", "\n"
	if inFlow {
		before, after = `{"k": `, "}"
	} else if int(n.End) == len(p.file.Text) {
		after = ""
	}
	reparsed := parse.File(p.file.Name, []byte(before+applyInRange(string(t), int(n.Start), int(n.End), splices)+after))
	if len(reparsed.Faults) > 0 || len(reparsed.Documents) != 1 || len(reparsed.Documents[0].Items) != 2 ||
		!p.fits(&reparsed.Documents[0].Items[1]) {
		return nil
	}
	return splices
}
