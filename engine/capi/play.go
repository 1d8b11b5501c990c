package main

import (
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/jsonfmt"
	"github.com/plotloom/plotloom/internal/protocol"
)

// play is a session that any thread may call.
type play struct {
	mu sync.Mutex
	protocol.Play
}

func newPlay(project uint64, seed story.Seed) (uint64, error) {
	program, err := projects.get(project)
	if err != nil {
		return 0, err
	}
	return plays.add(&play{Play: protocol.Play{Session: session.New(program, seed)}}), nil
}

// withPlay runs a call while no other thread uses the play.
func withPlay(handle uint64, call func(*protocol.Play) (any, error)) (any, error) {
	p, err := plays.get(handle)
	if err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return call(&p.Play)
}

// encode gives a result as the header has it: JSON, a save as its own text, or "" for nothing.
func encode(result any) (string, error) {
	if save, isText := result.(string); isText {
		return save, nil
	}
	data, err := json.Marshal(result, jsonfmt.Compact)
	if string(data) == "null" {
		return "", err
	}
	return string(data), err
}
