package main

import (
	"fmt"
	"sync"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// play is a session that any thread may call. What it gives is JSON, or "" for nothing.
type play struct {
	mu      sync.Mutex
	session *session.Session
}

func newPlay(project uint64, seed story.Seed) (uint64, error) {
	program, err := projects.get(project)
	if err != nil {
		return 0, err
	}
	return plays.add(&play{session: session.New(program, seed)}), nil
}

func withPlay[T any](handle uint64, call func(*play) (T, error)) (none T, _ error) {
	p, err := plays.get(handle)
	if err != nil {
		return none, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return call(p)
}

func (p *play) story() *story.Story { return p.session.Story() }

func (p *play) project() *content.Project { return p.story().Program().Project() }

func (p *play) setLocale(name string) error {
	locale := p.project().Locale(name)
	if locale == nil && name != "" {
		return fmt.Errorf("the project has no locale “%s”", name)
	}
	// This also matches the table with the content now, and not at the first line.
	if problems := locale.Problems(); locale != nil && len(locale.File.Faults) > 0 {
		return fmt.Errorf("the locale cannot be read: %v", problems[0])
	}
	p.story().Speak(locale)
	return nil
}

func (p *play) send(event string) error {
	_, err := p.session.Send([]byte(event))
	return err
}

func (p *play) next() (string, error) { return describe(p.session.Continue()) }

func (p *play) current() (string, error) { return describe(p.story().Current()) }

func describe(output story.Output, exists bool) (string, error) {
	if !exists {
		return "", nil
	}
	return encode(session.Describe(output))
}

func (p *play) variable(name string) (string, error) {
	if value, exists := p.story().Value(name); exists {
		return encode(value.Rounded())
	}
	if held := p.story().Holds(name); held || p.project().Key(name) != nil {
		return encode(expr.BoolValue(held))
	}
	return "", fmt.Errorf("the project has no variable or key “%s”", name)
}

func (p *play) snapshot() (string, error) { return encode(p.story().Snapshot()) }

// gameNode adds what a game needs to draw a node and offer it.
type gameNode struct {
	session.Node
	CanTake bool                  `json:"can_take"`
	Cost    map[string]expr.Value `json:"cost"`
	Data    *content.Data         `json:"data,omitzero"`
}

func (p *play) tree(name string) (string, error) {
	tree := p.project().Tree(name)
	if trees := p.project().Trees; name == "" && len(trees) == 1 {
		tree = trees[0]
	} else if name == "" {
		return "", fmt.Errorf("the project has %d trees, so one must be named", len(trees))
	} else if tree == nil {
		return "", fmt.Errorf("the project has no tree “%s”", name)
	}
	nodes := make([]gameNode, len(tree.Nodes))
	for i, described := range session.DescribeTree(p.story(), tree) {
		node := tree.Nodes[i]
		nodes[i] = gameNode{described, p.story().Has(node.CanTake), map[string]expr.Value{}, node.Data}
		for _, amount := range node.Cost {
			nodes[i].Cost[amount.Variable.Name] = amount.Value.Rounded()
		}
	}
	return encode(struct {
		Tree  string     `json:"tree"`
		Nodes []gameNode `json:"nodes"`
	}{tree.Name, nodes})
}

func (p *play) save() (string, error) { return string(p.session.Journal().Bytes()), nil }

func (p *play) restore(saved string, byNames bool) (string, error) {
	journal, err := session.ParseJournal([]byte(saved))
	if err != nil {
		return "", fmt.Errorf("the save cannot be read: %w", err)
	}
	restore := session.Restore
	if byNames {
		restore = session.RestoreByNames
	}
	restored, err := restore(p.story().Program(), journal)
	if err != nil {
		return "", err
	}
	if !restored.Reached(journal) {
		return "", fmt.Errorf("the save %s at event %d: %w", restored.Outcome, restored.AtEvent+1, restored.Mismatch)
	}
	p.session = restored.Session
	return encode(struct {
		Method   session.Method    `json:"method"`
		Lost     []string          `json:"lost"`
		Warnings []session.Warning `json:"warnings"`
		Changed  *story.Diff       `json:"changed,omitzero"`
	}{restored.Method, append([]string{}, restored.Lost...), append([]session.Warning{}, restored.Warnings...), restored.Changed})
}
