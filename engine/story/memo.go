package story

// memo keeps the answers of computed keys until the state changes. Without it,
// keys that each read the one before twice would take exponential time.
type memo struct {
	age     uint64
	answers []uint64 // the age at which it was noted, times four, plus 2, plus 1 if it holds
}

func (m *memo) forget() { m.age++ }

func (m *memo) recall(slot int) (holds, known bool) {
	if m.answers == nil {
		return false, false
	}
	return m.answers[slot]&1 == 1, m.answers[slot]&^1 == m.age<<2|2
}

func (m *memo) note(slot int, holds bool, slots int) {
	if m.answers == nil {
		m.answers = make([]uint64, slots)
	}
	m.answers[slot] = m.age<<2 | 2
	if holds {
		m.answers[slot]++
	}
}
