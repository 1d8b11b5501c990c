package balance

import (
	"math"
	"math/rand/v2"
	"slices"
)

// descent is one attempt to meet some targets.
type descent struct {
	*fitter
	dice   *rand.Rand
	digits int
	aims   []aim

	at     trial
	loss   float64
	slopes [][]float64 // by target
	// steps counts all that were tried, and idle those since the loss last fell by much.
	steps, idle int
	failed      bool // the last step
}

// aim is the turns within which a target's median should come to lie.
type aim struct{ from, to float64 }

// newDescent starts at random or, in every other late attempt, near the factors of the nearest miss so far.
func newDescent(f *fitter, targets []Target, attempt int, nearest []float64, dice *rand.Rand) *descent {
	const freshAttempts = 5
	d := &descent{fitter: f, dice: dice, digits: []int{fewestDigits, fewestDigits, mostDigits}[attempt%3]}
	for _, t := range targets {
		// A missed target is aimed at squarely, and one that is met is only kept so.
		turn, room := float64(t.Turn), float64(t.tolerance())
		a := aim{turn - room/10, turn + room/10}
		if t.Met() {
			a = aim{min(turn-room/2, float64(t.Median)), max(turn+room/2, float64(t.Median))}
		}
		d.aims = append(d.aims, a)
	}
	// Other orders of takes may lie beyond a jump, where no slope leads.
	start := d.noise(min(0.03*float64(attempt), 0.7), 1)
	if attempt%2 == 1 && attempt > freshAttempts && nearest != nil {
		start = d.noise(0.15, 0.5)
		for v, x := range nearest {
			start[v] += x
		}
	}
	d.moveTo(f.try(start, d.digits, targets))
	return d
}

// noise moves about a share of the nodes at random.
func (d *descent) noise(size, share float64) []float64 {
	x := make([]float64, d.base.nodes)
	for v := range x {
		if d.dice.Float64() < share {
			x[v] = size * d.dice.NormFloat64()
		}
	}
	return x
}

// moveTo takes the latest trial.
func (d *descent) moveTo(t trial) {
	// Players differ more in a larger tree, so more of them are followed.
	const fewest, most, nodesToASample, sampledTargets = 24, 64, 6, 8
	samples := min(max(int(d.base.nodes)/nodesToASample, fewest), most)
	d.at, d.loss, d.slopes = t, d.lossOf(t), d.slopes[:0]
	if d.err != nil {
		return
	}
	slopes := d.newSlopes(t)
	for _, target := range t.targets {
		d.slopes = append(d.slopes, slopes.of(target, min(samples, samples*sampledTargets/len(t.targets))))
	}
}

// lossOf weighs how far the medians are from their aims, in tolerances, with how far and how unevenly costs have moved.
func (d *descent) lossOf(t trial) (loss float64) {
	const tolerance, unmet, ofChange, ofRoughness = 0.05, 0.3, 0.25, 4
	for i, target := range t.targets {
		median, shift := float64(target.Median), max(1, 1/tolerance-float64(target.Turn))
		gap := math.Log((median+shift)/(min(max(median, d.aims[i].from), d.aims[i].to)+shift)) / tolerance
		loss += math.Sqrt(1+gap*gap) - 1
		if !target.Met() {
			loss += unmet
		}
	}
	x := t.logFactors
	change := dot(x, x) / float64(len(x))
	for _, e := range d.edges {
		change += ofRoughness * (x[e[0]] - x[e[1]]) * (x[e[0]] - x[e[1]]) / float64(len(d.edges))
	}
	return loss + ofChange*math.Log1p(change)
}

// step tries one step, and keeps it if the loss falls. It reports false if no cost bears on any target.
func (d *descent) step() bool {
	const much = 0.95
	logFactors := d.propose()
	if logFactors == nil {
		return false
	}
	t := d.try(logFactors, d.digits, d.at.targets)
	loss, met := d.lossOf(t), allMet(t.targets)
	d.steps++
	d.idle++
	d.failed = loss >= d.loss
	if met != allMet(d.at.targets) {
		d.failed = !met
	}
	if !d.failed {
		if loss < much*d.loss {
			d.idle = 0
		}
		d.moveTo(t)
	}
	return true
}

// polished goes on from a confirmed trial that meets the targets, toward their middles and a smaller change.
func (d *descent) polished() trial {
	const usual, most = 16, 64
	first := d.at
	d.limit = min(d.limit, d.work+fitBudget/16)
	for steps := range most {
		if steps >= usual && d.strays(d.at) < 1 || !d.goesOn() || !d.step() {
			break
		}
	}
	// An entry hangs on a few nodes, so to move their neighbours with them would be change for nothing.
	if !slices.ContainsFunc(d.before, func(t Target) bool { return !t.Met() && !t.Entered }) {
		d.trim()
	}
	if slices.Equal(d.at.logFactors, first.logFactors) {
		return first
	}
	if last := d.confirm(d.at); allMet(last.targets) {
		return last
	}
	return first
}

// trim takes back what it can of each node's change, the largest first, so long as no median strays from its aim.
// It prefers round costs.
func (d *descent) trim() {
	d.limit = d.work + fitBudget/8
	for _, kept := range []float64{0, 0.5, 0.75, 0.9, 0.9, 0.97, 0.97, 0} {
		changes := slices.Clone(d.at.changes)
		slices.SortStableFunc(changes, func(a, b CostChange) int { return greatestFirst(a.ratio(), b.ratio()) })
		for _, change := range changes {
			v, logFactors := indexOf(change.Node), slices.Clone(d.at.logFactors)
			if !d.goesOn() || !d.movable[v] || logFactors[v] == 0 {
				continue
			}
			logFactors[v] *= kept
			for digits := fewestDigits; digits <= d.digits; digits += mostDigits - fewestDigits {
				if t := d.try(logFactors, digits, d.at.targets); allMet(t.targets) && d.strays(t) <= d.strays(d.at) {
					d.at, d.digits = t, digits
				}
			}
		}
	}
}

// strays sums the turns by which the medians lie outside their aims.
func (d *descent) strays(t trial) (turns float64) {
	for i, target := range t.targets {
		turns += max(0, d.aims[i].from-float64(target.Median), float64(target.Median)-d.aims[i].to)
	}
	return turns
}

// constraint asks that slope · step lie between two bounds.
type constraint struct {
	slope, direction []float64 // direction is the smoothed slope
	from, to         float64
	size             float64 // slope · direction
	pull             float64 // how much of the direction is in the step
}

// propose gives the factors to try next, or nil.
func (d *descent) propose() []float64 {
	const longest, furthest, calmSteps = 1.2, 20, 12
	between := func(low, high float64) float64 { return low * math.Pow(high/low, d.dice.Float64()) }
	freedom := min(float64(d.steps)/calmSteps, 1)
	roughness, alike, give, length := 0.002, 0.0, 0.1*math.Pow(0.1, freedom), 1.0
	step := make([]float64, d.base.nodes)
	if allMet(d.at.targets) {
		give /= 10
	}
	if d.failed {
		roughness, give, length = between(0.002, math.Pow(0.02, 1-freedom)), between(0.003, 0.5), between(0.2, 2.5)
		alike = between(0.01, 30)
		if d.dice.IntN(3) == 0 && freedom == 1 {
			step = d.noise(between(0.02, 0.3), min(0.3, 5/float64(len(step))))
		}
	}
	// Each step also takes back some of the change so far, as far as the targets do not need it.
	back := between(0.005, 0.3)
	smoothed := d.smooth(d.at.logFactors, 0)
	for v, x := range d.at.logFactors {
		step[v] -= back * (x - smoothed[v]/2)
	}
	constraints := d.constraints(roughness, alike)
	if len(constraints) == 0 {
		return nil
	}
	d.meet(step, constraints, give)
	length = min(length, longest/max(slices.Max(step), -slices.Min(step)))
	if !(length > 0) {
		return nil
	}
	for v, x := range d.at.logFactors {
		step[v] = min(max(x+length*step[v], -furthest), furthest)
	}
	return step
}

// constraints lean toward one factor for all nodes by alike, since that keeps the order of their prices.
func (d *descent) constraints(roughness, alike float64) (constraints []constraint) {
	const leastRatio = 0.2
	for i, slope := range d.slopes {
		median, total := float64(d.at.targets[i].Median), 0.0
		for _, turns := range slope {
			total += turns
		}
		// The logarithm makes this exact if all costs change by one factor.
		bound := func(turn float64) float64 {
			scale := max(total, median/4, 1e-9)
			return scale * math.Log(max(1+(turn-median)/scale, leastRatio))
		}
		c := constraint{slope: slope, direction: d.smooth(slope, roughness)}
		for v := range c.direction {
			c.direction[v] += alike * total / float64(len(slope))
		}
		c.from, c.to, c.size = bound(d.aims[i].from), bound(d.aims[i].to), dot(slope, c.direction)
		if c.size > 0 {
			constraints = append(constraints, c)
		}
	}
	return constraints
}

// meet makes the least change to a step that brings it within the constraints, by Hildreth's method, which meets one
// after another. They give a little, so that the step stays short where they contradict each other.
func (d *descent) meet(step []float64, constraints []constraint, give float64) {
	const products, fewestSweeps, mostSweeps = 2_000_000, 20, 200
	size := 1 + len(constraints)*len(step)
	for range min(max(products/size, fewestSweeps), mostSweeps) {
		for i := range constraints {
			c := &constraints[i]
			others := dot(c.slope, step) - c.pull*c.size
			pull := (min(max(others, c.from), c.to) - others) / (c.size * (1 + give))
			for v, x := range c.direction {
				step[v] += (pull - c.pull) * x
			}
			c.pull = pull
		}
		d.work += size / 32
	}
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}
