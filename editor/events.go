package editor

import (
	"errors"
	"syscall"

	"github.com/fsnotify/fsnotify"
)

// eventQueue buffers file system events, and never blocks the sender.
type eventQueue struct {
	events chan fsnotify.Event
	lost   chan struct{} // signalled if events may have been dropped
}

func newEventQueue() eventQueue {
	return eventQueue{make(chan fsnotify.Event, 1024), make(chan struct{}, 1)}
}

func (in eventQueue) put(event fsnotify.Event) {
	select {
	case in.events <- event:
	default:
		signalOnce(in.lost)
	}
}

// signalOnce sends on a channel with a buffer of one, unless a signal is already waiting.
func signalOnce(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

// notifier sends the events of some folders to an event queue.
type notifier interface {
	Add(folder string) error
	stop()
}

type systemNotifier struct{ *fsnotify.Watcher }

// newSystemNotifier reads events on a goroutine that does nothing else, since fsnotify's
// Add and Close can wait for an event or an error to be read, on Linux as on Windows.
func newSystemNotifier(in eventQueue) (notifier, error) {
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
				signalOnce(in.lost)
			}
		}
	}()
	return systemNotifier{watcher}, nil
}

// stop does not wait: on Windows, a Close that meets an error on its way out never returns.
func (n systemNotifier) stop() { go func() { _ = n.Close() }() }

// isWatchLimit reports whether the system has run out of watches or, as on macOS, of open files.
func isWatchLimit(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE)
}
