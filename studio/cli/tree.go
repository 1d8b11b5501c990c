package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/protocol"
)

type treeOptions struct {
	grants, takes []string
	why           string
}

func (a *app) treeCommand() *cobra.Command {
	var o treeOptions
	command := &cobra.Command{
		Use: "tree PATH [TREE]", Short: "Show the statuses and edges of a tree's nodes", Args: needs(1, "PATH"),
		Example: "  plotloom tree game crafts --take knots,tides\n  plotloom tree game --grant ring --why sails",
		RunE:    func(_ *cobra.Command, args []string) error { return a.tree(args[0], append(args, "")[1], o) },
	}
	flags := command.Flags()
	flags.StringSliceVar(&o.grants, "grant", nil, "hold these `KEYS`, with commas between them")
	flags.StringSliceVar(&o.takes, "take", nil,
		"mark these `NODES` taken, in order and without paying; a node once for each rank")
	flags.StringVar(&o.why, "why", "", "explain why `NODE` can be taken or not")
	return command
}

// treeNode is a node in the JSON of the tree command.
type treeNode struct {
	protocol.Node
	Why string `json:"why,omitempty"`
}

// treeStat is a stat in that JSON. It has no value if that cannot be worked out.
type treeStat struct {
	Name  string   `json:"name"`
	Value *float64 `json:"value"`
	Why   string   `json:"why"`
}

func describeStat(why story.StatExplanation) treeStat {
	stat := treeStat{Name: why.Stat.Name, Why: why.String()}
	if why.Fault == nil {
		stat.Value = new(decimal.Round(why.Value))
	}
	return stat
}

func (a *app) tree(path, name string, o treeOptions) error {
	program, err := a.compile(path)
	if err != nil {
		return err
	}
	tree, asked, err := findTreeAndNode(program.Project(), name, o.why)
	if err != nil {
		return err
	}
	if err := checkTreeSize(tree); err != nil {
		return err
	}
	play := story.New(program, 0)
	if err := a.applyFlags(play, o); err != nil {
		return err
	}
	nodes := mapped(protocol.DescribeTree(play, tree), func(node protocol.Node) treeNode {
		return treeNode{Node: node}
	})
	if asked != nil {
		node, why := &nodes[slices.Index(tree.Nodes, asked)], explainNode(play, asked)
		node.Why = why.String()
		if !a.json {
			a.out.why(node, why)
			return nil
		}
	}
	stats := mapped(play.Debug().Stats, describeStat)
	if a.json {
		return a.out.encode(struct {
			Tree  string     `json:"tree"`
			Nodes []treeNode `json:"nodes"`
			Stats []treeStat `json:"stats,omitempty"`
		}{tree.Name, nodes, stats})
	}
	a.out.nodes(nodes)
	for i, stat := range stats {
		if i == 0 {
			a.out.line()
		}
		a.out.line(plain.of(stat.Why))
	}
	return nil
}

// findTreeAndNode gives no node for no id. A tree that is not named is the node's.
func findTreeAndNode(project *content.Project, name, id string) (tree *content.Tree, node *content.Node, err error) {
	if id != "" {
		node, err = findNode(project, id)
		if err != nil {
			return nil, nil, err
		}
		name = cmp.Or(name, node.Tree.Name)
	}
	tree, err = findTree(project, name)
	if err == nil && node != nil {
		node, err = findNodeOf(project, tree, id)
	}
	return tree, node, err
}

// applyFlags grants the keys of --grant, and then takes the nodes of --take.
func (a *app) applyFlags(play *story.Story, o treeOptions) error {
	project := play.Program().Project()
	for _, key := range trimmed(o.grants) {
		if err := play.Grant(key); err != nil {
			return err
		}
		if project.Key(key) == nil {
			a.tell(caution.f("The content never mentions the key “%s”.", key))
		}
	}
	for _, id := range trimmed(o.takes) {
		node, err := findNode(project, id)
		if err != nil {
			return err
		}
		if !play.Inspect().Meets(node.Requires) {
			a.tell(caution.f("“%s” is marked taken, though its rule fails: %s", id, node.Requires.Text))
		}
		if err := play.Unlock(id); err != nil {
			return err
		}
	}
	return nil
}

func trimmed(names []string) []string {
	return slices.DeleteFunc(mapped(names, strings.TrimSpace), func(name string) bool { return name == "" })
}

func explainNode(play *story.Story, node *content.Node) *story.Explanation {
	switch {
	case play.Rank(node.ID) < node.Ranks:
		return play.ExplainTake(node)
	case node.Requires == nil:
		return &story.Explanation{Text: "needs nothing", Holds: true}
	}
	return play.Explain(node.Requires)
}

func (n treeNode) status() span {
	return map[string]tone{unlock.Unlocked.String(): good, unlock.Available.String(): accent}[n.Status].of(n.Status)
}

// ranks gives the takes of a node with several ranks, as in 2/5.
func (n treeNode) ranks() string {
	switch {
	case n.Takes == nil:
		return ""
	case n.Ranks == 0:
		return strconv.Itoa(*n.Takes) + "/unlimited"
	}
	return strconv.Itoa(*n.Takes) + "/" + strconv.Itoa(n.Ranks)
}

func (n treeNode) obstacles() string {
	var parts []string
	if len(n.Missing) > 0 {
		parts = append(parts, "lacks "+strings.Join(n.Missing, ", "))
	}
	if len(n.BlockedBy) > 0 {
		parts = append(parts, "ruled out by "+strings.Join(n.BlockedBy, ", "))
	}
	return strings.Join(parts, "; ")
}

func (p *printer) why(n *treeNode, why *story.Explanation) {
	ending := "."
	if n.Status == unlock.Available.String() && !why.Holds {
		ending = ", but costs more than there is."
	}
	p.line(strong.of(n.ID), plain.of(" is "), n.status(), plain.of(ending))
	p.explanation("  ", why, nil)
}

func (p *printer) nodes(nodes []treeNode) {
	slices.SortStableFunc(nodes, func(a, b treeNode) int { return a.Column - b.Column })
	rows := [][]span{
		mapped([]string{"node", "status", "tier", "round", "solid from", "dashed from", "in the way"}, strong.of),
	}
	for _, n := range nodes {
		round := "never"
		if n.Rank != nil {
			round = strconv.Itoa(*n.Rank + 1)
		}
		rows = append(rows, []span{
			plain.of(n.ID), n.status(), plain.of(strconv.Itoa(n.Column + 1)), plain.of(round),
			plain.of(strings.Join(n.Solid, ", ")), plain.of(strings.Join(n.Dashed, ", ")), caution.of(n.obstacles()),
		})
	}
	if slices.ContainsFunc(nodes, func(n treeNode) bool { return n.Takes != nil }) {
		rows[0] = slices.Insert(rows[0], 2, strong.of("ranks"))
		for i, n := range nodes {
			rows[i+1] = slices.Insert(rows[i+1], 2, plain.of(n.ranks()))
		}
	}
	p.table("", rows)
}
