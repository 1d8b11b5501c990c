package layout

// obstacles finds the cards that a line runs into. It is a bounding volume hierarchy whose leaves are the cards.
type obstacles struct {
	bounds box
	halves *[2]obstacles
	// tests counts, at the root, the intersection tests made so far.
	tests int
}

// newObstacles reorders the boxes. If there are none it returns nil, which is a valid, empty tree.
func newObstacles(boxes []box) *obstacles {
	if len(boxes) == 0 {
		return nil
	}
	o := &obstacles{}
	o.fill(boxes)
	return o
}

func (o *obstacles) fill(boxes []box) {
	o.bounds = boxes[0]
	if len(boxes) == 1 {
		return
	}
	for _, b := range boxes {
		o.bounds = o.bounds.union(b)
	}
	// Boxes go to the side of the middle that they are on. If all are on one side, any split will do.
	size, middle, split := o.bounds.hi.sub(o.bounds.lo), o.bounds.lo.add(o.bounds.hi), 0
	for i, b := range boxes {
		if centre := b.lo.add(b.hi); size.X > size.Y && centre.X < middle.X || size.X <= size.Y && centre.Y < middle.Y {
			boxes[i], boxes[split] = boxes[split], b
			split++
		}
	}
	if split == 0 || split == len(boxes) {
		split = len(boxes) / 2
	}
	o.halves = new([2]obstacles)
	o.halves[0].fill(boxes[:split])
	o.halves[1].fill(boxes[split:])
}

// hit is a card that a line enters, and how far along the line. With no card, the line is free.
type hit struct {
	card  *box
	at    float64
	tests int
}

// first returns the first card that the line from p to q comes within a margin of.
func (o *obstacles) first(p, q Point, margin float64) *box {
	var h hit
	if o != nil {
		o.search(p, q, margin, &h)
		o.tests += h.tests
	}
	return h.card
}

func (o *obstacles) search(p, q Point, margin float64, h *hit) {
	h.tests++
	at, enters := o.bounds.grown(margin, margin).entry(p, q)
	switch {
	case !enters || h.card != nil && at >= h.at:
	case o.halves == nil:
		h.card, h.at = &o.bounds, at
	default:
		// A hit in the nearer half often rules the other out.
		near, far := &o.halves[0], &o.halves[1]
		if far.bounds.lo.distance(p) < near.bounds.lo.distance(p) {
			near, far = far, near
		}
		near.search(p, q, margin, h)
		far.search(p, q, margin, h)
	}
}

// clear reports whether a path passes over no card.
func (o *obstacles) clear(p path) bool {
	if o == nil || !p.bounds().overlaps(o.bounds) {
		return true
	}
	for i := 1; i < len(p); i++ {
		if o.first(p[i-1], p[i], 0) != nil {
			return false
		}
	}
	return true
}
