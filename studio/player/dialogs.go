package player

import (
	"fmt"
	"strings"
	"time"

	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/studio/ui"
)

func (p *Player) saveJournal() {
	play := p.bench.Play
	if play.Timeline == nil || play.Len() == 0 {
		p.bench.ShowMessage("There is nothing to save yet. Play first.")
		return
	}
	intro := "This play, " + ui.Count(play.Len(), "input") +
		" long. Anyone can replay it, and it can be approved as a test."
	p.bench.AskToSave(intro, time.Now().Format("play-2006-01-02-1504"), play.Session().Journal(), nil)
}

func (p *Player) askSeed() {
	play := p.bench.Play
	field := ui.NewField("", "Empty for new dice in each play")
	intro := "The same seed and the same choices give the same rolls. The play starts again with it."
	if play.FixedSeed != nil {
		field = ui.NewField(play.FixedSeed.String(), field.Placeholder)
	} else if play.Timeline != nil {
		intro += fmt.Sprintf(" This play's seed is %d.", play.Story().Inspect().Seed())
	}
	p.bench.Overlay.Ask(ui.Form{Title: "Set the seed", Intro: intro, Inputs: []ui.Input{{Label: "Seed", Field: field}},
		Confirm: "Set", Submit: func() error {
			var fixed *story.Seed
			if strings.TrimSpace(field.Text()) != "" {
				seed, err := story.ParseSeed(field.Text())
				if err != nil {
					return err
				}
				fixed = &seed
			}
			play.FixedSeed = fixed
			if p.status() == story.Idle {
				play.Reset()
			} else {
				play.Restart()
			}
			return nil
		}})
}
