package story

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"strconv"
	"strings"
)

// Seed fixes every roll of a play. In JSON it is a number where every reader
// keeps a number exact, and else a string.
type Seed uint64

const exactInJSON = 1 << 53

// RandomSeed draws a seed that JSON holds as a number.
func RandomSeed() Seed { return rand.N[Seed](exactInJSON) }

// ParseSeed reads a seed in decimal.
func ParseSeed(text string) (Seed, error) {
	n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("a seed is a whole number from 0 to 18446744073709551615, not %.40q", text)
	}
	return Seed(n), nil
}

func (s Seed) String() string { return strconv.FormatUint(uint64(s), 10) }

// MarshalJSON writes a number below 2^53, and a string from there on.
func (s Seed) MarshalJSON() ([]byte, error) {
	if s < exactInJSON {
		return []byte(s.String()), nil
	}
	return []byte(`"` + s.String() + `"`), nil
}

// UnmarshalJSON reads a number or a string.
func (s *Seed) UnmarshalJSON(data []byte) (err error) {
	if string(data) != "null" {
		*s, err = ParseSeed(strings.Trim(string(data), `"`))
	}
	return err
}

// splitMix64 gives the nth number, from 1, of the generator started at a state.
func splitMix64(start, n uint64) uint64 {
	z := start + n*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func diceSalt(sequence string) uint64 {
	salt := fnv.New64a()
	_, _ = salt.Write([]byte(sequence)) // a hash accepts every write
	return salt.Sum64()
}

// Random rolls the dice of the sequence that is running.
func (e *env) Random(low, high int64) int64 {
	result := e.roll(low, high)
	if e.Observer.Rolled != nil {
		e.Observer.Rolled(result)
	}
	return result
}

func (e *env) roll(low, high int64) int64 {
	if len(e.forcedRolls) > 0 {
		forced := e.forcedRolls[0]
		e.forcedRolls = e.forcedRolls[1:]
		return min(max(forced, low), high)
	}
	if e.Dice != nil {
		return e.Dice(e.running, low, high)
	}
	index := e.running.Sequence.Index
	e.sequences[index].rolls++
	salt := e.program.diceSalts[index]
	if name, carried := e.diceNames[e.running.Sequence.Name]; carried {
		salt = diceSalt(name)
	}
	next := splitMix64(uint64(e.seed)^salt, e.sequences[index].rolls)
	if span := uint64(high-low) + 1; span != 0 { // zero is the whole range of an int
		next %= span
	}
	return low + int64(next)
}
