package teach

import (
	"context"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A Hint is advice with its grounds.
type Hint struct {
	Advice
	Reason   Reason       // why the game is lost
	RuledOut []Rejection  // if it is not, the moves that would lose it
	Rule     words.Phrase // in a lesson, the part of its method that gives the next move
	TooLong  bool         // the game can be won, but no longer within the lesson's limit
}

// Lost reports whether the game is proven lost.
func (h Hint) Lost() bool { return h.Status == solver.Impossible }

// HintFor advises on a game, and says why it is lost, or why the other moves would lose it.
func HintFor(ctx context.Context, s Solver, g Game, wins ...Win) (h Hint, err error) {
	if h.Advice, err = Advise(ctx, s, g, wins...); err != nil {
		return h, err
	}
	p, err := puzzle.Replay(g.Start, g.Line)
	switch {
	case err != nil:
	case h.Lost():
		h.Reason = WhyLost(ctx, p)
	case h.Status == solver.Solved:
		h.RuledOut = rejections(ctx, p)
	}
	return h, err
}

// LessonHint is [HintFor], but keeps to the method that the lesson teaches.
func LessonHint(ctx context.Context, s Solver, g Game, l Lesson) (Hint, error) {
	p, err := puzzle.Replay(g.Start, g.Line)
	if err != nil {
		return Hint{}, err
	}
	if tip, ok := l.Tip(p); ok {
		return Hint{Advice: Advice{Result: solver.Result{Status: solver.Solved, Moves: tip.Moves}, Safe: len(g.Line)}, Rule: tip.Rule}, nil
	}
	h, err := HintFor(ctx, s, g)
	h.TooLong = l.Within > 0 && h.Optimal && len(g.Line)+len(h.Moves) > l.Within
	return h, err
}

// A Downfall is a game's losing move, and why it lost.
type Downfall struct {
	Slip   Slip
	Reason Reason
}

// Downfall returns where a reviewed game was lost, if it was.
func (r Report) Downfall(ctx context.Context, g Game) (Downfall, bool) {
	for _, slip := range r.Slips {
		if !slip.Lost {
			continue
		}
		p, err := puzzle.Replay(g.Start, g.Line[:slip.Number])
		if err != nil {
			break
		}
		return Downfall{slip, WhyLost(ctx, p)}, true
	}
	return Downfall{}, false
}
