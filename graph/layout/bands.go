package layout

import (
	"math/rand/v2"
	"sync"
)

// band is a run of layers that is sorted while others are. The layer between two bands is held still,
// so that neither sees the other's moves, and the order does not depend on which is quicker.
type band struct {
	*shifter
	dice *rand.Rand
}

// newBands gives a large graph as many bands as it has room for, and any other a single one.
func (s *sorter) newBands() []band {
	const cardsToABand, layersToABand, mostBands = 150, 8, 4
	bands := make([]band, max(min(len(s.Nodes)/cardsToABand, len(s.members)/layersToABand, mostBands), 1))
	lifted := make([]bool, len(s.layer))
	for i := range bands {
		bands[i] = band{&shifter{layers: s.layers, lifted: lifted}, rand.New(rand.NewPCG(s.dice.Uint64(), 0))}
	}
	return bands
}

// inBands shares the layers out about evenly, with other ones held still each time, and works on all bands at once.
func (s *sorter) inBands(bands []band, work func(band)) {
	const wander = 2
	layer, passed := 0, 0
	var running sync.WaitGroup
	for i, b := range bands {
		for ; layer < len(s.members) && passed*len(bands) < (i+1)*len(s.layer); layer++ {
			passed += len(s.members[layer])
		}
		if b.movable = (span{0, len(s.members)}); i > 0 {
			b.movable.first = bands[i-1].movable.end + 1
		}
		if i < len(bands)-1 {
			b.movable.end = max(layer-1+s.dice.IntN(2*wander+1)-wander, b.movable.first)
		}
	}
	for _, b := range bands {
		running.Go(func() { work(b) })
	}
	running.Wait()
}
