// Package editor is an open project: its files on disk, the content that they
// load to, and the watcher that keeps the two in step. It has no UI.
package editor

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/plotloom/plotloom/engine/content"
)

// Project is an open project. Its methods are safe to call from any goroutine.
type Project struct {
	at location
	// files and blanks belong to whoever reloads: Open, and then the watcher.
	files  fileSet
	blanks blanks

	mu       sync.Mutex
	state    State
	stop     context.CancelFunc // nil until Watch or Close
	watching sync.WaitGroup
}

// Open opens the project in a folder or a single file. It fails as [Load] does.
func Open(path string) (*Project, error) {
	at, err := locate(path)
	if err != nil {
		return nil, err
	}
	p := &Project{at: at}
	if _, _, err := p.reload(os.DirFS(at.dir), time.Now()); err != nil {
		return nil, listingFailure(path, err)
	}
	return p, nil
}

// Path gives the absolute path of the project's folder, or of its one file.
func (p *Project) Path() string { return p.at.path() }

// Dir gives the absolute path of the folder that names in the project are relative to.
func (p *Project) Dir() string { return p.at.dir }

// Name gives the name of the folder or the file, for a project that has no title.
func (p *Project) Name() string { return filepath.Base(p.Path()) }

// Current gives the newest state.
func (p *Project) Current() State {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.state
}

// Watch follows the files until Close, and gives onChange each new state, in
// order, on one background goroutine. That includes any change since Open.
func (p *Project) Watch(onChange func(State)) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stop != nil {
		return errors.New("the project is closed, or is watched already")
	}
	ctx, stop := context.WithCancel(context.Background())
	p.stop = stop
	p.watching.Go(func() { p.watch(ctx, onChange) })
	return nil
}

// Close stops the watcher. It waits for a running onChange, which therefore must not call it or wait for its caller.
func (p *Project) Close() error {
	p.mu.Lock()
	if p.stop == nil {
		p.stop = func() {}
	}
	p.stop()
	p.mu.Unlock()
	p.watching.Wait()
	return nil
}

// ErrUnseen refuses a save over bytes that the project has not read yet. The watcher is about to deliver them.
var ErrUnseen = errors.New("another program has just changed it")

// SavePins replaces the layout file, or removes it if text is empty. It causes no onChange.
//
// A folder's layout file is plotloom.layout. A project that is one file may have
// others beside it, so its layout file is named after it: story.yaml.layout.
func (p *Project) SavePins(text []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	path := p.at.join(p.at.pinsName())
	onDisk := read(os.DirFS(p.at.dir), p.at.pinsName()).data
	if len(onDisk) > 0 && !bytes.Equal(onDisk, p.state.Pins) {
		return failure("write", path, ErrUnseen)
	}
	if len(text) == 0 {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return failure("remove", path, err)
		}
		p.state.Pins = nil
		return nil
	}
	// Unlike WriteFile, this does not bring back a project's folder that was moved away.
	if err := writeWhole(path, text, true); err != nil {
		return failure("write", path, err)
	}
	p.state.Pins = bytes.Clone(text)
	return nil
}

// reload brings the state up to date with the disk. If the files cannot be
// listed, it goes on with those that it knows, and gives the error too.
func (p *Project) reload(disk fs.FS, now time.Time) (_ State, changed bool, err error) {
	p.blanks.startRound(now)
	names, err := p.at.contentNames(disk)
	if err != nil {
		names = p.files.names()
	}
	older := p.Current().Content
	newer := older
	if p.files.update(disk, names, &p.blanks) || older == nil {
		newer = content.Link(p.files.shown())
	}
	journals := findJournals(disk)

	// The pins are read under the lock, so that SavePins cannot come between the read and the comparison.
	p.mu.Lock()
	defer p.mu.Unlock()
	pins := read(disk, p.at.pinsName())
	if p.blanks.holdBack(p.at.pinsName(), p.state.Pins, pins) {
		pins.data = p.state.Pins
	}
	changed = newer != older || !bytes.Equal(pins.data, p.state.Pins) ||
		!slices.EqualFunc(journals, p.state.Journals, JournalFile.equal)
	if changed {
		p.state = p.state.withContent(newer)
		p.state.Pins, p.state.Journals = pins.data, journals
	}
	return p.state, changed, err
}
