package reason

import (
	"iter"
	"math/bits"

	"leapfrog/puzzle"
)

// A strip is some columns played on their own, with neighbours as helpful as
// can be: they bring the gap to any row, and supply any marker, as long as the
// cuts on either side allow a crossing. What a strip cannot do even so, it
// cannot do on the board.
//
// Its cells are numbered column by column. A strip knows the board's shape and
// goal but not its position, so its verdicts hold for a whole game.
type strip struct {
	span
	rows       int
	goal       state
	moves      [][]stripMove        // by the gap's place, less leftOfStrip
	halves     []*strip             // the two strips that are one column narrower
	verdicts   map[uint64]bool      // by state: it may finish
	knownDoors [2]map[uint64]uint32 // by edge, and by state
	effort     *int                 // how many more states this and all other strips may try
}

// stripCells is the most cells in a strip, so that a state packs into a word.
const stripCells = 44

// The gap's places outside a strip.
const (
	leftOfStrip  = -2
	rightOfStrip = -1
)

// An edge is one of a strip's two cuts.
type edge int

const (
	leftEdge edge = iota
	rightEdge
)

// A state is what a strip sees of a position.
type state struct {
	xs   uint64 // a bit for each cell that holds an x
	gap  int    // a cell, or a side
	owed int    // the x's that still have to cross the left cut
}

func (s state) key() uint64 {
	return s.xs | uint64(s.gap-leftOfStrip)<<stripCells | uint64(s.owed)<<(stripCells+8)
}

// A stripMove is a move into one place of the gap.
type stripMove struct {
	needX, needO uint64 // what the strip's cells must hold
	flip         uint64 // the cells that gain or lose an x
	gap          int    // where the gap goes
	row          int
	crosses      [2]bool // by edge
	isX          bool
}

func (b *board) newStrip(s span, effort *int) *strip {
	t := &strip{span: s, rows: b.rows, verdicts: map[uint64]bool{}, knownDoors: [...]map[uint64]uint32{{}, {}}, effort: effort}
	t.goal = t.stateOf(b, b.goal)
	t.moves = make([][]stripMove, s.width()*b.rows-leftOfStrip)
	for col := s.first - 2; col <= s.last+2; col++ {
		for row := range b.rows {
			for _, d := range approaches() {
				t.addMove(b, puzzle.Cell{Row: row, Col: col}, d, 2)
				t.addMove(b, puzzle.Cell{Row: row, Col: col}, d, 1)
			}
		}
	}
	return t
}

// place returns a cell's number, or the side that it lies on.
func (t *strip) place(c puzzle.Cell) int {
	switch {
	case c.Col < t.first:
		return leftOfStrip
	case c.Col > t.last:
		return rightOfStrip
	}
	return (c.Col-t.first)*t.rows + c.Row
}

// bit returns the bit of a place, or none for a side.
func bit(place int) uint64 {
	if place < 0 {
		return 0
	}
	return 1 << place
}

// addMove adds the move into gap from some way off in direction d, if the
// board has room for it and the strip would notice.
func (t *strip) addMove(b *board, gap, d puzzle.Cell, distance int) {
	for n := range distance + 1 {
		if _, ok := b.index(gap.Row+n*d.Row, gap.Col+n*d.Col); !ok {
			return
		}
	}
	to := t.place(gap)
	over := t.place(puzzle.Cell{Row: gap.Row + d.Row, Col: gap.Col + d.Col})
	from := t.place(puzzle.Cell{Row: gap.Row + distance*d.Row, Col: gap.Col + distance*d.Col})
	if from == to {
		return
	}
	m := stripMove{
		gap: from, row: gap.Row, isX: d.Row+d.Col < 0,
		crosses: [...]bool{from == leftOfStrip || to == leftOfStrip, from == rightOfStrip || to == rightOfStrip},
	}
	var jumped uint64
	if distance == 2 && b.rules == puzzle.Classic {
		jumped = bit(over)
	}
	m.needX, m.needO = jumped, bit(from)
	if m.isX {
		m.needX, m.needO, m.flip = bit(from), jumped, bit(from)|bit(to)
	}
	t.moves[to-leftOfStrip] = append(t.moves[to-leftOfStrip], m)
}

// stateOf returns the strip's view of b's markers, or of its goal.
func (t *strip) stateOf(b *board, cells []puzzle.Marker) state {
	var s state
	for i, m := range cells {
		switch place := t.place(puzzle.Cell{Row: i / b.cols, Col: i % b.cols}); m {
		case puzzle.Gap:
			s.gap = place
		case puzzle.X:
			s.xs |= bit(place)
		}
	}
	before := span{0, t.first - 1}
	s.owed = b.count(cells, before, puzzle.X) - b.count(b.goal, before, puzzle.X)
	return s
}

// next yields each move from s, with the state that it leads to.
func (t *strip) next(s state) iter.Seq2[*stripMove, state] {
	return func(yield func(*stripMove, state) bool) {
		moves := t.moves[s.gap-leftOfStrip]
		for i := range moves {
			m := &moves[i]
			if s.xs&m.needX != m.needX || s.xs&m.needO != 0 {
				continue
			}
			after := state{s.xs ^ m.flip, m.gap, s.owed}
			if m.isX && m.crosses[leftEdge] {
				after.owed--
			}
			if !yield(m, after) {
				return
			}
		}
	}
}

// cuts returns what still has to cross on the strip's left and right. The gap
// goes right with each o and left with each x, so the x's give the o's.
func (t *strip) cuts(s state) (left, right cut) {
	left.x = s.owed
	right.x = s.owed + bits.OnesCount64(s.xs) - bits.OnesCount64(t.goal.xs)
	left.o = left.x + one(s.gap == leftOfStrip) - one(t.goal.gap == leftOfStrip)
	right.o = right.x - one(s.gap == rightOfStrip) + one(t.goal.gap == rightOfStrip)
	return left, right
}

func one(is bool) int {
	if is {
		return 1
	}
	return 0
}

// narrow returns what one of the strip's halves sees of s.
func (t *strip) narrow(s state, half *strip) state {
	skipped, cells := (half.first-t.first)*t.rows, half.width()*t.rows
	before := uint64(1)<<skipped - 1
	seen := state{
		xs:   s.xs >> skipped & (1<<cells - 1),
		gap:  s.gap - skipped,
		owed: s.owed + bits.OnesCount64(s.xs&before) - bits.OnesCount64(t.goal.xs&before),
	}
	switch {
	case s.gap == rightOfStrip || seen.gap >= cells:
		seen.gap = rightOfStrip
	case seen.gap < 0:
		seen.gap = leftOfStrip
	}
	return seen
}

// mayFinish is false only if it is proven that the strip cannot get from s to its goal.
func (t *strip) mayFinish(s state) bool {
	if left, right := t.cuts(s); min(left.x, left.o, right.x, right.o) < 0 {
		return false
	}
	verdict, known := t.verdicts[s.key()]
	if !known {
		*t.effort--
		verdict = s == t.goal || *t.effort < 0 || t.search(s)
		t.verdicts[s.key()] = verdict
	}
	return verdict
}

func (t *strip) search(s state) bool {
	for _, half := range t.halves {
		if !half.mayFinish(t.narrow(s, half)) {
			return false
		}
	}
	for _, after := range t.next(s) {
		if t.mayFinish(after) {
			return true
		}
	}
	return false
}
