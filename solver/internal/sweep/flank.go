package sweep

import (
	"math"

	"leapfrog/solver/internal/meter"
)

// A symbol is one crossing of a cut, as the flank behind it sees it: the row,
// and whether the gap's end of the move is in the nearest column or the one
// behind. Crossings alternate in direction, so that needs no saying.
type symbol uint8

func near(row uint8) symbol { return symbol(2 * row) }
func far(row uint8) symbol  { return symbol(2*row + 1) }

// An automaton stands for all the columns behind a cut. It reads the cut's
// crossings in order, and adds up the fewest steps that those columns need to
// serve them and reach their goals.
type automaton struct {
	symbols int
	arcs    []arc   // by node, then by symbol; node 0 is no node
	depths  []int32 // by node: the crossings read so far
	start   int32
	steps   int32 // the fewest for any crossings at all; arcs hold what comes on top
}

type arc struct{ to, steps int32 }

// edgeOfBoard returns the automaton of no columns, which reads nothing.
func edgeOfBoard(m *meter.Meter, rows int) *automaton {
	return &automaton{symbols: 2 * rows, arcs: room[arc](m, nil, 4*rows)[:4*rows], depths: make([]int32, 2), start: 1}
}

func (a *automaton) arc(node int32, s symbol) arc { return a.arcs[int(node)*a.symbols+int(s)] }

// A flank is an automaton with the next column: all of the board from one
// edge up to a cut, whose other side is left free.
type flank struct {
	*automaton
	meter  *meter.Meter
	column *column
	side   side // the column's side that the automaton lies on
	// narrowed is set if the automaton lacks crossings that a win might need,
	// so that finding none proves nothing.
	narrowed bool

	offsets []uint32 // by node: where its pairs start in bounds
	bounds  []uint8  // by pair: 0 until known, then one more than the bound, or lost
	moves   []move   // a stack, for bound
}

// A pair is a state of a flank.
type pair struct{ node, state int32 }

// A move is a column's edge with the automaton's answer to it.
type move struct {
	to    pair
	steps int32
	edge  int32  // in the column
	inner symbol // what the automaton read, if the edge crosses its cut
}

const (
	lost    = 255     // in bounds: there is no way to the goal
	ceiling = 253     // larger bounds are cut down to this, which keeps them safe
	never   = 1 << 20 // more steps than any line has
)

// newFlank returns nil if the meter refuses the memory.
func newFlank(m *meter.Meter, a *automaton, c *column, s side) *flank {
	f := &flank{automaton: a, meter: m, column: c, side: s, offsets: make([]uint32, len(a.depths))}
	size := 0
	for node, depth := range a.depths {
		f.offsets[node] = uint32(size)
		size += int(c.widths[s][depth])
	}
	if size > math.MaxInt32 || max(len(a.depths), len(c.states)) >= 1<<pairBits {
		m.Exhaust()
	}
	if !m.Take(size) {
		return nil
	}
	f.bounds = make([]uint8, size)
	return f
}

func (f *flank) free() {
	f.meter.Give(len(f.bounds))
	release(f.meter, f.arcs)
}

func (f *flank) origin() pair { return pair{f.start, f.column.start()} }

// least returns the fewest steps that the flank needs in all.
func (f *flank) least() int32 {
	if f.start == 0 {
		return never
	}
	return f.steps + f.bound(f.origin())
}

func (f *flank) index(p pair) uint32 {
	return f.offsets[p.node] + uint32(f.column.states[p.state].slot[f.side])
}

// appendMoves appends what can happen next. A crossing between the column and
// its nearest neighbour is a step, and the column pays for it.
func (f *flank) appendMoves(moves []move, p pair) []move {
	s := &f.column.states[p.state]
	for i := s.first; i < s.last; i++ {
		e := f.column.edges[i]
		if !e.crosses[f.side] {
			moves = append(moves, move{to: pair{p.node, e.to}, steps: int32(e.steps), edge: i})
			continue
		}
		var step int32
		if !e.crosses[f.side.other()] {
			step = 1
			if a := f.arc(p.node, far(e.row)); a.to != 0 {
				moves = append(moves, move{pair{a.to, e.to}, a.steps, i, far(e.row)})
			}
		}
		if a := f.arc(p.node, near(e.row)); a.to != 0 {
			moves = append(moves, move{pair{a.to, e.to}, a.steps + step, i, near(e.row)})
		}
	}
	return moves
}

// outer returns the crossing that a move makes on the flank's free side, if any.
func (f *flank) outer(m move) (symbol, bool) {
	e := f.column.edges[m.edge]
	if e.crosses[f.side] {
		return far(e.row), e.crosses[f.side.other()]
	}
	return near(e.row), e.crosses[f.side.other()]
}

// bound returns the fewest steps from p to the goal, or never.
func (f *flank) bound(p pair) int32 {
	b := f.bounds[f.index(p)]
	if b == 0 {
		b = f.settle(p)
	}
	if b == lost {
		return never
	}
	return int32(b) - 1
}

func (f *flank) settle(p pair) uint8 {
	best := int32(never)
	if p.state == 0 {
		best = 0
	} else if f.meter.Tick() {
		mark := len(f.moves)
		f.moves = f.appendMoves(f.moves, p)
		for i, end := mark, len(f.moves); i < end; i++ {
			if m := f.moves[i]; m.steps+f.column.states[m.to.state].steps < best {
				best = min(best, m.steps+f.bound(m.to))
			}
		}
		f.moves = f.moves[:mark]
	}
	b := uint8(lost)
	if best < never {
		b = uint8(min(best, ceiling) + 1)
	}
	f.bounds[f.index(p)] = b
	return b
}
