package engine_test

import (
	"errors"
	"testing"
	"testing/fstest"

	"github.com/plotloom/plotloom/engine"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
)

func TestOpenRefusesWhatCannotBePlayed(t *testing.T) {
	if _, err := engine.Open(fstest.MapFS{"notes.txt": {}}); err == nil {
		t.Error("a folder with no content opened")
	}
	_, err := engine.Open(folder("sequences: {start: [set: gold = 1]}"))
	if _, listed := errors.AsType[*story.NotPlayable](err); !listed {
		t.Errorf("broken content gives %v", err)
	}
}

func TestLoadRefusesWhatIsNoSave(t *testing.T) {
	game, err := engine.Open(folder(ferry))
	check(err)
	save := game.NewPlay().Save()
	if _, _, err := game.Load(save[:len(save)/2]); err == nil {
		t.Error("half a save loaded")
	}
	if _, _, err := game.Load([]byte(`{"version": 1, "events": []}`)); !errors.Is(err, session.ErrNoCheckpoint) {
		t.Errorf("a journal with no checkpoint gives %v", err)
	}
}
