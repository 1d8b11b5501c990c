package cli

import (
	"path/filepath"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/suite"
)

type coverageJSON struct {
	Journals int `json:"journals"`
	Lines    struct {
		Total int `json:"total"`
		Seen  int `json:"seen"`
	} `json:"lines"`
	Options   []optionCountJSON   `json:"options"`
	Stops     []stopJSON          `json:"stops"`
	Failures  []causeJSON         `json:"failures"`
	Stuck     []stuckJSON         `json:"stuck"`
	Unsettled int                 `json:"unsettled"`
	NeverSeen []lineJSON          `json:"never_seen"`
	Sequences []sequenceCountJSON `json:"sequences"`
	Nodes     []nodeCountJSON     `json:"nodes"`
}

type lineJSON struct {
	Sequence string `json:"sequence"`
	Text     string `json:"text"`
	ID       string `json:"id,omitempty"`
	stepPlace
}

type optionCountJSON struct {
	lineJSON
	Offered   int `json:"offered"`
	Picked    int `json:"picked"`
	OfferedIn int `json:"offered_in"`
	PickedIn  int `json:"picked_in"`
}

type stopJSON struct {
	Sequence string       `json:"sequence"`
	Status   story.Status `json:"status"`
	Journals int          `json:"journals"`
}

type causeJSON struct {
	Reason  session.Reason `json:"reason"`
	Message string         `json:"message"`
	stepPlace
	Journals []string `json:"journals"`
}

type stuckJSON struct {
	Sequence string `json:"sequence"`
	stepPlace
	Journals []string `json:"journals"`
}

type sequenceCountJSON struct {
	Sequence string `json:"sequence"`
	Visits   int    `json:"visits"`
	Journals int    `json:"journals"`
}

type nodeCountJSON struct {
	Tree     string `json:"tree"`
	Node     string `json:"node"`
	Takes    int    `json:"takes"`
	Journals int    `json:"journals"`
}

func lineJSONOf(step *content.Step) lineJSON {
	return lineJSON{step.Sequence.Name, step.Text.Source, step.ID, placeOfStep(step)}
}

func (r coverageReport) json() *coverageJSON {
	names := func(journals []int) []string { return mapped(pathsOf(journals, r.paths), filepath.ToSlash) }
	j := &coverageJSON{
		Journals: r.Journals, Unsettled: r.Unsettled, Options: []optionCountJSON{},
		NeverSeen: mapped(r.NeverSeen, lineJSONOf),
		Stops: mapped(r.Stops, func(g suite.Group[suite.Stop]) stopJSON {
			return stopJSON{g.Of.Sequence.Name, g.Of.Status, len(g.Journals)}
		}),
		Failures: mapped(r.Failures, func(g suite.Group[*suite.Failure]) causeJSON {
			return causeJSON{g.Of.Reason, g.Of.Message, placeOfStep(g.Of.Step), names(g.Journals)}
		}),
		Stuck: mapped(r.Stuck, func(g suite.Group[suite.Stop]) stuckJSON {
			return stuckJSON{g.Of.Sequence.Name, placeOfStep(g.Of.Step), names(g.Journals)}
		}),
		Sequences: mapped(r.project.Sequences, func(s *content.Sequence) sequenceCountJSON {
			return sequenceCountJSON{s.Name, r.Sequences[s].Times, r.Sequences[s].Journals}
		}),
		Nodes: mapped(r.project.Nodes, func(n *content.Node) nodeCountJSON {
			return nodeCountJSON{n.Tree.Name, n.ID, r.Nodes[n].Times, r.Nodes[n].Journals}
		}),
	}
	j.Lines.Total, j.Lines.Seen = r.Lines, r.Lines-len(r.NeverSeen)
	for _, menu := range menus(r.project) {
		for _, option := range menu.Steps {
			offered, picked := r.Offered[option], r.Ran[option]
			j.Options = append(j.Options,
				optionCountJSON{lineJSONOf(option), offered.Times, picked.Times, offered.Journals, picked.Journals})
		}
	}
	return j
}
