package sweep

import (
	"leapfrog/puzzle"
	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
)

// A side is one of a column's two cuts.
type side uint8

const (
	west side = iota
	east
)

func (s side) other() side { return 1 - s }

// A column is one column of the board on its own: a graph of everything that
// can happen in it on the way to its goal, if its neighbours oblige.
type column struct {
	states []state // each comes after all those it leads to, so 0 is the goal
	edges  []edge
	widths [2][]int32 // by side, and by crossings made there: how many states
	rows   int
	least  int32 // what its cheapest way to the goal costs
	// By side: what each crossing costs on top of the two columns' shares.
	tolls [2][]toll
}

// A state is the column's markers, the gap's whereabouts and the crossings made.
type state struct {
	first, last int32     // its edges
	slot        [2]int32  // by side: its number among the states with as many crossings there
	made        [2]uint16 // by side: the crossings so far
	before      int32     // the least that the edges from the start to here cost
}

// An edge is a move, as one column sees it: along the column, or into or out
// of it across one cut, or over it across both.
type edge struct {
	to      int32
	cost    int32 // how much dearer it makes the cheapest way to the goal
	row     uint8 // where the gap goes, or crosses
	steps   uint8 // 1 for a step along the column
	crosses [2]bool
}

func (c *column) start() int32 { return int32(len(c.states) - 1) }

func (c *column) edgesOf(s *state) []edge { return c.edges[s.first:s.last] }

func (c *column) free(m *meter.Meter) {
	release(m, c.states)
	release(m, c.edges)
}

// A view is a state spelled out.
type view struct {
	xs   uint32 // a bit for each row that holds an x
	gap  int    // a row, or beyond a side
	made [2]int // crossings, by side
}

// beyond returns the place of a gap that is outside the column.
func beyond(s side) int { return 30 + int(s) }

func (v view) key() uint64 {
	return uint64(v.xs) | uint64(v.gap)<<32 | uint64(v.made[west])<<40 | uint64(v.made[east])<<52
}

func viewOf(b *board.Board, col int) view {
	var v view
	for row := range b.Rows {
		if b.At(row, col) == puzzle.X {
			v.xs |= 1 << row
		}
	}
	switch gap := b.Cell(b.Gap); {
	case gap.Col < col:
		v.gap = beyond(west)
	case gap.Col > col:
		v.gap = beyond(east)
	default:
		v.gap = gap.Row
	}
	return v
}

type columnBuilder struct {
	column
	meter   *meter.Meter
	cells   uint32    // a bit for each row that is not a wall
	doors   [2]uint32 // by side: the rows on which the gap may cross
	classic bool
	goal    view
	col     int
	allowed filter // or nil
	seen    table
	pending []edge // the edges of the states being explored
}

const dead = -1

// newColumn explores column col. The result has no states if it cannot reach
// its goal, or if the meter stops.
func newColumn(m *meter.Meter, from, to *board.Board, cuts []board.Cut, col int, allowed filter) *column {
	cells := func(col int) (rows uint32) {
		for row := range from.Rows {
			if from.At(row, col) != puzzle.Wall {
				rows |= 1 << row
			}
		}
		return rows
	}
	b := columnBuilder{meter: m, col: col, allowed: allowed, cells: cells(col), classic: from.Rules == puzzle.Classic, goal: viewOf(to, col)}
	b.rows = from.Rows
	b.doors = [2]uint32{b.cells & cells(col-1), b.cells & cells(col+1)}
	for s, cut := range cuts[col : col+2] {
		b.goal.made[s] = cut.X + cut.O
		b.widths[s] = make([]int32, b.goal.made[s]+1)
	}
	defer b.seen.free(m)
	if b.explore(viewOf(from, col)) == dead || m.Err() != nil {
		b.free(m)
		return &column{}
	}
	c := b.column
	return &c
}

// explore returns the number of the state that v spells, or dead.
func (b *columnBuilder) explore(v view) int32 {
	if id, ok := b.seen.get(v.key()); ok {
		return id
	}
	if !b.meter.Tick() {
		return dead
	}
	mark := len(b.pending)
	if v.gap < beyond(west) {
		b.slide(v)
		b.leave(v)
	} else {
		b.arrive(v, side(v.gap-beyond(west)))
	}
	id := int32(dead)
	if edges := b.pending[mark:]; len(edges) > 0 || v == b.goal {
		id = b.add(v, edges)
	}
	b.pending = b.pending[:mark]
	b.seen.put(b.meter, v.key(), id)
	return id
}

func (b *columnBuilder) follow(next view, e edge) {
	if b.allowed != nil && !b.allowed(b.col, next) {
		return
	}
	if e.to = b.explore(next); e.to != dead {
		b.pending = append(b.pending, e)
	}
}

// slide follows the moves along the column: x's come from the north, o's from the south.
func (b *columnBuilder) slide(v view) {
	xs, os := v.xs, b.cells&^v.xs
	for _, reach := range [...]int{-2, 2, -1, 1} {
		row, movers, others := v.gap+reach, xs, os
		if reach > 0 {
			movers, others = os, xs
		}
		if !b.classic {
			others = b.cells
		}
		if row < 0 || movers>>row&1 == 0 || reach%2 == 0 && others>>(v.gap+reach/2)&1 == 0 {
			continue
		}
		next := view{v.xs, row, v.made}
		if reach < 0 {
			next.xs ^= 1<<row | 1<<v.gap
		}
		b.follow(next, edge{row: uint8(row), steps: uint8(reach & 1)})
	}
}

// leave follows the gap out of the column: an x comes from the west, an o from the east.
func (b *columnBuilder) leave(v view) {
	for _, s := range [...]side{west, east} {
		if v.made[s] == b.goal.made[s] || b.doors[s]>>v.gap&1 == 0 {
			continue
		}
		next, e := view{v.xs, beyond(s), v.made}, edge{row: uint8(v.gap)}
		if s == west {
			next.xs |= 1 << v.gap
		}
		next.made[s]++
		e.crosses[s] = true
		b.follow(next, e)
	}
}

// arrive follows the gap from beyond side s into the column, or over it.
func (b *columnBuilder) arrive(v view, s side) {
	if v.made[s] == b.goal.made[s] {
		return
	}
	v.made[s]++
	far := s.other()
	for row := 0; b.doors[s]>>row != 0; row++ {
		if b.doors[s]>>row&1 == 0 {
			continue
		}
		e := edge{row: uint8(row)}
		e.crosses[s] = true
		crosser := (v.xs>>row&1 == 1) == (s == east) // this marker has the colour that crosses
		if crosser {
			b.follow(view{v.xs &^ (1 << row), row, v.made}, e)
		}
		if v.made[far] < b.goal.made[far] && b.doors[far]>>row&1 == 1 && (!crosser || !b.classic) {
			next := view{v.xs, beyond(far), v.made}
			next.made[far]++
			e.crosses[far] = true
			b.follow(next, e)
		}
	}
}

func (b *columnBuilder) add(v view, edges []edge) int32 {
	s := state{first: int32(len(b.edges)), last: int32(len(b.edges) + len(edges))}
	for side, made := range v.made {
		s.made[side], s.slot[side] = uint16(made), b.widths[side][made]
		b.widths[side][made]++
	}
	b.edges = append(room(b.meter, b.edges, len(edges)), edges...)
	b.states = append(room(b.meter, b.states, 1), s)
	return int32(len(b.states) - 1)
}
