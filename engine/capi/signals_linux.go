//go:build amd64 || arm64

package main

// Every exported function enters Go through crosscall2. This flag puts the wrapper in signals_linux.c around it.

// #cgo LDFLAGS: -Wl,--wrap=crosscall2
import "C"
