package game

import (
	"context"
	"slices"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// Amend has change rule on a player's result in a ranked round, open or ended,
// and ranks the round again if it reports a change.
func (g *Game) Amend(ctx context.Context, ref Ref, user string, now time.Time, change func(*record.Tx, *Entry) (bool, error)) (e Entry, err error) {
	for {
		if err := g.Settle(ctx, ref, now); err != nil {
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
			held := heldSeats(tx.View, user, r)
			if len(held) > 0 {
				e = Entry{r, held[0].seat}
			} else {
				e, _ = loadEntry(tx.View, user, r)
			}
			was := e.Seat.Standing
			if changed, err := change(tx, &e); !changed || err != nil {
				return err
			}
			if len(held) > 0 {
				tx.Watch(held[0].name)
				tx.Put(held[0].name, &e.Seat)
				moveRow(tx, r, was, e.Seat.Standing)
				nudgeCard(tx, r.Table, now)
			} else {
				g.rerank(tx, was, e)
				redrawEnded(tx, r, now)
				if r.Format().Summed {
					Schedule(tx, ref.Lead().Job(WinnerJob), now)
				}
			}
			return nil
		})
		if err != nil || !filing {
			return e, err
		}
	}
}

// AmendOpen has change rule on each seat that a player holds in an open round.
func AmendOpen(tx *record.Tx, user string, now time.Time, change func(*Entry) bool) {
	for _, h := range heldSeats(tx.View, user, joinedRounds(tx.View, user)...) {
		if e := (Entry{h.round, h.seat}); !h.round.EndedBy(now) && change(&e) {
			tx.Watch(headName(h.round.Table))
			tx.Watch(h.name)
			tx.Put(h.name, &e.Seat)
			moveRow(tx, h.round, h.seat.Standing, e.Seat.Standing)
			nudgeCard(tx, h.round.Table, now)
		}
	}
}

// rerank stores a changed entry of an ended round, and moves the medals, or a
// duel's score, to match.
func (g *Game) rerank(tx *record.Tx, was Standing, e Entry) {
	PutEntry(tx, was.Player, e)
	s, _ := loadArchive(tx.View, e.Round.ID)
	if s.Unlisted > 0 {
		PutArchive(tx, s) // unchanged, so that two rulings cannot both go by the same ranks
		tx.Delete(s.Round.rowName(was, was.Player))
		PutRow(tx, s.Round, e.Seat.Standing, was.Player)
		s = contenders(tx.View, s.Round)
	}
	medals := s.medals()
	g.scorer.Tally(tx, s, -1)
	if i := slices.IndexFunc(s.Rows, func(row Standing) bool { return row.Player == was.Player }); i >= 0 {
		s.Rows[i] = e.Seat.Standing
	} else {
		s.Rows = append(s.Rows, e.Seat.Standing)
	}
	s.sort()
	g.scorer.MoveMedals(tx, medals, s.medals())
	g.scorer.Tally(tx, s, +1)
	if s.Unlisted == 0 {
		PutArchive(tx, s)
	}
}

// contenders returns the rows of a crowd that have a medal, or would with one
// row fewer above them: the first four, and any that tie with the fourth.
func contenders(in *record.View, r Round) Standings {
	s := readRows(in, r, 0, 4)
	if last := s.Rows[max(0, len(s.Rows)-1):]; len(last) > 0 && last[0].Clean() {
		s = readRows(in, r, 0, in.Count(store.Range{Prefix: rowPrefix(r.ID), Before: r.rankName(last[0]) + "~"}))
	}
	s.Unlisted++ // it is a crowd even if they all tie
	return s
}
