// Plotloom is a studio for a game's branching dialog, the rules that gate it, and its tech trees.
package main

import (
	_ "embed"
	"os"

	"github.com/plotloom/plotloom/studio/cli"
)

//go:embed FyneApp.toml
var manifest string

func main() {
	cli.Manifest = manifest
	os.Exit(cli.Main(os.Args[1:], openWindow))
}
