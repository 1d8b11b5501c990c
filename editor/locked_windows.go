package editor

import (
	"errors"

	"golang.org/x/sys/windows"
)

// isLocked includes a denial of access, which is how Windows refuses to rename over an open file.
func isLocked(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}

// checkUnlocked fails if a program has a file open and would not let it be replaced. To ask first keeps an edit across
// several files whole, and makes no link to the file, which could not be removed again.
func checkUnlocked(path string) error {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return err
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	file, err := windows.CreateFile(name, windows.DELETE, shareAll, nil, windows.OPEN_EXISTING, 0, 0)
	if err == nil {
		return windows.CloseHandle(file)
	} else if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return err
	}
	return nil // the save itself meets any other fault
}
