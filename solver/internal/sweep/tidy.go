package sweep

import (
	"math/bits"

	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
)

// tallColumn is the height from which whole columns are slow to sweep.
const tallColumn = 9

// A filter picks the states that each column may pass through.
type filter func(col int, v view) bool

// tidyFirst looks for lines in which no column gets more mixed than it is at
// either end. Most good lines are like that, and such columns have far fewer
// states.
func (s *sweep) tidyFirst() {
	rows, most := s.from.Rows, make([]int, s.from.Cols)
	for col := range most {
		most[col] = max(viewOf(&s.from, col).mess(rows), viewOf(&s.to, col).mess(rows))
	}
	// The effort keeps step with the size of the whole columns.
	s.only(func(col int, v view) bool { return v.mess(rows) <= most[col] }, 1000<<rows)
}

// only searches through a filter. Finding no line there proves nothing, so it
// takes nothing from that search but its lines.
func (s *sweep) only(allowed filter, effort int64) {
	part := *s
	part.listener.AtLeast = func(int) {}
	part.search(allowed, effort)
	s.budget, s.solved, s.enough = part.budget, part.solved, part.enough
}

// InPhase looks for lines of fewer than limit moves from a classic start, in
// which every column stays tidy and keeps one phase: wherever the colours of
// column c alternate, its x's are on rows of the parity of bit c of phases.
// Prices blur the two phases together, so fixing them can find what [Search]
// does not.
func InPhase(m *meter.Meter, from, to board.Board, phases uint, limit int, found func(board.Line) bool) {
	fits := func(col int, xs uint32) bool {
		changes := changesOf(xs, from.Rows)
		first := bits.TrailingZeros32(changes)
		inPhase := uint(first+1) + uint(xs>>first) + phases>>col
		return messOf(changes) == 0 && (bits.OnesCount32(changes) < 2 || inPhase%2 == 0)
	}
	newSweep(m, from, to, limit, Listener{Found: found}).only(func(col int, v view) bool {
		return fits(col, v.xs) || v.gap < beyond(west) && fits(col, v.xs|1<<v.gap)
	}, meter.Unlimited)
}

// mess counts the pairs of like neighbours between the column's first change of
// colour and its last. Frogs and Toads has none: xxoxoxoo. The gap counts as
// whichever colour is tidier.
func (v view) mess(rows int) int {
	mess := messOf(changesOf(v.xs, rows))
	if v.gap < beyond(west) {
		return min(mess, messOf(changesOf(v.xs|1<<v.gap, rows)))
	}
	return mess
}

// changesOf returns a bit for each row whose colour the next row lacks.
func changesOf(xs uint32, rows int) uint32 { return (xs ^ xs>>1) & (1<<(rows-1) - 1) }

func messOf(changes uint32) int {
	return max(0, bits.Len32(changes)-bits.TrailingZeros32(changes)-bits.OnesCount32(changes))
}
