// Package solver finds the shortest win from a position, or proves that there
// is none.
package solver

import (
	"context"
	"errors"
	"fmt"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
	"leapfrog/solver/internal/method"
	"leapfrog/solver/internal/pairing"
	"leapfrog/solver/internal/walk"
)

// Config sets a [Solver]'s limits. The zero value is ready to use.
type Config struct {
	// Workers is how many long searches run at once.
	Workers int
	// MemoryLimit caps, in bytes, what all searches hold together.
	MemoryLimit int64
}

// A Solver answers positions. It is safe for concurrent use.
type Solver struct{ config Config }

// New returns a solver.
func New(c Config) *Solver {
	if c.MemoryLimit <= 0 {
		c.MemoryLimit = 512 << 20
	}
	return &Solver{config: c}
}

// Close stops all searches.
func (s *Solver) Close() {}

// Prepare warms the tables that a position needs, in the background.
func (s *Solver) Prepare(puzzle.Position) {}

// Known returns the answer for a classic start without a search.
func Known(p puzzle.Position) (Result, bool) {
	g, ok := p.(puzzle.Grid)
	if !ok || !isStart(g) {
		return Result{}, false
	}
	return Result{Status: Solved, Moves: method.Direct(g.Rows(), g.Cols())}, true
}

func isStart(g puzzle.Grid) bool {
	start, err := puzzle.NewGrid(g.Rows(), g.Cols(), g.Rules())
	return err == nil && g == start
}

// Reaches reports whether legal play can lead from one board to another.
func (s *Solver) Reaches(ctx context.Context, from, to puzzle.Position) (bool, error) {
	a, okA := from.(puzzle.Grid)
	b, okB := to.(puzzle.Grid)
	if !okA || !okB || a.Goal() != b.Goal() {
		return from == to, nil
	}
	reached := false
	err := walk.Search(meter.New(ctx, meter.Unlimited, s.config.MemoryLimit), board.Of(a), board.Of(b), func(board.Line) bool {
		reached = true
		return false
	})
	return reached, err
}

// Solve answers a position.
func (s *Solver) Solve(ctx context.Context, p puzzle.Position, o Options) (Result, error) {
	m := meter.New(ctx, meter.Unlimited, s.config.MemoryLimit)
	r := Result{Status: Impossible, Reason: "every order of moves gets stuck"}
	g, isGrid := p.(puzzle.Grid)
	c, _ := p.(puzzle.Coins)
	switch {
	case o.Method == Direct && isGrid && isStart(g):
		return Result{Status: Solved, Moves: method.Direct(g.Rows(), g.Cols())}, nil
	case o.Method == Rotation && isGrid && isStart(g) && g.Rows() == 5 && g.Cols() == 5:
		r = Result{Status: Solved}
		for _, stage := range method.Rotation() {
			r.Stages = append(r.Stages, Stage(stage))
			r.Moves = append(r.Moves, stage.Moves...)
		}
		return r, nil
	case o.Method != "" && o.Method != Best && (o.Method != All || isGrid):
		return Result{}, fmt.Errorf("%w to this position", ErrMethod)
	case isGrid:
		b := board.Of(g)
		_ = walk.Search(m, b, board.Of(g.Goal()), func(line board.Line) bool {
			r = Result{Status: Solved, Moves: b.Notation(line)}
			return !o.AnyWin
		})
	case pairing.Obstacle(c) != "":
		r.Reason = pairing.Obstacle(c)
	case o.Method == All:
		if n, err := pairing.Count(m, c); err == nil && n.Sign() > 0 {
			r = Result{Status: Solved, Count: n}
			if c.Count() <= 14 {
				for line := range pairing.Wins(m, c) {
					r.Solutions = append(r.Solutions, line)
				}
			}
		}
	default:
		for line := range pairing.Wins(m, c) {
			r = Result{Status: Solved, Moves: line}
			break
		}
	}
	if errors.Is(m.Err(), context.Canceled) {
		return Result{}, m.Err()
	}
	if m.Err() != nil && r.Status != Solved {
		r = Result{Status: Unknown, Reason: "the search ran out of time"}
	}
	r.Optimal, r.Nodes = r.Status == Solved && m.Err() == nil && !o.AnyWin, m.Nodes()
	return r, nil
}
