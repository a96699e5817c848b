package solver

import (
	"leapfrog/puzzle"
)

// flat is the baseline for 5×5: plain depth-first search, memoised in a flat
// array with a byte for each gap and each pattern of the other 24 cells.
type flat struct {
	classic bool
	memo    []int8 // 0 until known, then one more than the fewest moves, or -1
	nodes   int64
}

const flatGoal = (1<<12 - 1) << 13 // a bit for each x

func newFlat(rules puzzle.Rules) *flat {
	return &flat{classic: rules == puzzle.Classic, memo: make([]int8, 25<<24)}
}

func (f *flat) solve(g puzzle.Grid) int {
	var xs uint32
	for i := range 25 {
		if g.At(puzzle.Cell{Row: i / 5, Col: i % 5}) == puzzle.X {
			xs |= 1 << i
		}
	}
	return f.fewest(xs, g.Gap().Row*5+g.Gap().Col)
}

func (f *flat) fewest(xs uint32, gap int) int {
	memo := &f.memo[gap<<24|int(xs&(1<<gap-1)|xs>>(gap+1)<<gap)]
	if *memo != 0 {
		return max(int(*memo)-1, -1)
	}
	f.nodes++
	best := -1
	if xs == flatGoal && gap == 12 {
		best = 0
	}
	for _, d := range [...][2]int{{-2, 0}, {-1, 0}, {0, -2}, {0, -1}, {0, 1}, {0, 2}, {1, 0}, {2, 0}} {
		row, col := gap/5+d[0], gap%5+d[1]
		if row < 0 || row > 4 || col < 0 || col > 4 {
			continue
		}
		from, reach := row*5+col, d[0]+d[1]
		x := xs >> from & 1
		if (x == 1) != (reach < 0) || f.classic && reach%2 == 0 && xs>>((from+gap)/2)&1 == x {
			continue
		}
		if n := f.fewest(xs^(x<<from|x<<gap), from); n >= 0 && (best < 0 || n+1 < best) {
			best = n + 1
		}
	}
	if *memo = int8(best + 1); best < 0 {
		*memo = -1
	}
	return best
}

// backtrack is the baseline for counting: it plays out every line on a row of
// coins, in which 0 is an empty place.
func backtrack(places []int8, left int, nodes *int64) int64 {
	*nodes++
	if left == 0 {
		return 1
	}
	var wins int64
	for from := range places {
		if places[from] != 1 {
			continue
		}
		for _, way := range [...]int{-1, 1} {
			to, passed := from+way, int8(0)
			for ; to >= 0 && to < len(places) && (passed < 2 || places[to] == 0); to += way {
				passed += places[to]
			}
			if to >= 0 && to < len(places) && passed == 2 && places[to] == 1 {
				places[from], places[to] = 0, 2
				wins += backtrack(places, left-1, nodes)
				places[from], places[to] = 1, 1
			}
		}
	}
	return wins
}
