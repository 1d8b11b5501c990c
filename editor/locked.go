package editor

import (
	"errors"
	"time"
)

// How long to wait for a file that another program has locked. A read is soon tried again anyway.
const (
	readLockTimeout  = 30 * time.Millisecond
	writeLockTimeout = 250 * time.Millisecond
)

// errLocked is for Windows, where a program that has a file open can keep others from reading or replacing it.
var errLocked = errors.New("another program has it open; close it there")

// retryWhileLocked waits for another save, a virus scanner or an indexer, which lock a file for a moment.
// A spreadsheet keeps its lock, and then the error is errLocked.
func retryWhileLocked(patience time.Duration, try func() error) error {
	for pause := time.Millisecond; ; pause *= 2 {
		if err := try(); !isLocked(err) {
			return err
		} else if pause > patience {
			return errLocked
		}
		time.Sleep(pause)
	}
}
