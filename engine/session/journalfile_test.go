package session_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/journalfile"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/protocol"
	"github.com/plotloom/plotloom/internal/transcript"
)

const tollBridge = `
variables: {gold: 50, motto: ""}
sequences:
  start:
    - choose:
        - {text: Wait., goto: wait}
        - {text: Pay <all> & go., goto: cross}
  wait:
    - say: The river goes by, and takes its time about it.
    - goto: start
  cross:
    - set: gold -= 40
    - say: You cross with {gold}.
`

func bridgeProgram(t testing.TB, text string) *story.Program {
	t.Helper()
	program, err := story.Compile(loader.LoadFile(fstest.MapFS{"s.yaml": {Data: []byte(text)}}, "s.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// bridgeJournal waits so many times, and then pays.
func bridgeJournal(t testing.TB, waits int) *session.Journal {
	t.Helper()
	s := session.New(bridgeProgram(t, tollBridge), 1<<63)
	err := errors.Join(s.Set("motto", expr.StringValue("<é> & \"so\"\n")), s.Start(""))
	for turn := 0; turn <= waits; turn++ {
		for range s.Outputs() {
		}
		err = errors.Join(err, s.Choose(map[bool]int{true: 1}[turn == waits]))
	}
	for range s.Outputs() {
	}
	if err != nil {
		t.Fatal(err)
	}
	return s.Journal()
}

func replayFile(t testing.TB, text string, file []byte) (*session.Replay, []session.Output) {
	t.Helper()
	j, err := session.ParseJournal(file)
	if err != nil {
		t.Fatal(err)
	}
	var outputs []session.Output
	r := session.NewReplay(bridgeProgram(t, text), j)
	r.OnOutput = func(o story.Output) { outputs = append(outputs, protocol.Describe(o)) }
	r.Run()
	return r, outputs
}

func approveFile(t testing.TB, text string, file []byte) []byte {
	t.Helper()
	r, outputs := replayFile(t, text, file)
	approved, err := transcript.Approve(file, r, outputs)
	if err != nil {
		t.Fatal(err)
	}
	return approved
}

func TestAJournalFileHasOneEventALine(t *testing.T) {
	file := string(bridgeJournal(t, 0).Bytes())
	want := `  "seed": "9223372036854775808",
  "truncated": false,
  "events": [
    {"type": "set", "name": "motto", "value": {"string": "<é> & \"so\"\n"}},
    {"type": "start", "sequence": "start"},
    {"type": "choice", "index": 1, "text": "Pay <all> & go.", "at": "start", "to": "cross", "after": "", "offered": ["Wait.", "Pay <all> & go."], "does": "-"}
  ],
`
	if !strings.Contains(file, want) {
		t.Errorf("the file is\n%s\nand lacks\n%s", file, want)
	}
}

func TestAJournalFileMeansWhatEncodingJSONWrites(t *testing.T) {
	j := bridgeJournal(t, 2)
	_, j.Transcript = replayFile(t, tollBridge, j.Bytes())
	standard, err := json.Marshal(j)
	var got, want any
	if err := errors.Join(err, json.Unmarshal(j.Bytes(), &got), json.Unmarshal(standard, &want)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestWaysToSaveAJournalFile(t *testing.T) {
	file := string(approveFile(t, tollBridge, bridgeJournal(t, 1).Bytes()))
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(file)
	for name, saved := range map[string]string{
		"as written": file, "byte order mark": "\uFEFF" + file, "CRLF": strings.ReplaceAll(file, "\n", "\r\n"),
		"UTF-16 LE": little, "UTF-16 BE": big,
		"in a code fence": "\n```json\r\n" + file + "```\n",
	} {
		j, err := session.ParseJournal([]byte(saved))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if diff := cmp.Diff(file, string(j.Bytes())); diff != "" {
			t.Errorf("%s, read and written: %s", name, diff)
		}
		if diff := cmp.Diff(file, string(approveFile(t, tollBridge, []byte(saved)))); diff != "" {
			t.Errorf("%s, approved again: %s", name, diff)
		}
	}
}

func TestAWholeNumberMayHaveAPoint(t *testing.T) {
	const event = `{"type": "set", "name": "1.0", "index": 2.0, "value": {"int": 40.0}}`
	j, err := session.ParseJournal([]byte(`{"version": 1.0, "seed": 7.0, "events": [` + event + `]}`))
	if err != nil || j.Seed != 7 || len(j.Events) != 1 {
		t.Fatalf("the journal is %+v, %v", j, err)
	}
	if e := j.Events[0]; e.Name != "1.0" || *e.Index != 2 || e.Value.Quoted() != "40" {
		t.Errorf("the event is %+v", e)
	}
	if _, err := session.ParseJournal([]byte(`{"version": 1, "events": [{"type": "choice", "index": 1.5}]}`)); err ==
		nil {
		t.Error("1.5 passed for an index")
	}
}

func TestABadJournalFileNamesThePlaceAndTheCause(t *testing.T) {
	second := func(event string) string {
		return "{\"version\": 1, \"events\": [\n{\"type\": \"start\"},\n" + event + "\n]}"
	}
	nested := strings.Repeat("[", journalfile.MaxDepth) + strings.Repeat("]", journalfile.MaxDepth)
	for _, c := range [][2]string{
		{" \n", "the file is empty"},
		{second("{}")[:35], "line 2, event 1: the JSON is cut short"},
		{"sequences:\n  start: []", "line 1: this is not JSON"},
		{`{"name": "package"}`, "this is not a journal"},
		{`{"name": "package", "version": "1.0.2"}`, "this is not a journal"},
		{`[1, 2]`, "this is not a journal"},
		{`{"version": 1}`, "this is not a journal"},
		{`{"version": 1, "events": null}`, "this is not a journal"},
		{`{"events": [{"type": "start"}]}`, "this is not a journal"},
		{`{"version": 0, "events": []}`, "“version” must be the number 1"},
		{`{"events": [[7]], "version": 2}`, "upgrade"},
		{`{"version": 1, "events": [], "seed": -1}`, "line 1: in “seed”, a seed is a whole number"},
		{`{"version": 1, "events": [], "events": []}`, "“events” appears twice"},
		{`{"version": 1, "events": [], "deep": ` + nested + `}`, fmt.Sprint("limit of ", journalfile.MaxDepth)},
		{second(`{"type": "dance"}`), "line 3, event 2: “dance” is not a type of event"},
		{second(`{"type": "take"}`), "line 3, event 2: an event of type “take” needs a “node”"},
		{second(`null`), "line 3, event 2: an event needs a “type”"},
		{second(`7`), "line 3, event 2: an event must be an object"},
		{second(`{"type": "choice", "index": "0"}`), "line 3, event 2: “index” must be a whole number"},
		{second(`{"type": "choice", "offered": [1]}`), "line 3, event 2: each item of “offered” must be text"},
		{second(`{"type": "set", "name": "a", "value": 4}`), "line 3, event 2: in “value”, a value needs one type"},
		{second("{\"type\": \"choice\", \"text\": \"caf\xe9\"}"), "line 3, event 2: the text is not UTF-8"},
		{second(`{“type”: “start”}`), "line 3, event 2: a straight quote has become a curly one"},
		{second("\u00a0{}"), "no-break space"},
		{second("{\"text\": \"a\nb\"}"), "line 3, event 2: a line ends inside quotes"},
		{second("// here"), "no comments"},
		{second(`{"type": "start"},`), "no comma after the last"},
		{second(`{"type": "start"}`) + "\nThanks!", "line 5: more text follows"},
		{"```\n" + second("7") + "\n```", "line 4, event 2"},
		{"<!DOCTYPE html>", "web page"},
		{"{\x00\x00\x00", "zero bytes"},
		{"\xff\xfe{\x00}", "cut short"},
		{second(strings.Repeat("{},", 2_000_000)), "past the limit of 256 MB"},
		{second("<<<<<<< HEAD"), "line 3, event 2: the file holds a merge conflict"},
	} {
		if _, err := session.ParseJournal([]byte(c[0])); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.80q gives %v, want %q", c[0], err, c[1])
		}
	}
	if _, err := session.ParseJournal(make([]byte, journalfile.MaxBytes+1)); !errors.Is(err, journalfile.ErrTooLarge) {
		t.Errorf("a file past the limit gives %v", err)
	}
}

func TestEveryCutOfAJournalFileIsRefused(t *testing.T) {
	file := bridgeJournal(t, 1).Bytes()
	for end := 1; end < len(file)-1; end++ {
		if _, err := session.ParseJournal(file[:end]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("cut after %d bytes: %v", end, err)
		}
	}
}

func TestAJournalTooLargeToReadIsWrittenTruncated(t *testing.T) {
	j := bridgeJournal(t, 0)
	wide := session.Event{
		Type: session.Choice, Index: new(0), Args: []byte("[{}" + strings.Repeat(",{}", 10_000) + "]"),
	}
	j.Events = slices.Repeat([]session.Event{wide}, 300)
	if back := onDisk(j); !back.Truncated || len(back.Events) < 100 || len(back.Events) == 300 ||
		!back.HasCheckpoint() {
		t.Errorf("%d events are kept, and truncated is %v", len(back.Events), back.Truncated)
	}
}

func TestSignsInTextDoNotCountTowardALimit(t *testing.T) {
	j := bridgeJournal(t, 0)
	j.Note = strings.Repeat("{", journalfile.MaxObjects)
	if back := onDisk(j); back.Truncated || back.Note != j.Note {
		t.Error("the journal did not come back whole")
	}
}

func TestAValuesTypeMayHaveCapitals(t *testing.T) {
	j, err := session.ParseJournal([]byte(`{"version": 1, "events": [{"type": "external", "value": {"Int": 4}}]}`))
	if err != nil || j.Events[0].Value != expr.IntValue(4) {
		t.Errorf("the journal is %+v, %v", j, err)
	}
}

func TestOnlyATranscriptMakesAJournalApproved(t *testing.T) {
	for fields, want := range map[string]bool{
		`"note": "transcript"`: false, `"transcript": null`: false, `"transcript": []`: true,
	} {
		j, err := session.ParseJournal([]byte(`{"version": 1, ` + fields + `, "events": [{"type": "start"}]}`))
		if err != nil || (j.Transcript != nil) != want {
			t.Errorf("with %s: %+v, %v", fields, j, err)
		}
	}
}

func TestApprovingAcceptsAnEditAndKeepsUnknownFields(t *testing.T) {
	file := strings.NewReplacer(
		`"truncated"`, `"ticket": {"n": 12345678901234567890.50}, "truncated"`,
		`"type": "choice"`, `"type": "choice", "frame": 812`,
	).Replace(string(bridgeJournal(t, 0).Bytes()))
	edited := strings.NewReplacer("40", "45", "Pay <all> & go.", "Pay up.").Replace(tollBridge)
	if before, _ := replayFile(t, edited, []byte(file)); len(before.Warnings) == 0 || before.Changed().IsEmpty() {
		t.Fatal("the edit went unnoticed")
	}
	approved := approveFile(t, edited, []byte(file))
	if after, _ := replayFile(t, edited, approved); len(after.Warnings) > 0 || !after.Changed().IsEmpty() {
		t.Errorf("once approved, it warns %v and changes %+v", after.Warnings, after.Changed())
	}
	for _, want := range []string{
		`"ticket": {"n": 12345678901234567890.50}`, `"frame": 812`, `"index": 1, "text": "Pay up."`,
		"\n    {\"type\": \"line\", \"text\": \"You cross with 5.\", \"tags\": []},\n",
		bridgeProgram(t, edited).Project().Hash(),
	} {
		if !strings.Contains(string(approved), want) {
			t.Errorf("the file lacks %s:\n%s", want, approved)
		}
	}
}

func TestOnlyAWholeReplayOfTheSameFileIsApproved(t *testing.T) {
	file := bridgeJournal(t, 0).Bytes()
	diverged, outputs := replayFile(t, "sequences: {start: []}", file)
	if _, err := transcript.Approve(file, diverged, outputs); err == nil {
		t.Error("a replay that diverged was approved")
	}
	whole, outputs := replayFile(t, tollBridge, file)
	if _, err := transcript.Approve(bridgeJournal(t, 1).Bytes(), whole, outputs); err == nil {
		t.Error("another file was approved")
	}
}

func ExampleParseJournal() {
	j, _ := session.ParseJournal([]byte(
		`{"version": 1, "events": [{"type": "start"}, {"type": "choice", "text": "Pay."}]}`))
	fmt.Print(string(j.Bytes()))
	// Output:
	// {
	//   "version": 1,
	//   "seed": 0,
	//   "truncated": false,
	//   "events": [
	//     {"type": "start"},
	//     {"type": "choice", "text": "Pay."}
	//   ]
	// }
}

func BenchmarkJournalFile(b *testing.B) {
	j := bridgeJournal(b, 50_000)
	recorded := j.Bytes()
	for name, file := range map[string][]byte{
		"parse": recorded, "parse approved": approveFile(b, tollBridge, recorded),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(file)))
			for b.Loop() {
				if _, err := session.ParseJournal(file); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			j.Bytes()
		}
	})
}
