package paint

// cache keeps two generations of values, each of at most budget bytes.
// What goes unused for a whole generation is dropped. Its callers do the locking.
type cache[K comparable, V any] struct {
	budget, used int
	young, old   map[K]cached[K, V]
}

// cached repeats its key, so that moving to the young generation does not retain a caller's string.
type cached[K comparable, V any] struct {
	key   K
	value V
	bytes int
}

func (c *cache[K, V]) get(key K) (V, bool) {
	entry, ok := c.young[key]
	if !ok {
		if entry, ok = c.old[key]; ok {
			c.put(entry.key, entry.value, entry.bytes)
		}
	}
	return entry.value, ok
}

func (c *cache[K, V]) put(key K, value V, bytes int) {
	const overhead = 160
	if c.young == nil || c.used > c.budget {
		c.old, c.young, c.used = c.young, map[K]cached[K, V]{}, 0
	}
	c.young[key] = cached[K, V]{key, value, bytes}
	c.used += bytes + overhead
}
