package rule

// Holder answers whether a key is held.
type Holder[K comparable] interface {
	Has(key K) bool
}

// HolderFunc lets a function serve as a [Holder].
type HolderFunc[K comparable] func(key K) bool

// Has calls f.
func (f HolderFunc[K]) Has(key K) bool { return f(key) }

// Set is a [Holder] that stores its keys. A nil Set holds nothing.
type Set[K comparable] map[K]struct{}

// NewSet returns a set that holds the given keys.
func NewSet[K comparable](keys ...K) Set[K] {
	s := make(Set[K], len(keys))
	s.Add(keys...)
	return s
}

// Has reports whether the key is in the set.
func (s Set[K]) Has(key K) bool {
	_, ok := s[key]
	return ok
}

// Add puts keys in the set.
func (s Set[K]) Add(keys ...K) {
	for _, key := range keys {
		s[key] = struct{}{}
	}
}

// Remove takes keys out of the set.
func (s Set[K]) Remove(keys ...K) {
	for _, key := range keys {
		delete(s, key)
	}
}
