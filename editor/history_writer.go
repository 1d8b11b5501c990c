package editor

import (
	"slices"
	"time"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/store"
)

const (
	// While one file is being edited, a version is kept this often,
	// and before any save that takes away largeDeletion bytes.
	keepEvery     = 30 * time.Second
	largeDeletion = 200
	// The history is pruned this often, and whenever it has grown by this part of its limit.
	pruneEvery    = 10 * time.Minute
	pruneFraction = 16
)

// historyWriter queues versions for the local history, so that they are written while no lock of an edit is held.
type historyWriter struct {
	store   store.Store
	pending []pendingVersion
	// ownSince has the files whose bytes are from our own save, and when each last had a version kept.
	ownSince   map[string]time.Time
	prunedAt   time.Time
	bytesAdded int
	// err is why the last flush left out a version.
	err error
}

type pendingVersion struct {
	name, data string
	why        store.Reason
	at         time.Time
}

func (k *historyWriter) add(name string, bytes merge.Text, why store.Reason) {
	delete(k.ownSince, name)
	if bytes.Body != "" {
		k.pending = append(k.pending, pendingVersion{name, bytes.Body, why, time.Now()})
	}
}

// addBeforeSave queues the bytes that a save is about to replace. During steady typing it skips most saves.
func (k *historyWriter) addBeforeSave(name string, f file, next merge.Text) {
	switch {
	case !next.Exists:
		k.add(name, f.seen, store.BeforeDelete)
	case time.Since(k.ownSince[name]) >= keepEvery || len(f.seen.Body)-len(next.Body) >= largeDeletion:
		k.add(name, f.seen, store.BeforeSave)
		k.ownSince[name] = time.Now()
	}
}

func (k *historyWriter) flush() {
	k.write()
	k.prune()
}

func (k *historyWriter) write() {
	if len(k.pending) == 0 {
		return
	}
	versions := k.pending
	k.pending, k.err = nil, nil
	// Versions of one file must be kept in order.
	atOnce, names := maxWriters, map[string]bool{}
	for _, version := range versions {
		if names[version.name] {
			atOnce = 1
		}
		names[version.name] = true
	}
	var errs []error
	for group := range slices.Chunk(versions, atOnce) {
		errs = append(errs, inParallel(group, func(v pendingVersion) error {
			return k.store.Keep(v.name, v.data, v.why, v.at)
		})...)
	}
	for i, kept := range versions {
		err := errs[i]
		if err == nil {
			k.bytesAdded += len(kept.data)
			continue
		}
		k.err = Cannot("keep a version of", kept.name, err) // editing goes on without a history
		if kept.why.OnlyCopy() {
			k.pending = append(k.pending, kept)
		}
	}
}

// prune reads the folder of every file that has versions, so a save of many files calls it once.
func (k *historyWriter) prune() {
	if k.bytesAdded > 0 && time.Since(k.prunedAt) > pruneEvery || k.bytesAdded > store.MaxBytes/pruneFraction {
		k.prunedAt, k.bytesAdded = time.Now(), 0
		k.store.Prune(k.prunedAt, store.MaxBytes)
	}
}
