package game

import (
	"context"
	"slices"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// Strike voids a player's result in a round, open or ended, with the points,
// medal and personal best that it earned. Those behind it move up. Striking it
// again changes nothing.
func (g *Game) Strike(ctx context.Context, ref Ref, user string, now time.Time) (e Entry, err error) {
	if err := g.settle(ctx, ref.Space, ref.Table, now); err != nil {
		return Entry{}, err
	}
	err = g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
		e = Entry{}
		var v View
		open := tx.Load(headName(ref.Table), &e.Round) && e.Round.ID == ref.ID && !e.Round.Closed()
		if open {
			tx.Load(seatName(ref.Table, user), &e.Seat)
		} else if e = (Entry{}); tx.Load(archiveName(ref.ID), &v) {
			tx.Load(entryName(user, v.Round), &e)
		}
		if !e.Round.Ranked() || !e.Seat.Finished() {
			return ErrNoResult
		}
		if e.Seat.Struck {
			return nil
		}
		revoke(tx, e)
		e.Seat.Struck, e.Seat.Points = true, 0
		if open {
			tx.Put(seatName(ref.Table, user), &e.Seat)
			tx.Put(headName(ref.Table), &e.Round) // so that it cannot close on the old seat
			jobs.Nudge(tx, tableJob(StandingsJob, ref.Table), now)
			return nil
		}
		tx.Put(entryName(user, v.Round), &e)
		medals := v.medals()
		if i := slices.IndexFunc(v.Standings, func(s Standing) bool { return s.Player == user }); i >= 0 {
			v.Standings[i] = e.Seat.Standing
		}
		v.sort()
		moveMedals(tx, medals, v.medals())
		tx.Put(archiveName(ref.ID), &v)
		redrawEnded(tx, v.Round, now)
		return nil
	})
	return e, err
}

// revoke takes back an entry's points, and lets the player's next best win
// stand in for it.
func revoke(tx *record.Tx, struck Entry) {
	m := loadMember(tx, struck.Seat.Player)
	if struck.Seat.Points > 0 {
		m.addPoints(tx, struck.Seat.Counts, -struck.Seat.Points)
	}
	if start := struck.Round.Start.String(); m.Bests[start].Round == struck.Round.ID {
		delete(m.Bests, start)
		for _, e := range history(tx, m.Player, 0) {
			if e.Round.ID != struck.Round.ID {
				m.offerBest(e.Round, e.Seat)
			}
		}
	}
	tx.Put(memberName(m.Player), &m)
}
