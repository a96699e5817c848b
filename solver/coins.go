package solver

import (
	"context"
	"math/big"
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver/internal/meter"
	"leapfrog/solver/internal/pairing"
)

// mostListed is the most single coins whose wins [All] lists: 4,464 of them.
const mostListed = 14

type coins struct{ puzzle.Coins }

func (c coins) position() puzzle.Position { return c.Coins }

func (coins) solve(ctx context.Context, s *Solver, q query, _ Result, o Options) (Result, error) {
	return s.pool.run(ctx, q, Result{}, o)
}

func (c coins) reaches(ctx context.Context, s *Solver, p puzzle.Position) (bool, error) {
	if to, ok := p.(puzzle.Coins); !ok || to.Places() != c.Places() || to.Ring() != c.Ring() {
		return false, nil
	}
	return s.searchBetween(ctx, c, p)
}

func (c coins) search(m *meter.Meter, q query, _ Result, _ func(Result)) Result {
	if to, ok := q.to.(puzzle.Coins); ok {
		return reachCoins(m, c.Coins, to)
	}
	if q.count {
		return countCoins(m, c.Coins)
	}
	return winCoins(m, c.Coins)
}

// lostCoins is the answer when a search has found no win.
func lostCoins(c puzzle.Coins) Result {
	switch {
	case len(c.Moves()) == 0:
		return impossible(words.New("solver.noMoves"))
	case len(c.Targets()) > 0:
		return impossible(words.New("solver.targetsMissed"))
	}
	return impossible(words.New("solver.noPartners"))
}

// winCoins finds a win. All are of one length, so any is the shortest.
func winCoins(m *meter.Meter, c puzzle.Coins) Result {
	if why := pairing.Obstacle(c); !why.IsZero() {
		return impossible(why)
	}
	m.Stage = "pairing the coins"
	for moves := range pairing.Wins(m, c) {
		return proven(moves)
	}
	if m.Err() != nil {
		return Result{}
	}
	return lostCoins(c)
}

func countCoins(m *meter.Meter, c puzzle.Coins) Result {
	r := winCoins(m, c)
	if r.Status != Solved {
		if r.Status == Impossible {
			r.Count = new(big.Int)
		}
		return r
	}
	m.Stage = "counting the wins"
	count, err := pairing.Count(m, c)
	if err != nil {
		return Result{}
	}
	all := Result{Status: Solved, Optimal: true, Count: count}
	if 2*len(r.Moves) <= mostListed {
		all.Solutions = slices.SortedFunc(pairing.Wins(m, c), func(a, b []puzzle.Move) int {
			return slices.CompareFunc(a, b, compareCoinMoves)
		})
	}
	if m.Err() != nil {
		return Result{}
	}
	return all
}

func compareCoinMoves(a, b puzzle.Move) int {
	fromA, toA, _ := a.Places()
	fromB, toB, _ := b.Places()
	if fromA != fromB {
		return fromA - fromB
	}
	return toA - toB
}

// reachCoins looks for a way from one position to another on the same places.
func reachCoins(m *meter.Meter, from, to puzzle.Coins) Result {
	switch reached := pairing.Reaches(m, from, to); {
	case reached:
		return Result{Status: Solved}
	case m.Err() != nil:
		return Result{}
	}
	return Result{Status: Impossible}
}
