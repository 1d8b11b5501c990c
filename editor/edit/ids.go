package edit

import (
	"math/rand/v2"

	"github.com/plotloom/plotloom/internal/content"
)

// GiveIDs gives a new id to each line and option that has none.
// It expands any alias that shares one, since an id is unique.
func GiveIDs() Op {
	return newOp("Give lines ids", func(wc *workingCopy) error {
		wc.mayExpandAliases, wc.keepsAliasValues = true, true
		giver := idGiver{wc.project, map[string]bool{}}
		for _, def := range wc.definitions("sequences") {
			if sequence := wc.project.Sequence(def.name()); sequence != nil {
				giver.steps(stepsOf(def.value), sequence.Steps)
			}
		}
		return nil
	})
}

type idGiver struct {
	project *content.Project
	given   map[string]bool
}

// steps walks a list beside the steps that were read from it.
func (g idGiver) steps(list *pendingNode, steps []*content.Step) {
	for _, e := range list.items() {
		if len(steps) == 0 || steps[0].Source != e.value.node {
			continue
		}
		step := steps[0]
		steps = steps[1:]
		if len(step.Steps) > 0 {
			g.steps(e.value.get(listField(step, false)), step.Steps)
		}
		if step.Else != nil {
			g.steps(e.value.get("else"), step.Else.Steps)
		}
		if step.IsPhrase() && !step.IsGlue() && step.ID == "" {
			(&stepRef{entry: e, step: step}).set("id", textScalar(g.newID()))
		}
	}
}

// newID is random, so that two branches do not make the same. With no vowels and a
// letter first, it is never a word, nor what a spreadsheet takes for a number or a date.
func (g idGiver) newID() string {
	const letters = "bcdfghjkmnpqrstvwxz"
	const signs = letters + "23456789"
	for {
		id := []byte{letters[rand.N(len(letters))]}
		for range 7 {
			id = append(id, signs[rand.N(len(signs))])
		}
		if id := string(id); !g.given[id] && g.project.Step(id) == nil {
			g.given[id] = true
			return id
		}
	}
}
