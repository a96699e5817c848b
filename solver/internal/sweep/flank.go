package sweep

import (
	"math"
	"slices"

	"leapfrog/solver/internal/meter"
)

// A symbol is one crossing of a cut, as the flank behind it sees it: the row,
// and whether the gap's end of the move is in the nearest column or the one
// behind. Crossings alternate in direction, so that needs no saying.
type symbol uint8

func near(row uint8) symbol { return symbol(2 * row) }
func far(row uint8) symbol  { return symbol(2*row + 1) }

// An automaton stands for all the columns behind a cut. It reads the cut's
// crossings in order, and adds up the least that it costs those columns to
// serve them and reach their goals.
type automaton struct {
	symbols int
	arcs    []arc   // by node, then by symbol; node 0 is no node
	depths  []int32 // by node: the crossings read so far
	before  []int32 // by node: the least that the arcs from the start to it cost
	start   int32
	cost    int32 // the least for any crossings at all; arcs hold what comes on top
}

type arc struct{ to, cost int32 }

// edgeOfBoard returns the automaton of no columns, which reads nothing.
func edgeOfBoard(m *meter.Meter, rows int) *automaton {
	arcs := room[arc](m, nil, 4*rows)[:4*rows]
	return &automaton{symbols: 2 * rows, arcs: arcs, depths: make([]int32, 2), before: make([]int32, 2), start: 1}
}

func (a *automaton) arc(node int32, s symbol) arc { return a.arcs[int(node)*a.symbols+int(s)] }

// measure fills in before. Each node comes after all those that it leads to.
func (a *automaton) measure() {
	a.before = slices.Repeat([]int32{never}, len(a.depths))
	a.before[a.start] = 0
	for node := int(a.start); node > 0; node-- {
		for _, x := range a.arcs[node*a.symbols:][:a.symbols] {
			a.before[x.to] = min(a.before[x.to], a.before[node]+x.cost)
		}
	}
}

// A flank is an automaton with the next column: all of the board from one
// edge up to a cut, whose other side is left free.
type flank struct {
	*automaton
	meter  *meter.Meter
	column *column
	side   side  // the column's side that the automaton lies on
	slack  int32 // the most that a win worth finding costs above base

	offsets []uint32 // by node: where its pairs start in bounds
	bounds  []uint16 // by pair: 0 until known, then one more than the bound, or lost
}

// A pair is a state of a flank.
type pair struct{ node, state int32 }

// A move is a column's edge with the automaton's answer to it.
type move struct {
	to    pair
	cost  int32
	edge  int32  // in the column
	inner symbol // what the automaton read, if the edge crosses its cut
}

const (
	lost    = math.MaxUint16 // in bounds: there is no way to the goal within the slack
	ceiling = lost - 2       // larger bounds are cut down to this, which keeps them safe
	never   = 1 << 28        // more than any line costs
)

// newFlank returns a flank for the wins that cost it at most budget, or nil if
// the meter refuses the memory.
func newFlank(m *meter.Meter, a *automaton, c *column, s side, budget int32) *flank {
	f := &flank{automaton: a, meter: m, column: c, side: s, offsets: make([]uint32, len(a.depths))}
	f.slack = budget - f.base()
	size := 0
	for node, depth := range a.depths {
		f.offsets[node] = uint32(size)
		size += int(c.widths[s][depth])
	}
	if int64(size) > math.MaxUint32 || max(len(a.depths), len(c.states)) > pairMask {
		m.Exhaust()
	}
	if !m.Take(bytesOf[uint16](size)) {
		return nil
	}
	f.bounds = make([]uint16, size)
	return f
}

func (f *flank) free() {
	f.meter.Give(bytesOf[uint16](len(f.bounds)))
	release(f.meter, f.arcs)
}

func (f *flank) origin() pair { return pair{f.start, f.column.start()} }

// base returns what the automaton and the column cost if they need not agree.
func (f *flank) base() int32 { return f.cost + f.column.least }

// least returns the least that the flank costs in all, or never.
func (f *flank) least() int32 {
	if f.start == 0 || f.bound(f.origin()) == never {
		return never
	}
	return f.base() + f.bound(f.origin())
}

func (f *flank) index(p pair) uint32 {
	return f.offsets[p.node] + uint32(f.column.states[p.state].slot[f.side])
}

// appendMoves appends what can happen next at no more than a cost.
func (f *flank) appendMoves(moves []move, p pair, most int32) []move {
	s := &f.column.states[p.state]
	for i := s.first; i < s.last; i++ {
		e := &f.column.edges[i]
		if e.cost > most {
			continue
		}
		if !e.crosses[f.side] {
			moves = append(moves, move{to: pair{p.node, e.to}, cost: e.cost, edge: i})
			continue
		}
		t := f.column.toll(s, f.side, e.row)
		toll := t.over
		if !e.crosses[f.side.other()] {
			toll = t.step
			if a := f.arc(p.node, far(e.row)); a.to != 0 && e.cost+a.cost+t.jump <= most {
				moves = append(moves, move{pair{a.to, e.to}, e.cost + a.cost + t.jump, i, far(e.row)})
			}
		}
		if a := f.arc(p.node, near(e.row)); a.to != 0 && e.cost+a.cost+toll <= most {
			moves = append(moves, move{pair{a.to, e.to}, e.cost + a.cost + toll, i, near(e.row)})
		}
	}
	return moves
}

// outer returns the crossing that a move makes on the flank's free side, if any.
func (f *flank) outer(m move) (symbol, bool) {
	e := &f.column.edges[m.edge]
	if e.crosses[f.side] {
		return far(e.row), e.crosses[f.side.other()]
	}
	return near(e.row), e.crosses[f.side.other()]
}

// bound returns the least cost from p to the goal, or never if no win through
// p is within the slack.
func (f *flank) bound(p pair) int32 {
	known := &f.bounds[f.index(p)]
	if *known == 0 {
		*known = f.settle(p)
	}
	if *known == lost {
		return never
	}
	return int32(*known) - 1
}

// settle tries the moves of appendMoves without listing them: this is where
// most of a search's time goes, and most moves are too dear to look up.
func (f *flank) settle(p pair) uint16 {
	if p.state == 0 {
		return 1
	}
	if !f.meter.Tick() {
		return lost
	}
	s := &f.column.states[p.state]
	tooDear := f.slack - s.before - f.before[p.node] + 1
	best := tooDear
	for _, e := range f.column.edgesOf(s) {
		if e.cost >= best {
			continue
		}
		if !e.crosses[f.side] {
			best = min(best, e.cost+f.bound(pair{p.node, e.to}))
			continue
		}
		t := f.column.toll(s, f.side, e.row)
		toll := t.over
		if !e.crosses[f.side.other()] {
			toll = t.step
			if a := f.arc(p.node, far(e.row)); a.to != 0 && e.cost+a.cost+t.jump < best {
				best = min(best, e.cost+a.cost+t.jump+f.bound(pair{a.to, e.to}))
			}
		}
		if a := f.arc(p.node, near(e.row)); a.to != 0 && e.cost+a.cost+toll < best {
			best = min(best, e.cost+a.cost+toll+f.bound(pair{a.to, e.to}))
		}
	}
	if best == tooDear {
		return lost
	}
	return uint16(min(best, ceiling) + 1)
}
