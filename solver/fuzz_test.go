package solver

import (
	"context"
	"errors"
	"testing"
	"time"

	"leapfrog/puzzle"
)

// A position and its mirror image are one puzzle, so their proofs must agree.
func FuzzSolve(f *testing.F) {
	for _, seed := range []string{
		"_", "x_", "#_#/xox", "2", "coins:ring:1111", "coins:ring:1211121:1,2,3,5", "coins:row:1111111111:1,3,5,7,9",
		"grid:free:x#o/x_o", "grid:classic:xxx##/xxx##/xx_oo/##ooo/##ooo", "xxoxx/xxoxo/xx_oo/oxooo/xooxo",
	} {
		f.Add(seed)
	}
	s := newSolver(f, Config{})
	f.Fuzz(func(t *testing.T, text string) {
		p, err := puzzle.Parse(text)
		if err != nil {
			return
		}
		var proven []Result
		for _, p := range []puzzle.Position{p, p.Mirror()} {
			ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
			r, err := s.Solve(ctx, p, Options{})
			if cancel(); err != nil && !errors.Is(err, ErrBusy) {
				t.Fatalf("%v: %v", p, err)
			}
			if r.Status == Solved {
				mustWin(t, p, r.Moves)
			}
			if r.Optimal || r.Status == Impossible {
				proven = append(proven, r)
			}
		}
		if len(proven) == 2 && (proven[0].Status != proven[1].Status || len(proven[0].Moves) != len(proven[1].Moves)) {
			t.Fatalf("%v: %+v, but its mirror image %+v", p, proven[0], proven[1])
		}
	})
}
