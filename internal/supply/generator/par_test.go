package generator

import (
	"flag"
	"math/rand/v2"
	"testing"

	"leapfrog/internal/supply/generator/supply"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

var exhaustive = flag.Bool("exhaustive", false, "check every rated puzzle, not a sample")

// The solver shares no search with the program that wrote the table.
func TestTheSolverProvesEveryPar(t *testing.T) {
	s := solver.New(solver.Config{})
	defer s.Close()
	for _, p := range everyPuzzle() {
		provePar(t, s, p)
	}
}

func TestTheSolverProvesRatedPars(t *testing.T) {
	s := solver.New(solver.Config{})
	defer s.Close()
	random := rand.New(rand.NewPCG(11, 0))
	for kind, oneIn := range map[Kind]int{Grid: 200, Coins: 40} {
		offset, n := random.IntN(oneIn), 0
		unsampled := func(uint32) bool {
			n++
			return !*exhaustive && n%oneIn != offset
		}
		for p := range Nearest(kind, 0, unsampled) {
			provePar(t, s, p.Puzzle)
			if KindOf(p.Start) != kind || p.ID != supply.Fingerprint(p.Start) {
				t.Errorf("%+v has the wrong kind or id", p)
			}
		}
	}
}

func provePar(t *testing.T, s *solver.Solver, p Puzzle) {
	t.Helper()
	r, err := s.Solve(t.Context(), p.Start, solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	end, err := puzzle.Replay(p.Start, r.Moves)
	if err != nil || !end.Won() || !r.Optimal || len(r.Moves) != p.Par {
		t.Errorf("%v has par %d, but the solver gives %+v (%v)", p.Start, p.Par, r, err)
	}
}
