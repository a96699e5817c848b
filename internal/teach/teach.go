// Package teach is what the bot knows of how a person solves a puzzle: the
// checks that show a position to be lost, a short look ahead with them, the
// lessons, and the hints, reviews and explained answers built on those.
package teach

import (
	"fmt"
	"time"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A subject is a position, with all that is taught about its kind of puzzle.
type subject interface {
	// flaw returns the simplest check that holds, or nil.
	flaw() *Reason
	// options lists the legal moves that a player would think about.
	options() []puzzle.Move
	// method returns the moves that the method for a classic start allows, and the rule that gives them.
	method() ([]puzzle.Move, words.Phrase)
	// patience is how long a hint may search for a shorter win than the one it has.
	patience() time.Duration
}

// subjectOf is the list of the kinds of puzzle.
func subjectOf(p puzzle.Position) subject {
	switch p := p.(type) {
	case puzzle.Grid:
		return grid{p}
	case puzzle.Coins:
		return coins{p}
	}
	panic(fmt.Sprintf("teach: %T is no known kind of puzzle", p))
}

// after returns the position after a move that is known to be legal.
func after(p puzzle.Position, m puzzle.Move) puzzle.Position {
	next, _ := p.Play(m)
	return next
}
