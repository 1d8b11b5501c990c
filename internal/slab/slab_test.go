package slab_test

import (
	"slices"
	"testing"

	"github.com/plotloom/plotloom/internal/slab"
)

func TestSlicesNeverOverlap(t *testing.T) {
	var numbers slab.Of[int]
	var taken [][]int
	for n := range 700 {
		items := numbers.Take(n)
		for i := range items {
			items[i] += n
		}
		taken = append(taken, items)
	}
	for n, items := range taken {
		if cap(items) != n || !slices.Equal(items, slices.Repeat([]int{n}, n)) {
			t.Fatalf("slice %d has room for %d, and holds %v", n, cap(items), items)
		}
	}
}
