// Package engine plays a Plotloom project inside a Go game. This is a whole program:
//
//	package main
//
//	import (
//		"fmt"
//		"log"
//		"os"
//
//		"github.com/plotloom/plotloom/engine"
//	)
//
//	func main() {
//		game, err := engine.Open(os.DirFS("dialog"))
//		if err != nil {
//			log.Fatal(err)
//		}
//		play := game.NewPlay()
//		if err := play.Start(""); err != nil {
//			log.Fatal(err)
//		}
//		for output := range play.Outputs() { // up to the first choice
//			fmt.Println(output.Kind, output.Text)
//		}
//
//		save := play.Save()
//		play, lost, err := game.Load(save) // also works in a later version of the game
//		if err != nil {
//			log.Fatal(err)
//		}
//		output, _ := play.Current()
//		fmt.Println(len(output.Options), "options are on offer again. Lost:", lost)
//	}
//
// The packages below this one have the rest: session replays journals, story reads the state and explains rules,
// content lists a project's problems, and expr has the values of variables.
package engine

import (
	"errors"
	"io/fs"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
)

// Game is a project that is ready to play. Any number of plays and goroutines may share it.
type Game struct {
	// Program leads to the project's trees, characters and locales.
	Program *story.Program
}

// Open reads the project that is the whole of fsys, such as an [os.DirFS] or an [embed.FS].
// If the content has errors, the error is a [*story.NotPlayable] that lists them.
func Open(fsys fs.FS) (*Game, error) {
	project, err := content.Load(fsys)
	if err != nil {
		return nil, err
	}
	if len(project.Files) == 0 {
		return nil, errors.New("the project has no .yaml or .yml files")
	}
	program, err := story.Compile(project)
	if err != nil {
		return nil, err
	}
	return &Game{Program: program}, nil
}

// NewPlay makes a play with a fresh state and random dice. It waits for [session.Session.Start].
func (g *Game) NewPlay() *Play {
	return &Play{Session: session.New(g.Program, story.RandomSeed())}
}

// Load brings back a play from [Play.Save], also if the content has changed since. It matches the saved state to the
// content by names, and lost has a sentence for each thing that did not carry over.
// The play stands on the output that it was saved on, which [Play.Current] gives.
// If that step is gone, it stands before the next output.
func (g *Game) Load(save []byte) (play *Play, lost []string, err error) {
	journal, err := session.ParseJournal(save)
	if err != nil {
		return nil, nil, err
	}
	restored, err := session.RestoreByNames(g.Program, journal)
	if err != nil {
		return nil, nil, err
	}
	return &Play{restored.Session, restored.Losses}, restored.Lost, nil
}

// Play is one player's way through a game. It belongs to one goroutine.
//
// Its session has the inputs, such as Start, Choose, Answer and SetLocale, and gives the outputs through Outputs
// or Continue.
type Play struct {
	*session.Session
	// Losses has what [Game.Load] could not carry over, each with its code.
	Losses []story.Loss
}

// Save gives the play as a journal file. It may be called at any time, also between two lines.
func (p *Play) Save() []byte { return p.Journal().Bytes() }

// Current gives the line or the options that the play stands on, to show again after a load or a change of language.
func (p *Play) Current() (output Output, ok bool) { return p.Story().Current() }

// Output is something for the game to show or do. Its Kind says which of its fields are set: Text, Args, Options or
// Abort. [story.Output] lists them all.
type Output = story.Output

// Mark is a range of a line or an option, such as its italics, counted in code points.
type Mark = expr.Mark

// The kinds of [Output]. All but the first two pause the play.
const (
	Line       = story.Line       // show Text
	Action     = story.Action     // do what Text names, with Args
	Choices    = story.Choices    // show Options, and call Choose
	Ask        = story.Ask        // call Answer with the value that Text names
	End        = story.End        // the conversation is over
	AbortedEnd = story.AbortedEnd // it failed, and Abort says why
)
