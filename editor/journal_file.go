package editor

import (
	"io"
	"os"

	"github.com/plotloom/plotloom/engine/session"
)

// JournalSuffix ends the name of each journal.
const JournalSuffix = ".journal.json"

// ReadJournal reads a journal's bytes, and no more than [session.ParseJournal] needs to refuse one that is too large.
func ReadJournal(path string) ([]byte, error) { return ReadUpTo(path, session.MaxJournalBytes+1) }

// ReadUpTo reads the start of a file. It also reads a pipe, whose size is not known ahead.
func ReadUpTo(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= limit {
		return os.ReadFile(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit))
	_ = file.Close() // it was only read
	return data, err
}
