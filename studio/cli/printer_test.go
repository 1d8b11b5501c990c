package cli

import (
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/internal/loader"
)

// onTerminal gives what a terminal without colour is sent.
func onTerminal(t *testing.T, use func(*printer)) string {
	t.Helper()
	var screen strings.Builder
	p := newPrinter(&screen)
	p.terminal = true
	use(p)
	if err := p.Flush(); err != nil {
		t.Fatal(err)
	}
	return screen.String()
}

func TestOnlyOurOwnCodesReachATerminal(t *testing.T) {
	const hostile = "\x1b[2J\u009b\x7f\r"
	got := onTerminal(t, func(p *printer) {
		p.colour = true
		p.line(bad.of(hostile))
		if err := p.encode(hostile + "é"); err != nil {
			t.Error(err)
		}
	})
	if diff := cmp.Diff("\x1b[31m�[2J�� \x1b[0m\n"+`"\u001b[2J\u009b\u007f\ré"`+"\n", got); diff != "" {
		t.Error(diff)
	}
}

func TestTablesAlignWideLetters(t *testing.T) {
	got := onTerminal(t, func(p *printer) {
		p.table("", [][]span{
			{plain.of("长老"), plain.of("a")}, {plain.of("e\u0301"), plain.of("b")}, {plain.of("c"), plain.of("")},
		})
	})
	if diff := cmp.Diff("长老  a\ne\u0301     b\nc\n", got); diff != "" {
		t.Error(diff)
	}
}

func TestAProblemShowsItsSourceOnATerminal(t *testing.T) {
	long := strings.Repeat("é", 500)
	for line, want := range map[string]string{
		"长老 {heor}!": "     3 │     - say: 长老 {heor}!\n       │                  ^^^^\n",
		long + " {heor} " + long: "     3 │ …" + long[:2*48] + " {heor} " + long[:2*23] + "…\n       │ " +
			strings.Repeat(" ", 51) + "^^^^\n",
	} {
		project := loader.LoadFile(fstest.MapFS{"s.yaml": {Data: []byte("sequences:\n  start:\n    - say: " + line)}},
			"s.yaml")
		_, got, _ := strings.Cut(onTerminal(t, func(p *printer) { p.problem(project.Problems[0]) }), "\n")
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestProgressShowsOnlyOnLongWork(t *testing.T) {
	for _, total := range []int{unknownTotal, 4} {
		for work, want := range map[time.Duration]bool{100 * time.Millisecond: false, time.Second: true} {
			synctest.Test(t, func(t *testing.T) {
				got := onTerminal(t, func(p *printer) {
					bar := (&app{messages: p}).startProgress("Working", total)
					time.Sleep(work)
					bar.stop()
				})
				if strings.Contains(got, "Working") != want || want && !strings.HasSuffix(got, "\r") {
					t.Errorf("%v of work on %d items shows %q", work, total, got)
				}
			})
		}
	}
}
