package editor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/store"
	"github.com/plotloom/plotloom/internal/loader"
)

// Transaction is what a command changes in a project. Nothing is written before Commit, which writes all or nothing.
type Transaction struct {
	// Notice says what [Begin] did about a command that had been killed, or is empty.
	Notice  string
	project *Project
}

// Begin reads a project in order to change it. If another command was killed half way, Begin first takes
// that back. A window's unsaved edits are left for the window.
func Begin(path string) (Transaction, error) {
	p, err := readProject(path)
	if err != nil {
		return Transaction{}, err
	}
	p.autosave.stop()
	var killed []store.Leftover
	for _, left := range p.store.Leftovers() {
		if left.ByCommand() {
			killed = append(killed, left)
		} else {
			left.Release()
		}
	}
	p.recoverEdits(killed)
	return Transaction{p.Current().Notice, p}, nil
}

// BeginOrCreate is [Begin] for a folder that need not exist yet.
func BeginOrCreate(path string) (Transaction, error) {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return Begin(path)
	}
	return beginEmpty(path)
}

func beginEmpty(path string) (Transaction, error) {
	dir, err := filepath.Abs(path)
	p := newProject(location{dir: dir})
	p.autosave.stop()
	p.state.Content = loader.Link(nil)
	return Transaction{project: p}, err
}

// State gives the project with the edits so far.
func (t Transaction) State() State { return t.project.Current() }

// Edit makes an edit in memory.
func (t Transaction) Edit(op edit.Op) error {
	_, _, err := t.project.Edit(op, "")
	return err
}

// Changed names the files that Commit would write or delete, in order.
func (t Transaction) Changed() []string {
	files, _ := t.project.snapshot()
	return files.names(file.unsaved)
}

// Commit writes the edits. If it fails or ctx ends first, the files and folders are as they were.
// Once the first file is replaced, it no longer heeds ctx, since the rest take only a moment.
func (t Transaction) Commit(ctx context.Context) error {
	p := t.project
	p.disk.Lock()
	defer p.disk.Unlock()
	files, _ := p.snapshot()
	var batch []*replacement
	var edits []store.Edit
	for _, name := range files.names(file.unsaved) {
		r, e := p.planReplacement(name, files[name]), files[name].logEntry(name)
		e.Draft, e.ByCommand = r.tempPath, true
		batch = append(batch, r)
		edits = append(edits, e)
	}
	if len(batch) == 0 {
		return nil
	}
	_ = p.log.Write(edits) // without a log, only a kill can leave half of it
	defer p.log.Release()

	stuck, err := p.replaceOrRevert(ctx, batch)
	if len(stuck) > 0 {
		return fmt.Errorf(
			"%w\nthe changes to %s could not be taken back. Opening the project in the studio tries again",
			err, ListNames(stuck))
	}
	_ = p.log.Remove() // if it stays, the next start finds nothing to do
	return err
}

// replaceOrRevert saves all of a batch or none. It names the files that it could not put back after a failure.
func (p *Project) replaceOrRevert(ctx context.Context, batch []*replacement) (stuck []string, _ error) {
	folders, err := makeFolders(p.location.dir)
	defer removeEmpty(folders)
	if err != nil {
		return nil, Cannot("make", p.location.dir, err)
	}
	defer cleanUp(batch)
	if err := p.prepareAll(ctx, batch); err != nil {
		return nil, err
	}
	saved, err := p.swapAll(batch)
	if err == nil {
		return nil, nil
	}
	for _, r := range slices.Backward(saved) {
		if r.revert() != nil {
			stuck = append(stuck, r.name)
		}
	}
	return stuck, err
}

// revert puts back what a replacement displaced. That lies in the temporary file, so it needs no room on the disk.
func (r *replacement) revert() error {
	switch {
	case !readPath(r.path).equals(r.bytes):
		return ErrUnseen
	case !r.file.seen.Exists:
		return os.Remove(r.path)
	case !readPath(r.tempPath).equals(r.file.seen): // a disk without hard links keeps nothing there
		return writeWhole(r.path, []byte(r.file.seen.Body), true)
	}
	return replaceFile(r.tempPath, r.path)
}
