//go:build !cgo

package main

import "github.com/plotloom/plotloom/studio/cli"

// OpenGL needs cgo, so this build has the commands alone.
var openWindow cli.Window
