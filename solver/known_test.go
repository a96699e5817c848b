package solver

import (
	"strconv"
	"strings"
	"testing"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/book"
	"leapfrog/solver/internal/plain"
)

func TestBookReplays(t *testing.T) {
	s := newSolver(t, Config{})
	for entry := range strings.Lines(book.Text) {
		fields := strings.Split(entry, "\t")
		g := parse(fields[0]).(puzzle.Grid)
		moves, _, err := puzzle.ReadLine(g, fields[2])
		if err != nil || g.String() != fields[0] || puzzle.FormatLine(moves) != strings.TrimSpace(fields[2]) {
			t.Fatalf("%q is not in canonical form: %v", entry, err)
		}
		mustWin(t, g, moves)
		for _, p := range []puzzle.Position{g, g.Mirror()} {
			r, ok := Known(p)
			if !ok || len(r.Moves) != len(moves) || strconv.Itoa(r.AtLeast) != fields[1] || r.Optimal != (r.AtLeast == len(moves)) {
				t.Fatalf("%v: known as %+v, %v", p, r, ok)
			}
			mustWin(t, p, r.Moves)
		}
		if g.Rows() <= 5 && g.Rules() != puzzle.Free {
			mustProve(t, s, g, len(moves))
		}
	}
}

func TestKnownPars(t *testing.T) {
	for rules, pars := range map[puzzle.Rules][]int{
		puzzle.Standard: {11, 45, 115, 231, 406},
		puzzle.Classic:  {12, 47, 117, 234, 410, 657},
		puzzle.Free:     {11, 45},
	} {
		for i, want := range pars {
			size := 3 + 2*i
			if r, ok := Known(start(t, size, size, rules)); !ok || len(r.Moves) != want || !r.Optimal {
				t.Errorf("size %d, %s: %d moves, optimal %v; want %d", size, rules, len(r.Moves), r.Optimal, want)
			}
		}
	}
	for _, named := range puzzle.Shelf() {
		_, isGrid := named.Start.(puzzle.Grid)
		if r, ok := Known(named.Start); ok != isGrid || r.Optimal != isGrid {
			t.Errorf("%s: known as %+v, %v", named.Name, r, ok)
		}
	}
	if r, ok := Known(start(t, 15, 15, puzzle.Standard)); ok {
		t.Errorf("15×15 is known as %+v", r)
	}
}

// A proven distance is one more than the least of those a move away, so the
// book's opening must agree with itself, and what it leaves out must be lost.
func TestOpeningIsConsistent(t *testing.T) {
	s := newSolver(t, Config{})
	var check func(p puzzle.Position, depth int) int
	check = func(p puzzle.Position, depth int) int {
		r, ok := Known(p)
		if !ok {
			mustProve(t, s, p, -1)
			return 1000
		}
		if depth > 0 {
			least := 1000
			for _, next := range plain.After(p) {
				least = min(least, check(next, depth-1))
			}
			if !r.Optimal || len(r.Moves) != least+1 {
				t.Errorf("%v: %d moves, but the best move leaves %d", p, len(r.Moves), least)
			}
		}
		return len(r.Moves)
	}
	check(start(t, 7, 7, puzzle.Standard), 3)
	check(start(t, 7, 7, puzzle.Classic), 3)
}

func TestBookIsOptional(t *testing.T) {
	s, g := newSolver(t, Config{}), start(t, 5, 5, puzzle.Standard)
	if r := solve(t, s, g, Options{}); r.Nodes != 0 {
		t.Errorf("searched %d nodes for a line in the book", r.Nodes)
	}
	if r := solve(t, s, g, Options{NoBook: true}); r.Nodes == 0 {
		t.Error("NoBook did not search")
	}
}
