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
	"slices"

	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
)

// A Span is the columns from First to Last.
type Span struct{ First, Last int }

// Search looks for lines of fewer than limit moves between two boards, neither
// of whose cuts is overdrawn. It passes each line that is shorter than the last
// to found, and stops if that returns false.
//
// Unless it returns the meter's error or was told to stop, there is no shorter
// line, and stuck is the fewest columns that were needed to show it.
func Search(m *meter.Meter, from, to board.Board, limit int, found func(board.Line) bool) (stuck Span, err error) {
	s := sweep{meter: m, from: from, found: found, distance: board.Distance(&from, &to)}
	s.beat(limit)
	m.Stage = "exploring the columns"
	cuts := board.Cuts(&from, &to)
	for col := range from.Cols {
		c := newColumn(m, &from, &to, cuts, col)
		if len(c.states) == 0 {
			return Span{col, col}, m.Err()
		}
		s.columns = append(s.columns, c)
	}
	for sd, col := range [...]int{0, from.Cols - 1} {
		s.chains[sd] = []*flank{newFlank(m, edgeOfBoard(m, from.Rows), s.columns[col], side(sd))}
	}
	for width := firstWidth; m.Err() == nil; width *= widening {
		if stuck, done := s.pass(width); done {
			return stuck, m.Err()
		}
	}
	return Span{}, m.Err()
}

// A narrow pass finds a good line quickly. Passes widen until one drops nothing.
var (
	firstWidth = 32
	widening   = 8
	SlackOf    = func(width int) int32 { return never }
	Debug      = func(string, ...any) {}
)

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
	for s.meter.Err() == nil {
		w, e, open := s.tip(west), s.tip(east), s.open()
		switch {
		case w.least() >= never && !w.narrowed:
			return Span{0, open.First}, true
		case e.least() >= never && !e.narrowed:
			return Span{open.Last, len(s.columns) - 1}, true
		}
		stuck, done = Span{0, len(s.columns) - 1}, !w.narrowed && !e.narrowed
		if open.First == open.Last {
			return stuck, !s.join() || done
		}
		slack := s.budget - w.least() - e.least()
		for _, c := range s.columns[open.First+1 : open.Last] {
			slack -= c.states[c.start()].steps
		}
		if slack < 0 {
			return stuck, done
		}
		s.meter.Stage = fmt.Sprintf("sweeping at width %d, %d columns to go", width, open.Last-open.First)
		s.advance(slack, width)
	}
	return stuck, true
}

// advance folds the smaller flank, or both if they are about the same size.
func (s *sweep) advance(slack int32, width int) {
	open := s.open()
	next := [2]*column{s.columns[open.First+1], s.columns[open.Last-1]}
	grow := func(sd side) func(*meter.Meter) {
		return func(m *meter.Meter) {
			f := s.tip(sd)
			f.meter = m
			defer func() { f.meter, s.tip(sd).meter = s.meter, s.meter }()
			a, whole := fold(f, slack, width)
			if m.Err() != nil {
				return
			}
			if grown := newFlank(m, a, next[sd], sd); grown != nil {
				grown.narrowed = f.narrowed || !whole
				s.chains[sd] = append(s.chains[sd], grown)
				Debug("side %d width %d slack %d nodes %d pairs %d least %d whole %v: %d\n", sd, width, slack, len(a.depths), len(grown.bounds), grown.least(), whole, m.Nodes())
				grown.least()
			}
		}
	}
	w, e := s.tip(west).effort(), s.tip(east).effort()
	switch {
	case open.Last-open.First > 1 && min(w, e) > worthACore && max(w, e) < 4*min(w, e):
		s.meter.Both(grow(west), grow(east))
	case w <= e:
		grow(west)(s.meter)
	default:
		grow(east)(s.meter)
	}
}

// worthACore is the effort from which a fold pays for starting a goroutine.
const worthACore = 5000

// dropNarrowed forgets the flanks that a wider pass must fold again.
func (s *sweep) dropNarrowed() {
	for sd := range s.chains {
		s.chains[sd] = slices.DeleteFunc(s.chains[sd], func(f *flank) bool {
			if f == nil || !f.narrowed {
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
			Debug("join failed %d\n", s.meter.Nodes())
			return true
		}
		line := s.unfold(j.path)
		Debug("join %d %d\n", len(line), s.meter.Nodes())
		if line == nil || !s.found(line) {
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
