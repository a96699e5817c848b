package score

import (
	"context"

	"leapfrog/internal/game"
	"leapfrog/internal/record"
)

// A Tally is one player's side of their duels with another.
type Tally struct {
	Won   int `json:"won,omitempty"`
	Lost  int `json:"lost,omitempty"`
	Drawn int `json:"drawn,omitempty"`
}

// Tally implements [game.Scorer].
func (Rules) Tally(tx *record.Tx, s game.Standings, n int) {
	players := s.Users()
	if len(players) != 2 || !s.Round.Format().Tallied || s.Undecided() {
		return
	}
	winner, won := s.Winner()
	for i, player := range players {
		m, opponent := loadMember(tx.View, player), players[1-i]
		tally := m.Duels[opponent]
		switch {
		case !won:
			tally.Drawn += n
		case winner == player:
			tally.Won += n
		default:
			tally.Lost += n
		}
		m.Duels[opponent] = tally
		m.save(tx)
	}
}

// HeadToHead returns a player's duels against an opponent in a space.
func (k *Book) HeadToHead(ctx context.Context, space, player, opponent string) (Tally, error) {
	return record.Read(ctx, k.db, space, func(in *record.View) (Tally, error) { return loadMember(in, player).Duels[opponent], nil })
}
