// Package sweep finds the shortest line on a one-way board without playing it
// move by move.
//
// Markers only go forwards, so every win covers the same distance, and the
// shortest has the fewest steps as against jumps. Columns affect each other
// only when the gap crosses the cut between them, and the number of crossings
// is known beforehand. So all the columns behind a cut can be replaced by an
// automaton that reads crossings and adds up steps:
//
//	automaton  column           automaton      column      automaton
//	[ a  b ] + [ c ]  ─fold→  [ a  b  c ]  +  [ d ]  +  [ e  f  g ]
//	└──── a flank ──┘         └──────────────── join ─────────────┘
//
// The sweep folds in one column after another from both edges, searches the
// last with the two automata, and then traces the win back through the folds.
package sweep

import (
	"fmt"
	"math"
	"slices"

	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
)

// A Span is the columns from First to Last.
type Span struct{ First, Last int }

// Search looks for lines of fewer than limit moves between two boards, none
// of whose cuts is overdrawn. It passes each line that is shorter than the last
// to found, and stops if that returns false.
//
// Unless the meter stops or found says so, there is then no shorter line, and
// the columns in stuck were enough to show it.
func Search(m *meter.Meter, from, to board.Board, limit int, found func(board.Line) bool) (stuck Span) {
	return search(m, from, to, limit, found, firstWidth)
}

// firstWidth returns the width of the first pass, which is to find a good line
// quickly. The fewer states the largest column has, the wider it can be.
func firstWidth(states int) int { return max(8, 1<<15/states) }

func search(m *meter.Meter, from, to board.Board, limit int, found func(board.Line) bool, firstWidth func(int) int) Span {
	s := sweep{meter: m, from: from, found: found, distance: board.Distance(&from, &to)}
	s.beat(limit)
	m.Stage = "exploring the columns"
	cuts := board.Cuts(&from, &to)
	largest := 0
	for col := range from.Cols {
		c := newColumn(m, &from, &to, cuts, col)
		if len(c.states) == 0 {
			return Span{col, col}
		}
		s.columns = append(s.columns, c)
		largest = max(largest, len(c.states))
	}
	for sd, col := range [...]int{0, from.Cols - 1} {
		s.chains[sd] = []*flank{newFlank(m, edgeOfBoard(m, from.Rows), s.columns[col], side(sd))}
	}
	// Passes widen ever faster, until one drops nothing.
	width, factor := firstWidth(largest), 4
	for m.Err() == nil {
		if stuck, done := s.pass(width); done {
			return stuck
		}
		width, factor = min(width, math.MaxInt32/factor)*factor, min(4*factor, 64)
	}
	return Span{}
}

type sweep struct {
	meter    *meter.Meter
	from     board.Board
	found    func(board.Line) bool
	distance int   // what every line covers: one for a step, two for a jump
	budget   int32 // the most steps in a line worth finding
	columns  []*column
	chains   [2][]*flank // by side: the flanks from the edge inwards
}

// beat sets the budget for lines of fewer than so many moves.
func (s *sweep) beat(moves int) { s.budget = int32(2*min(moves-1, s.distance) - s.distance) }

func (s *sweep) tip(sd side) *flank { return s.chains[sd][len(s.chains[sd])-1] }

// open returns the columns from one side's newest flank to the other's.
func (s *sweep) open() Span {
	return Span{len(s.chains[west]) - 1, len(s.columns) - len(s.chains[east])}
}

// pass sweeps the board once, and reports whether that ends the search.
func (s *sweep) pass(width int) (stuck Span, done bool) {
	defer s.dropNarrowed()
	all := Span{0, len(s.columns) - 1}
	for s.meter.Err() == nil {
		w, e, open := s.tip(west), s.tip(east), s.open()
		exact := !w.narrowed && !e.narrowed
		switch {
		case w.least() >= never:
			return Span{all.First, open.First}, !w.narrowed
		case e.least() >= never:
			return Span{open.Last, all.Last}, !e.narrowed
		case open.First == open.Last:
			return all, !s.join() || exact
		case s.slack(west) < 0 || s.slack(east) < 0:
			return all, exact
		}
		s.meter.Stage = fmt.Sprintf("sweeping at width %d, %d of %d columns done", width, all.Last-(open.Last-open.First), len(s.columns))
		s.advance(width)
	}
	return all, true
}

// slack returns how many steps one side's newest flank may take above its
// fewest, in a line within the budget. The next pass keeps whole folds, so this
// must hold for it too, and takes nothing from the other side's narrowed ones.
func (s *sweep) slack(sd side) int32 {
	var other *flank
	span := s.open()
	for i, f := range s.chains[sd.other()] {
		if f.narrowed {
			break
		}
		other = f
		if sd == west {
			span.Last = len(s.columns) - 1 - i
		} else {
			span.First = i
		}
	}
	slack := s.budget - s.tip(sd).least() - other.least()
	for _, c := range s.columns[span.First+1 : span.Last] {
		slack -= c.states[c.start()].steps
	}
	return slack
}

// advance folds the smaller flank, or both if they are about the same size.
func (s *sweep) advance(width int) {
	const worthACore = 5000 // pairs
	open, slacks := s.open(), [2]int32{s.slack(west), s.slack(east)}
	growWest := func(m *meter.Meter) { s.grow(m, west, s.columns[open.First+1], slacks[west], width) }
	growEast := func(m *meter.Meter) { s.grow(m, east, s.columns[open.Last-1], slacks[east], width) }
	switch w, e := len(s.tip(west).bounds), len(s.tip(east).bounds); {
	case open.Last-open.First > 1 && min(w, e) > worthACore && max(w, e) < 4*min(w, e):
		s.meter.Both(growWest, growEast)
	case w <= e:
		growWest(s.meter)
	default:
		growEast(s.meter)
	}
}

// grow folds one side's newest flank and adds the next column, counting the
// work on m. It touches nothing of the other side.
func (s *sweep) grow(m *meter.Meter, sd side, next *column, slack int32, width int) {
	f := s.tip(sd)
	f.meter = m
	a, whole := fold(f, slack, width)
	f.meter = s.meter
	if a == nil {
		return
	}
	if grown := newFlank(m, a, next, sd); grown != nil {
		grown.narrowed = f.narrowed || !whole
		grown.least() // settles most of its bounds, while on this core
		grown.meter = s.meter
		s.chains[sd] = append(s.chains[sd], grown)
	}
}

// dropNarrowed forgets the flanks that a wider pass must fold again.
func (s *sweep) dropNarrowed() {
	for sd := range s.chains {
		s.chains[sd] = slices.DeleteFunc(s.chains[sd], func(f *flank) bool {
			if !f.narrowed {
				return false
			}
			f.free()
			return true
		})
	}
}

// join finds ever shorter lines through the last open column, until there are
// none or found has had enough; it reports whether found wants more.
func (s *sweep) join() bool {
	s.meter.Stage = "joining the two sides"
	j := join{flanks: [2]*flank{s.tip(west), s.tip(east)}}
	defer j.known.free(s.meter)
	for {
		budget := s.budget - s.tip(west).steps - s.tip(east).steps
		j.path = j.path[:0]
		if j.bound(j.origin()) > budget || j.search(j.origin(), budget) > budget {
			return true
		}
		line := s.unfold(j.path)
		if s.meter.Err() != nil || !s.found(line) {
			return false
		}
		s.beat(len(line))
	}
}

// unfold turns a win of the join, last move first, into a line on the board.
// It returns nil if the meter stops.
func (s *sweep) unfold(path []turn) board.Line {
	edges, middle := make([][]edge, len(s.columns)), s.open().First
	var words [2][]symbol
	for _, t := range slices.Backward(path) {
		e := s.columns[middle].edges[t.edge]
		edges[middle] = append(edges[middle], e)
		for sd, crosses := range e.crosses {
			if crosses {
				words[sd] = append(words[sd], t.inner[sd])
			}
		}
	}
	for sd, chain := range s.chains {
		for i := len(chain) - 2; i >= 0; i-- {
			col := [...]int{west: i, east: len(s.columns) - 1 - i}[sd]
			edges[col], words[sd] = chain[i].trace(words[sd], chain[i+1].price(words[sd]))
			if s.meter.Err() != nil {
				return nil
			}
		}
	}
	return weave(edges, s.from.Cell(s.from.Gap).Col)
}
