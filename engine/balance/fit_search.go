package balance

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/economy"
)

// The search has one unknown for each node: the logarithm of the factor by which its costs are multiplied.
// It plays the crowd with whole, rounded costs, works out how each median follows each unknown (fit_slope.go), takes
// the shortest smooth step that would meet the targets if medians were linear (fit_step.go), and keeps it if it helps.
// Medians jump where nodes change places, so many steps do not. Later ones are therefore varied at random, from a fixed
// seed, and leave more freedom to single nodes.

// fitBudget bounds one search, in simulated takes. That is a few seconds of one core.
const fitBudget = 40_000_000

// mostAttempts bounds how often a search starts afresh.
const mostAttempts = 40

// effort is how hard a search tries.
type effort struct {
	budget, attempts int
	confirms         bool
}

// stepsToATake turns the steps that searches and the economy count into the budget's unit.
const stepsToATake = 16

type fitter struct {
	ctx         context.Context
	err         error // once it is set, every search ends
	options     Options
	base        *Result // with the tree's own costs
	plays       *plays  // of the latest trial
	work, limit int
	trials      int

	before []Target
	earned map[*content.Variable]bool
	// These are by node: whether its cost may change at all, and whether it may within the scope.
	changeable, movable []bool
	scope
	smoother
	curve
}

// trial is some costs, and what they do to the targets.
type trial struct {
	logFactors []float64
	changes    []CostChange
	economy    *economy.Economy
	result     *Result // once it is confirmed
	targets    []Target
	medians    map[int]int // of the targets' nodes
}

// Paced gives the result, with its Pacing, that [Fit] starts from. Its routes need not be the best.
func Paced(ctx context.Context, project *content.Project, tree *content.Tree, o Options) (*Result, error) {
	base, err := solveForPacing(ctx, Prepare(ctx, project, tree, o))
	if err != nil {
		return nil, err
	}
	pacing, err := base.Pace(ctx, Crowd{})
	if err != nil {
		return nil, err
	}
	return base.WithPacing(pacing), nil
}

func newFitter(ctx context.Context, project *content.Project, tree *content.Tree, o Options) (*fitter, error) {
	base, err := Paced(ctx, project, tree, o)
	if err != nil {
		return nil, err
	}
	f := &fitter{
		ctx: ctx, options: o, base: base, before: base.Pacing.Targets,
		earned: map[*content.Variable]bool{}, smoother: newSmoother(tree, base.Pacing.All),
	}
	e := base.Economy
	for r, resource := range e.Resources {
		f.earned[resource] = e.Start().Range(e.Income(r), e.Influences().Most).Hi > 0
	}
	for _, node := range tree.Nodes {
		f.changeable = append(f.changeable, !node.Fixed && slices.ContainsFunc(node.Cost, f.mayChange))
	}
	f.curve = f.newCurve()
	return f, nil
}

// solveForPacing goes only as far as rushing players need.
func solveForPacing(ctx context.Context, m *Model) (*Result, error) {
	if m.growth != nil {
		return m.First(ctx)
	}
	return m.Solve(ctx, nil)
}

// mayChange is false for a resource with no income, since no waiting pays for that.
func (f *fitter) mayChange(cost content.Amount) bool {
	return cost.IsPlain() && cost.Value.Float() > 0 && f.earned[cost.Variable]
}

// search gives the trial that comes closest to some targets. Trials keep the rushing players' routes, which depend on
// the costs. If it confirms, it gives one that meets the targets only after finding those routes again.
func (f *fitter) search(targets []Target, e effort) trial {
	const patience = 40
	nearest := trial{targets: targets}
	f.limit = f.work + e.budget
	dice := rand.New(rand.NewPCG(1, 1))
	f.plays = f.base.newPlays(Crowd{})
	for attempt := 0; attempt < e.attempts && f.goesOn(); attempt++ {
		d := newDescent(f, targets, attempt, nearest.logFactors, dice)
		for d.idle < patience && f.goesOn() && (allMet(d.at.targets) || d.step()) {
			if allMet(d.at.targets) && e.confirms {
				d.moveTo(f.confirm(d.at))
			}
			if allMet(d.at.targets) && e.confirms {
				return d.polished()
			} else if allMet(d.at.targets) {
				return d.at
			}
		}
		if !allMet(d.at.targets) && missOf(d.at.targets) < missOf(nearest.targets) {
			nearest = d.at
		}
	}
	return nearest
}

func (f *fitter) goesOn() bool { return f.work < f.limit && f.err == nil }

// missOf measures how far some targets are from being met.
func missOf(targets []Target) (miss float64) {
	const untaken = 100
	for _, t := range targets {
		if t.Median == Never {
			miss += untaken
		} else if !t.Met() {
			miss += math.Abs(math.Log((float64(t.Median) + 1) / (float64(t.Turn) + 1)))
		}
	}
	return miss
}

// try plays the crowd with other costs, and the routes at hand.
func (f *fitter) try(logFactors []float64, digits int, targets []Target) trial {
	f.trials++
	changes := f.changes(logFactors, digits)
	costs := make([][]content.Amount, f.base.nodes)
	for _, change := range changes {
		costs[indexOf(change.Node)] = change.After
	}
	e := f.base.Economy.Repriced(func(node int, cost economy.Cost) float64 {
		for _, amount := range costs[node] {
			if amount.Variable == f.base.Economy.Resources[cost.Resource] {
				return amount.Value.Rounded().Float()
			}
		}
		return cost.Amount
	})
	return f.measure(trial{logFactors: logFactors, changes: changes, economy: e, targets: targets})
}

// confirm does all that balance would do with a trial's costs. Later trials use its routes.
func (f *fitter) confirm(t trial) trial {
	const takesToARoute = 2000
	o := f.options
	o.costs = (&Fitting{Changes: t.changes}).Costs()
	result, err := solveForPacing(f.ctx, Prepare(f.ctx, f.base.Project, f.base.Tree, o))
	if err != nil {
		f.err = err
		return t
	}
	f.work += result.spent/stepsToATake + takesToARoute*len(result.Routes)
	f.plays, t.economy, t.result = result.newPlays(Crowd{}), result.Economy, result
	return f.measure(t)
}

func (f *fitter) measure(t trial) trial {
	const takesToAPlay = 20
	f.err = cmp.Or(f.err, f.plays.run(f.ctx, t.economy))
	if f.err != nil {
		return t
	}
	for _, takes := range f.plays.takes {
		f.work += takesToAPlay + (len(takes)+int(f.base.nodes))/4
	}
	for _, steps := range f.plays.steps {
		f.work += steps / stepsToATake
	}
	t.targets, t.medians = slices.Clone(t.targets), map[int]int{}
	var turns []int
	for i, target := range t.targets {
		t.targets[i] = target.measured(f.plays, func(node int) int {
			if _, known := t.medians[node]; !known {
				turns = appendTurns(turns[:0], f.plays.turns, node)
				t.medians[node] = spreadOf(turns, len(f.plays.turns)).Median
			}
			return t.medians[node]
		})
	}
	return t
}
