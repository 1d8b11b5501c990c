package store

import (
	"os"
	"path/filepath"
	"slices"
	"time"
)

// MaxBytes bounds the space that one project's versions take.
const MaxBytes = 64 << 20

const (
	day = 24 * time.Hour
	// block is the least that a file takes on most disks.
	block = 4096
)

// OnlyCopy reports whether a version holds words that may never have been anywhere else. Those are not pruned.
func (r Reason) OnlyCopy() bool { return r != BeforeSave && r != BeforeOutside }

// spacing gives the length of the periods that each keep one version of that age.
func spacing(age time.Duration) time.Duration {
	switch {
	case age < time.Hour:
		return 0
	case age < day:
		return 10 * time.Minute
	case age < 7*day:
		return time.Hour
	case age < 90*day:
		return day
	}
	return 7 * day
}

// stored is a version that pruning has spared.
type stored struct {
	Version
	path   string
	bytes  int64
	newest bool // of its file
}

// Prune removes versions, so that they lie further apart the older they are, and take no more than maxBytes.
// What it cannot remove, it leaves for the next time.
func (s Store) Prune(now time.Time, maxBytes int64) {
	var spared []stored
	for _, folder := range s.list(versionsFolder) {
		spared = append(spared, s.pruneFile(folder.Name(), now)...)
	}
	// The last to go are each file's newest version, and among equals the newer.
	slices.SortFunc(spared, func(a, b stored) int {
		switch {
		case a.newest == b.newest:
			return b.Time.Compare(a.Time)
		case a.newest:
			return -1
		}
		return 1
	})
	var total int64
	for _, v := range spared {
		total += v.bytes
		if total <= maxBytes {
			continue
		}
		_ = os.Remove(v.path)
		if v.newest {
			_ = os.RemoveAll(filepath.Dir(v.path))
		}
	}
}

// pruneFile keeps the first version of each period, which is the file as it was before that period of work.
func (s Store) pruneFile(folder string, now time.Time) (spared []stored) {
	versions := s.versionsIn(folder)
	for i, v := range versions {
		path, period := s.path(versionsFolder, folder, v.fileName()), spacing(now.Sub(v.Time))
		crowded := period > 0 && i+1 < len(versions) &&
			v.Time.Truncate(period).Equal(versions[i+1].Time.Truncate(period))
		if crowded && i > 0 && !v.Why.OnlyCopy() {
			_ = os.Remove(path)
		} else if info, err := os.Stat(path); err == nil {
			spared = append(spared, stored{v, path, max(info.Size(), block), i == 0})
		}
	}
	return spared
}
