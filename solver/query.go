package solver

import (
	"context"
	"errors"
	"fmt"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/meter"
)

// A query is one question for a search. Equal queries share their work.
type query struct {
	from   subject
	to     puzzle.Position // where to get to; nil for any win
	anyWin bool
	count  bool
}

// A subject is a position, with the ways to search its kind of puzzle.
type subject interface {
	position() puzzle.Position
	// solve answers q, which is not won, given what the book has.
	solve(ctx context.Context, s *Solver, q query, stored Result, o Options) (Result, error)
	// reaches is [Solver.Reaches].
	reaches(ctx context.Context, s *Solver, to puzzle.Position) (bool, error)
	// search is what the pool runs for q. It starts from the best result so far,
	// and passes each better one to improved. If the meter stops it returns the
	// best that it has, which may be the zero Result.
	search(m *meter.Meter, q query, best Result, improved func(Result)) Result
}

// subjectOf is the list of the kinds of puzzle. It refuses any other, which
// must not pass for one that is lost or out of reach.
func subjectOf(p puzzle.Position) (subject, error) {
	switch p := p.(type) {
	case puzzle.Grid:
		return grid{p}, nil
	case puzzle.Coins:
		return coins{p}, nil
	case nil:
		return nil, errors.New("there is no position to solve")
	}
	return nil, fmt.Errorf("the solver knows no puzzle of type %T", p)
}
