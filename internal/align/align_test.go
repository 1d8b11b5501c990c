package align

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestHunksTurnTheOlderListIntoTheNewer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	list := func(most, kinds int) []int {
		items := make([]int, random.IntN(most))
		for i := range items {
			items[i] = random.IntN(kinds)
		}
		return items
	}
	for round := range 400 {
		most, kinds := 1+round*round/200, 2+random.IntN(30)
		older, newer := list(most, kinds), list(most, kinds)
		var made []int
		end := 0
		for i, hunk := range Diff(older, newer) {
			if i > 0 && hunk.Start <= end {
				t.Fatalf("round %d: hunk %d touches the one before", round, i)
			}
			made = append(append(made, older[end:hunk.Start]...), newer[hunk.ReplStart:hunk.ReplEnd]...)
			end = hunk.End
		}
		made = append(made, older[end:]...)
		if !slices.Equal(made, newer) {
			t.Fatalf("round %d: %v became %v, and not %v", round, older, made, newer)
		}
	}
}

func TestAThousandRemovalsOfRepeatedItemsStayApart(t *testing.T) {
	var older, newer []int
	for i := 1; i <= 1000; i++ {
		older = append(older, i, 0)
		newer = append(newer, i)
	}
	if hunks := Diff(append(older, -1, 0), append(newer, -1, 0)); len(hunks) != 1000 {
		t.Errorf("%d hunks", len(hunks))
	}
}
