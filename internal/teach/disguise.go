package teach

import (
	"context"

	"leapfrog/puzzle"
	"leapfrog/solver"
)

// Follows reports whether solving p would give away play that can follow from
// start. An error means that it could not tell.
//
// It looks through mirror images, turned rings, rules, targets, empty places,
// and padding with walls or with pieces that are already home. Two more
// disguises count unless p is a classic start, which is no secret:
//
//   - p leaves out finished pieces, and still holds more than half of what is
//     to do at the start. Smaller endings are common to nearly all puzzles.
//   - p is the start with a move taken back, or on a grid up to three.
//
// For these two, p must keep any targets that start has. Without them too many
// rows of coins are alike.
func Follows(ctx context.Context, s *solver.Solver, start, p puzzle.Position) (bool, error) {
	return subjectOf(start).follows(ctx, s, p)
}
