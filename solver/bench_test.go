package solver

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/plain"
)

// cold solves with a new solver each time, and without the book.
func cold(b *testing.B, c Config, p puzzle.Position, o Options) {
	var r Result
	b.ReportAllocs()
	o.NoBook = true
	for b.Loop() {
		s := New(c)
		r = solve(b, s, p, o)
		s.Close()
	}
	if !r.Optimal {
		b.Fatalf("%v: no proof", p)
	}
	b.ReportMetric(float64(r.Nodes), "nodes")
}

// compare runs a baseline and the solver, and reports how many times faster the solver is.
func compare(b *testing.B, baseline, solver func(*testing.B)) {
	var base float64
	b.Run("baseline", func(b *testing.B) {
		baseline(b)
		base = b.Elapsed().Seconds() / float64(b.N)
	})
	b.Run("solver", func(b *testing.B) {
		if solver(b); base > 0 {
			b.ReportMetric(base/b.Elapsed().Seconds()*float64(b.N), "x-faster")
		}
	})
}

func BenchmarkFiveByFive(b *testing.B) {
	g := start(b, 5, 5, puzzle.Standard)
	compare(b, func(b *testing.B) {
		var f *flat
		for b.Loop() {
			if f = newFlat(puzzle.Standard); f.solve(g) != 45 {
				b.Fatal("the baseline is wrong")
			}
		}
		b.ReportMetric(float64(f.nodes), "nodes")
	}, func(b *testing.B) { cold(b, Config{}, g, Options{}) })
}

func BenchmarkCountSixteenCoins(b *testing.B) {
	compare(b, func(b *testing.B) {
		var nodes int64
		for b.Loop() {
			if nodes = 0; backtrack(slices.Repeat([]int8{1}, 16), 8, &nodes) != 91376 {
				b.Fatal("the baseline is wrong")
			}
		}
		b.ReportMetric(float64(nodes), "nodes")
	}, func(b *testing.B) { cold(b, Config{}, row(b, 16), Options{Method: All}) })
}

func BenchmarkCountFiftyCoins(b *testing.B) { cold(b, Config{}, row(b, 50), Options{Method: All}) }

func BenchmarkProve(b *testing.B) {
	for _, c := range []struct {
		name     string
		position puzzle.Position
		workers  int
	}{
		{"7x7", start(b, 7, 7, puzzle.Standard), 1},
		{"7x7-two-cores", start(b, 7, 7, puzzle.Standard), 2},
		{"7x7-classic", start(b, 7, 7, puzzle.Classic), 1},
		{"5x5-free", start(b, 5, 5, puzzle.Free), 1},
		{"fore-and-aft", parse("fore-and-aft"), 1},
		{"10-coins", row(b, 10), 1},
		{"1000-coins", row(b, 1000), 1},
	} {
		b.Run(c.name, func(b *testing.B) { cold(b, Config{Workers: c.workers}, c.position, Options{}) })
	}
}

// BenchmarkHints reports the spread of times over many positions.
func BenchmarkHints(b *testing.B) {
	spread := func(b *testing.B, s *Solver, positions []puzzle.Position) {
		var times []time.Duration
		var nodes int64
		for b.Loop() {
			for _, p := range positions {
				began := time.Now()
				nodes += solve(b, s, p, Options{NoBook: true}).Nodes
				times = append(times, time.Since(began))
			}
		}
		reportSpread(b, times)
		b.ReportMetric(float64(nodes)/float64(len(times)), "mean-nodes")
	}
	// Each position of a shortest game, and each other move from it.
	game := func(g puzzle.Grid) (positions []puzzle.Position) {
		r, _ := Known(g)
		for i := range r.Moves {
			p, _ := puzzle.Replay(g, r.Moves[:i])
			positions = append(positions, plain.After(p)...)
		}
		return positions
	}
	b.Run("5x5", func(b *testing.B) { spread(b, newSolver(b, Config{}), game(start(b, 5, 5, puzzle.Standard))) })
	b.Run("5x5-free", func(b *testing.B) {
		s, g := newSolver(b, Config{}), start(b, 5, 5, puzzle.Free)
		mustProve(b, s, g, 45)
		spread(b, s, game(g))
	})
	b.Run("7x7", func(b *testing.B) {
		var positions []puzzle.Position
		for _, c := range samples(b) {
			if c.position.Rows() == 7 {
				positions = append(positions, c.position)
			}
		}
		spread(b, newSolver(b, Config{}), positions)
	})
}

// BenchmarkOpenings plays random games that stay winnable, and asks about every
// move tried in the first twenty, where positions are hardest.
func BenchmarkOpenings(b *testing.B) {
	for _, c := range []struct {
		size, games int
		anyWin      bool
	}{{7, 10, false}, {9, 4, true}, {11, 2, true}} {
		b.Run(fmt.Sprintf("%dx%[1]d", c.size), func(b *testing.B) {
			s, r := newSolver(b, Config{}), rand.New(rand.NewPCG(5, 5))
			var times []time.Duration
			decided := 0
			wins := func(p puzzle.Position) bool {
				ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
				defer cancel()
				began := time.Now()
				r, err := s.Solve(ctx, p, Options{NoBook: true, AnyWin: c.anyWin})
				if times = append(times, time.Since(began)); err != nil {
					b.Fatal(err)
				}
				if r.Status == Impossible || r.Optimal || r.Status == Solved && c.anyWin {
					decided++
				}
				return r.Status == Solved
			}
			for b.Loop() {
				for range c.games {
					var p puzzle.Position = start(b, c.size, c.size, puzzle.Standard)
					for range 20 {
						after := plain.After(p)
						r.Shuffle(len(after), func(i, j int) { after[i], after[j] = after[j], after[i] })
						if i := slices.IndexFunc(after, wins); i >= 0 {
							p = after[i]
						}
					}
				}
			}
			reportSpread(b, times)
			b.ReportMetric(float64(len(times)), "positions")
			b.ReportMetric(float64(decided), "decided")
		})
	}
}

func reportSpread(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	for name, percent := range map[string]int{"median-ms": 50, "p95-ms": 95, "max-ms": 100} {
		b.ReportMetric(times[(len(times)-1)*percent/100].Seconds()*1000, name)
	}
}

func BenchmarkKnown(b *testing.B) {
	// The book is read to its end for a 7×7 position that it lacks.
	p := parse("xxxxxxx/xxxxxxx/xoxooxx/xoxo_oo/oxoooxo/oooxooo/oooxooo")
	for b.Loop() {
		if _, ok := Known(p); ok {
			b.Fatal("the book has it")
		}
	}
}
