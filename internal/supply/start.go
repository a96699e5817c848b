package supply

import (
	"context"
	"strings"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// parTime is what the search for a par may take.
const parTime = 10 * time.Second

// ReadPosition reads a start as a player types it. Its errors are [*words.Error].
func ReadPosition(text string) (puzzle.Position, error) {
	// A code is shown after its command, and is often copied with it.
	text = strings.TrimPrefix(strings.Trim(text, "` "), "/puzzle ")
	p, err := puzzle.Parse(text)
	switch {
	case err != nil:
		return nil, err
	case p.Won():
		return nil, words.Fail("start.solved")
	}
	return p, teach.TooLarge(p)
}

// OnShelf returns the named puzzle that starts at p, if there is one.
func OnShelf(p puzzle.Position) (puzzle.Named, bool) {
	for _, n := range puzzle.Shelf() {
		if n.Start == p {
			return n, true
		}
	}
	return puzzle.Named{}, false
}

// IsClassic reports whether p is a well-known start.
func IsClassic(p puzzle.Position) bool {
	if _, ok := OnShelf(p); ok {
		return true
	}
	start, err := teach.Classic(p, 0)
	return err == nil && p == start
}

// Sizes lists a classic start and all the larger ones on offer.
func Sizes(p puzzle.Position) (all []puzzle.Position) {
	for err := error(nil); err == nil && teach.TooLarge(p) == nil; p, err = teach.Classic(p, 1) {
		all = append(all, p)
	}
	return all
}

// After returns the classic to try after winning p: the next size, or the next on the shelf.
func After(p puzzle.Position) (puzzle.Position, bool) {
	shelf := puzzle.Shelf()
	for i, n := range shelf {
		if n.Start == p {
			return shelf[(i+1)%len(shelf)].Start, true
		}
	}
	next, err := teach.Classic(p, 1)
	return next, IsClassic(p) && err == nil && teach.TooLarge(next) == nil
}

// An UnwinnableError refuses a start that is proven lost.
type UnwinnableError struct {
	Why    words.Phrase // the solver's
	Reason teach.Reason // one that points at pieces, if there is one
}

func (*UnwinnableError) Error() string { return "the position cannot be won" }

// Appraise finds a start's par.
func (s *Supply) Appraise(ctx context.Context, start puzzle.Position) (game.Puzzle, error) {
	ctx, cancel := context.WithTimeout(ctx, parTime)
	defer cancel()
	r, known := solver.Known(start)
	if !known {
		var err error
		r, err = s.solver.Solve(ctx, start, solver.Options{})
		if err != nil {
			return game.Puzzle{}, err
		}
	}
	if r.Status == solver.Impossible {
		return game.Puzzle{}, &UnwinnableError{r.Why, teach.Why(ctx, start)}
	}
	p := game.Puzzle{Start: game.Position{Position: start}, Origin: game.Posed, Par: len(r.Moves), Proven: r.Optimal, Answer: r.Moves}
	if IsClassic(start) {
		p.Origin, p.Direct = game.Classic, s.directMoves(ctx, start)
	}
	return p, nil
}

// directMoves returns the length of the direct method on a square grid's
// classic start, or 0.
func (s *Supply) directMoves(ctx context.Context, p puzzle.Position) int {
	if _, named := OnShelf(p); named {
		return 0
	}
	r, err := s.solver.Solve(ctx, p, solver.Options{Method: solver.Direct})
	if err != nil || p.FixedLength() {
		return 0
	}
	return len(r.Moves)
}
