//go:build !windows

package editor

// Only on Windows does an open file keep others from replacing it.

func isLocked(error) bool { return false }

func checkUnlocked(string) error { return nil }
