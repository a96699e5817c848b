package solver

import (
	"math/bits"

	"leapfrog/puzzle"
)

// flat is the baseline for 5×5: plain depth-first search, memoised in a flat
// array with a byte for each gap and each way to put 12 x's on the other cells.
type flat struct {
	classic bool
	memo    []int8 // 0 until known, then one more than the fewest moves, or -1
	nodes   int64
	// A pattern's number is the sum of these, for its two halves.
	high, low [1 << 12]int
	moves     [25][]flatMove // by gap
}

type flatMove struct {
	from, over int // over is from, for a step
	x          uint32
}

const (
	flatGoal = (1<<12 - 1) << 13 // a bit for each x
	patterns = 2_704_156         // 24 choose 12
)

func newFlat(rules puzzle.Rules) *flat {
	f := &flat{classic: rules == puzzle.Classic, memo: make([]int8, 25*patterns)}
	var halves [13]int // by number of x's
	for half := range uint(1 << 12) {
		f.low[half] = halves[bits.OnesCount(half)]
		halves[bits.OnesCount(half)]++
	}
	for half := range uint(1<<12 - 1) {
		f.high[half+1] = f.high[half] + halves[12-bits.OnesCount(half)]
	}
	for gap := range f.moves {
		for _, d := range [...][2]int{{-2, 0}, {-1, 0}, {0, -2}, {0, -1}, {0, 1}, {0, 2}, {1, 0}, {2, 0}} {
			row, col, reach := gap/5+d[0], gap%5+d[1], d[0]+d[1]
			if row < 0 || row > 4 || col < 0 || col > 4 {
				continue
			}
			m := flatMove{from: row*5 + col, over: row*5 + col}
			if reach%2 == 0 {
				m.over = (m.from + gap) / 2
			}
			if reach < 0 {
				m.x = 1
			}
			f.moves[gap] = append(f.moves[gap], m)
		}
	}
	return f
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
	pattern := xs&(1<<gap-1) | xs>>(gap+1)<<gap
	memo := &f.memo[gap*patterns+f.high[pattern>>12]+f.low[pattern&(1<<12-1)]]
	if *memo != 0 {
		return max(int(*memo)-1, -1)
	}
	f.nodes++
	best := -1
	if xs == flatGoal && gap == 12 {
		best = 0
	}
	for _, m := range f.moves[gap] {
		if xs>>m.from&1 != m.x || f.classic && m.over != m.from && xs>>m.over&1 == m.x {
			continue
		}
		if n := f.fewest(xs^(m.x<<m.from|m.x<<gap), m.from); n >= 0 && (best < 0 || n+1 < best) {
			best = n + 1
		}
	}
	*memo = int8(best + 1)
	if best < 0 {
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
