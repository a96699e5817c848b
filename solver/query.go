package solver

import (
	"leapfrog/puzzle"
	"leapfrog/solver/internal/meter"
)

// A query is one question for a search. Equal queries share their work.
type query struct {
	from   puzzle.Position
	to     puzzle.Position // where to get to; nil for any win
	anyWin bool
	count  bool
}

// search answers q, starting from the best result so far and passing each
// better one to improved. If the meter stops it returns the best it has, which
// may be the zero Result.
func (q query) search(m *meter.Meter, best Result, improved func(Result)) Result {
	switch from := q.from.(type) {
	case puzzle.Grid:
		to, ok := q.to.(puzzle.Grid)
		if !ok {
			to = from.Goal()
		}
		return searchOneWay(m, from, to, q.anyWin, best, improved)
	case puzzle.Coins:
		if to, ok := q.to.(puzzle.Coins); ok {
			return reachCoins(m, from, to)
		}
		if q.count {
			return countCoins(m, from)
		}
		return winCoins(m, from)
	}
	panic(checkKind(q.from))
}
