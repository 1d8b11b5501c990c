package editor

import (
	"io/fs"
	"time"
)

// coarsestClock is the step of file times on FAT disks and some servers.
const coarsestClock = 2 * time.Second

// stamp is what can be told of a file without opening it.
type stamp struct {
	name           string
	size, modified int64
	mode           fs.FileMode
	// fresh says that another write could still leave the same time. The stamp changes once more when that is past.
	fresh bool
}

// survey stamps each file that a reload reads. It finds the changes that no event tells of:
// those on network disks, and a project that is replaced along with a folder above it.
func (l location) survey(disk fs.FS, now time.Time) []stamp {
	names, _ := l.contentNames(disk) // a folder that cannot be listed shows as files that are missing
	journals, _ := ListJournals(disk, JournalFolder)
	names = append(append(names, journals...), l.pinsName(), ".")
	stamps := make([]stamp, 0, len(names))
	for _, name := range names {
		if info, err := fs.Stat(disk, name); err != nil {
			continue
		} else if info.IsDir() { // its time also moves for files that do not matter
			stamps = append(stamps, stamp{name: name, mode: info.Mode()})
		} else {
			stamps = append(stamps, stamp{name, info.Size(), info.ModTime().UnixNano(), info.Mode(), now.Sub(info.ModTime()) < coarsestClock})
		}
	}
	return stamps
}
