package teach

import (
	"cmp"
	"context"

	"leapfrog/puzzle"
)

// A Grade measures the reasoning that a puzzle needs.
type Grade struct {
	// Ahead is the look-ahead: the most moves, the first included, that one must
	// look ahead to reject a losing move, anywhere on the way to a win.
	Ahead int
	// Choices is how often, at the least, a winner has to reject a losing move.
	Choices int
	// Par and Longest are the lengths of the shortest and the longest win.
	Par, Longest int
}

// A Grader grades puzzles. It remembers all that it has seen, and is not safe for concurrent use.
type Grader struct {
	reasoner *reasoner
	grades   map[puzzle.Position]Grade
}

// NewGrader returns a grader that has seen nothing.
func NewGrader() *Grader {
	return &Grader{newReasoner(context.Background()), map[puzzle.Position]Grade{}}
}

// Grade measures p, which must not have free rules. It reports false if p
// cannot be won, or needs a look-ahead of more than [MaxAhead]. Every move that
// it leaves out is proven to lose, so a grade is exact.
func (r *Grader) Grade(p puzzle.Position) (Grade, bool) {
	if p.Won() {
		return Grade{}, true
	}
	g, known := r.grades[p]
	if !known {
		g = r.grade(p)
		r.grades[p] = g
	}
	return g, g.Par > 0
}

func (r *Grader) grade(p puzzle.Position) (g Grade) {
	trap := 0
	for _, m := range subjectOf(p).options() {
		next := after(p, m)
		if n, fails := r.reasoner.failsIn(next, MaxAhead-1); fails {
			g.Ahead, trap = max(g.Ahead, 1+n), 1
			continue
		}
		rest, ok := r.Grade(next)
		if !ok {
			return Grade{}
		}
		if g.Par == 0 || rest.Choices < g.Choices {
			g.Choices = rest.Choices
		}
		g.Ahead = max(g.Ahead, rest.Ahead)
		g.Par, g.Longest = min(cmp.Or(g.Par, rest.Par+1), rest.Par+1), max(g.Longest, rest.Longest+1)
	}
	g.Choices += trap
	return g
}
