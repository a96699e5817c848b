package solver

import (
	"math"
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/method"
)

// refuse returns an [ErrMethod] that says why.
func refuse(why words.ID, args ...words.Arg) error {
	return &words.Error{Phrase: words.New("solver.wrongMethodBecause", words.Inner("Why", words.New(why, args...))), Kind: ErrMethod}
}

// startOf returns the classic start of a board like g, if there is one.
func startOf(g puzzle.Grid) (puzzle.Grid, bool) {
	start, err := puzzle.NewGrid(g.Rows(), g.Cols(), g.Rules())
	return start, err == nil
}

func isStart(p puzzle.Position) (puzzle.Grid, bool) {
	g, ok := p.(puzzle.Grid)
	if !ok {
		return g, false
	}
	start, ok := startOf(g)
	return g, ok && g == start
}

func direct(p puzzle.Position) (Result, error) {
	g, ok := isStart(p)
	if !ok {
		return Result{}, refuse("solver.directNeedsStart")
	}
	return Result{Status: Solved, Moves: method.Direct(g.Rows(), g.Cols())}, nil
}

func rotation(p puzzle.Position) (Result, error) {
	if g, ok := isStart(p); !ok || g.Rows() != 5 || g.Cols() != 5 {
		return Result{}, refuse("solver.rotationNeedsStart")
	}
	r := Result{Status: Solved}
	for _, stage := range method.Rotation() {
		r.Stages = append(r.Stages, Stage(stage))
		r.Moves = append(r.Moves, stage.Moves...)
	}
	return r, nil
}

// built returns the rest of the weave or the direct method for a position along
// either, which gives a search on the largest boards something to start from.
func built(g puzzle.Grid) Result {
	start, ok := startOf(g)
	if !ok {
		return Result{}
	}
	from, here := board.Of(start), board.Of(g)
	lines := []board.Line{from.Line(method.Direct(g.Rows(), g.Cols()))}
	if g.Rows() == g.Cols() && g.Rows() >= smallestWoven {
		lines = append(lines, method.Weave(g.Rows(), g.Rules()))
	}
	var best Result
	for _, line := range lines {
		if rest, ok := from.After(line, here); ok {
			best = best.with(win(g, from.Notation(rest)))
		}
	}
	return best
}

// smallestWoven is the least size at which the weave is worth building for a
// position. Below it, a search takes about as long.
const smallestWoven = 7

// win returns a line that is known to win on a one-way board, with the bound
// that needs no search.
func win(g puzzle.Grid, moves []puzzle.Move) Result {
	from, to := board.Of(g), board.Of(g.Goal())
	least := board.AtLeast(&from, &to)
	return Result{Status: Solved, Moves: moves, AtLeast: least, Optimal: least == len(moves)}
}

// checked returns a caller's line as a result, if it wins.
func checked(g puzzle.Grid, moves []puzzle.Move) Result {
	if end, err := puzzle.Replay(g, moves); err != nil || !end.Won() {
		return Result{}
	}
	return win(g, slices.Clone(moves))
}

// tooLarge reports whether g is a square start whose columns alone would not fit
// in so many bytes. They take over 20 MB on 11×11, and five times as much again
// at each larger size, so finding that out by trying takes seconds.
func tooLarge(g puzzle.Grid, memory int64) bool {
	_, ok := isStart(g)
	return ok && g.Rows() == g.Cols() && 20e6*math.Pow(5, float64(g.Rows()-11)/2) > float64(memory)
}
