package sweep

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
	"leapfrog/solver/internal/plain"
)

func overdrawn(from, to board.Board) bool {
	flippedFrom, flippedTo := from.Transposed(), to.Transposed()
	cuts := slices.Concat(board.Cuts(&from, &to), board.Cuts(&flippedFrom, &flippedTo))
	return slices.ContainsFunc(cuts, func(c board.Cut) bool { return c.X < 0 || c.O < 0 })
}

// shortest sweeps, checking that each line found is legal, ends on to, and
// beats the one before. It returns the last one's length, or -1.
func shortest(t *testing.T, m *meter.Meter, from, to puzzle.Grid, width int) int {
	t.Helper()
	b, moves := board.Of(from), -1
	if overdrawn(b, board.Of(to)) {
		return -1
	}
	search(m, b, board.Of(to), math.MaxInt, func(line board.Line) bool {
		if end, err := puzzle.Replay(from, b.Notation(line)); err != nil || end != to || moves >= 0 && len(line) >= moves {
			t.Fatalf("%v to %v: after %d moves, found %v, which gives %v, %v", from, to, moves, b.Notation(line), end, err)
		}
		moves = len(line)
		return true
	}, func(int) int { return width })
	return moves
}

// A first pass of width 1 drops nearly everything, so this also shows that a
// later pass takes nothing unsound from an earlier one.
func TestAgreesWithBreadthFirstSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	won := 0
	for i := range 400 {
		from := plain.RandomGrid(r, 13, []puzzle.Rules{puzzle.Standard, puzzle.Classic}[i%2])
		reachable := plain.Reachable(from)
		elsewhere := plain.Wander(r, from, 1+r.IntN(20)).(puzzle.Grid)
		for _, to := range []puzzle.Grid{from.Goal(), elsewhere} {
			want, ok := reachable[to]
			if !ok {
				want = -1
			} else if to.Won() {
				won++
			}
			for _, width := range []int{1, 1 << 20} {
				m := meter.New(t.Context(), meter.Unlimited, meter.Unlimited)
				if got := shortest(t, m, from, to, width); got != want {
					t.Fatalf("%v to %v at width %d: %d moves, want %d", from, to, width, got, want)
				}
			}
		}
	}
	if won < 100 {
		t.Errorf("only %d of the boards could be won", won)
	}
}

func TestNarrowPassesEndExact(t *testing.T) {
	for _, c := range []struct{ rows, cols, want int }{{5, 5, 45}, {3, 7, 32}, {7, 3, 47}, {7, 5, 80}} {
		g, _ := puzzle.NewGrid(c.rows, c.cols, puzzle.Standard)
		if got := shortest(t, meter.New(t.Context(), meter.Unlimited, meter.Unlimited), g, g.Goal(), 1); got != c.want {
			t.Errorf("%d×%d: %d moves, want %d", c.rows, c.cols, got, c.want)
		}
	}
}

// Wherever the meter stops it, a search ends cleanly and passes on only wins.
func TestStopsAnywhere(t *testing.T) {
	g, _ := puzzle.NewGrid(5, 5, puzzle.Standard)
	stopped := 0
	try := func(nodes, bytes int64) {
		m := meter.New(t.Context(), nodes, bytes)
		if got := shortest(t, m, g, g.Goal(), 2); m.Err() != nil {
			stopped++
		} else if got != 45 {
			t.Errorf("with %d nodes and %d bytes: finished with %d moves", nodes, bytes, got)
		}
	}
	for nodes := int64(0); nodes < 20_000; nodes += 1000 {
		try(nodes, meter.Unlimited)
	}
	for bytes := int64(0); bytes < 120_000; bytes += 701 {
		try(meter.Unlimited, bytes)
	}
	if stopped < 50 {
		t.Errorf("only %d searches were stopped", stopped)
	}
}
