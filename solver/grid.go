package solver

import (
	"context"
	"errors"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/meter"
)

type grid struct{ puzzle.Grid }

func (g grid) position() puzzle.Position { return g.Grid }

// Prepare returns at once, and builds in the background any table that
// positions like p need. Only free rules need one: a few seconds' work on 5×5.
func (s *Solver) Prepare(p puzzle.Position) {
	if g, ok := p.(puzzle.Grid); ok && g.Rules() == puzzle.Free {
		s.atlases.prepare(g.Goal())
	}
}

// solve searches a one-way board from the best win that is to hand.
func (g grid) solve(ctx context.Context, s *Solver, q query, stored Result, o Options) (Result, error) {
	if g.Rules() == puzzle.Free {
		return s.atlases.solve(ctx, g.Grid)
	}
	best := stored.with(checked(g.Grid, o.InHand))
	if !o.NoBook {
		best = best.with(s.recent.find(g.Grid))
	}
	best = best.with(built(g.Grid))
	var err error
	switch {
	case best.Optimal, best.Status == Solved && o.AnyWin:
		return best, nil
	case tooLarge(g.Grid, s.pool.workerMemory) && stored.Status != Solved:
		return best, meter.ErrMemory
	case stored.Status == Solved:
		// Near its end, a best-known line is quick to prove. Before that, far more
		// work than any caller would wait for has not beaten it.
		best, err = s.pool.try(ctx, q, best)
		if !errors.Is(err, context.Canceled) {
			err = nil
		}
	default:
		best, err = s.pool.run(ctx, q, best, o)
	}
	s.recent.add(g.Grid, best)
	return best, err
}

func (g grid) reaches(ctx context.Context, s *Solver, p puzzle.Position) (bool, error) {
	to, ok := p.(puzzle.Grid)
	if !ok {
		return false, nil
	}
	switch to, err := to.WithRules(g.Rules()); {
	case err != nil || to.Goal() != g.Goal() || g.Won():
		return to == g.Grid, nil
	case g.Rules() == puzzle.Free && to != g.Grid:
		return s.atlases.reaches(ctx, g.Grid, to)
	default:
		return s.searchBetween(ctx, g, to)
	}
}

func (g grid) search(m *meter.Meter, q query, best Result, improved func(Result)) Result {
	to, ok := q.to.(puzzle.Grid)
	if !ok {
		to = g.Goal()
	}
	return searchOneWay(m, g.Grid, to, q.anyWin, best, improved)
}
