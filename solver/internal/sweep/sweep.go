// Package sweep finds the shortest line on a one-way board without playing it
// move by move.
//
// Markers only go forwards, so every win covers the same distance, and the
// shortest has the fewest steps as against jumps. Columns affect each other
// only when the gap crosses the cut between them, and the number of crossings
// is known beforehand. So all the columns behind a cut can be replaced by an
// automaton that reads crossings and adds up what they cost:
//
//	automaton  column           automaton      column      automaton
//	[ a  b ] + [ c ]  ─fold→  [ a  b  c ]  +  [ d ]  +  [ e  f  g ]
//	└──── a flank ──┘         └──────────────── join ─────────────┘
//
// A pass folds in one column after another from both edges, searches the last
// with the two automata, and then traces the win back through the folds.
//
// A pass may drop whatever costs too much, and it knows more about that if the
// crossings have prices: one column pays, and its neighbour is paid. Prices
// cancel along a real line. But with good ones, the columns' least costs add up
// to nearly the cost of the shortest line, and little is left to search.
package sweep

import (
	"math"

	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
)

// A Span is the columns from First to Last.
type Span struct{ First, Last int }

// A Listener hears what a search learns.
type Listener struct {
	// Found takes each line that is shorter than the last, and reports whether
	// the search should go on.
	Found func(board.Line) bool
	// AtLeast takes each higher number of moves that no line can beat.
	AtLeast func(moves int)
}

// Search looks for lines of fewer than limit moves between two boards, none
// of whose cuts is overdrawn.
//
// Unless the meter or the listener stops it, there is then no shorter line, and
// the columns in stuck were enough to show it.
func Search(m *meter.Meter, from, to board.Board, limit int, l Listener) (stuck Span) {
	s := newSweep(m, from, to, limit, l)
	if from.Rows >= tallColumn {
		s.tidyFirst()
	}
	return s.search(nil, meter.Unlimited)
}

type sweep struct {
	meter      *meter.Meter
	from, to   board.Board
	listener   Listener
	firstWidth func(states int) int
	distance   int   // what every line covers: one for a step, two for a jump
	budget     int32 // the most that a line worth finding costs
	floor      int32 // the least that one can cost
	solved     bool  // some line is known
	enough     bool  // the listener wants no more
	columns    []*column
}

// firstWidth returns the width of the first pass, which is to find a good line
// quickly. The fewer states the largest column has, the wider it can be.
func firstWidth(states int) int { return max(8, 1<<15/states) }

func newSweep(m *meter.Meter, from, to board.Board, limit int, l Listener) *sweep {
	s := &sweep{meter: m, from: from, to: to, listener: l, firstWidth: firstWidth, distance: board.Distance(&from, &to)}
	s.beat(limit)
	return s
}

// search explores the columns, through a filter if there is one, and sweeps
// them until that is over or has taken so many nodes.
func (s *sweep) search(allowed filter, effort int64) (stuck Span) {
	const worthATry = 16 // the least width at which a pass without prices may prove a line
	if s.over() {
		return s.all()
	}
	began := s.meter.Nodes()
	defer s.dropColumns()
	s.meter.Stage = "exploring the columns"
	cuts, largest := board.Cuts(&s.from, &s.to), 0
	for col := range s.from.Cols {
		c := newColumn(s.meter, &s.from, &s.to, cuts, col, allowed)
		if len(c.states) == 0 {
			return Span{col, col}
		}
		s.columns, largest = append(s.columns, c), max(largest, len(c.states))
	}

	width := s.firstWidth(largest)
	if !s.solved || width > worthATry {
		s.charge(nil)
		stuck = s.pass(width, s.budget)
		if s.over() {
			return stuck
		}
	}
	return s.widen(2*width, func() bool { return s.meter.Nodes()-began < effort })
}

// widen improves the prices and makes a wider pass, again and again.
func (s *sweep) widen(width int, goOn func() bool) (stuck Span) {
	const growth = 4
	x := newExchange(s.meter, s.columns)
	if x == nil {
		return s.all()
	}
	defer s.meter.Give(x.bytes)
	if free := newMarket(x, 0); !s.solved && s.refute(free) {
		return s.blame(free)
	}
	k := newMarket(x, unit)
	for !s.over() && goOn() {
		s.haggle(k)
		s.prove(s.leastOf(s.all()))
		// A pass that aims at the floor drops more, and so raises it for less work.
		if s.solved && s.floor < s.budget {
			s.pass(growth*width, s.floor)
		}
		stuck = s.pass(width, s.budget)
		width = growth * min(width, math.MaxInt32/growth/growth)
	}
	return stuck
}

// pass looks for lines within a budget, keeping about width nodes a layer.
func (s *sweep) pass(width int, budget int32) (stuck Span) {
	if s.over() {
		return s.all()
	}
	p := pass{sweep: s, width: width, budget: budget}
	floor, stuck := p.run()
	s.prove(floor)
	return stuck
}

func (s *sweep) dropColumns() {
	for _, c := range s.columns {
		c.free(s.meter)
	}
	s.columns = nil
}

func (s *sweep) all() Span { return Span{0, s.from.Cols - 1} }

func (s *sweep) over() bool { return s.floor > s.budget || s.enough || s.meter.Err() != nil }

// costOf returns the cost of the steps in a line of so many moves.
func (s *sweep) costOf(moves int) int32 { return int32(unit * (2*moves - s.distance)) }

// beat sets the budget for lines of fewer than so many moves.
func (s *sweep) beat(moves int) {
	s.budget, s.solved = s.costOf(min(moves-1, s.distance)), moves <= s.distance
}

func (s *sweep) report(line board.Line) {
	s.enough = !s.listener.Found(line)
	s.beat(len(line))
}

// prove notes that no line within the budget costs less than floor, and rounds
// that up to whole moves.
func (s *sweep) prove(floor int32) {
	if floor <= s.floor || s.over() {
		return
	}
	steps := int(min(floor, s.budget+1)+unit-1) / unit
	moves := (s.distance + steps + 1) / 2
	s.floor = s.costOf(moves)
	s.listener.AtLeast(moves)
}

// leastOf returns what some columns cost if they need not agree.
func (s *sweep) leastOf(span Span) (least int32) {
	for _, c := range s.columns[span.First : span.Last+1] {
		least += c.least
	}
	return least
}
