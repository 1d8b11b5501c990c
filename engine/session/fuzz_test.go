package session_test

import (
	"bytes"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/protocol"
	"github.com/plotloom/plotloom/internal/transcript"
)

// busyCrossing gives a save every kind of state to hold.
func busyCrossing() *story.Program {
	return edited(crossing,
		"roll: 0}",
		"roll: 0, pack: [rope], back: {type: sequence, start: dock}}\nkeys: {new: {held: true}}\n"+
			"renamed: {sequences: {pier: dock}}",
		"- set: gold += roll",
		"- {vary: [{say: Hm., once: true}, say: Well.], order: random}\n    - set: gold += roll + random(0, 3)",
		"goto: haggle}", "call: haggle, id: haggle, once: true}", "- goto: dock", "- goto: $back")
}

func seedJournals(f *testing.F, program *story.Program) {
	s := haggled(program)
	add := func(err error) {
		check(err)
		f.Add(s.Journal().Bytes())
		s.Continue()
		f.Add(s.Journal().Bytes())
		lines(s)
	}
	add(s.Set("pack", expr.ListValue("oil")))
	add(s.Grant("stranger"))
	add(s.Roll(2))
	_, err := s.Load(s.Story().Save())
	add(err)
	add(s.Call("cross"))
	add(s.Goto("haggle"))
	f.Add([]byte("```\n" + `{"version": 1.0, "events": [{"type": "start", "sequence": "pier"}, {"type": "choice", ` +
		`"id": "haggle"}], "transcript": []}` + "\n```"))
}

func withTranscript(program *story.Program, j *session.Journal) (r *session.Replay, outputs []session.Output) {
	r = session.NewReplay(program, j)
	r.OnOutput = func(o story.Output) { outputs = append(outputs, protocol.Describe(o)) }
	r.Run()
	return r, outputs
}

// A journal that can be read can be written, what its replay records plays the same, and once approved it passes.
func FuzzJournal(f *testing.F) {
	program := busyCrossing()
	seedJournals(f, program)
	f.Fuzz(func(t *testing.T, file []byte) {
		j, err := session.ParseJournal(file)
		if err != nil {
			return
		}
		if written := j.Bytes(); !bytes.Equal(onDisk(j).Bytes(), written) {
			t.Fatalf("it changes on its way through\n%s", written)
		}
		r, outputs := withTranscript(program, j)
		transcript.Compare(j.Transcript, outputs)
		again := replayed(program, onDisk(r.Session.Journal()))
		if !again.Complete() || !again.Changed().IsEmpty() {
			t.Fatalf("its own recording gives %v and %s", again.Mismatch, asJSON(again.Changed()))
		}
		approved, err := transcript.Approve(file, r, outputs)
		if err != nil {
			return
		}
		j, err = session.ParseJournal(approved)
		check(err)
		if r, now := withTranscript(program, j); r.Outcome != session.Replayed ||
			transcript.Compare(j.Transcript, now) != nil {
			t.Fatalf("once approved it gives %v:\n%s", r.Mismatch, approved)
		}
	})
}

// Whatever a save restores to can be saved, and then comes back as it was and plays on alike.
func FuzzRestore(f *testing.F) {
	program := busyCrossing()
	seedJournals(f, program)
	f.Fuzz(func(t *testing.T, file []byte) {
		j, err := session.ParseJournal(file)
		if err != nil {
			return
		}
		for _, restore := range []func(*story.Program, *session.Journal) (*session.Restored, error){
			session.Restore, session.RestoreByNames,
		} {
			first, err := restore(program, j)
			if err != nil {
				continue
			}
			second, err := session.Restore(program, onDisk(first.Session.Journal()))
			if err != nil || second.Method != session.ByCheckpoint {
				t.Fatalf("its own save does not load: %v\n%s", err, first.Session.Journal().Bytes())
			}
			expectSame(t, playedOn(second.Session), playedOn(first.Session))
		}
	})
}

func playedOn(s *session.Session) (log string) {
	for range 3 {
		log += lines(s) + asJSON(s.Story().Save()) + "\n"
		s.Story().Debug()
		if s.Choose(0) != nil && s.Answer(expr.IntValue(1)) != nil {
			check(s.Start(""))
		}
	}
	return log
}
