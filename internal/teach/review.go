package teach

import (
	"context"
	"slices"

	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A Slip is a move that made the best finish longer, or lost the game.
type Slip struct {
	Number int // its place in the line, from 1
	Played puzzle.Move
	Better puzzle.Move
	Cost   int // moves added to the best finish
	Lost   bool
}

// A Report is a game, move by move against the solver.
type Report struct {
	Slips []Slip // in the order of play
	// Unjudged counts the opening moves that the solver had no time to prove
	// good or bad.
	Unjudged int
}

// Review judges every move of a game within ctx's deadline. It works from the
// end, where positions are easiest, and stops at the first that it cannot prove.
func Review(ctx context.Context, s Solver, g Game, wins ...Win) (Report, error) {
	along, err := g.positions()
	if err != nil {
		return Report{}, err
	}
	known := shortcuts(g.Start, wins)
	a, err := advise(ctx, s, along, known, forAProof)
	if err != nil {
		return Report{}, err
	}
	if a.Status != solver.Solved && !a.Exact {
		return Report{Unjudged: len(g.Line)}, nil
	}
	var report Report
	after := a.Result
	if a.Exact {
		after, err = best(ctx, s, along[a.Safe], known, forAProof)
		if err != nil {
			return Report{}, err
		}
		slip := Slip{Number: a.Safe + 1, Played: g.Line[a.Safe], Lost: true}
		if len(after.Moves) > 0 {
			slip.Better = after.Moves[0]
		}
		report.Slips = append(report.Slips, slip)
	}
	i := a.Safe
	for ; i > 0 && after.Optimal; i-- {
		before, err := best(ctx, s, along[i-1], known, forAProof)
		if err != nil {
			return Report{}, err
		}
		if !before.Optimal {
			break
		}
		if cost := 1 + len(after.Moves) - len(before.Moves); cost > 0 {
			report.Slips = append(report.Slips, Slip{Number: i, Played: g.Line[i-1], Better: before.Moves[0], Cost: cost})
		}
		after = before
	}
	report.Unjudged = i
	slices.Reverse(report.Slips)
	return report, nil
}
