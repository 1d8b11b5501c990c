package editor

import "time"

// emptyGracePeriod is how long a file must stay empty or missing before the project accepts that.
const emptyGracePeriod = 120 * time.Millisecond

// emptyFileFilter remembers the files that have just lost all their bytes. Most saves
// empty or remove the file first, and that moment must not reach the views.
type emptyFileFilter struct {
	now              time.Time
	pending, earlier map[string]emptyFile
}

type emptyFile struct{ since, modTime time.Time }

func (b *emptyFileFilter) startRound(now time.Time) {
	b.now, b.earlier, b.pending = now, b.pending, map[string]emptyFile{}
}

// shouldIgnore reports whether a file that was found empty or missing should keep its known bytes for now.
func (b *emptyFileFilter) shouldIgnore(name string, hadBytes bool, found readResult) bool {
	if !hadBytes || found.data != nil {
		return false
	}
	seen, ok := b.earlier[name]
	if !ok || !seen.modTime.Equal(found.modTime) {
		seen = emptyFile{since: b.now, modTime: found.modTime}
	}
	if b.now.Sub(seen.since) >= emptyGracePeriod {
		return false
	}
	b.pending[name] = seen
	return true
}

// hasPending reports whether the last round ignored a file, so that another reload must follow.
func (b *emptyFileFilter) hasPending() bool { return len(b.pending) > 0 }
