package cli

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/changes"
	"github.com/plotloom/plotloom/internal/content"
)

func (p *printer) changes(all []*changes.Change, against string) {
	for i, c := range all {
		if i == 0 || all[i-1].Name != c.Name {
			p.line(strong.of(c.Heading()), quiet.of("  "+c.Place.File.Name))
		}
		p.line(quiet.f("%6d  ", c.Place.Line()), plain.of(c.Summary()))
		const indent = "          "
		before, after := c.Shown()
		if c.Kind == changes.Moved && after != "" {
			p.line(plain.of(indent + after))
			continue
		}
		if before != "" {
			p.line(bad.of(indent + "- " + before))
		}
		if after != "" {
			p.line(good.of(indent + "+ " + after))
		}
		if c.Does != nil {
			p.line(accent.of(indent + "  " + strings.Join(c.Does, "; ")))
		}
	}
	p.line()
	p.line(strong.f("%s since %s: %s.", count(len(all), "change"), against, changes.Tally(all)))
}

func (p *printer) titledTable(title string, rows [][]span) {
	if len(rows) > 0 {
		p.line()
		p.line(strong.of(title))
		p.table("  ", rows)
	}
}

func (p *printer) changedWords(c *changes.Comparison) {
	counts := c.Words()
	var rows [][]span
	for _, speaker := range slices.SortedFunc(maps.Keys(counts), func(a, b content.Name) int {
		return cmp.Or(cmp.Compare(b.Kind, a.Kind), cmp.Compare(a.Text, b.Text))
	}) {
		n := counts[speaker]
		rows = append(rows, []span{
			plain.of(speaker.Text), good.f("+%d", n.Added), bad.f("-%d", n.Removed),
			quiet.of("in " + count(n.Lines, "line")),
		})
	}
	p.titledTable("Words", rows)
}

func (p *printer) changedTranslations(c *changes.Comparison) {
	phrases := c.Phrases()
	var rows [][]span
	for _, locale := range c.Newer.Locales {
		var stale, missing, unused []string
		for _, phrase := range phrases {
			switch status := locale.Of(phrase.New).Status; {
			case phrase.New.Source == "":
				if c.Older.Locale(locale.Name).Of(phrase.Old).Status != content.Missing {
					unused = append(unused, phrase.Old.ID)
				}
			case status == content.Stale:
				stale = append(stale, phrase.New.ID)
			case status == content.Missing:
				missing = append(missing, phrase.New.ID)
			}
		}
		name := locale.File.Name
		rows = slices.Concat(rows,
			idRow(name, "out of date", stale), idRow(name, "to translate", missing), idRow(name, "unused", unused))
	}
	p.titledTable("Translations", rows)
}

// changedRecordings names spoken lines by their ids, which is what a recording is filed under.
func (p *printer) changedRecordings(c *changes.Comparison) {
	var again, fresh, unused []string
	for _, line := range c.Lines() {
		switch step := cmp.Or(line.New, line.Old); {
		case step.Verb != content.VerbSay:
		case line.Old == nil:
			fresh = append(fresh, step.ID)
		case line.New == nil:
			unused = append(unused, step.ID)
		default:
			again = append(again, step.ID)
		}
	}
	p.titledTable("Recordings",
		slices.Concat(idRow("", "to record again", again), idRow("", "to record", fresh), idRow("", "unused", unused)))
}

// idRow gives a row that counts and lists some ids, or no row if there are none.
func idRow(label, state string, ids []string) [][]span {
	if len(ids) == 0 {
		return nil
	}
	listed := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return id == "" })
	if unnamed := len(ids) - len(listed); unnamed > 0 {
		listed = append(listed, count(unnamed, "line")+" with no id")
	}
	head := strings.TrimPrefix(label+": ", ": ")
	return [][]span{{plain.f("%s%d %s", head, len(ids), state), quiet.of(strings.Join(listed, ", "))}}
}
