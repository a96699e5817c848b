// Package privacy exports and erases a player's data, and deletes a server's
// once the bot has left it.
package privacy

import (
	"leapfrog/internal/game"
	"leapfrog/internal/record"
)

// batch bounds the records that one commit works through.
const batch = 100

// A Keeper answers for what is stored about people.
type Keeper struct {
	db   *record.DB
	game *game.Game
}

// New returns a keeper of the records of g.
func New(db *record.DB, g *game.Game) *Keeper { return &Keeper{db, g} }
