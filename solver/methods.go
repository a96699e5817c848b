package solver

import (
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

// restOfDirect returns the rest of the direct method for a position along it,
// which gives a search on the largest boards something to fall back on.
func restOfDirect(g puzzle.Grid) (Result, bool) {
	start, ok := startOf(g)
	if !ok {
		return Result{}, false
	}
	b := board.Of(start)
	line, ok := b.After(b.Line(method.Direct(g.Rows(), g.Cols())), board.Of(g))
	if !ok {
		return Result{}, false
	}
	return Result{Status: Solved, Moves: b.Notation(line)}, true
}
