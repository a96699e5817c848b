package game

import (
	"context"
	"slices"

	"leapfrog/internal/record"
)

// Strike voids a player's result in a round, open or ended, with the points,
// medal and personal best that it earned. Those behind it move up. With struck
// false it gives them all back. Doing either twice changes nothing.
func (g *Game) Strike(ctx context.Context, c Caller, ref Ref, user string, struck bool) (e Entry, err error) {
	for {
		if err := g.settle(ctx, ref, c.Time); err != nil {
			return Entry{}, err
		}
		filing := false
		err = g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
			// A seat may change only while its round takes moves, and an entry only
			// once all are filed. Both checks hold until this commit.
			// They are read at one instant, or a round that closes meanwhile would seem to have no result.
			tx.Fetch(tx.Key(closingName(ref.ID)), tx.Key(headName(ref.Table)), tx.Key(seatName(ref.Table, user)), tx.Key(parkedName(ref.ID, user)))
			var state closing
			filing = tx.Load(closingName(ref.ID), &state) && !state.Grace
			r, found := Find(tx.View, ref)
			if filing {
				return nil
			}
			if !found || !r.Ranked() {
				return ErrNoResult
			}
			held := heldSeats(tx.View, []Round{r}, user)
			if len(held) > 0 {
				e = Entry{r, held[0].seat}
			} else {
				e, _ = loadEntry(tx.View, user, r)
			}
			if !e.Seat.Finished() && !e.Seat.Struck {
				return ErrNoResult
			}
			if e.Seat.Struck == struck {
				return nil
			}
			setStruck(tx, &e, struck)
			g.addRuling(ctx, tx, c, Ruling{Kind: map[bool]RulingKind{true: Struck, false: Unstruck}[struck], Player: user, Round: r.ID})
			if len(held) > 0 {
				tx.Watch(held[0].name)
				tx.Put(held[0].name, &e.Seat)
				nudgeCard(tx, r.Table, c.Time)
			} else {
				rerank(tx, user, e)
				redrawEnded(tx, r, c.Time)
			}
			return nil
		})
		if err != nil || !filing {
			return e, err
		}
	}
}

func setStruck(tx *record.Tx, e *Entry, struck bool) {
	e.Seat.Struck = struck
	if struck {
		revoke(tx, e)
	} else {
		reinstate(tx, e)
	}
}

// revoke takes back an entry's points, and lets the player's next best win
// stand in for it.
func revoke(tx *record.Tx, void *Entry) {
	m := loadMember(tx.View, void.Seat.Player)
	if void.Seat.Points > 0 {
		m.addPoints(tx, void.Seat.PointsDay, -void.Seat.Points)
		void.Seat.Points = 0
	}
	start := void.Round.Start.String()
	if best := m.Bests[start]; best.Round == void.Round.ID {
		delete(m.Bests, start)
		games := history(tx.View, m.Player, 0)
		dropped := best.Beaten != nil && !slices.ContainsFunc(games, func(e Entry) bool { return e.Round.ID == best.Beaten.Round })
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

func reinstate(tx *record.Tx, e *Entry) {
	if e.Seat.Finished() {
		b := Board{Round: e.Round, Seat: e.Seat}
		credit(tx, &b)
		e.Seat = b.Seat
	}
}

// rerank stores a changed entry of an ended round, and moves the medals, or a
// duel's score, to match.
func rerank(tx *record.Tx, user string, e Entry) {
	putEntry(tx, user, e)
	s, _ := loadWhole(tx.View, e.Round.ID)
	medals, tallied := s.medals(), s.Round.Format().Tallied
	if tallied {
		addTally(tx, s, -1)
	}
	if i := slices.IndexFunc(s.Rows, func(row Standing) bool { return row.Player == user }); i >= 0 {
		s.Rows[i] = e.Seat.Standing
	}
	s.sort()
	moveMedals(tx, medals, s.medals())
	if tallied {
		addTally(tx, s, +1)
	}
	putArchive(tx, s)
}
