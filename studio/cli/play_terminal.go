package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/playview"
	"github.com/plotloom/plotloom/internal/protocol"
)

// maxStepsBack bounds the memory that a long play keeps for going back.
const maxStepsBack = 200

// terminalPlayer plays for a person.
type terminalPlayer struct {
	*app
	played  *session.Session
	earlier []*session.Session
}

func (p *terminalPlayer) session() *session.Session { return p.played }

func (p *terminalPlayer) begin() {
	if p.out.terminal {
		p.out.line(quiet.of("Type “help” for what you can do, or “quit”."))
		p.out.line()
	}
	show(p.played, true, p.output)
	p.prompt()
}

// end closes the line of the prompt.
func (p *terminalPlayer) end() { p.out.line() }

func (p *terminalPlayer) output(o story.Output) {
	if o.Kind != story.Choices {
		p.out.paragraph("  ", outputText(protocol.Describe(o))...)
		return
	}
	p.out.line()
	for _, option := range p.played.Story().PendingOptions() {
		if option.Index >= 0 {
			p.out.paragraph("     ", strong.f("%3d. ", option.Index+1), plain.of(option.Text))
		} else if option.Locked {
			p.out.paragraph("     ", quiet.of("     "+option.Text+" (locked)"))
			p.out.explanation("       ", option.Why, nil)
		}
	}
}

func (p *terminalPlayer) prompt() {
	switch pause, _ := p.played.Story().Current(); {
	case pause.Kind == story.Ask:
		p.out.write(quiet.f("%s, for %s ", pause.Step.Into.Start.Type().Noun(), pause.Step.Into.Name))
	case p.played.Story().Status() == story.Idle:
		p.out.write(quiet.of("start, take, help or quit "))
	case pause.Kind != story.Choices:
		p.out.write(quiet.of("back, start, or Enter to quit "))
	}
	p.out.write(strong.of("> "))
}

func (p *terminalPlayer) input(line string) bool {
	if !p.out.terminal {
		p.out.line(plain.of(line)) // so that a log reads as a terminal would
	}
	line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF"))
	word, rest, _ := strings.Cut(line, " ")
	status := p.played.Story().Status()
	var err error
	switch command := strings.ToLower(line); {
	case command == "quit" || command == "q" || line == "" && (status == story.Ended || status == story.Aborted):
		return false
	case line == "":
	case command == "help" || command == "?":
		p.help()
	case command == "back" || command == "b":
		err = p.back()
	case command == "state":
		p.state()
	default:
		err = p.act(line, session.EventType(strings.ToLower(word)), strings.TrimSpace(rest))
	}
	if err != nil {
		p.tell(bad.of(err.Error()))
		if mismatch, ok := errors.AsType[*session.Mismatch](err); ok && mismatch.Why != nil {
			p.messages.explanation("  ", mismatch.Why, nil)
			_ = p.messages.Flush()
		}
	}
	p.prompt()
	return true
}

func (p *terminalPlayer) act(line string, verb session.EventType, argument string) error {
	event, err := p.event(line, verb, argument)
	if err != nil {
		return err
	}
	before := p.played.Fork()
	warnings, err := p.played.Apply(event)
	if err != nil {
		return err
	}
	p.warn(warnings)
	p.earlier = append(p.earlier[max(len(p.earlier)+1-maxStepsBack, 0):], before)
	if event.Type == session.Choice {
		p.out.line()
	} else if event.Type != session.External {
		p.out.line(quiet.f("[%s]", event))
	}
	show(p.played, false, p.output)
	return nil
}

// event reads what was typed: the answer to an ask, the number of an option, or a verb and its argument.
func (p *terminalPlayer) event(line string, verb session.EventType, argument string) (session.Event, error) {
	e := session.Event{Type: verb}
	pause, _ := p.played.Story().Current()
	number, err := strconv.Atoi(strings.TrimSuffix(line, "."))
	switch {
	case pause.Kind == story.Ask:
		value, err := typedValue(pause.Step.Into.Start.Type(), line)
		return session.Event{Type: session.External, Value: value}, err
	case err == nil && pause.Kind == story.Choices:
		if number < 1 || number > len(pause.Options) {
			return e, fmt.Errorf("there is no option %d: they run from 1 to %d", number, len(pause.Options))
		}
		return session.Event{Type: session.Choice, Index: new(number - 1)}, nil
	case verb == session.Start || verb == session.Goto || verb == session.Call:
		e.Sequence = argument
	case verb == session.Grant || verb == session.Revoke:
		e.Key = argument
	case verb == session.Take || verb == session.Refund:
		e.Node = argument
	case verb == session.Set:
		return p.setEvent(argument)
	case verb == session.Roll:
		value, err := typedValue(expr.Int, argument)
		e.Result = new(value.Int())
		return e, err
	default:
		return e, fmt.Errorf("“%s” is not the number of an option, or a command; “help” lists those", line)
	}
	return e, nil
}

func (p *terminalPlayer) setEvent(argument string) (session.Event, error) {
	name, text, found := strings.Cut(argument, "=")
	if !found {
		return session.Event{}, errors.New("type it as: set NAME = VALUE")
	}
	name = strings.TrimSpace(name)
	now, exists := p.played.Story().Value(name)
	if !exists {
		return session.Event{}, fmt.Errorf("the project has no variable “%s”", name)
	}
	value, err := typedValue(now.Type(), strings.TrimSpace(text))
	return session.Event{Type: session.Set, Name: name, Value: value}, err
}

// typedValue takes quotes off a value, so that it can be empty or read like a command.
func typedValue(t expr.Type, text string) (expr.Value, error) {
	if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		text = text[1 : len(text)-1]
	}
	return expr.ParseValue(t, strings.ToValidUTF8(text, "\uFFFD"))
}

func (p *terminalPlayer) back() error {
	last := len(p.earlier) - 1
	if last < 0 {
		return errors.New("there is no earlier pause to go back to")
	}
	p.played, p.earlier = p.earlier[last], p.earlier[:last]
	p.out.line(quiet.of("[back]"))
	show(p.played, true, p.output)
	return nil
}

func (p *terminalPlayer) state() {
	play := p.played.Story()
	state, project := play.Snapshot(), play.Program().Project()
	rows := [][]span{{quiet.of("turn"), plain.of(strconv.Itoa(state.Turn))}, {
		quiet.of("seed"), plain.of(fmt.Sprint(play.Inspect().Seed())),
	}}
	for _, variable := range project.Variables {
		value := project.DeclaredLists().Quoted(state.Variables[variable.Name])
		rows = append(rows, []span{plain.of(variable.Name), plain.of(value)})
	}
	for _, place := range play.Inspect().Stack() {
		if place.Params != nil {
			call := playview.CallText(project, place.Sequence, place.ByName())
			rows = append(rows, []span{quiet.of("in"), plain.of(call)})
		}
	}
	for _, stat := range play.Debug().Stats {
		rows = append(rows, []span{quiet.of("stat"), plain.of(stat.String())})
	}
	for i, id := range state.Taken {
		if rank, ranked := state.Ranks[id]; ranked {
			state.Taken[i] = fmt.Sprintf("%s (rank %d)", id, rank)
		}
	}
	var takeable []string
	for _, node := range project.Nodes {
		if play.Has(node.CanTake) {
			takeable = append(takeable, node.ID)
		}
	}
	list := func(name string, items []string) []span {
		return []span{quiet.of(name), plain.of(cmp.Or(strings.Join(items, ", "), "none"))}
	}
	p.out.table("  ", append(rows, list("keys", state.Keys), list("taken", state.Taken), list("can take", takeable)))
}

func (p *terminalPlayer) help() {
	p.out.table("  ", mapped([][2]string{
		{"1, 2, 3…", "pick an option"},
		{"VALUE", "answer what the story asks; put it in quotes if it reads like a command"},
		{"back", "undo the last input"},
		{"state", "show the variables, the keys, and the nodes that can be taken"},
		{"take NODE", "pay for a node of a tree"},
		{"refund NAME", "undo a node's last take, or all takes of a group or a tree"},
		{"set NAME = VALUE", "change a variable"},
		{"grant KEY, revoke KEY", "give or take away a key"},
		{"start [SEQ]", "begin again once the story has ended, with the state kept"},
		{"goto SEQ, call SEQ", "go to a sequence, or run one and come back"},
		{"roll N", "fix the next random number"},
		{"quit", "stop, and save if --save was given; so does Ctrl+C"},
	}, func(row [2]string) []span { return []span{strong.of(row[0]), plain.of(row[1])} }))
}
