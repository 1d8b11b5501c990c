package layout

// obstacles finds the cards that a line runs into. It is a tree of bounding boxes whose leaves are the cards.
type obstacles struct {
	bounds box
	halves *[2]obstacles
	// tests counts, at the root, the boxes that lines have been tried against.
	tests int
}

// newObstacles reorders the boxes. With none, it returns nil, which is in nothing's way.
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
		near, far := &o.halves[0], &o.halves[1]
		if far.bounds.lo.distance(p) < near.bounds.lo.distance(p) {
			near, far = far, near
		}
		near.search(p, q, margin, h)
		far.search(p, q, margin, h)
	}
}

// clear reports whether a path stays a margin away from every card.
func (o *obstacles) clear(p path, margin float64) bool {
	if o == nil || len(p) == 0 {
		return true
	}
	reach := box{p[0], p[0]}
	for _, q := range p {
		reach.take(q)
	}
	if !reach.overlaps(o.bounds.grown(margin, margin)) {
		return true
	}
	for i := 1; i < len(p); i++ {
		if o.first(p[i-1], p[i], margin) != nil {
			return false
		}
	}
	return true
}
