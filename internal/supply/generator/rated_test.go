package generator

import (
	"iter"
	"slices"
	"testing"

	"leapfrog/internal/supply/generator/supply"
	"leapfrog/puzzle"
)

func kinds() []Kind { return []Kind{Grid, Coins} }

func first(n int, puzzles iter.Seq[Rated]) []Rated {
	var some []Rated
	for p := range puzzles {
		some = append(some, p)
		if len(some) == n {
			break
		}
	}
	return some
}

// ids lists the fingerprints in the order that Nearest offers them, parsing nothing.
func ids(kind Kind, rating int) []uint32 {
	var all []uint32
	first(1, Nearest(kind, rating, func(id uint32) bool {
		all = append(all, id)
		return true
	}))
	return all
}

func TestTheSupplyIsLargeAndSpreadOverTheRatings(t *testing.T) {
	for kind, least := range map[Kind]int{Grid: 20_000, Coins: 1_500} {
		table, bands := supplyOf(kind), map[int]int{}
		for i := range table.Len() {
			bands[table.Rating(i)/100*100]++
		}
		t.Logf("%s: %v", kind, bands)
		if table.Len() < least {
			t.Errorf("only %d of kind %s", table.Len(), kind)
		}
		for band := 500; band < 2400; band += 100 {
			if bands[band] < 5 {
				t.Errorf("only %d of kind %s are rated from %d to %d", bands[band], kind, band, band+99)
			}
		}
	}
}

func TestNoRatedPuzzleComesTwiceOrIsPosedElsewhere(t *testing.T) {
	seen := map[uint32]bool{}
	for _, p := range everyPuzzle() {
		seen[supply.Fingerprint(p.Start)] = true
	}
	for _, named := range puzzle.Shelf() {
		seen[supply.Fingerprint(named.Start)] = true
	}
	for _, id := range slices.Concat(ids(Grid, 0), ids(Coins, 0)) {
		if seen[id] {
			t.Errorf("%08x, or its mirror image, comes twice", id)
		}
		seen[id] = true
	}
}

func TestNearestGivesEveryPuzzleNearestFirst(t *testing.T) {
	table, ratings := supplyOf(Coins), map[uint32]int{}
	for i := range table.Len() {
		ratings[table.ID(i)] = table.Rating(i)
	}
	for _, rating := range []int{-5, 504, 1234, 2399, 9000} {
		order := ids(Coins, rating)
		distance := func(id uint32) int { return max(ratings[id]-rating, rating-ratings[id]) }
		if !slices.IsSortedFunc(order, func(a, b uint32) int { return distance(a) - distance(b) }) {
			t.Errorf("from %d the puzzles are not nearest first", rating)
		}
		slices.Sort(order)
		if n := len(slices.Compact(order)); n != table.Len() {
			t.Errorf("from %d come %d of %d puzzles", rating, n, table.Len())
		}
	}
}

func TestNearestLeavesOutWhatIsSkipped(t *testing.T) {
	want := first(3, Nearest(Grid, 1500, nil))
	got := first(2, Nearest(Grid, 1500, func(id uint32) bool { return id == want[1].ID }))
	if !slices.Equal(got, []Rated{want[0], want[2]}) {
		t.Errorf("got %v, want the first and last of %v", got, want)
	}
}

func TestShuffledIsAsHardAsTheRacesOfItsLevel(t *testing.T) {
	for _, kind := range kinds() {
		for _, level := range levels() {
			var pars []int
			for _, p := range everyPuzzle() {
				if p.Level == level && KindOf(p.Start) == kind {
					pars = append(pars, p.Par)
				}
			}
			seen := map[uint32]bool{}
			for _, p := range first(200, Shuffled(kind, level, 7)) {
				seen[p.ID] = true
				if p.Level != level || KindOf(p.Start) != kind || p.Par < slices.Min(pars) || p.Par > slices.Max(pars) {
					t.Errorf("%s %s holds %+v", level, kind, p)
				}
			}
			if len(seen) < 200 {
				t.Errorf("%s %s has only %d puzzles", level, kind, len(seen))
			}
		}
	}
}

func TestTheSeedFixesTheShuffle(t *testing.T) {
	shuffled := Shuffled(Coins, Easy, 1)
	one, again, other := first(20, shuffled), first(20, shuffled), first(20, Shuffled(Coins, Easy, 2))
	if !slices.Equal(one, again) || slices.Equal(one, other) {
		t.Errorf("seed 1 gives %v and then %v, and seed 2 gives %v", one, again, other)
	}
}

func TestAnUnknownSupplyIsEmpty(t *testing.T) {
	for _, puzzles := range []iter.Seq[Rated]{Nearest("chess", 1500, nil), Shuffled("", Easy, 1), Shuffled(Grid, "", 1), Shuffled(Grid, "fiendish", 1)} {
		if got := first(1, puzzles); got != nil {
			t.Errorf("got %v", got)
		}
	}
}

func BenchmarkNearest(b *testing.B) {
	for name, count := range map[string]int{"none seen": 0, "10000 seen": 10_000} {
		seen := map[uint32]bool{}
		for _, id := range ids(Grid, 1500)[:count] {
			seen[id] = true
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				first(1, Nearest(Grid, 1500, func(id uint32) bool { return seen[id] }))
			}
		})
	}
}

func BenchmarkShuffled(b *testing.B) {
	for b.Loop() {
		first(1, Shuffled(Grid, Hard, 1))
	}
}
