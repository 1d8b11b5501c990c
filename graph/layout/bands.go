package layout

import (
	"math/rand/v2"
	"sync"
)

// band is a range of layers that one goroutine sifts. The layer between two bands is held fixed, so that neither sees
// the other's moves, and the result does not depend on timing.
type band struct {
	*sifter
	random *rand.Rand
}

// newBands returns several bands for a large graph, and one for a small graph.
func (s *crossingReducer) newBands() []band {
	const cardsPerBand, layersPerBand, maxBands = 150, 8, 4
	bands := make([]band, max(min(len(s.Nodes)/cardsPerBand, len(s.members)/layersPerBand, maxBands), 1))
	detached := make([]bool, len(s.layer))
	for i := range bands {
		bands[i] = band{
			&sifter{layeredGraph: s.layeredGraph, detached: detached}, rand.New(rand.NewPCG(s.random.Uint64(), 0)),
		}
	}
	return bands
}

// inBands divides the layers about evenly among the bands, and runs work on them in parallel. The boundaries are
// jittered, so that different layers are held fixed each time.
func (s *crossingReducer) inBands(bands []band, work func(band)) {
	const jitter = 2
	layer, passed := 0, 0
	var running sync.WaitGroup
	for i, b := range bands {
		for ; layer < len(s.members) && passed*len(bands) < (i+1)*len(s.layer); layer++ {
			passed += len(s.members[layer])
		}
		b.movable = (layerRange{0, len(s.members)})
		if i > 0 {
			b.movable.first = bands[i-1].movable.end + 1
		}
		if i < len(bands)-1 {
			b.movable.end = max(layer-1+s.random.IntN(2*jitter+1)-jitter, b.movable.first)
		}
	}
	for _, b := range bands {
		running.Go(func() { work(b) })
	}
	running.Wait()
}
