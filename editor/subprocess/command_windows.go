package subprocess

import (
	"context"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// Command keeps Windows from opening a console for the program.
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	run := exec.CommandContext(ctx, name, args...)
	run.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	return run
}
