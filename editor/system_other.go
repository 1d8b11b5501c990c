//go:build !linux && !darwin

package editor

// exchange gives each of two files the other's name.
func exchange(temp, path string) error { return exchangeByLink(temp, path) }

// beingWritten would report whether a program has a file open for writing.
// Windows itself refuses to replace most such files.
func beingWritten(string) bool { return false }
