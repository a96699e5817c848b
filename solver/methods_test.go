package solver

import (
	"errors"
	"slices"
	"testing"

	"leapfrog/puzzle"
)

func TestDirect(t *testing.T) {
	s := newSolver(t, Config{})
	for m := 1; m <= 12; m++ {
		g := start(t, 2*m+1, 2*m+1, puzzle.Classic)
		r := solve(t, s, g, Options{Method: Direct})
		if want := 2 * m * (m + 1) * (m + 2); len(r.Moves) != want || r.Optimal {
			t.Errorf("size %d: %d moves, optimal %v; want %d", 2*m+1, len(r.Moves), r.Optimal, want)
		}
		mustWin(t, g, r.Moves)
	}
	for _, g := range []puzzle.Grid{start(t, 1, 7, puzzle.Classic), start(t, 7, 1, puzzle.Classic), start(t, 3, 7, puzzle.Standard), start(t, 5, 5, puzzle.Free)} {
		mustWin(t, g, solve(t, s, g, Options{Method: Direct}).Moves)
	}
}

func TestRotation(t *testing.T) {
	r := solve(t, newSolver(t, Config{}), start(t, 5, 5, puzzle.Standard), Options{Method: Rotation})
	mustWin(t, start(t, 5, 5, puzzle.Free), r.Moves)
	var lengths, rings []int
	var moves []puzzle.Move
	for _, stage := range r.Stages {
		lengths, rings = append(lengths, len(stage.Moves)), append(rings, len(stage.Ring))
		moves = append(moves, stage.Moves...)
	}
	if !slices.Equal(lengths, []int{30, 17, 16, 10}) || !slices.Equal(rings, []int{8, 6, 6, 4}) || !slices.Equal(moves, r.Moves) {
		t.Errorf("stages of %v moves on rings of %v cells: %v", lengths, rings, moves)
	}
}

func TestMethodsThatDoNotApply(t *testing.T) {
	s := newSolver(t, Config{})
	for _, c := range []struct {
		position string
		method   Method
	}{
		{"1111111111", Direct}, {"1111111111", Rotation}, {"xxx/x_o/ooo", All}, {"xxx/x_o/ooo", Rotation},
		{"xxx/_xo/ooo", Direct}, {"fore-and-aft", Direct}, {"xx_o", Direct}, {"xxx/x_o/ooo", "guess"},
	} {
		if _, err := s.Solve(t.Context(), parse(c.position), Options{Method: c.method}); !errors.Is(err, ErrMethod) {
			t.Errorf("%s by %s: %v", c.position, c.method, err)
		}
	}
}
