package suite_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/suite"
)

// textOf gives what a parse came to.
func textOf(journal *session.Journal, err error) string {
	if err != nil {
		return err.Error()
	}
	return string(journal.Bytes())
}

func withoutCheckpoint(journal *session.Journal, err error) string {
	if err == nil && journal.Shown == nil {
		journal.Checkpoint = nil
	}
	return textOf(journal, err)
}

func TestTheParserAgreesWithParseJournalOnDamagedAndRespeltFiles(t *testing.T) {
	parser, whole := suite.Parser{SkipCheckpoints: true}, suite.Parser{}
	check := func(data []byte) {
		t.Helper()
		expectSame(t, textOf(whole.Parse(data)), textOf(session.ParseJournal(data)))
		expectSame(t, withoutCheckpoint(parser.Parse(data)), withoutCheckpoint(session.ParseJournal(data)))
	}
	journals := recorded("Drink Wait Row", "Wait Wait", "Row")
	journals[1].Note, journals[2].Shown = "{\n  \"events\": [", new(1)
	r := rand.New(rand.NewPCG(1, 2))
	for _, journal := range journals {
		data := journal.Bytes()
		check(data)
		check(bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")))
		check(bytes.ReplaceAll(data, []byte("},\n    {"), []byte("}, {")))
		check(bytes.ReplaceAll(data, []byte(`"index": 0`), []byte(`"index": 0.0`)))
		check(fmt.Appendf(nil, "\ufeff%s", data))
		check(fmt.Appendf(nil, "```json\n%s```", data))
		check(fmt.Appendf(nil, `{"version": 1, "events": [{"type": "start"}], "old": %s}`, data))
		for range 500 {
			at := r.IntN(bytes.Index(data, []byte(`"checkpoint"`)))
			check(data[:r.IntN(len(data))])
			check(slices.Concat(data[:at], data[at+1:]))
			check(slices.Concat(data[:at], []byte{"{}[],\n\"x"[r.IntN(8)]}, data[at:]))
		}
	}
}
