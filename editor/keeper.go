package editor

import (
	"time"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/store"
)

const (
	// While one file is being edited, a version is kept this often, and before any save that takes away bigCut bytes.
	keepEvery = 30 * time.Second
	bigCut    = 200
	// The history is thinned this often, and whenever it has grown by this part of its limit.
	thinEvery = 10 * time.Minute
	thinPart  = 16
)

// keeper gathers versions for the local history, so that they can be written when nobody waits.
type keeper struct {
	store   store.Store
	waiting []keepsake
	// ownSince has the files whose bytes are from our own save, and when each last had a version kept.
	ownSince map[string]time.Time
	thinned  time.Time
	grown    int
	// err is why the last flush left out a version.
	err error
}

type keepsake struct {
	name, data string
	why        store.Reason
	at         time.Time
}

func (k *keeper) note(name string, bytes merge.Text, why store.Reason) {
	delete(k.ownSince, name)
	if bytes.Body != "" {
		k.waiting = append(k.waiting, keepsake{name, bytes.Body, why, time.Now()})
	}
}

// noteSave notes the bytes that a save is about to replace, unless they are only a moment in a spell of typing.
func (k *keeper) noteSave(name string, f file, next merge.Text) {
	switch {
	case !next.Exists:
		k.note(name, f.seen, store.BeforeDelete)
	case time.Since(k.ownSince[name]) >= keepEvery || len(f.seen.Body)-len(next.Body) >= bigCut:
		k.note(name, f.seen, store.BeforeSave)
		k.ownSince[name] = time.Now()
	}
}

func (k *keeper) flush() {
	if len(k.waiting) == 0 {
		return
	}
	versions := k.waiting
	k.waiting, k.err = nil, nil
	for _, kept := range versions {
		err := k.store.Keep(kept.name, kept.data, kept.why, kept.at)
		if err == nil {
			k.grown += len(kept.data)
			continue
		}
		k.err = Cannot("keep a version of", kept.name, err) // editing goes on without a history
		if kept.why.OnlyCopy() {
			k.waiting = append(k.waiting, kept)
		}
	}
	if time.Since(k.thinned) > thinEvery || k.grown > store.MaxBytes/thinPart {
		k.thinned, k.grown = time.Now(), 0
		k.store.Thin(k.thinned, store.MaxBytes)
	}
}
