package editor

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/store"
	"github.com/plotloom/plotloom/internal/content"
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

// Text gives what a file of the local history holds now, with its unsaved edits.
func (p *Project) Text(name string) merge.Text {
	if files, _ := p.snapshot(); !IsJournal(name) || files[name].unsaved() {
		return files.text(name)
	}
	found := readPath(p.location.join(name))
	return merge.Text{Body: string(found.data), Exists: found.err == nil}
}

// Restore gives the edit that makes a file hold a text, and brings the file back if it is deleted.
func (p *Project) Restore(name, text string) edit.Op {
	if IsJournal(name) {
		p.trackJournals([]string{name})
	}
	return func(*content.Project) (edit.Change, error) {
		files, _ := p.snapshot()
		before := files[name].parsed
		after := parseText(name, merge.Of(text))
		start, end, newEnd := merge.Differing(textOf(before).Body, after.Text)
		return edit.Change{
			Label: "Restore " + name,
			Files: []edit.FileChange{
				{
					Name: name, Before: before, After: after,
					Splices: []edit.Splice{{Start: start, End: end, Text: after.Text[start:newEnd]}},
				},
			},
			Focus: content.Place{File: after, Start: start, End: newEnd},
		}, nil
	}
}

// UnsavedTextName is the name under which the local history has typed text that no file could take.
const UnsavedTextName = "Text that could not be saved"

// KeepUnsavedText puts such text into the local history, or says why that cannot take it yet.
func (p *Project) KeepUnsavedText(text string) error {
	p.disk.Lock()
	defer p.disk.Unlock()
	p.localHistory.add(UnsavedTextName, merge.Of(text), store.Refused)
	p.localHistory.flush()
	p.markSaved(nil, nil, true)
	if p.localHistory.err != nil {
		p.autosave.runWithin(slowestRetry)
	}
	return p.localHistory.err
}
