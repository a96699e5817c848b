package score

import (
	"context"
	"slices"

	"leapfrog/internal/game"
	"leapfrog/internal/record"
)

// Strike voids a player's result in a round, open or ended, with the points,
// medal and personal best that it earned. Those behind it move up. With struck
// false it gives them all back. Doing either twice changes nothing.
func (k *Book) Strike(ctx context.Context, c game.Caller, ref game.Ref, user string, struck bool) (game.Entry, error) {
	return k.game.Amend(ctx, ref, user, c.Time, func(tx *record.Tx, e *game.Entry) (bool, error) {
		if !e.Seat.Finished() && !e.Seat.Struck {
			return false, game.ErrNoResult
		}
		if e.Seat.Struck == struck {
			return false, nil
		}
		e.Seat.Struck = struck
		rescore(tx, e, struck)
		k.addRuling(tx, c, Ruling{Kind: map[bool]RulingKind{true: Struck, false: Unstruck}[struck], Player: user, Round: e.Round.ID, Table: e.Round.Table})
		return true, nil
	})
}

func rescore(tx *record.Tx, e *game.Entry, void bool) {
	if void {
		revoke(tx, e)
	} else {
		reinstate(tx, e)
	}
	Total(tx, e.Round, e.Seat.Standing)
}

// revoke takes back an entry's points, and lets the player's next best win
// stand in for it.
func revoke(tx *record.Tx, void *game.Entry) {
	m := loadMember(tx.View, void.Seat.Player)
	if void.Seat.Points > 0 {
		m.addPoints(tx, void.Seat.PointsDay, -void.Seat.Points)
		void.Seat.Points = 0
	}
	start := void.Round.Start.String()
	if best := m.Bests[start]; best.Round == void.Round.ID {
		delete(m.Bests, start)
		games := game.LoadHistory(tx.View, m.Player, 0)
		dropped := best.Beaten != nil && !slices.ContainsFunc(games, func(e game.Entry) bool { return e.Round.ID == best.Beaten.Round })
		if dropped {
			m.Bests[start] = *best.Beaten
		}
		for _, e := range games {
			if e.Round.ID != void.Round.ID {
				m.offerBest(e.Round, e.Seat)
			}
		}
	}
	m.save(tx)
}

func reinstate(tx *record.Tx, e *game.Entry) {
	if e.Seat.Finished() {
		b := game.Board{Round: e.Round, Seat: e.Seat}
		Rules{}.Credit(tx, &b)
		e.Seat = b.Seat
	}
}
