// Package contest arranges the rounds that people agree on beforehand: duels,
// and events with the roles that their winners get.
package contest

import (
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/record"
)

// A Host arranges duels and events.
type Host struct {
	db     *record.DB
	game   *game.Game
	scores *score.Book
}

// New returns a host that opens its rounds in g.
func New(db *record.DB, g *game.Game, scores *score.Book) *Host { return &Host{db, g, scores} }
