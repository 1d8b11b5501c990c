package paint

// cache approximates an LRU cache with two generations, each of about budget bytes. An entry that goes unused for a
// whole generation is dropped. Callers do the locking.
type cache[K comparable, V any] struct {
	budget, used      int
	current, previous map[K]cached[K, V]
}

// cached repeats its key, so that moving it to the current generation does not retain a caller's string.
type cached[K comparable, V any] struct {
	key   K
	value V
	bytes int
}

func (c *cache[K, V]) get(key K) (V, bool) {
	entry, ok := c.current[key]
	if !ok {
		entry, ok = c.previous[key]
		if ok {
			c.put(entry.key, entry.value, entry.bytes)
		}
	}
	return entry.value, ok
}

func (c *cache[K, V]) put(key K, value V, bytes int) {
	const overhead = 160
	if c.current == nil || c.used > c.budget {
		c.previous, c.current, c.used = c.current, map[K]cached[K, V]{}, 0
	}
	c.current[key] = cached[K, V]{key, value, bytes}
	c.used += bytes + overhead
}
