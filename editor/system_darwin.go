package editor

import "golang.org/x/sys/unix"

// exchange gives each of two files the other's name.
func exchange(temp, path string) error {
	if unix.RenamexNp(temp, path, unix.RENAME_SWAP) == nil {
		return nil
	}
	return exchangeByLink(temp, path)
}

// beingWritten would report whether a program has a file open for writing, but macOS has no cheap way to tell.
func beingWritten(string) bool { return false }
