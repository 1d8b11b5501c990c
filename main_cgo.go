//go:build cgo

package main

import "github.com/plotloom/plotloom/studio"

var openWindow = studio.Run
