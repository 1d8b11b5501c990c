package engine_test

import (
	"encoding/json"
	"testing"

	"github.com/plotloom/plotloom/engine"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
)

// Games rely on every name that a released manual or example has shown. This file stops compiling if one is lost.
var (
	_ = []any{content.Load, (*content.Project).Playable, (*content.Project).Locale, (*content.Locale).Node}
	_ = []any{content.Project{}.Problems, content.Problem{}.Code, content.Sequence{}.Name, (*content.Data).Get}
	_ = []any{content.Step{}.Speaker, content.Step{}.ID, content.Step{}.Tags, content.Data{}.Value}

	_ = []any{expr.CompileRule, expr.CompileTemplate, expr.CompileAssignment, expr.IntValue, expr.OpVariable}
	_ = []any{(*expr.Template).Render, (*expr.Node).Eval, expr.Assignment{}.Variable, expr.Assignment{}.Value}
	_ = []any{expr.Value.Int, expr.Value.Quoted, expr.Rule.Evaluate, expr.Scope.Resolve, expr.Env.Variable}

	_ = []any{story.Compile, story.New, story.RandomSeed, story.Compare, (*story.Program).In, story.ErrCannotTake}
	_ = []any{story.Line, story.Action, story.Choices, story.Ask, story.End, story.AbortedEnd, story.Status.InChain}
	_ = []any{story.Output{}.Options, story.Output{}.Locked, story.Output{}.Abort, story.Output.SpeakerName}
	_ = func(s *story.Story) []any {
		return []any{
			s.Value, s.Holds, s.Taken, s.View, s.Explain, s.ExplainStep, s.ExplainTake, s.Snapshot, s.Debug,
			s.Speculate, s.Fork, s.Observer, s.Current, s.Save, s.Load, s.Speak, s.Status,
		}
	}

	_ = []any{session.New, session.NewReplay, session.ParseJournal, session.Restore, session.RestoreByNames}
	_ = []any{session.Start, session.Choice, session.External, session.Event.String, (*session.Journal).Bytes}
	_ = func(s *session.Session) []any {
		return []any{
			s.Start, s.Outputs, s.Continue, s.Choose, s.Answer, s.OnAsk, s.Set, s.Grant, s.Revoke, s.Take, s.Goto,
			s.Call, s.Load, s.Roll, s.Apply, s.Story, s.Journal().Events,
		}
	}
	_ = func(r *session.Restored) []any { return []any{r.Session, r.Method, r.Outcome, r.Changed, r.Lost} }
	_ = func(r *session.Replay) []any {
		return []any{
			r.Run, r.Live, r.Answer, r.Changed, r.Outcome, r.AtEvent, r.Mismatch.Reason, r.Mismatch.Why,
			r.Warnings[0].Code, r.Warnings[0].Message,
		}
	}
)

func TestAJournalGoesThroughEncodingJSON(t *testing.T) {
	game, err := engine.Open(folder(`
variables: {n: 0}
sequences: {start: [{ask: die, with: {sides: 6}, into: n}, {ask: coin, into: n}, choose: [{text: Go.}]]}`))
	check(err)
	play := game.NewPlay()
	play.OnAsk = func(string, *content.Data) (expr.Value, bool) { return expr.IntValue(0), true }
	check(play.Start(""))
	for output := range play.Outputs() {
		if output.Kind == engine.Choices {
			check(play.Choose(0))
		}
	}
	data, err := json.Marshal(play.Journal())
	check(err)
	var back session.Journal
	check(json.Unmarshal(data, &back))
	if got, want := string(back.Bytes()), string(play.Save()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
