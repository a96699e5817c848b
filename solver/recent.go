package solver

import (
	"slices"
	"sync"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/board"
)

const (
	// recentLines is how many wins on large boards are kept.
	recentLines = 64
	// smallBoard is the most cells on which any search is quick and ends in a proof.
	smallBoard = 49
)

// recent keeps the last wins found on large boards. A search there may be cut
// short, so a new one could do worse than the rest of the line that a player is
// already following.
type recent struct {
	mu   sync.Mutex
	wins []recentWin // oldest first
}

type recentWin struct {
	from  board.Board
	line  board.Line
	spare int // the most by which a win can be shorter
}

func (rs *recent) add(g puzzle.Grid, r Result) {
	if r.Status != Solved || g.Rows()*g.Cols() <= smallBoard {
		return
	}
	from := board.Of(g)
	w := recentWin{from, from.Line(r.Moves), len(r.Moves) - r.AtLeast}
	rs.mu.Lock()
	defer rs.mu.Unlock()
	// The new win takes over from those that led here, so that one player
	// following a line does not push out everybody else's.
	rs.wins = slices.DeleteFunc(rs.wins, func(old recentWin) bool {
		rest, ok := old.after(from)
		return ok && len(rest) >= len(w.line) && old.spare >= w.spare
	})
	rs.wins = append(rs.wins[max(0, len(rs.wins)+1-recentLines):], w)
}

// find returns the best rest of a kept win that passes through g.
func (rs *recent) find(g puzzle.Grid) (best Result) {
	if g.Rows()*g.Cols() <= smallBoard {
		return best
	}
	here := board.Of(g)
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for _, w := range rs.wins {
		if rest, ok := w.after(here); ok {
			best = best.with(Result{Status: Solved, Moves: here.Notation(rest), AtLeast: len(rest) - w.spare})
		}
	}
	return best
}

func (w recentWin) after(b board.Board) (board.Line, bool) {
	if w.from.Rules != b.Rules || w.from.Cols != b.Cols {
		return nil, false
	}
	return w.from.After(w.line, b)
}
