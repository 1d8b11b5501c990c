package editor

import "time"

// grace is how long a file must stay empty or missing to be believed.
const grace = 120 * time.Millisecond

// blanks remembers the files that have just lost all their bytes. Most saves
// empty or remove the file first, and that moment must not reach the views.
type blanks struct {
	now           time.Time
	held, earlier map[string]blank
}

type blank struct{ since, modTime time.Time }

func (b *blanks) startRound(now time.Time) {
	b.now, b.earlier, b.held = now, b.held, map[string]blank{}
}

// holdBack reports whether a file's known bytes should stand for now, in place of what was found.
func (b *blanks) holdBack(name string, hadBytes bool, found reading) bool {
	if !hadBytes || found.data != nil {
		return false
	}
	seen, ok := b.earlier[name]
	if !ok || !seen.modTime.Equal(found.modTime) {
		seen = blank{since: b.now, modTime: found.modTime}
	}
	if b.now.Sub(seen.since) >= grace {
		return false
	}
	b.held[name] = seen
	return true
}

// waiting reports whether the last round held a file back, so that another must follow.
func (b *blanks) waiting() bool { return len(b.held) > 0 }
