package editor

import (
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/store"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
)

// Version is an earlier state of a file in the local history. Its Why prints as a phrase.
type Version = store.Version

// HistoryFiles names the files that have versions in the local history, deleted ones too, in order.
func (p *Project) HistoryFiles() []string { return p.store.Files() }

// Versions lists the earlier versions of a file, newest first.
func (p *Project) Versions(name string) []Version { return p.store.Versions(name) }

// ReadVersion gives the text of a version, in UTF-8 and without a byte order mark.
func (p *Project) ReadVersion(name string, version Version) (string, error) {
	data, err := p.store.Read(name, version)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return string(data), Cannot("read that version of", name, err)
}

// Restore gives the edit that makes a file hold a text, and brings the file back if it is deleted.
func (p *Project) Restore(name, text string) edit.Op {
	return func(linked *content.Project) (edit.Change, error) {
		var before *source.File
		if shown := linked.File(name); shown != nil {
			before = shown.Latest()
		}
		after := parseText(name, merge.Of(text))
		start, end, newEnd := merge.Differing(textOf(before).Body, after.Text)
		return edit.Change{
			Label: "Restore " + name,
			Files: []edit.FileChange{{Name: name, Before: before, After: after, Splices: []edit.Splice{{Start: start, End: end, Text: after.Text[start:newEnd]}}}},
			Focus: content.Place{File: after, Start: start, End: newEnd},
		}, nil
	}
}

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
	for _, kept := range k.waiting {
		_ = k.store.Keep(kept.name, kept.data, kept.why, kept.at) // editing goes on without a history
		k.grown += len(kept.data)
	}
	k.waiting = nil
	if time.Since(k.thinned) > thinEvery || k.grown > store.MaxBytes/thinPart {
		k.thinned, k.grown = time.Now(), 0
		k.store.Thin(k.thinned, store.MaxBytes)
	}
}
