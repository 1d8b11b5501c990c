package editor

import (
	"errors"
	"syscall"

	"github.com/fsnotify/fsnotify"
)

// inbox takes the system's events without ever keeping it waiting.
type inbox struct {
	events chan fsnotify.Event
	lost   chan struct{} // has a token if events may be missing
}

func newInbox() inbox { return inbox{make(chan fsnotify.Event, 1024), make(chan struct{}, 1)} }

func (in inbox) put(event fsnotify.Event) {
	select {
	case in.events <- event:
	default:
		nudge(in.lost)
	}
}

// nudge leaves a token in a channel that has room for one.
func nudge(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

// notifier sends the events of some folders to an inbox.
type notifier interface {
	Add(folder string) error
	stop()
}

type systemNotifier struct{ *fsnotify.Watcher }

// newSystemNotifier reads events on a goroutine that does nothing else, since fsnotify's
// Add and Close can wait for an event or an error to be read, on Linux as on Windows.
func newSystemNotifier(in inbox) (notifier, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	go func() {
		for {
			select {
			case event, open := <-watcher.Events:
				if !open {
					return
				}
				in.put(event)
			case _, open := <-watcher.Errors:
				if !open {
					return
				}
				nudge(in.lost)
			}
		}
	}()
	return systemNotifier{watcher}, nil
}

// stop does not wait: on Windows, a Close that meets an error on its way out never returns.
func (n systemNotifier) stop() { go func() { _ = n.Close() }() }

// isWatchLimit tells the errors of a system that has no more watches or, as on macOS, open files to give.
func isWatchLimit(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE)
}
