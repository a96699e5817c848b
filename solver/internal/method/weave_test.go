package method

import (
	"flag"
	"slices"
	"testing"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/board"
)

var largest = flag.Int("largest", 41, "the largest board on which to replay the weave")

// saves is the formula of solver/README.md, for size 2m+1.
func saves(m int, rules puzzle.Rules) int {
	switch {
	case rules == puzzle.Classic && m == 1:
		return 0
	case rules == puzzle.Classic:
		return m*(m-3)/2 + 2
	case m <= 2:
		return m * (m + 1) / 2
	}
	return m*(m+1)/2 - 1
}

func TestWeaveAtEverySize(t *testing.T) {
	for _, rules := range []puzzle.Rules{puzzle.Standard, puzzle.Classic} {
		for m := 1; ; m++ {
			start, err := puzzle.NewGrid(2*m+1, 2*m+1, rules)
			if err != nil {
				if m <= 12 {
					t.Fatal(err)
				}
				break
			}
			b := board.Of(start)
			moves := b.Notation(Weave(2*m+1, rules))
			if end, err := puzzle.Replay(start, moves); err != nil || !end.Won() {
				t.Fatalf("size %d, %s: ends in %v, %v", 2*m+1, rules, end, err)
			}
			saved := len(Direct(2*m+1, 2*m+1)) - len(moves)
			if saved != saves(m, rules) || saved < m-1 || rules == puzzle.Standard && saved < m*m/2+1 {
				t.Errorf("size %d, %s: saves %d moves, want %d", 2*m+1, rules, saved, saves(m, rules))
			}
		}
	}
}

// Past the sizes that have a notation, the formula is checked on a bare board.
func TestWeaveOnLargerBoards(t *testing.T) {
	for _, rules := range []puzzle.Rules{puzzle.Standard, puzzle.Classic} {
		for size := 27; size <= *largest; size += 2 {
			m, half := size/2, size*size/2
			xs, os, gap := slices.Repeat([]puzzle.Marker{puzzle.X}, half), slices.Repeat([]puzzle.Marker{puzzle.O}, half), []puzzle.Marker{puzzle.Gap}
			b := board.Board{Rows: size, Cols: size, Cells: slices.Concat(xs, gap, os), Gap: half, Rules: rules}
			line, legal := Weave(size, rules), make([]int, 0, 8)
			for i, from := range line {
				if !slices.Contains(b.AppendMoves(legal), from) {
					t.Fatalf("size %d, %s: move %d is not legal", size, rules, i+1)
				}
				b.Move(from)
			}
			if want := 2*m*(m+1)*(m+2) - saves(m, rules); len(line) != want || !slices.Equal(b.Cells, slices.Concat(os, gap, xs)) {
				t.Errorf("size %d, %s: %d moves, want %d, end in %s", size, rules, len(line), want, b.Cells)
			}
		}
	}
}

func BenchmarkWeave(b *testing.B) {
	for b.Loop() {
		Weave(25, puzzle.Standard)
	}
}
