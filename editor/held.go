package editor

import (
	"errors"
	"time"
)

// How long a file that another program holds is waited for. A read is soon tried again anyway.
const (
	readPatience  = 30 * time.Millisecond
	writePatience = 250 * time.Millisecond
)

// errHeld is for Windows, where a program that has a file open can keep others from reading or replacing it.
var errHeld = errors.New("another program has it open; close it there")

// whileHeld waits out another save, a virus scanner or an indexer, which hold a file for a moment. A spreadsheet holds it for good.
func whileHeld(patience time.Duration, try func() error) error {
	for pause := time.Millisecond; ; pause *= 2 {
		if err := try(); !isHeld(err) {
			return err
		} else if pause > patience {
			return errHeld
		}
		time.Sleep(pause)
	}
}
