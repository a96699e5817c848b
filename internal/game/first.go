package game

import (
	"context"
	"strings"

	"leapfrog/internal/record"
)

// firstBoards is how many boards it takes for a set of rules to be known.
const firstBoards = 3

// rules names what a player must know to play from p: its full form without the
// pieces, such as "grid:classic", and with a + if it has targets.
func (p Position) rules() string {
	fields := strings.Split(p.String(), ":")
	return fields[0] + ":" + fields[1] + strings.Repeat("+", len(fields)-3)
}

// countFirst marks a new seat if its rules are still new to its player.
func (g *Game) countFirst(tx *record.Tx, c Caller, b *Board) {
	rules := b.Round.Start.rules()
	b.Seat.First = b.profile.Boards[rules] < firstBoards
	count := func(_ *record.View, p *Profile) {
		if p.Boards == nil {
			p.Boards = map[string]int{}
		}
		p.Boards[rules] = b.profile.Boards[rules] + 1
	}
	switch {
	case !b.Seat.First || b.Round.Format().Watched: // a lesson shows its own words in their place
	case b.Round.Format().Seating == WithPlayer:
		var p Profile
		tx.Load(profileName, &p)
		count(tx.View, &p)
		tx.Put(profileName, &p)
	default: // if this is lost, they see the rules once more
		tx.Then(func(ctx context.Context) { _ = g.editProfile(ctx, c.User, count) })
	}
}
