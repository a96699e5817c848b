package teach

import (
	"context"
	"errors"
	"slices"
	"strings"

	"leapfrog/puzzle"
	"leapfrog/solver"
)

// gridLeadIn is how many moves before a start a grid still counts as that start.
const gridLeadIn = 3

func (g grid) follows(ctx context.Context, s *solver.Solver, other puzzle.Position) (bool, error) {
	start := g.Grid
	p, ok := other.(puzzle.Grid)
	if !ok {
		return false, nil
	}
	classic, err := puzzle.NewGrid(p.Rows(), p.Cols(), p.Rules())
	public := err == nil && p == classic
	var tried []puzzle.Grid
	var undecided error
	for _, o := range orientations() {
		laid, whole, ok := o.overlay(start, p)
		if !ok || slices.Contains(tried, laid) || !whole && (public || 2*laid.Remaining() <= start.Remaining()) {
			continue
		}
		tried = append(tried, laid)
		if !public && leadsTo(laid, start, gridLeadIn) {
			return true, nil
		}
		if movedBackwards(start, laid) {
			continue
		}
		reached, err := s.Reaches(ctx, start, laid)
		if reached {
			return true, nil
		}
		undecided = errors.Join(undecided, err)
	}
	return false, undecided
}

// An orientation is one way to lay a board on another.
type orientation struct {
	down, right puzzle.Cell // where a step south and a step east then lead
	swapped     bool        // whether x stands for o
}

func orientations() []orientation {
	var all []orientation
	for _, swapped := range [...]bool{false, true} {
		for _, d := range [...]puzzle.Cell{{Row: 1, Col: 1}, {Row: 1, Col: -1}, {Row: -1, Col: 1}, {Row: -1, Col: -1}} {
			vertical, horizontal := puzzle.Cell{Row: d.Row}, puzzle.Cell{Col: d.Col}
			all = append(all, orientation{vertical, horizontal, swapped}, orientation{horizontal, vertical, swapped})
		}
	}
	return all
}

func (o orientation) marker(m puzzle.Marker) puzzle.Marker {
	switch {
	case o.swapped && m == puzzle.X:
		return puzzle.O
	case o.swapped && m == puzzle.O:
		return puzzle.X
	}
	return m
}

// overlay returns p as a position on the board of start, with the gaps of their
// goals on one cell. Cells that p lacks count as finished; whole says that there
// are none. It fails if p has work to do off that board, or has another goal. So
// a transposed grid is a disguise only where its goal is transposed too: a line,
// or Fore and Aft, but not a full square.
func (o orientation) overlay(start, p puzzle.Grid) (laid puzzle.Grid, whole, ok bool) {
	goal, ownGoal := start.Goal(), p.Goal()
	centre, ownCentre := goal.Gap(), ownGoal.Gap()
	prefix := "grid:" + string(start.Rules()) + ":"
	text := []byte(goal.String())
	cells := text[len(prefix):] // the rows, with a slash between them
	lacking := len(cells) - strings.Count(string(cells), "/") - strings.Count(string(cells), "#")
	for i := range p.Rows() * p.Cols() {
		from := puzzle.Cell{Row: i / p.Cols(), Col: i % p.Cols()}
		south, east := from.Row-ownCentre.Row, from.Col-ownCentre.Col
		to := puzzle.Cell{Row: centre.Row + south*o.down.Row + east*o.right.Row, Col: centre.Col + south*o.down.Col + east*o.right.Col}
		has, wants := o.marker(p.At(from)), o.marker(ownGoal.At(from))
		switch {
		case has == puzzle.Wall, has == wants && goal.At(to) == puzzle.Wall:
			continue
		case wants != goal.At(to):
			return puzzle.Grid{}, false, false
		}
		cells[to.Row*(goal.Cols()+1)+to.Col] = byte(has)
		lacking--
	}
	position, _ := puzzle.Parse(string(text)) // the goal's own markers, in another order
	laid, ok = position.(puzzle.Grid)
	return laid, lacking == 0, ok
}

// leadsTo reports whether from becomes to in at most so many moves.
func leadsTo(from, to puzzle.Position, moves int) bool {
	if from == to || moves == 0 {
		return from == to
	}
	return slices.ContainsFunc(from.Moves(), func(m puzzle.Move) bool {
		next, err := from.Play(m)
		return err == nil && leadsTo(next, to, moves-1)
	})
}

// movedBackwards reports whether some marker would have to go the wrong way:
// north-west of any cell, x's only get fewer and o's more. This settles most
// unrelated grids without the solver, which may be busy.
func movedBackwards(from, to puzzle.Grid) bool {
	if from.Rules() == puzzle.Free {
		return false
	}
	count := func(g puzzle.Grid, c puzzle.Cell, m puzzle.Marker) int {
		if g.At(c) == m {
			return 1
		}
		return 0
	}
	type surplus struct{ xLeft, oCame int }
	corners := make([]surplus, from.Cols()) // from the north-west corner to each cell of a row
	for row := range from.Rows() {
		var line surplus
		for col := range corners {
			c := puzzle.Cell{Row: row, Col: col}
			line.xLeft += count(from, c, puzzle.X) - count(to, c, puzzle.X)
			line.oCame += count(to, c, puzzle.O) - count(from, c, puzzle.O)
			corners[col].xLeft += line.xLeft
			corners[col].oCame += line.oCame
			if corners[col].xLeft < 0 || corners[col].oCame < 0 {
				return true
			}
		}
	}
	return false
}
