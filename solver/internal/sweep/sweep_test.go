package sweep

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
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

// A plan is one way to run a sweep to its end.
type plan func(*sweep)

// fromWidth starts with a pass of some width. At 1 that drops nearly
// everything, which leaves the work to prices and later passes.
func fromWidth(width int) plan {
	return func(s *sweep) {
		s.firstWidth = func(int) int { return width }
		s.search(nil, meter.Unlimited)
	}
}

func tidily(s *sweep) {
	s.tidyFirst()
	fromWidth(1)(s)
}

func explored(s *sweep) bool {
	for col := range s.from.Cols {
		c := newColumn(s.meter, &s.from, &s.to, board.Cuts(&s.from, &s.to), col, nil)
		if len(c.states) == 0 {
			return false
		}
		s.columns = append(s.columns, c)
	}
	return true
}

// priced skips the pass without prices, which on a small board often ends the search.
func priced(s *sweep) {
	if explored(s) {
		s.widen(1, func() bool { return true })
	}
}

// atRandomPrices shows that no proof rests on the prices being good ones.
func atRandomPrices(r *rand.Rand) plan {
	return func(s *sweep) {
		if !explored(s) {
			return
		}
		k := newMarket(newExchange(s.meter, s.columns), unit)
		for _, cut := range k.cuts {
			for i := range cut {
				for kind := range cut[i] {
					cut[i][kind].price = 2 * r.NormFloat64()
				}
			}
		}
		s.charge(k)
		for width := 1; !s.over(); width *= 4 {
			s.pass(width, s.budget)
		}
	}
}

// shortest sweeps, checking that each line found is legal, ends on to, and
// beats the one before, and that no bound is above the fewest moves, if there
// are any. It returns the last line's length, or -1.
func shortest(t *testing.T, m *meter.Meter, from, to puzzle.Grid, fewest int, run plan) int {
	t.Helper()
	b, moves := board.Of(from), -1
	if overdrawn(b, board.Of(to)) {
		return -1
	}
	s := newSweep(m, b, board.Of(to), math.MaxInt, Listener{
		Found: func(line board.Line) bool {
			if end, err := puzzle.Replay(from, b.Notation(line)); err != nil || end != to || moves >= 0 && len(line) >= moves {
				t.Fatalf("%v to %v: after %d moves, found %v, which gives %v, %v", from, to, moves, b.Notation(line), end, err)
			}
			moves = len(line)
			return true
		},
		AtLeast: func(least int) {
			if fewest >= 0 && least > fewest {
				t.Fatalf("%v to %v: at least %d moves, but %d do it", from, to, least, fewest)
			}
		},
	})
	s.listener.AtLeast(board.AtLeast(&s.from, &s.to))
	run(s)
	return moves
}

func unlimited(t *testing.T) *meter.Meter {
	return meter.New(t.Context(), meter.Unlimited, meter.Unlimited)
}

var thorough = flag.Bool("thorough", false, "try 100 times as many random boards, and every position of known distance")

func TestAgreesWithBreadthFirstSearch(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 1))
	plans := []plan{fromWidth(1), fromWidth(1 << 20), tidily, priced, atRandomPrices(rand.New(rand.NewPCG(2, 2)))}
	won, boards := 0, 400
	if *thorough {
		boards *= 100
	}
	for i := range boards {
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
			for n, run := range plans {
				if got := shortest(t, unlimited(t), from, to, want, run); got != want {
					t.Fatalf("%v to %v by plan %d: %d moves, want %d", from, to, n, got, want)
				}
			}
		}
	}
	if won < 100 {
		t.Errorf("only %d of the boards could be won", won)
	}
}

// The solver's own tests check these too, but there most need no prices.
func TestPricesKeepKnownDistances(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("../../testdata/positions.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		fields := strings.Fields(line)
		g := plain.Parse(fields[0]).(puzzle.Grid)
		if g.Rules() == puzzle.Free || i%8 != 0 && !*thorough {
			continue
		}
		want, _ := strconv.Atoi(fields[1])
		if got := shortest(t, unlimited(t), g, g.Goal(), want, priced); got != want {
			t.Errorf("%v: %d moves, want %d", g, got, want)
		}
	}
}

// No narrow pass can show that this is lost, and a whole one takes 4,000,000 nodes.
func TestPricesRefuteQuickly(t *testing.T) {
	g := plain.Parse("xxxxxxx/xxxxxxx/xo_xxxx/xoxxooo/ooxoooo/ooooooo/oxooooo").(puzzle.Grid)
	m := meter.New(t.Context(), 200_000, meter.Unlimited)
	if got := shortest(t, m, g, g.Goal(), -1, func(s *sweep) { s.search(nil, meter.Unlimited) }); got != -1 || m.Err() != nil {
		t.Errorf("%d moves, %v", got, m.Err())
	}
}

func TestInPhase(t *testing.T) {
	g, _ := puzzle.NewGrid(5, 5, puzzle.Standard)
	from, lengths := board.Of(g), map[int]bool{}
	for phases := range uint(1 << 5) {
		best := 0
		InPhase(unlimited(t), from, board.Of(g.Goal()), phases, math.MaxInt, func(line board.Line) bool {
			if end, err := puzzle.Replay(g, from.Notation(line)); err != nil || !end.Won() {
				t.Fatalf("phases %b: %v, %v", phases, end, err)
			}
			best = len(line)
			return true
		})
		lengths[best] = true
	}
	if !lengths[45] || len(lengths) < 2 {
		t.Errorf("the phases give lines of %v moves; want 45 from some, and more from others", lengths)
	}
}

func TestNarrowPassesEndExact(t *testing.T) {
	for _, c := range []struct{ rows, cols, want int }{{5, 5, 45}, {3, 7, 32}, {7, 3, 47}, {7, 5, 80}} {
		g, _ := puzzle.NewGrid(c.rows, c.cols, puzzle.Standard)
		if got := shortest(t, unlimited(t), g, g.Goal(), c.want, fromWidth(1)); got != c.want {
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
		if got := shortest(t, m, g, g.Goal(), 45, fromWidth(2)); m.Err() != nil {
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
