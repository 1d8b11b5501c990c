//go:build !windows

package editor

// Only on Windows does an open file keep others from replacing it.

func isHeld(error) bool { return false }

func tryToHold(string) error { return nil }
