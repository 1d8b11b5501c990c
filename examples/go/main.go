// This game loop embeds its dialog, shows one output a frame, and answers an external many frames after it is asked.
//
//	go run ./examples/go [-locale fr]
package main

import (
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"time"

	"github.com/plotloom/plotloom/engine"
	"github.com/plotloom/plotloom/engine/expr"
)

//go:embed dialog
var embedded embed.FS

// dieFrames is how long the die tumbles.
const dieFrames = 30

type game struct {
	dialog *engine.Play
	frame  int
	// The die that is in the air lands in frame landsAt.
	sides, landsAt int
}

func main() {
	locale := flag.String("locale", "", "the language, such as fr")
	flag.Parse()
	if err := run(*locale); err != nil {
		log.Fatal(err)
	}
}

func run(locale string) error {
	dialog, err := open(locale)
	if err != nil {
		return err
	}
	g := &game{dialog: dialog}
	err = g.dialog.Start("")
	for frames := time.Tick(time.Second / 60); err == nil && g.dialog.Story().Status().InChain(); <-frames {
		err = g.update()
	}
	return err
}

func open(locale string) (*engine.Play, error) {
	folder, err := fs.Sub(embedded, "dialog")
	if err != nil {
		return nil, err
	}
	project, err := engine.Open(folder)
	if err != nil {
		return nil, err
	}
	play := project.NewPlay()
	return play, play.SetLocale(locale)
}

// update runs one frame, and never blocks. While the story waits for its answer, the rest of the game goes on.
func (g *game) update() error {
	g.frame++
	if g.frame == g.landsAt {
		g.draw("The die lands.")
		return g.dialog.Answer(expr.IntValue(int64(1 + g.frame%g.sides)))
	}
	switch output, _ := g.dialog.Continue(); output.Kind {
	case engine.Line:
		g.draw(output.SpeakerName() + ": " + output.Text)
	case engine.Action:
		g.draw("[" + output.Text + "]")
	case engine.Choices:
		g.draw("> " + output.Options[0].Text) // a real game waits for a click here, as it does for the die
		return g.dialog.Choose(0)
	case engine.Ask:
		g.draw("The die tumbles.")
		g.sides, g.landsAt = int(output.Args.Get("sides").Value.Int()), g.frame+dieFrames
	case engine.AbortedEnd:
		return fmt.Errorf("the dialog aborted: %s", output.Abort.Message)
	}
	return nil
}

func (g *game) draw(text string) { fmt.Printf("frame %2d  %s\n", g.frame, text) }
