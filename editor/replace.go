package editor

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/natefinch/atomic"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/editor/store"
)

// replacement is the save of one file, which may also make or delete it.
type replacement struct {
	name string
	file file
	// bytes take the place of file.seen at path.
	// They wait in temporary file, and afterwards what they displaced lies there.
	bytes          merge.Text
	path, tempPath string
	folders        []string // that were made for it
}

func (p *Project) planReplacement(name string, f file) *replacement {
	r := &replacement{name: name, file: f, bytes: f.bom.encode(f.text()), path: p.location.join(name)}
	if r.bytes.Exists { // a link is written through, but is itself deleted
		r.path = resolveLinks(r.path)
	}
	r.tempPath = tempPathBeside(r.path)
	return r
}

// replaceAll saves the files of one edit. It touches none until the temporary files of all are safely on disk.
func (p *Project) replaceAll(batch []*replacement) (saved []*replacement, err error) {
	defer cleanUp(batch)
	if err := p.prepareAll(context.Background(), batch); err != nil {
		return nil, err
	}
	return p.swapAll(batch)
}

// prepareAll writes the temporary files, and keeps what they will replace in the local history.
func (p *Project) prepareAll(ctx context.Context, batch []*replacement) error {
	groups := slices.Collect(slices.Chunk(batch, min(1+len(batch)/32, maxWriters)))
	for _, group := range groups {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		errs := inParallel(group, func(r *replacement) error { return Cannot("save", r.name, p.prepare(r)) })
		if err := cmp.Or(errs...); err != nil {
			return err
		}
		p.progress.advance(len(group))
	}
	defer p.localHistory.prune()
	for _, group := range groups {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		for _, r := range group {
			p.localHistory.addBeforeSave(r.name, r.file, r.bytes)
		}
		p.localHistory.write()
		p.progress.advance(len(group))
	}
	return context.Cause(ctx)
}

// maxWriters is how many files are written at once. Each waits for the disk, which can serve many together.
const maxWriters = 64

// inParallel gives the error of writing each item. The first is written on the caller's goroutine.
func inParallel[T any](items []T, write func(T) error) []error {
	errs := make([]error, len(items))
	var others sync.WaitGroup
	for i := 1; i < len(items); i++ {
		others.Go(func() { errs[i] = write(items[i]) })
	}
	errs[0] = write(items[0])
	others.Wait()
	return errs
}

// swapAll puts the temporary files in place, and stops at the first that fails.
func (p *Project) swapAll(batch []*replacement) (saved []*replacement, err error) {
	// New files come first and deletions last, so that what moves is never in no file at all.
	slices.SortStableFunc(batch, func(a, b *replacement) int { return a.rank() - b.rank() })
	folders := map[string]bool{}
	for _, r := range batch {
		err = p.replace(r)
		if err != nil {
			err = Cannot("save", r.name, err)
			break
		}
		p.log.MarkSaved(r.name)
		p.progress.advance(1)
		saved, folders[filepath.Dir(r.path)] = append(saved, r), true
	}
	for folder := range folders {
		syncFolder(folder)
	}
	return saved, err
}

// cleanUp removes the temporary files, and the folders that were made for files which never came.
func cleanUp(batch []*replacement) {
	var folders []string
	for _, r := range batch {
		_ = os.Remove(r.tempPath) // there is none, if it was never made or was renamed
		folders = append(folders, r.folders...)
	}
	removeEmpty(folders)
}

func (r *replacement) rank() int {
	switch {
	case !r.file.seen.Exists:
		return -1
	case !r.bytes.Exists:
		return 1
	}
	return 0
}

// syncFolder makes renames outlast a power cut, where the system offers that.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

func (p *Project) prepare(r *replacement) error {
	if err := p.testHook("prepare " + r.name); err != nil {
		return err
	}
	if time.Since(r.file.seenAt) < emptyGracePeriod { // its writer may not have finished
		return ErrUnseen
	}
	if err := r.checkUnchanged(r.path); err != nil {
		return err
	}
	mode, err := replaceable(r.path)
	if err != nil || !r.bytes.Exists {
		return err
	}
	if mode == nil {
		// The project's own folder is not brought back: it may have moved, or be on a disk that is unplugged.
		if _, err := os.Stat(p.location.dir); err != nil {
			return err
		}
		r.folders, err = makeFolders(filepath.Dir(r.path))
		if err != nil {
			return err
		}
		if r.file.mode != 0 {
			mode = &r.file.mode
		}
	}
	if err := writeTempFile(r.tempPath, []byte(r.bytes.Body), mode); err != nil {
		return err
	}
	if info, err := os.Stat(r.tempPath); err == nil {
		r.file.mode = info.Mode()
	}
	return p.testHook("drafted " + r.name)
}

// checkUnchanged fails unless a path holds the bytes that the project last saw in the file,
// and nobody is adding to them.
func (r *replacement) checkUnchanged(path string) error {
	if beingWritten(path) {
		return ErrUnseen
	}
	switch found := readPath(path); {
	case found.equals(r.file.seen):
		return nil
	case found.err != nil && !found.missing():
		return found.err
	}
	return ErrUnseen
}

// replace puts the temporary file in the file's place. Another program may write between any check and the rename,
// so the old file is moved aside instead of destroyed, checked once more, and put back if it has changed.
func (p *Project) replace(r *replacement) error {
	if err := errors.Join(r.checkUnchanged(r.path), p.testHook("checked "+r.name)); err != nil {
		return err
	}
	var err error
	switch {
	case !r.file.seen.Exists:
		err = placeNew(r.tempPath, r.path)
	case !r.bytes.Exists:
		err = os.Rename(r.path, r.tempPath)
	default:
		err = exchange(r.tempPath, r.path)
	}
	if errors.Is(err, fs.ErrExist) || errors.Is(err, fs.ErrNotExist) {
		return ErrUnseen
	} else if err != nil {
		return err
	}
	if err := p.testHook("replaced " + r.name); err != nil {
		return err
	}
	if _, err := os.Lstat(r.tempPath); err == nil && r.file.seen.Exists && r.checkUnchanged(r.tempPath) != nil {
		p.putBack(r)
		return ErrUnseen
	}
	return nil
}

// putBack returns another program's file to its place. If that program has written
// yet again by now, its newer file stays, and the older goes to the local history.
func (p *Project) putBack(r *replacement) {
	if !r.bytes.Exists {
		if placeNew(r.tempPath, r.path) == nil {
			return
		}
	} else if exchange(r.tempPath, r.path) == nil {
		if !beingWritten(r.tempPath) && readPath(r.tempPath).equals(r.bytes) {
			return
		}
		_ = exchange(r.tempPath, r.path) // whichever is left in the temporary file is kept
	}
	p.localHistory.add(r.name, merge.Of(string(readPath(r.tempPath).data)), store.Displaced)
	p.localHistory.flush()
}

// exchangeByLink is exchange for systems that cannot swap two names at once. The path is never without a whole
// file. On a disk that has no hard links either, the old file is gone and the temporary file is left with nothing.
func exchangeByLink(temp, path string) error {
	aside := temp + "~"
	// Each try makes its own link, since whoever held the file may have replaced it.
	return retryWhileLocked(writeLockTimeout, func() error {
		linked := os.Link(path, aside)
		if errors.Is(linked, fs.ErrNotExist) {
			return linked
		}
		if err := atomic.ReplaceFile(temp, path); err != nil {
			_ = retryWhileLocked(writeLockTimeout, func() error { return os.Remove(aside) })
			return err
		}
		if linked == nil {
			_ = replaceFile(aside, temp) // the file is saved; at worst the next start sweeps up
		}
		return nil
	})
}
