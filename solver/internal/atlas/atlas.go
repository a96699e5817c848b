// Package atlas solves free rules by mapping every position of a board.
//
// Every move can be taken back, so neighbours differ by at most one in their
// distance from the goal. That distance modulo 3 is then enough to tell which
// neighbour is nearer, and two bits hold it: 22 MB for 5×5.
package atlas

import (
	"math/bits"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
)

// An Atlas knows the shortest way from each position of a board to one goal.
//
// A position is the gap's cell and a pattern: a bit for each other cell in
// reading order, set for an x.
type Atlas struct {
	cells      []int   // the board's numbers for the cells that are not walls
	neighbours [][]int // by cell: the cells a step or a jump away
	ranks      ranks
	// By pattern, for each gap: bit gap and bit 32+gap hold 1 + distance%3, or
	// 0 where there is no way to the goal.
	marks []uint64
}

// Size returns the number of positions on a board like b, the bytes that its
// atlas keeps, and the bytes that it takes while being built.
func Size(b board.Board) (positions, kept, peak int) {
	cells, xs := census(b)
	patterns := 1
	for i := range xs {
		patterns = patterns * (len(cells) - 1 - i) / (i + 1)
	}
	return patterns * len(cells), 8 * patterns, 16 * patterns
}

func census(b board.Board) (cells []int, xs int) {
	for i, m := range b.Cells {
		if m != puzzle.Wall {
			cells = append(cells, i)
		}
		if m == puzzle.X {
			xs++
		}
	}
	return cells, xs
}

// Build maps a board of at most 25 cells, breadth first from the goal.
func Build(m *meter.Meter, goal board.Board) (*Atlas, error) {
	if _, _, peak := Size(goal); !m.Take(peak) {
		return nil, m.Err()
	}
	cells, xs := census(goal)
	a := &Atlas{cells: cells, neighbours: neighbours(goal, cells), ranks: newRanks(len(cells)-1, xs)}
	a.marks = make([]uint64, a.ranks.count)

	// By pattern, a bit for each gap: the positions next to the last layer.
	now, next := make([]uint32, a.ranks.count), make([]uint32, a.ranks.count)
	pattern, gap := a.locate(goal)
	now[a.ranks.of(pattern)] = 1 << gap
	for distance, grown := 0, true; grown; distance++ {
		grown = false
		mark := uint64(1 + distance%3)
		pattern := uint32(1)<<xs - 1
		for rank, gaps := range now {
			if gaps &^= uint32(a.marks[rank] | a.marks[rank]>>32); gaps != 0 {
				if !m.Add(bits.OnesCount32(gaps)) {
					return nil, m.Err()
				}
				grown = true
				a.marks[rank] |= uint64(gaps) * (mark&1 | mark>>1<<32)
				a.spread(pattern, gaps, next)
			}
			pattern = successor(pattern)
		}
		clear(now)
		now, next = next, now
	}
	return a, nil
}

// spread marks in next the neighbours of a pattern's positions.
func (a *Atlas) spread(pattern, gaps uint32, next []uint32) {
	for ; gaps != 0; gaps &= gaps - 1 {
		gap := bits.TrailingZeros32(gaps)
		for _, from := range a.neighbours[gap] {
			next[a.ranks.of(moved(pattern, gap, from))] |= 1 << from
		}
	}
}

func neighbours(b board.Board, cells []int) [][]int {
	number := make([]int, len(b.Cells))
	for n, cell := range cells {
		number[cell] = n
	}
	b = b.Clone()
	all := make([][]int, len(cells))
	for n, cell := range cells {
		if cell != b.Gap {
			b.Move(cell)
		}
		for _, from := range b.AppendMoves(nil) {
			all[n] = append(all[n], number[from])
		}
	}
	return all
}

func (a *Atlas) locate(b board.Board) (pattern uint32, gap int) {
	bit := uint32(1)
	for n, cell := range a.cells {
		switch b.Cells[cell] {
		case puzzle.Gap:
			gap = n
			continue
		case puzzle.X:
			pattern |= bit
		}
		bit <<= 1
	}
	return pattern, gap
}

func (a *Atlas) mark(pattern uint32, gap int) uint64 {
	marks := a.marks[a.ranks.of(pattern)] >> gap
	return marks&1 | marks>>31&2
}

// Line returns the shortest line from b to the goal, and whether there is one.
func (a *Atlas) Line(b board.Board) (board.Line, bool) {
	pattern, gap := a.locate(b)
	mark := a.mark(pattern, gap)
	if mark == 0 {
		return nil, false
	}
	line := board.Line{}
	for nearer := true; nearer; {
		mark, nearer = (mark+1)%3+1, false
		for _, from := range a.neighbours[gap] {
			if next := moved(pattern, gap, from); a.mark(next, from) == mark {
				pattern, gap, nearer = next, from, true
				line = append(line, a.cells[from])
				break
			}
		}
	}
	return line, true
}
