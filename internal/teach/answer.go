package teach

import (
	"context"

	"leapfrog/puzzle"
	"leapfrog/solver"
)

// An Answer is what a method found, from a start or from part of the way.
type Answer struct {
	solver.Result
	Method solver.Method
	From   puzzle.Position
	Midway bool // From is in the player's own game, and not its start
	Back   int  // the moves that they must first take back
	Unsure bool // those moves are not proven to lose
}

// A NoAnswerError says that no win was found, or that there is none.
type NoAnswerError struct{ Result solver.Result }

func (e *NoAnswerError) Error() string { return "no answer: " + e.Result.Reason }

// Solve answers a position by a method, within ctx's deadline. A win in hand
// spares the search for the best.
func Solve(ctx context.Context, s Solver, p puzzle.Position, method solver.Method, inHand Win) (a Answer, err error) {
	a = Answer{Method: method, From: p, Result: solver.Result{Status: solver.Solved, Moves: inHand.Line, Optimal: inHand.Proven}}
	if method == solver.Best && len(inHand.Line) > 0 {
		return a, nil
	}
	a.Result, err = s.Solve(ctx, p, solver.Options{Method: method})
	if err != nil {
		return a, err
	}
	return a, a.found()
}

// SolveGame answers from the last position of a game that can be won.
func SolveGame(ctx context.Context, s Solver, g Game, method solver.Method, wins ...Win) (Answer, error) {
	advice, err := Advise(ctx, s, g, wins...)
	if err != nil {
		return Answer{}, err
	}
	a := Answer{Method: method, Midway: true, Back: len(g.Line) - advice.Safe, Unsure: advice.Status == solver.Unknown}
	if a.Back > 0 {
		g.Line = g.Line[:advice.Safe]
		advice, err = Advise(ctx, s, g, wins...)
		if err != nil {
			return Answer{}, err
		}
	}
	a.From, err = puzzle.Replay(g.Start, g.Line)
	if err != nil {
		return Answer{}, err
	}
	a.Result = advice.Result
	if method != solver.Best {
		a.Result, err = s.Solve(ctx, a.From, solver.Options{Method: method})
		if err != nil {
			return Answer{}, err
		}
	}
	return a, a.found()
}

func (a Answer) found() error {
	if a.Status != solver.Solved {
		return &NoAnswerError{a.Result}
	}
	return nil
}

// Win returns one winning line of the answer.
func (a Answer) Win() []puzzle.Move {
	if len(a.Moves) == 0 && len(a.Solutions) > 0 {
		return a.Solutions[0]
	}
	return a.Moves
}
