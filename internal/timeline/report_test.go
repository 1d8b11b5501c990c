package timeline_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
)

func expectParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestAReportOfALongPlayLeavesOutItsMiddle(t *testing.T) {
	j := recorded(strings.Repeat("Drink ", 996) + "Fish Fish Fish Share")
	report := run(edited(market, "Drink.", "Sup."), j).Report("", -1, 5000)
	expectParts(t, report, "# Bug report", "**Failed** at event 1001 of 1001, with `runtime_error`",
		"- Recorded on other content: `"+j.Content,
		"15. `choose “Sup.”`\n\n… and 951 more, which are in the journal, and then:\n\n967. ",
		"1001. `choose “Share.”`",
		"- Event 2, `label_drift`", "- and 976 more", "## Changes from the start to after event 1001")
	if len(report) > 10_000 {
		t.Errorf("the report has %d bytes", len(report))
	}
}

func TestUsersTextStaysTextInAReport(t *testing.T) {
	outsideCode := regexp.MustCompile(`(?s)<code[^>]*>.*?</code>`)
	rendered := func(text string) string {
		program := edited(market, "throw: 0", "throw: 0, name: x", "You have {gold}.", `"{name}"`, "text: Wait.",
			`text: "{name}"`)
		j := sketch("")
		j.Note, j.Events = text, append(j.Events,
			session.Event{Type: session.Set, Name: "name", Value: expr.StringValue(text)},
			session.Event{Type: session.Grant, Key: text},
			session.Event{Type: session.Choice, Index: new(0)}, pick(text))
		var html bytes.Buffer
		check(goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(run(program, j).Report(text, 0, 4)),
			&html))
		return html.String()
	}
	want := outsideCode.ReplaceAllString(rendered("plain"), "")
	for _, text := range []string{
		"a | b", "`", "``a` b```", "```\n# out\n```", "~~~", "<b>x</b> <!--",
		"[a](https://example.com) www.example.com", "@name #12",
		"a\n\n- b\r\n> c\rd", `a\`, "*a* _b_ %s #", "\x00\x1b[2J", strings.Repeat("`", 5000),
	} {
		expectSame(t, outsideCode.ReplaceAllString(rendered(text), ""), want)
	}
	expectParts(t, rendered("`a` | <b>\nc"), "<h1><code>`a` | &lt;b&gt;⏎c</code></h1>")
}
