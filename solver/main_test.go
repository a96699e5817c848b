package solver

import (
	"testing"

	"go.uber.org/goleak"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/plain"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var parse = plain.Parse

func newSolver(tb testing.TB, c Config) *Solver {
	s := New(c)
	tb.Cleanup(s.Close)
	return s
}

func start(tb testing.TB, rows, cols int, rules puzzle.Rules) puzzle.Grid {
	tb.Helper()
	g, err := puzzle.NewGrid(rows, cols, rules)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func row(tb testing.TB, count int) puzzle.Coins {
	tb.Helper()
	c, err := puzzle.NewCoins(count)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func solve(tb testing.TB, s *Solver, p puzzle.Position, o Options) Result {
	tb.Helper()
	r, err := s.Solve(tb.Context(), p, o)
	if err != nil {
		tb.Fatalf("%v: %v", p, err)
	}
	return r
}

func mustWin(tb testing.TB, p puzzle.Position, moves []puzzle.Move) {
	tb.Helper()
	if end, err := puzzle.Replay(p, moves); err != nil || !end.Won() {
		tb.Fatalf("%v: %v ends in %v, %v", p, moves, end, err)
	}
}

// mustProve checks that a search finds so many moves with a proof, or for -1
// that it proves the position lost and says why.
func mustProve(tb testing.TB, s *Solver, p puzzle.Position, want int) {
	tb.Helper()
	r := solve(tb, s, p, Options{NoBook: true})
	if want < 0 {
		if r.Status != Impossible || r.Reason == "" || r.Moves != nil || r.Optimal {
			tb.Fatalf("%v: got %+v, want impossible", p, r)
		}
		return
	}
	if r.Status != Solved || !r.Optimal || len(r.Moves) != want || r.AtLeast != want || r.RanOut != "" {
		tb.Fatalf("%v: got %d moves in %+v, want %d, proven", p, len(r.Moves), r, want)
	}
	mustWin(tb, p, r.Moves)
}
