package graph

import (
	"iter"
	"slices"

	"github.com/plotloom/plotloom/graph/paint"
)

// index finds the boxes that touch an area. It packs neighbours along a Z curve into buckets,
// which suits long edges as well as small cards, since each box is in one bucket whatever its size.
type index struct {
	boxes  []paint.Rect // in the order of ids
	ids    []int
	bounds []paint.Rect // of each bucket
}

const bucketSize = 32

func newIndex(boxes []paint.Rect) index {
	all := union(boxes)
	scale := 0xffff / max(all.W, all.H, 1)
	keys := make([]uint64, len(boxes))
	for i, box := range boxes {
		p := box.Center().Sub(all.Min()).Mul(scale)
		keys[i] = (spread(uint16(p.X))|spread(uint16(p.Y))<<1)<<32 | uint64(i)
	}
	slices.Sort(keys)
	x := index{boxes: make([]paint.Rect, len(boxes)), ids: make([]int, len(boxes))}
	for i, key := range keys {
		x.ids[i], x.boxes[i] = int(uint32(key)), boxes[uint32(key)]
	}
	for bucket := range slices.Chunk(x.boxes, bucketSize) {
		x.bounds = append(x.bounds, union(bucket))
	}
	return x
}

// spread puts a zero between the bits of v.
func spread(v uint16) uint64 {
	x := uint64(v)
	x = (x | x<<8) & 0x00ff00ff
	x = (x | x<<4) & 0x0f0f0f0f
	x = (x | x<<2) & 0x33333333
	return (x | x<<1) & 0x55555555
}

func union(boxes []paint.Rect) paint.Rect {
	if len(boxes) == 0 {
		return paint.Rect{}
	}
	all := boxes[0]
	for _, box := range boxes[1:] {
		all = all.Union(box)
	}
	return all
}

func (x *index) touching(area paint.Rect) iter.Seq[int] {
	return func(yield func(int) bool) {
		for bucket, bounds := range x.bounds {
			if !bounds.Overlaps(area) {
				continue
			}
			for i := bucket * bucketSize; i < min((bucket+1)*bucketSize, len(x.ids)); i++ {
				if x.boxes[i].Overlaps(area) && !yield(x.ids[i]) {
					return
				}
			}
		}
	}
}

// CardsIn yields the cards that touch an area, in an order that is the same for every area.
func (s *Scene) CardsIn(area paint.Rect) iter.Seq[int] { return s.cardIndex.touching(area) }

// EdgesIn yields the edges that may cross an area.
func (s *Scene) EdgesIn(area paint.Rect) iter.Seq[int] { return s.edgeIndex.touching(area) }

// EdgeLength gives the length of an edge's curve.
func (s *Scene) EdgeLength(edge int) float32 { return s.lengths[edge] }

// LengthIn estimates how much of all the edges lies in an area.
func (s *Scene) LengthIn(area paint.Rect) (length float32) {
	for edge := range s.EdgesIn(area) {
		span := s.spans[edge]
		width, height := min(span.Right(), area.Right())-max(span.X, area.X), min(span.Bottom(), area.Bottom())-max(span.Y, area.Y)
		length += s.lengths[edge] * (width + 1) / (span.W + 1) * (height + 1) / (span.H + 1)
	}
	return length
}
