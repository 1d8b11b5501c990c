// Package editor is an open project: its files on disk, the content that they load to, the edits
// on their way back to the files, and the watcher that keeps all in step. It has no UI.
package editor

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/plotloom/plotloom/editor/store"
	"github.com/plotloom/plotloom/editor/undo"
)

// Project is an open project. Its methods are safe to call from any goroutine.
type Project struct {
	location location
	store    store.Store
	autosave *throttle
	// testHook is told of each point in a save. Tests stop the program there, or fail the save, or race it.
	testHook func(point string) error
	// newNotifier is replaced by tests, for a disk that sends no events or a system that has no watches left.
	newNotifier func(eventQueue) (notifier, error)

	// The locks are taken in the order in which they stand here. An edit takes only the last two,
	// and nobody holds those while waiting for the disk.

	// disk is held to reload and to save.
	disk          sync.Mutex
	emptyFiles    emptyFileFilter
	localHistory  historyWriter
	log           *store.Log
	logErr        error // why the unsaved edits are not in the log
	needsReload   bool  // a save found that a file had changed on disk
	failures      int   // saves in a row
	finalSaveDone bool
	progress      saveProgress // may be read without the lock

	// editing is held from reading the files and the state to replacing them.
	editing     sync.Mutex
	undoHistory undo.History
	closed      bool

	mu       sync.Mutex
	files    fileSet
	state    State
	outbox   []State            // for onChange
	posted   chan struct{}      // wakes the watcher to empty the outbox
	stop     context.CancelFunc // nil until Watch or Close
	watching sync.WaitGroup
}

// Open opens the project in a folder or a single file. It fails as [Load] does. It writes
// nothing, unless an earlier run left a save unfinished: then the state's Notice says so.
func Open(path string) (*Project, error) {
	p, err := readProject(path)
	if err != nil {
		return nil, err
	}
	p.recoverEdits(p.store.Leftovers())
	p.takeOutbox()
	return p, nil
}

func readProject(path string) (*Project, error) {
	at, err := locate(path)
	if err != nil {
		return nil, err
	}
	p := newProject(at)
	if _, _, err := p.reload(os.DirFS(at.dir), time.Now()); err != nil {
		return nil, listingFailure(path, err)
	}
	return p, nil
}

// newProject gives a project that has read nothing yet.
func newProject(at location) *Project {
	private := store.For(at.path())
	p := &Project{
		location: at, files: fileSet{}, state: State{layoutName: at.layoutName()},
		store: private, localHistory: historyWriter{store: private, ownSince: map[string]time.Time{}},
		log:      private.NewLog(),
		testHook: func(string) error { return nil }, newNotifier: newSystemNotifier, posted: make(chan struct{}, 1),
	}
	p.autosave = newThrottle(func() { _ = p.Save() }) // a failure is in the state
	return p
}

// Path gives the absolute path of the project's folder, or of its one file.
func (p *Project) Path() string { return p.location.path() }

// Dir gives the absolute path of the folder that names in the project are relative to.
func (p *Project) Dir() string { return p.location.dir }

// PathOf gives the absolute path of one of the project's files.
func (p *Project) PathOf(name string) string { return p.location.join(name) }

// Name gives the name of the folder or the file, for a project that has no title.
func (p *Project) Name() string { return filepath.Base(p.Path()) }

// Current gives the newest state.
func (p *Project) Current() State {
	_, state := p.snapshot()
	return state
}

func (p *Project) snapshot() (fileSet, State) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.files, p.state
}

// set replaces the files and the state. The caller holds p.editing.
func (p *Project) set(files fileSet, state State) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.files, p.state = files, state
}

// setAndNotify is like set, and also queues the state for onChange.
func (p *Project) setAndNotify(files fileSet, state State) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stop == nil {
		p.outbox = nil // until Watch, only the newest matters
	}
	p.files, p.state, p.outbox = files, state, append(p.outbox, state)
	signalOnce(p.posted)
}

func (p *Project) takeOutbox() []State {
	p.mu.Lock()
	defer p.mu.Unlock()
	states := p.outbox
	p.outbox = nil
	return states
}

// Close stops the watcher and saves. If an edit cannot be saved, the error says so, and whether the next Open will have
// it. Close waits for a running onChange, which therefore must not call it or wait for its caller.
func (p *Project) Close() error {
	p.editing.Lock()
	alreadyClosed := p.closed
	p.closed = true
	p.editing.Unlock()

	p.mu.Lock()
	if p.stop == nil {
		p.stop = func() {}
	}
	p.stop()
	p.mu.Unlock()
	p.watching.Wait()
	if alreadyClosed {
		return nil
	}
	return p.saveLast()
}
