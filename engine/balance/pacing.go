package balance

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/economy"
)

// Style is how a simulated player picks the next node to save up for.
type Style uint8

// The styles.
const (
	Cheapest Style = iota // the available node with the least sum of costs
	Random                // any available node
	Rushing               // a good route to a goal, and after that any
	Payback               // what pays back soonest, or else the cheapest; only where nodes have effects
	styles
)

// stream tells the dice of one player from those of all others. The first three styles take turns.
func (s Style) stream(player int) uint64 {
	if s == Payback {
		return 1<<63 + uint64(player)
	}
	return uint64(player)*uint64(Payback) + uint64(s)
}

// Crowd describes the simulated players.
type Crowd struct {
	Players int // of each style; 0 means 100, or fewer in a very large tree
	Seed    uint64
	// Goal is the node that rushing players make for, by its best route. Without one, each picks its own.
	Goal *content.Node
}

// Spread describes the turns at which players take a node's first rank. The turns are [Never] if nobody does.
type Spread struct {
	Min, Lower, Median, Upper, Max int // Lower and Upper are the quartiles
	// Share is the part of the players that ever take it, from 0 to 1.
	Share float64
}

// Pacing is what the simulated players did.
type Pacing struct {
	// All and ByStyle are indexed as Tree.Nodes. ByStyle[Payback] is nil if no node has effects.
	All     []Spread
	ByStyle [styles][]Spread
	// Groups, as Tree.Groups, have the spread of their nodes' medians. Share is the part of the nodes that have one.
	Groups []Spread
	// Entries, as Tree.Groups, have the spread of the turns in which players first take any of a group's nodes.
	Entries []Spread
	// These are Groups and Entries for the players of one style.
	GroupsByStyle, EntriesByStyle [styles][]Spread
	// Targets are those of the groups, and then those of the nodes.
	Targets []Target
	// Incomes has the median player's income of each resource that has any, and End is the turn of its last take.
	Incomes []Income
	End     int
	// Stats are the median player's, as Project.Stats.
	Stats []StatRange
}

// Income is how much of a resource each turn adds.
type Income struct {
	Resource *content.Variable
	Start    float64
	Steps    []IncomeStep // by turn
}

// IncomeStep is a take that changes an income. A node's first rank stands at its median turn.
type IncomeStep struct {
	Turn   int
	Income float64 // of the turns after this one
	Node   *content.Node
	Rank   int
}

// StatRange is a stat's value before the first take and after the last. One that cannot be worked out is NaN.
type StatRange struct {
	Stat       *content.Stat
	Start, End float64
}

// WithPacing gives the same result with what [Result.Pace] found, so that findings and comparisons cover that too.
func (r *Result) WithPacing(pacing *Pacing) *Result {
	paced := *r
	paced.Pacing = pacing
	return &paced
}

// Pace simulates players who take one node after another, each as soon as it is paid for,
// until nothing is left that they can get.
func (r *Result) Pace(ctx context.Context, crowd Crowd) (*Pacing, error) {
	plays := r.newPlays(crowd)
	if err := plays.run(ctx, r.Economy); err != nil {
		return nil, err
	}
	var pacing Pacing
	var turns []int
	for node := range int(r.nodes) {
		turns = turns[:0]
		for style := range r.styleCount() {
			from := len(turns)
			turns = appendTurns(turns, plays.turns[style*plays.Players:][:plays.Players], node)
			pacing.ByStyle[style] = append(pacing.ByStyle[style], spreadOf(turns[from:], plays.Players))
		}
		pacing.All = append(pacing.All, spreadOf(turns, len(plays.turns)))
	}
	median := func(node int) int { return pacing.All[node].Median }
	for _, group := range r.Tree.Groups {
		pacing.Groups = append(pacing.Groups, groupSpread(group, median))
		pacing.Entries = append(pacing.Entries, entrySpread(group, plays.turns))
		for style := range r.styleCount() {
			players := plays.turns[style*plays.Players:][:plays.Players]
			pacing.EntriesByStyle[style] = append(pacing.EntriesByStyle[style], entrySpread(group, players))
			pacing.GroupsByStyle[style] = append(pacing.GroupsByStyle[style],
				groupSpread(group, func(node int) int { return pacing.ByStyle[style][node].Median }))
		}
	}
	pacing.Targets = plays.targets(median)
	plays.followMedianPlayer(&pacing)
	return &pacing, nil
}

// rushes are the routes of rushing players. Where the economy grows, the best may take seconds to find and depend on
// the budget, so they follow the first that were found.
func (r *Result) rushes() []nodeResult {
	if r.growth != nil {
		return r.guesses
	}
	return r.answers
}

func (m *Model) styleCount() int {
	for v, node := range m.Tree.Nodes {
		if len(node.Effects) > 0 || m.Economy.Earns(v) {
			return int(styles)
		}
	}
	return int(Payback)
}

func (m *Model) affordablePlayers() int {
	const fewest, most, stepsToAStyle, stepsToATake = 5, 100, 40_000_000, 30
	steps := 1 + len(m.vertices) + len(m.edges)
	for _, node := range m.Tree.Nodes {
		steps += min(node.Ranks, usualRanks) * (stepsToATake + len(m.scaled))
	}
	return min(max(stepsToAStyle/steps, fewest), most)
}

// plays are those of a whole crowd.
type plays struct {
	*Result
	Crowd
	// These are by player: its takes, the turn of each node's first rank, and the turn of its last take.
	takes [][]int32
	turns [][]int
	ends  []int
	steps [styles]int // that the economy counted for each style
}

func (r *Result) newPlays(crowd Crowd) *plays {
	crowd.Players = cmp.Or(max(crowd.Players, 0), r.affordablePlayers())
	members := crowd.Players * r.styleCount()
	return &plays{
		Result: r, Crowd: crowd,
		takes: make([][]int32, members), turns: make([][]int, members), ends: make([]int, members),
	}
}

// run plays in the result's economy, or in the same with other prices. Each style has a goroutine.
func (c *plays) run(ctx context.Context, e *economy.Economy) error {
	var workers sync.WaitGroup
	for style := range len(c.turns) / c.Players {
		workers.Go(func() {
			p := newPlayer(c.Model, e)
			for i := style * c.Players; i < (style+1)*c.Players && ctx.Err() == nil; i++ {
				p.play(c.Result, c.Crowd, i)
				c.turns[i], c.ends[i] = append(c.turns[i][:0], p.turns...), p.state.Turn
				c.takes[i] = append(c.takes[i][:0], p.takes...)
			}
			c.steps[style] = p.state.Work + p.probe.Work
		})
	}
	workers.Wait()
	return ctx.Err()
}

// appendTurns adds the turns in which some players take a node.
func appendTurns(turns []int, players [][]int, node int) []int {
	for _, player := range players {
		if player[node] != Never {
			turns = append(turns, player[node])
		}
	}
	return turns
}

func spreadOf(turns []int, players int) Spread {
	if len(turns) == 0 {
		return Spread{Min: Never, Lower: Never, Median: Never, Upper: Never, Max: Never}
	}
	slices.Sort(turns)
	quartile := func(n int) int { return turns[(n*(len(turns)-1)+2)/4] }
	return Spread{
		quartile(0), quartile(1), quartile(2), quartile(3), quartile(4), float64(len(turns)) / float64(players),
	}
}

// firstTurn gives the turn in which a player first takes any of some nodes, or [Never].
func firstTurn(player []int, nodes []*content.Node) int {
	first := Never
	for _, node := range nodes {
		first = min(first, player[indexOf(node)])
	}
	return first
}

func entrySpread(group *content.Group, players [][]int) Spread {
	var turns []int
	for _, player := range players {
		if turn := firstTurn(player, group.Nodes); turn != Never {
			turns = append(turns, turn)
		}
	}
	return spreadOf(turns, len(players))
}

func groupSpread(group *content.Group, median func(node int) int) Spread {
	var turns []int
	for _, node := range group.Nodes {
		if turn := median(indexOf(node)); turn != Never {
			turns = append(turns, turn)
		}
	}
	spread := spreadOf(turns, len(group.Nodes))
	if len(turns) > 0 {
		// A group may have few nodes, so its median lies between the middle two, as in a spreadsheet.
		spread.Median -= (spread.Median - turns[(len(turns)-1)/2]) / 2
	}
	return spread
}

// followMedianPlayer fills in the incomes and stats, from the takes of the player who ends in the median turn.
func (c *plays) followMedianPlayer(pacing *Pacing) {
	pacing.End = slices.Sorted(slices.Values(c.ends))[len(c.ends)/2]
	e, member := c.Economy, slices.Index(c.ends, pacing.End)
	first, s := e.Start(), e.Start()
	// A node's ranks move together until the first is at its median, so that the steps line up with the spreads.
	var steps []IncomeStep
	for _, node := range c.takes[member] {
		s.Take(int(node))
		if e.Earns(int(node)) {
			median, later := pacing.All[node].Median, s.Turn-c.turns[member][node]
			turn := max(median, min(median+min(later, Never-1-median), pacing.End))
			steps = append(steps, IncomeStep{Turn: turn, Node: c.Tree.Nodes[node], Rank: int(s.Ranks[node])})
		}
	}
	for _, stat := range c.Project.Stats {
		pacing.Stats = append(pacing.Stats,
			StatRange{stat, decimal.Round(first.Stat(stat)), decimal.Round(s.Stat(stat))})
	}
	slices.SortStableFunc(steps, func(a, b IncomeStep) int { return cmp.Compare(a.Turn, b.Turn) })
	for r, resource := range e.Resources {
		s.CopyFrom(first)
		income := Income{Resource: resource, Start: decimal.Round(s.Income[r])}
		for _, step := range steps {
			before := s.Income[r]
			s.TakeAt(indexOf(step.Node), Never)
			if s.Income[r] != before {
				step.Income = decimal.Round(s.Income[r])
				income.Steps, pacing.End = append(income.Steps, step), max(pacing.End, step.Turn)
			}
		}
		if income.Start != 0 || income.Steps != nil {
			pacing.Incomes = append(pacing.Incomes, income)
		}
	}
}
