// Plotloom is a studio for a game's branching dialog, the rules that gate it, and its tech trees.
package main

import (
	"os"

	"github.com/plotloom/plotloom/studio"
	"github.com/plotloom/plotloom/studio/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], studio.Run)) }
