package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/internal/content"
)

// place is a step, or else a sequence.
type place struct {
	step     *content.Step
	sequence *content.Sequence
}

func (p place) wayIn(ctx context.Context, explorer *explore.Explorer, options explore.Options) explore.Way {
	if p.step != nil {
		return explorer.WayTo(ctx, p.step, options)
	}
	return explorer.WayInto(ctx, p.sequence, options)
}

func findPlace(project *content.Project, name string) (place, error) {
	if sequence := project.Sequence(name); sequence != nil {
		return place{sequence: sequence}, nil
	}
	if step := project.Step(name); step != nil {
		return place{step, step.Sequence}, nil
	}
	if colon := strings.LastIndexByte(name, ':'); colon > 0 {
		if line, err := strconv.Atoi(name[colon+1:]); err == nil {
			return findLine(project, name[:colon], line)
		}
	}
	var names []string
	for _, sequence := range project.Sequences {
		names = append(names, sequence.Name)
		for step := range sequence.Walk() {
			if step.ID != "" {
				names = append(names, step.ID)
			}
		}
	}
	return place{}, notFound("sequence or id", name, names, func(name string) string { return name })
}

// findLine prefers a spoken line or an option that starts on the line, then any
// step that does, then the innermost step around it.
func findLine(project *content.Project, name string, line int) (found place, err error) {
	name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
	file := project.File(name)
	for rest, more := name, true; file == nil && more; file = project.File(rest) {
		_, rest, more = strings.Cut(rest, "/")
	}
	if file == nil {
		return found, fmt.Errorf("the project has no file “%s”", name)
	}
	best := 0
	offer := func(candidate place, at content.Place, rank int) {
		if at.Line() < line && line <= file.LineAt(max(at.Start, at.End-1)) && candidate.step != nil && best <= 1 {
			found, best = candidate, 1
		} else if at.Line() == line && rank > best {
			found, best = candidate, rank
		}
	}
	for _, sequence := range project.Sequences {
		if sequence.Place.File != file {
			continue
		}
		offer(place{sequence: sequence}, sequence.Place, 2)
		for step := range sequence.Walk() {
			rank := 3
			if step.IsPhrase() {
				rank++
			}
			offer(place{step, sequence}, step.Place(), rank)
		}
	}
	if best == 0 {
		return found, fmt.Errorf("%s has no step on line %d", file.Name, line)
	}
	return found, nil
}
