// Package score keeps what play earns: points, streaks, medals, bests and an
// event's totals. Managers' strikes and bars, which take them away, are here too.
package score

import (
	"leapfrog/internal/game"
	"leapfrog/internal/record"
)

// A Book reads and corrects the scores that [Rules] write.
type Book struct {
	db   *record.DB
	game *game.Game
}

// New returns the scores of a game that was made with [Rules].
func New(db *record.DB, g *game.Game) *Book { return &Book{db, g} }
