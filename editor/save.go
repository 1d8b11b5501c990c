package editor

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/plotloom/plotloom/editor/store"
)

const (
	// saveDelay is how long after an edit its save starts.
	saveDelay = 200 * time.Millisecond
	// A save that meets another program's writes merges them and tries again, this often and this far apart.
	raceTries = 15
	racePause = 40 * time.Millisecond
	// A save that fails is tried again, ever less often down to this pace.
	slowestRetry = 3 * time.Second
)

// ErrUnseen refuses a save over bytes that the project has not read yet. The watcher is about to deliver them.
var ErrUnseen = errors.New("another program has just changed it")

// ErrConflict is in the error of a save that left out a file which waits for [Project.Resolve].
var ErrConflict = errors.New("your edits conflict with what another program did to it")

// Save writes every unsaved edit at once, after merging what other programs have written.
// It gives an error unless all the edits made before the call are in their files.
func (p *Project) Save() error {
	for try := 1; ; try++ {
		again, err := p.trySave(try == raceTries)
		if !again {
			return err
		}
		time.Sleep(racePause)
	}
}

func (p *Project) trySave(lastTry bool) (again bool, _ error) {
	p.disk.Lock()
	defer p.disk.Unlock()
	if p.finalSaveDone {
		if p.Current().Unsaved {
			return false, errClosed
		}
		return false, nil
	}
	if p.needsReload || slices.ContainsFunc(p.Current().Conflicts, Conflict.BlocksSave) {
		_, _, _ = p.reload(os.DirFS(p.location.dir), time.Now()) // if the folder cannot be read, the save will say so
	}
	files, _ := p.snapshot()
	saved, err := p.saveFiles(files)
	p.needsReload = errors.Is(err, ErrUnseen)
	again = p.needsReload && !lastTry
	p.localHistory.flush()
	state := p.markSaved(saved, err, again)
	switch {
	case again:
		return true, nil
	case err != nil:
		p.failures++
		p.autosave.runWithin(min(time.Duration(p.failures)*saveDelay, slowestRetry))
	default:
		p.failures = 0
	}
	if state.LogError != nil || len(p.localHistory.pending) > 0 {
		p.autosave.runWithin(slowestRetry)
	}
	for _, conflict := range state.Conflicts {
		if conflict.BlocksSave() {
			err = errors.Join(err, Cannot("save", conflict.Name, ErrConflict))
		}
	}
	return false, err
}

// saveProgress counts the steps of a save. Each file has three: its temporary file, its local history, and the swap.
type saveProgress struct{ files, steps atomic.Int64 }

func (s *saveProgress) advance(files int) { s.steps.Add(int64(files)) }

func (s *saveProgress) reset() {
	s.files.Store(0)
	s.steps.Store(0)
}

// SaveProgress says how far the save that is under way has come, in files. With none, both are 0.
func (p *Project) SaveProgress() (done, total int) {
	total = int(p.progress.files.Load())
	return min(int(p.progress.steps.Load()/3), total), total
}

func (f file) logEntry(name string) store.Edit {
	return store.Edit{Name: name, Base: f.base, Mine: f.text(), Mark: string(f.bom), Mode: f.mode}
}

// saveFiles saves the files that can be saved, and leaves the edits of the others in the log.
// The log comes first, so that the next start can finish whatever a kill cuts short.
func (p *Project) saveFiles(files fileSet) (saved []*replacement, err error) {
	var edits []store.Edit
	var batches [][]*replacement
	batchOf := map[int]int{}
	for _, name := range files.names(file.unsaved) {
		f := files[name]
		edits = append(edits, f.logEntry(name))
		if f.conflict {
			continue
		}
		r := p.planReplacement(name, f)
		edits[len(edits)-1].Draft = r.tempPath
		if _, known := batchOf[f.saveGroup]; !known || f.saveGroup == 0 {
			batchOf[f.saveGroup] = len(batches)
			batches = append(batches, nil)
		}
		batches[batchOf[f.saveGroup]] = append(batches[batchOf[f.saveGroup]], r)
	}
	p.logErr = p.log.Write(edits) // without a log, to save is still safer than not to
	if len(batches) == 0 {
		return nil, nil
	}
	p.progress.files.Store(int64(len(edits)))
	defer p.progress.reset()
	for _, batch := range batches {
		done, batchErr := p.replaceAll(batch)
		saved, err = append(saved, done...), errors.Join(err, batchErr)
	}
	err = errors.Join(err, p.testHook("finish"))
	isSaved := make(map[string]bool, len(saved))
	for _, r := range saved {
		isSaved[r.name] = true
	}
	edits = slices.DeleteFunc(edits, func(e store.Edit) bool { return isSaved[e.Name] })
	for i := range edits {
		edits[i].Draft = ""
	}
	p.logErr = p.log.Write(edits)
	return saved, err
}

// markSaved takes what is now on disk as the base of any edits that were made meanwhile.
func (p *Project) markSaved(saved []*replacement, err error, goesOn bool) State {
	p.editing.Lock()
	defer p.editing.Unlock()
	files, state := p.snapshot()
	files = files.clone()
	for _, r := range saved {
		f := files[r.name]
		f.base, f.seen, f.seenAt, f.mode = r.file.text(), r.bytes, time.Time{}, r.file.mode
		f.unreadable, f.readFailed = false, false
		if !f.unsaved() {
			f.saveGroup = 0
		}
		files[r.name] = f
	}
	next := state.next(state.Content, files)
	if !goesOn && next.Unsaved {
		next.SaveError, next.LogError = err, p.logErr
	}
	next.HistoryError = p.localHistory.err
	if next.sameSaveStatus(state) {
		p.set(files, state)
		return state
	}
	p.setAndNotify(files, next)
	return next
}

// saveLast saves for Close, and leaves what it cannot save to the next Open.
func (p *Project) saveLast() error {
	p.autosave.stop()
	err := p.Save()
	p.disk.Lock()
	defer p.disk.Unlock()
	p.finalSaveDone = true
	p.log.Release()
	files, _ := p.snapshot()
	switch names := strings.Join(files.names(file.unsaved), ", "); {
	case err == nil:
		return nil
	case p.logErr != nil:
		return fmt.Errorf("%w\n%w", err, Cannot("keep the edits to", names, p.logErr))
	default:
		return fmt.Errorf("%w\nthe edits to %s are kept, and come back when the project is opened again", err, names)
	}
}
