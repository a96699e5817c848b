package teach

import (
	"context"
	"errors"
	"time"

	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A Solver is the part of [solver.Solver] that advice needs.
type Solver interface {
	Solve(context.Context, puzzle.Position, solver.Options) (solver.Result, error)
}

// A Game is a start and the legal moves played from it.
type Game struct {
	Start puzzle.Position
	Line  []puzzle.Move
}

// A Win is a winning line from a game's start that is known without a search.
type Win struct {
	Line   []puzzle.Move
	Proven bool // no win is shorter, so the same holds for every tail of it
}

// Advice is the verdict on where a game stands.
type Advice struct {
	solver.Result // for the game's last position
	// Safe counts the opening moves that are known to leave a win.
	Safe int
	// Exact says that the move after those is proven to be the one that lost.
	Exact bool
}

// How long a search that has a win may go on to shorten or prove it. On the big
// boards it would otherwise take the whole deadline.
const (
	forAProof = 3 * time.Second
	forAHint  = 500 * time.Millisecond
)

// positions returns the start and the position after each move.
func (g Game) positions() ([]puzzle.Position, error) {
	all := []puzzle.Position{g.Start}
	for _, m := range g.Line {
		next, err := all[len(all)-1].Play(m)
		if err != nil {
			return nil, err
		}
		all = append(all, next)
	}
	return all, nil
}

// shortcuts maps each position along the wins to the best of their tails.
func shortcuts(start puzzle.Position, wins []Win) map[puzzle.Position]solver.Result {
	known := map[puzzle.Position]solver.Result{}
	for _, w := range wins {
		along, err := Game{start, w.Line}.positions()
		if err != nil || !along[len(w.Line)].Won() {
			continue
		}
		for i, p := range along {
			if old, ok := known[p]; !ok || !old.Optimal && (w.Proven || len(w.Line)-i < len(old.Moves)) {
				known[p] = solver.Result{Status: solver.Solved, Moves: w.Line[i:], Optimal: w.Proven}
			}
		}
	}
	return known
}

// Advise judges a game's last position within ctx's deadline. It never gives a
// longer finish than one of the wins does, so a player who follows its advice
// sees the promised count fall with every move.
func Advise(ctx context.Context, s Solver, g Game, wins ...Win) (Advice, error) {
	along, err := g.positions()
	if err != nil {
		return Advice{}, err
	}
	return advise(ctx, s, along, shortcuts(g.Start, wins), subjectOf(g.Start).patience())
}

func advise(ctx context.Context, s Solver, along []puzzle.Position, known map[puzzle.Position]solver.Result, patience time.Duration) (Advice, error) {
	last := len(along) - 1
	result, err := best(ctx, s, along[last], known, patience)
	if err != nil {
		return Advice{}, err
	}
	a := Advice{Result: result}
	if a.Status == solver.Solved {
		a.Safe = last
		return a, nil
	}
	for i, p := range along {
		if _, ok := known[p]; ok {
			a.Safe = i
		}
	}
	if a.Status == solver.Impossible {
		a.Safe, a.Exact, err = bisect(ctx, s, along, a.Safe)
	}
	return a, err
}

// best returns the best finish from p that some patience gives.
func best(ctx context.Context, s Solver, p puzzle.Position, known map[puzzle.Position]solver.Result, patience time.Duration) (solver.Result, error) {
	inHand, ok := known[p]
	if inHand.Optimal {
		return inHand, nil
	}
	r, err := s.Solve(ctx, p, solver.Options{Patience: patience, InHand: inHand.Moves})
	if ok && (err != nil || r.Status != solver.Solved || len(r.Moves) > len(inHand.Moves)) {
		return inHand, nil //nolint:nilerr // a busy solver takes nothing from the win in hand
	}
	return r, err
}

// bisect finds the last winnable position of a game that ends in a lost one.
// A lost game stays lost, so each verdict halves the range.
func bisect(ctx context.Context, s Solver, along []puzzle.Position, safe int) (last int, exact bool, err error) {
	for lost := len(along) - 1; lost-safe > 1; {
		middle := (safe + lost) / 2
		r, err := s.Solve(ctx, along[middle], solver.Options{AnyWin: true})
		switch {
		case errors.Is(err, solver.ErrBusy) || err == nil && r.Status == solver.Unknown:
			return safe, false, nil
		case err != nil:
			return 0, false, err
		case r.Status == solver.Solved:
			safe = middle
		default:
			lost = middle
		}
	}
	return safe, len(along) > 1, nil
}
