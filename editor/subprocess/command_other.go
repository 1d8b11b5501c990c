//go:build !windows

// Package subprocess starts other programs without opening a console window for them.
package subprocess

import (
	"context"
	"os/exec"
)

// Command is [exec.CommandContext].
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, name, args...)
}
