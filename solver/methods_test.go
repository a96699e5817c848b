package solver

import (
	"context"
	"errors"
	"slices"
	"testing"

	"leapfrog/internal/words"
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

// However little time it has, best is no longer than the weave, and says how far
// from the shortest that can be.
func TestBestStartsFromTheWeave(t *testing.T) {
	s := newSolver(t, Config{})
	late, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	for m := 3; m <= 12; m++ {
		direct := 2 * m * (m + 1) * (m + 2)
		for rules, saved := range map[puzzle.Rules]int{puzzle.Standard: m*(m+1)/2 - 1, puzzle.Classic: m*(m-3)/2 + 2} {
			r, err := s.Solve(late, start(t, 2*m+1, 2*m+1, rules), Options{NoBook: true})
			if err != nil || len(r.Moves) != direct-saved || r.AtLeast != direct-m*(m+3)/2 || r.RanOut == "" {
				t.Errorf("size %d, %s: between %d and %d, out of %q, %v", 2*m+1, rules, r.AtLeast, len(r.Moves), r.RanOut, err)
			}
		}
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
	const (
		direct   = "the direct method works only from the classic start of a full grid"
		rotation = "the rotation method works only from the 5×5 start"
	)
	s := newSolver(t, Config{})
	for _, c := range []struct {
		position string
		method   Method
		why      string
	}{
		{"1111111111", Direct, direct}, {"xxx/_xo/ooo", Direct, direct}, {"fore-and-aft", Direct, direct}, {"xx_o", Direct, direct},
		{"1111111111", Rotation, rotation}, {"xxx/x_o/ooo", Rotation, rotation},
		{"xxx/x_o/ooo", All, "only coin puzzles have all their wins counted"},
		{"xxx/x_o/ooo", "guess", `there is no method called "guess"; choose best, direct, rotation or all`},
	} {
		_, err := s.Solve(t.Context(), parse(c.position), Options{Method: c.method})
		said, ok := errors.AsType[*words.Error](err)
		if want := ErrMethod.Error() + ": " + c.why; !errors.Is(err, ErrMethod) || !ok || said.Error() != want || err.Error() != want {
			t.Errorf("%s by %s: %v", c.position, c.method, err)
		}
	}
}

// newKind is a puzzle that the solver has not been taught.
type newKind struct{ puzzle.Position }

func TestUnknownKindIsAnError(t *testing.T) {
	s, known := newSolver(t, Config{}), parse("xxx/x_o/ooo")
	for _, method := range []Method{Best, Direct, Rotation, All} {
		if r, err := s.Solve(t.Context(), newKind{known}, Options{Method: method}); err == nil || errors.Is(err, ErrMethod) {
			t.Errorf("%s: %+v, %v", method, r, err)
		}
	}
	for _, pair := range [][2]puzzle.Position{{newKind{known}, known}, {known, newKind{known}}, {newKind{known}, newKind{known}}} {
		if reached, err := s.Reaches(t.Context(), pair[0], pair[1]); err == nil {
			t.Errorf("%T reaches %T: %v, with no error", pair[0], pair[1], reached)
		}
	}
}
