package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableColour asks the console to read colour codes, which an old one cannot.
func enableColour(terminal *os.File) bool {
	var mode uint32
	console := windows.Handle(terminal.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
