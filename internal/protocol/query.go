package protocol

import (
	"fmt"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/jsonfmt"
)

// QueryType says what a query asks for.
type QueryType string

// The types.
const (
	Current   QueryType = "current"
	Variable  QueryType = "variable"
	Snapshot  QueryType = "snapshot"
	Tree      QueryType = "tree"
	Locales   QueryType = "locales"
	SetLocale QueryType = "set_locale"
	Save      QueryType = "save"
	Restore   QueryType = "restore"
)

// Query is a request that has a result, and that no journal records. Only the fields of its type are read.
type Query struct {
	Type    QueryType `json:"type"`
	Name    string    `json:"name"`     // variable, tree, set_locale
	Journal string    `json:"journal"`  // restore
	ByNames bool      `json:"by_names"` // restore
}

var queries = map[QueryType]func(*Play, Query) (any, error){
	Current:   func(p *Play, _ Query) (any, error) { return described(p.story().Current()), nil },
	Variable:  func(p *Play, q Query) (any, error) { return variable(p.story(), q.Name) },
	Snapshot:  func(p *Play, _ Query) (any, error) { return p.story().Snapshot(), nil },
	Tree:      func(p *Play, q Query) (any, error) { return tree(p.story(), q.Name) },
	Locales:   func(p *Play, _ Query) (any, error) { return LocaleNames(p.story().Program()), nil },
	SetLocale: func(p *Play, q Query) (any, error) { return nil, p.Session.SetLocale(q.Name) },
	Save:      func(p *Play, _ Query) (any, error) { return string(p.Session.Journal().Bytes()), nil },
	Restore:   func(p *Play, q Query) (any, error) { return p.restore(q.Journal, q.ByNames) },
}

// Query gives a query's result, ready to be written as JSON. The type must be one of those above.
// After an error nothing has changed.
func (p *Play) Query(q Query) (any, error) { return queries[q.Type](p, q) }

func (p *Play) story() *story.Story { return p.Session.Story() }

// LocaleNames lists a program's languages besides the source's.
func LocaleNames(program *story.Program) []string {
	names := []string{}
	for _, locale := range program.Project().Locales {
		names = append(names, locale.Name)
	}
	return names
}

func variable(play *story.Story, name string) (expr.Value, error) {
	if value, exists := play.Value(name); exists {
		return value.Rounded(), nil
	}
	if play.Program().Project().Stat(name) != nil {
		value, err := play.Stat(name)
		return expr.FloatValue(value).Rounded(), err
	}
	if held := play.Holds(name); held || play.Program().Project().Key(name) != nil {
		return expr.BoolValue(held), nil
	}
	return expr.Value{}, fmt.Errorf("the project has no variable or key “%s”", name)
}

type restoreReport struct {
	Method   session.Method    `json:"method"`
	Lost     []string          `json:"lost"`
	Losses   []story.Loss      `json:"losses,omitempty"`
	Warnings []session.Warning `json:"warnings"`
	Changed  *story.Diff       `json:"changed,omitzero"`
}

func (p *Play) restore(saved string, byNames bool) (*restoreReport, error) {
	journal, err := session.ParseJournal([]byte(saved))
	if err != nil {
		return nil, fmt.Errorf("the save cannot be read: %w", err)
	}
	restore := session.Restore
	if byNames {
		restore = session.RestoreByNames
	}
	r, err := restore(p.story().Program(), journal)
	if err != nil {
		return nil, err
	}
	if !r.Reached(journal) {
		return nil, fmt.Errorf("the save %s at event %d: %w", r.Outcome, r.AtEvent+1, r.Mismatch)
	}
	p.Session = r.Session
	return &restoreReport{r.Method, jsonfmt.List(r.Lost), r.Losses, jsonfmt.List(r.Warnings), r.Changed}, nil
}
