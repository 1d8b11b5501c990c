// Package slab hands out many small slices from a few large ones. What is made
// in a row then lies in a row in memory, which is quicker both to make and to walk.
package slab

// mostAhead bounds the items that are made before they are asked for.
const mostAhead = 512

// Of hands out items of one type. The zero Of is ready to use.
type Of[T any] struct {
	free  []T
	given int
}

// Take gives n zero items, with no room to append. They keep their neighbours from being collected.
func (s *Of[T]) Take(n int) []T {
	if s.free == nil || len(s.free) < n {
		s.free = make([]T, n+min(s.given, mostAhead))
	}
	taken := s.free[:n:n]
	s.free, s.given = s.free[n:], s.given+n
	return taken
}

// Copy gives the items a place of their own.
func (s *Of[T]) Copy(items ...T) []T {
	copied := s.Take(len(items))
	copy(copied, items)
	return copied
}

// New gives one item, set to value.
func (s *Of[T]) New(value T) *T { return &s.Copy(value)[0] }
