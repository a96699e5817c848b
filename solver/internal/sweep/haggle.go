package sweep

import (
	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
)

// charge sets the columns' costs from a market's prices, or without any.
func (s *sweep) charge(k *market) {
	for col, c := range s.columns {
		if k == nil {
			c.charge(s.meter, [2][]price{}, unit)
		} else {
			c.charge(s.meter, [2][]price{k.prices(col), k.prices(col + 1)}, k.step)
		}
	}
}

// haggle lets a market trade for as long again as it has so far, and charges
// the columns with its prices.
func (s *sweep) haggle(k *market) {
	const first, most = 20, 640 // rounds; after that, prices barely improve
	s.meter.Stage = "pricing the crossings"
	k.trade(s.meter, min(max(first, k.rounds), most-k.rounds))
	s.charge(k)
}

// Prices lets a market trade for some rounds, and returns its prices: for each
// cut between two columns, by crossing, then row, then kind of move.
func Prices(m *meter.Meter, from, to board.Board, rounds int) ([][]int32, error) {
	var columns []*column
	for col := range from.Cols {
		columns = append(columns, newColumn(m, &from, &to, board.Cuts(&from, &to), col, nil))
	}
	x := newExchange(m, columns)
	if m.Err() != nil {
		return nil, m.Err()
	}
	k := newMarket(x, unit)
	k.trade(m, rounds)
	cuts := make([][]int32, from.Cols-1)
	for i := range cuts {
		for _, p := range k.prices(i + 1) {
			cuts[i] = append(cuts[i], p[:]...)
		}
	}
	return cuts, m.Err()
}

// refute tries to show that there is no line at all, in a market where steps
// are free. Any line costs nothing there, so none exists if the columns cost more.
func (s *sweep) refute(free *market) bool {
	for last := int32(-never); ; {
		s.haggle(free)
		least := s.leastOf(s.all())
		if least > 0 {
			s.prove(never)
			return true
		}
		if least < last+unit/2 {
			return false // the columns have come to terms
		}
		last = least
	}
}

// blame returns the fewest columns, from either edge, that the prices of a
// refutation show to be stuck even if their neighbour obliges for nothing.
func (s *sweep) blame(free *market) Span {
	last := len(s.columns) - 1
	paid := make([]int32, last+1)
	for col, c := range s.columns {
		paid[col] = c.least
	}
	var behind [2]int32
	for n := range last {
		for sd, col := range [...]int{west: n, east: last - n} {
			var prices [2][]price
			prices[sd] = free.prices(col + sd)
			s.columns[col].charge(s.meter, prices, 0)
			if behind[sd]+s.columns[col].least > 0 {
				return [...]Span{west: {0, col}, east: {col, last}}[sd]
			}
			behind[sd] += paid[col]
		}
	}
	return s.all()
}
